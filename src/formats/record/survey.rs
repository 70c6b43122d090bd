//! A board's problems, and the census of a game.

use serde::Serialize;

use super::PuzzleFields;
use super::text::{as_text, each_as_text, names, some_as_text};
use crate::base::Count;
use crate::peg::{Board, Goal, Hole, Jump, Puzzle, Setup};
use crate::solver::{Census, CensusDepth, GraphOutcomes, Problem, Proof};

/// A [`Problem`] as a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProblemRecord {
    /// The board's name.
    pub board: String,
    /// The hole that is empty at the start.
    #[serde(serialize_with = "as_text")]
    pub vacate: Hole,
    /// The hole that has the last peg.
    #[serde(serialize_with = "as_text")]
    pub finish: Hole,
    /// Whether it has a solution.
    pub solvable: Option<bool>,
    /// Why it has none: an obstacle's words, `pagoda function` or `exhaustive search`.
    pub reason: Option<&'static str>,
    /// A solution.
    pub jumps: Option<Vec<String>>,
    /// How many moves the shortest has.
    pub fewest_moves: Option<usize>,
    /// Those moves.
    pub moves: Option<Vec<String>>,
    /// The number of jump sequences that solve it.
    #[serde(serialize_with = "some_as_text")]
    pub solutions: Option<Count>,
    /// Why something that was asked for is null.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The whole problem, where the board's name does not describe it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Setup>,
}

impl ProblemRecord {
    /// The record of one of `board`'s problems.
    pub fn new(board: &Board, problem: &Problem) -> Self {
        let &Problem { vacate, finish, verdict, solutions, ref moves, ref undecided, .. } = problem;
        let solvable = verdict.is_won();
        let puzzle = Puzzle::new(board.clone(), board.full().toggled(vacate));
        let puzzle = puzzle
            .and_then(|it| it.with_goal(Goal::Position(finish.into())))
            .ok()
            .map(|it| Setup { start: None, vacate: Some(vacate.to_string()), ..it.setup() });
        let reason = problem.proof.as_ref().map(|proof| match proof {
            Proof::Obstacle(obstacle) => obstacle.words(),
            Proof::Weights(_) => "pagoda function",
            Proof::Search => "exhaustive search",
        });
        Self {
            board: board.name().to_owned(),
            vacate,
            finish,
            solvable,
            reason,
            jumps: problem.jumps.as_ref().map(names),
            puzzle: puzzle.filter(|it| it.lattice.is_some() || it.numbered.is_some()),
            fewest_moves: moves.as_ref().map(Vec::len),
            moves: moves.as_ref().map(names),
            solutions,
            error: undecided.as_ref().map(ToString::to_string),
        }
    }
}

/// [`GraphOutcomes`] as a record. Its fields mean what they do there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GraphRecord<'a> {
    /// The graph as it was given.
    pub graph: &'a str,
    /// By the vacated vertex.
    pub fewest_pegs: Vec<u32>,
    /// By the vacated vertex.
    pub most_pegs: Vec<u32>,
    /// From some vertex.
    pub solvable: bool,
    /// From each.
    pub freely_solvable: bool,
}

impl<'a> GraphRecord<'a> {
    /// The record of the `outcomes` of `graph`.
    pub fn new(graph: &'a str, outcomes: GraphOutcomes) -> Self {
        let (solvable, freely_solvable) = (outcomes.is_solvable(), outcomes.is_freely_solvable());
        let GraphOutcomes { fewest_pegs, most_pegs } = outcomes;
        Self { graph: graph.trim(), fewest_pegs, most_pegs, solvable, freely_solvable }
    }
}

/// A family of graphs, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GraphsRecord {
    /// All that were answered.
    pub graphs: u64,
    /// Those that can be solved from some vertex.
    pub solvable: u64,
    /// Those that can be solved from each.
    pub freely_solvable: u64,
}

impl GraphsRecord {
    /// Takes in one more graph.
    pub fn count(&mut self, outcomes: &GraphOutcomes) {
        self.graphs += 1;
        self.solvable += u64::from(outcomes.is_solvable());
        self.freely_solvable += u64::from(outcomes.is_freely_solvable());
    }
}

/// A [`Census`] as a record. Its fields mean what they do there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CensusRecord {
    /// Whose it is.
    #[serde(flatten)]
    pub puzzle: PuzzleFields,
    /// Complete games.
    #[serde(serialize_with = "as_text")]
    pub games: Count,
    /// Jump sequences that reach the goal.
    #[serde(serialize_with = "as_text")]
    pub solutions: Count,
    /// The chance that random play does.
    pub random_win: f64,
    /// The jumps of a shortest complete game.
    #[serde(serialize_with = "each_as_text")]
    pub quickest_dead_end: Vec<Jump>,
    /// The most jumps in one move of any solution.
    pub longest_sweep: Option<u32>,
    /// The fewest moves in a solution.
    pub fewest_moves: Option<u32>,
    /// The solutions that have so few.
    #[serde(serialize_with = "as_text")]
    pub shortest_solutions: Count,
    /// From depth 0 to the last that has a position.
    pub layers: Vec<CensusDepthRecord>,
}

/// One depth of a [`CensusRecord`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CensusDepthRecord {
    /// Jumps from the start.
    pub depth: usize,
    /// Positions at this depth.
    pub positions: u64,
    /// Those up to the symmetries of the start.
    pub distinct: Option<u64>,
    /// Those with no jump left, wins included.
    pub dead_ends: u64,
    /// Jump sequences of this length.
    #[serde(serialize_with = "as_text")]
    pub sequences: Count,
}

impl From<&Census> for CensusRecord {
    fn from(census: &Census) -> Self {
        let layer = |(depth, layer): (_, &CensusDepth)| {
            let CensusDepth { positions, distinct, dead_ends, sequences } = *layer;
            CensusDepthRecord { depth, positions, distinct, dead_ends, sequences }
        };
        Self {
            puzzle: (&census.puzzle).into(),
            games: census.games,
            solutions: census.solutions,
            random_win: census.random_win,
            quickest_dead_end: census.quickest_dead_end.clone(),
            longest_sweep: census.longest_sweep,
            fewest_moves: census.fewest_moves,
            shortest_solutions: census.shortest_solutions,
            layers: census.layers.iter().enumerate().map(layer).collect(),
        }
    }
}
