//! Answers about one peg solitaire position. [`OfPuzzle`] adds the fields that name the puzzle.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::{Count, Result};
use crate::peg::{Board, Colouring, Goal, Hole, Jump, Move, Obstacle, Position, PuzzleFields};
use crate::solver::{Effort, Hint, Proof, ShortSolution, Solver, Weights};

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
    pub position: Position,
    /// Whether it leads to the goal.
    pub solvable: bool,
    /// Whether the start leads to it, unless that would take long to tell.
    pub reachable: Option<bool>,
    /// Why it is lost, where that takes no search.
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
    pub holes: [Vec<Hole>; 3],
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
        let (puzzle, position) = (solver.puzzle(), self.position);
        let record = |colouring: &Colouring| ColouringRecord {
            holes: colouring.0.map(|holes| puzzle.board().pegs(holes).collect()),
            counts: colouring.counts(position),
        };
        match if self.solvable { None } else { solver.short_proof(position)? } {
            Some(Proof::Weights(weights)) => Ok(Self { weights: Some(weights), ..self }),
            Some(Proof::Obstacle(Obstacle::WrongClass)) => {
                let colourings = Colouring::of_loss(puzzle, position).iter().map(record).collect();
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

/// What comes of each legal jump.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HintsRecord {
    /// The legal jumps, in the board's order.
    pub jumps: Vec<Hint>,
    /// The position.
    pub position: Position,
}

impl HintsRecord {
    /// Asks `solver`. Where the solutions are too many to count in a minute or so, the jumps are only marked.
    pub fn new(solver: &Solver, position: Position) -> Result<Self> {
        let inquiry = solver.inquiry();
        let marks = || inquiry.marks(position, Effort::FULL, &drop);
        let jumps = inquiry.hints(position, Effort::FEASIBLE)?.map_or_else(marks, Ok)?;
        Ok(Self { jumps, position })
    }

    /// Marks the jumps, which is much quicker.
    pub fn without_counts(solver: &Solver, position: Position) -> Result<Self> {
        Ok(Self { jumps: solver.marks(position, drop)?, position })
    }
}

/// The number of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CountRecord {
    /// The position.
    pub position: Position,
    /// The jump sequences from there to the goal.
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
    pub moves: Vec<Move>,
    /// Where they begin.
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
    pub jumps: Vec<Jump>,
    /// The position.
    pub position: Position,
    /// Where each jump leads.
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
    pub jumps: Vec<Jump>,
    /// Where it begins.
    pub position: Position,
}

impl SampleRecord {
    /// A [`Sampler`](crate::solver::Sampler)'s `jumps` from `position`.
    pub fn new(position: Position, jumps: Vec<Jump>) -> Self {
        Self { jumps, position }
    }
}
