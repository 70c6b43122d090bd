//! A board's problems, its levels, and the games on graphs.

use serde::Serialize;

use crate::peg::{Board, Goal, Lattice, Puzzle, Setup};
use crate::solver::{GraphOutcomes, Level, Problem};

/// A [`Problem`] as a record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProblemRecord<'a> {
    /// The board's name.
    pub board: &'a str,
    /// Its own fields.
    #[serde(flatten)]
    pub problem: &'a Problem,
    /// The whole problem, where the board's name does not describe it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Setup>,
}

impl<'a> ProblemRecord<'a> {
    /// The record of one of `board`'s problems.
    pub fn new(board: &'a Board, problem: &'a Problem) -> Self {
        let (vacate, goal) = (problem.vacate, Goal::Position(problem.finish.into()));
        let puzzle = Puzzle::new(board.clone(), board.full().toggled(vacate));
        let puzzle = puzzle.and_then(|it| it.with_goal(goal)).ok();
        let puzzle =
            puzzle.map(|it| Setup { start: None, vacate: Some(vacate.to_string()), ..it.setup() });
        let puzzle = puzzle.filter(|it| it.lattice.is_some() || it.numbered.is_some());
        Self { board: board.name(), problem, puzzle }
    }
}

/// A [`Level`] as a record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelRecord {
    /// The start as a grid, which draws the board too.
    pub grid: String,
    /// The lattice that the grid is on.
    pub lattice: Lattice,
    /// Its own fields.
    #[serde(flatten)]
    pub level: Level,
}

impl From<&Level> for LevelRecord {
    fn from(level: &Level) -> Self {
        let (board, start) = (level.puzzle.board(), level.puzzle.start());
        Self { grid: board.grid(start), lattice: board.lattice(), level: level.clone() }
    }
}

/// [`GraphOutcomes`] as a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GraphRecord<'a> {
    /// The graph as it was given.
    pub graph: &'a str,
    /// Its own fields.
    #[serde(flatten)]
    pub outcomes: GraphOutcomes,
    /// From some vertex.
    pub solvable: bool,
    /// From each.
    pub freely_solvable: bool,
}

impl<'a> GraphRecord<'a> {
    /// The record of the `outcomes` of `graph`.
    pub fn new(graph: &'a str, outcomes: GraphOutcomes) -> Self {
        let (solvable, freely_solvable) = (outcomes.is_solvable(), outcomes.is_freely_solvable());
        Self { graph: graph.trim(), outcomes, solvable, freely_solvable }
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
