//! Answers about one peg solitaire position. [`OfPuzzle`] adds the fields that name the puzzle.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::PuzzleFields;
use super::text::{as_text, each_as_text, names, some_as_text};
use crate::base::{Count, Result};
use crate::peg::{Board, Colouring, Goal, Jump, Move, Obstacle, Position};
use crate::solver::{DeadEnd, Effort, LongestSweep, Mark, Proof, ShortSolution, Solver, Weights};

/// A record that ends by naming its puzzle, as each line of the query tool does.
#[derive(Clone, Debug, Serialize)]
pub struct OfPuzzle<'a, T> {
    #[serde(flatten)]
    record: T,
    #[serde(flatten)]
    puzzle: &'a PuzzleFields,
}

impl<'a, T: Serialize> OfPuzzle<'a, T> {
    /// The fields of `record`, and then those of `puzzle`.
    pub fn new(record: T, puzzle: &'a PuzzleFields) -> Self {
        Self { record, puzzle }
    }
}

/// Whether a position can be won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolvableRecord {
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Whether it leads to the goal.
    pub solvable: bool,
    /// Whether the start leads to it, unless that would take long to tell.
    pub reachable: Option<bool>,
    /// Why it is lost, where that takes no search.
    #[serde(serialize_with = "some_as_text")]
    pub reason: Option<Obstacle>,
    /// Whether it can end with one peg in any hole at all, unless that would take long to tell.
    pub solvable_anywhere: Option<bool>,
    /// A pagoda function that shows it to be lost, if [`with_proof`](Self::with_proof) found one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Weights>,
    /// What shows it to be of the wrong class, if `with_proof` found that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub colourings: Vec<ColouringRecord>,
}

/// A [`Colouring`], with the pegs of a position counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ColouringRecord {
    /// The holes of each colour.
    pub holes: [Vec<String>; 3],
    /// The pegs on each.
    pub counts: [u32; 3],
}

impl SolvableRecord {
    /// Asks `solver`.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        Self::asking(solver, position, true)
    }

    /// Leaves `reachable` unknown, which can save a search.
    pub fn without_reachable(solver: &Solver, position: Position) -> Result<Self> {
        Self::asking(solver, position, false)
    }

    /// The record of each of `positions`, if the solver's tables have it all. This is many times quicker than
    /// asking about each. With enough calls the solver makes those tables.
    pub fn looked_up<'a>(
        solver: &'a Solver,
        positions: Vec<Position>,
        with_reachable: bool,
    ) -> Result<Option<impl Iterator<Item = Self> + use<'a>>> {
        let [Some(wins), Some(anywhere), reachable] = solver.look_up(&positions, with_reachable)?
        else {
            return Ok(None);
        };
        let is_whole = reachable.is_some() || !with_reachable;
        let record = move |(at, position): (usize, Position)| Self {
            position,
            solvable: wins[at] == 1,
            reachable: reachable.as_ref().map(|reachable| reachable[at] == 1),
            reason: (wins[at] == 0).then(|| solver.obstacle_among_many(position)).flatten(),
            solvable_anywhere: Some(anywhere[at] == 1),
            weights: None,
            colourings: Vec::new(),
        };
        Ok(is_whole.then(|| positions.into_iter().enumerate().map(record)))
    }

    fn asking(solver: &Solver, position: Position, with_reachable: bool) -> Result<Self> {
        let (inquiry, goal) = (solver.inquiry(), solver.puzzle().goal());
        let solvable = inquiry.solvable(position)?;
        let solvable_anywhere = match goal == Goal::Any || solvable && goal.is_one_peg() {
            true => Some(solvable),
            false => inquiry.can_end_anywhere(position)?,
        };
        let reason = (!solvable).then(|| solver.obstacle(position)).flatten();
        let reachable = if with_reachable { inquiry.reachable(position)? } else { None };
        Ok(Self {
            position,
            solvable,
            reachable,
            reason,
            solvable_anywhere,
            weights: None,
            colourings: Vec::new(),
        })
    }

    /// Adds the `colourings` or the `weights`, if the position is lost for such a reason.
    pub fn with_proof(self, solver: &Solver) -> Result<Self> {
        match if self.solvable { None } else { solver.short_proof(self.position)? } {
            Some(Proof::Weights(weights)) => Ok(Self { weights: Some(weights), ..self }),
            Some(Proof::Obstacle(Obstacle::WrongClass)) => {
                let record = |colouring: &Colouring| {
                    let holes = |colour| {
                        solver
                            .puzzle()
                            .board()
                            .holes()
                            .iter()
                            .filter(move |&&hole| colouring.of(hole) == Some(colour))
                    };
                    ColouringRecord {
                        holes: [0, 1, 2].map(|colour| names(holes(colour))),
                        counts: colouring.counts(self.position),
                    }
                };
                let colourings =
                    Colouring::of_loss(solver.puzzle(), self.position).iter().map(record).collect();
                Ok(Self { colourings, ..self })
            }
            _ => Ok(self),
        }
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let holes = self.holes.iter().filter(|(_, weight)| *weight != 0);
        let holes: BTreeMap<_, _> =
            holes.map(|(hole, weight)| (hole.to_string(), weight)).collect();
        let mut record = to.serialize_struct("Weights", 3)?;
        record.serialize_field("holes", &holes)?;
        record.serialize_field("total", &self.total)?;
        record.serialize_field("needed", &self.needed)?;
        record.end()
    }
}

/// A line to the goal, or else the best finish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FinishRecord {
    /// Where the line ends.
    #[serde(serialize_with = "as_text")]
    pub end: Position,
    /// The line.
    #[serde(serialize_with = "each_as_text")]
    pub jumps: Vec<Jump>,
    /// Whether it is proved that no line ends better.
    pub optimal: bool,
    /// The pegs at its end.
    pub pegs_left: u32,
    /// Where it begins.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Whether it ends at the goal.
    pub solvable: bool,
}

impl FinishRecord {
    /// Asks `solver`.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        let finish = solver.solve(position)?;
        let (end, solvable, optimal) = (finish.end, finish.solvable, finish.optimal);
        Ok(Self { end, jumps: finish.jumps, optimal, pegs_left: end.pegs(), position, solvable })
    }
}

/// A game that gets stuck with the most pegs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeadEndRecord {
    /// Where it begins.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// The pegs at its end.
    pub pegs_left: u32,
    /// The line.
    #[serde(serialize_with = "each_as_text")]
    pub jumps: Vec<Jump>,
    /// Where it ends.
    #[serde(serialize_with = "as_text")]
    pub end: Position,
    /// Whether it is proved that no game ends with more.
    pub optimal: bool,
}

impl DeadEndRecord {
    /// Asks `solver`.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        let DeadEnd { jumps, end, optimal } = solver.fool(position)?;
        Ok(Self { position, pegs_left: end.pegs(), jumps, end, optimal })
    }
}

/// A solution with the longest single move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SweepRecord {
    /// Where it begins.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Whether there is a solution.
    pub solvable: bool,
    /// The jumps of its longest move.
    pub longest_sweep: Option<usize>,
    /// The solution.
    #[serde(serialize_with = "each_as_text")]
    pub moves: Vec<Move>,
    /// Whether it is proved that no solution has a longer move.
    pub optimal: bool,
}

impl SweepRecord {
    /// Asks `solver`.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        let found = solver.sweep(position)?;
        let (solvable, longest_sweep) = (found.is_some(), found.as_ref().map(LongestSweep::jumps));
        let (moves, optimal) = found.map_or((Vec::new(), true), |it| (it.moves, it.optimal));
        Ok(Self { position, solvable, longest_sweep, moves, optimal })
    }
}

/// What comes of each legal jump.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HintsRecord {
    /// The legal jumps, in the board's order.
    pub jumps: Vec<JumpRecord>,
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
}

/// One jump of a [`HintsRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct JumpRecord {
    /// The jump.
    #[serde(serialize_with = "as_text")]
    pub jump: Jump,
    /// The ways to win after it, if they were counted.
    #[serde(serialize_with = "some_as_text")]
    pub solutions: Option<Count>,
    /// Whether the game can be won after it, if that was decided.
    pub solvable: Option<bool>,
}

impl HintsRecord {
    /// Asks `solver`. Where the solutions are too many to count in a minute or so, the jumps are
    /// only marked.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        let inquiry = solver.inquiry();
        let Some(hints) = inquiry.hints(position, Effort::FEASIBLE)? else {
            return Ok(Self::of_marks(inquiry.marks(position, Effort::FULL, &drop)?, position));
        };
        let jumps = hints.into_iter().map(|hint| JumpRecord {
            jump: hint.jump,
            solutions: Some(hint.solutions),
            solvable: Some(!hint.solutions.is_zero()),
        });
        Ok(Self { jumps: jumps.collect(), position })
    }

    /// Marks the jumps, which is much quicker.
    pub fn without_counts(solver: &Solver, position: Position) -> Result<Self> {
        Ok(Self::of_marks(solver.marks(position, drop)?, position))
    }

    fn of_marks(marks: Vec<Mark>, position: Position) -> Self {
        let record = |Mark { jump, verdict }| JumpRecord {
            jump,
            solutions: None,
            solvable: verdict.is_won(),
        };
        Self { jumps: marks.into_iter().map(record).collect(), position }
    }
}

/// The number of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CountRecord {
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// The jump sequences from there to the goal.
    #[serde(serialize_with = "as_text")]
    pub solutions: Count,
}

impl CountRecord {
    /// Asks `solver`.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        Ok(Self { position, solutions: solver.count(position)? })
    }
}

/// A solution in the fewest moves, or in few.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShortestRecord {
    /// The moves; none if there is no solution.
    #[serde(serialize_with = "each_as_text")]
    pub moves: Vec<Move>,
    /// Where they begin.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Whether there is one.
    pub solvable: bool,
    /// False if a solution with fewer moves is not ruled out.
    pub optimal: bool,
    /// No solution has fewer moves, if there is one at all.
    pub lower_bound: Option<usize>,
}

impl ShortestRecord {
    /// Asks `solver` for the fewest moves or, with a `width`, for a [short solution](Solver::short_solution).
    pub fn new(solver: &Solver, position: Position, width: Option<u64>) -> Result<Self> {
        let found = match width {
            Some(width) => solver.short_solution(position, width)?,
            None => solver.shortest(position)?.map(ShortSolution::proved),
        };
        let optimal = found.as_ref().is_none_or(ShortSolution::is_optimal);
        let (moves, lower_bound) = found.map(|found| (found.moves, found.lower_bound)).unzip();
        let solvable = moves.is_some();
        Ok(Self { moves: moves.unwrap_or_default(), position, solvable, optimal, lower_bound })
    }
}

/// The positions one jump on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepRecord {
    /// The legal jumps, in the board's order.
    #[serde(serialize_with = "each_as_text")]
    pub jumps: Vec<Jump>,
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// Where each jump leads.
    #[serde(serialize_with = "each_as_text")]
    pub successors: Vec<Position>,
}

impl StepRecord {
    /// Follows each legal jump.
    pub fn new(board: &Board, position: Position) -> Self {
        let (jumps, successors) = board.successors(position).unzip();
        Self { jumps, position, successors }
    }
}

/// A position in every notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShowRecord {
    /// As a grid on one line.
    pub grid: String,
    /// In each of [`Board::notations`], by its name.
    pub notations: BTreeMap<&'static str, String>,
    /// How many pegs it has.
    pub pegs: u32,
    /// The position.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
}

impl ShowRecord {
    /// Writes `position` out.
    pub fn new(board: &Board, position: Position) -> Self {
        let notations = board.notations(position).into_iter().collect();
        Self { grid: board.grid(position), notations, pegs: position.pegs(), position }
    }
}

/// One solution that was drawn at random.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SampleRecord {
    /// The solution.
    #[serde(serialize_with = "each_as_text")]
    pub jumps: Vec<Jump>,
    /// Where it begins.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
}

impl SampleRecord {
    /// A [`Sampler`](crate::solver::Sampler)'s `jumps` from `position`.
    pub fn new(position: Position, jumps: Vec<Jump>) -> Self {
        Self { jumps, position }
    }
}
