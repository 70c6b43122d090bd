//! A level.

use serde::Serialize;

use super::PuzzleFields;
use super::text::{as_text, each_as_text};
use crate::base::Count;
use crate::peg::Jump;
use crate::solver::Level;

/// A [`Level`] as a record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelRecord {
    /// The start as a grid, which draws the board too.
    pub grid: String,
    /// The lattice that the grid is on.
    pub lattice: String,
    /// The board's name, the start's number and the goal.
    #[serde(flatten)]
    pub puzzle: PuzzleFields,
    /// The jump sequences that reach the goal.
    #[serde(serialize_with = "as_text")]
    pub solutions: Count,
    /// Whether they all have the same jumps, in some order.
    pub unique: bool,
    /// The chance that uniformly random jumps reach the goal.
    pub random_win: f64,
    /// The chance that a careful player does, by which levels are graded.
    pub careful_win: f64,
    /// One solution.
    #[serde(serialize_with = "each_as_text")]
    pub jumps: Vec<Jump>,
}

impl From<&Level> for LevelRecord {
    fn from(level: &Level) -> Self {
        let &Level { ref puzzle, ref jumps, solutions, random_win, careful_win, unique } = level;
        let (grid, lattice) =
            (puzzle.board().grid(puzzle.start()), puzzle.board().lattice().to_string());
        Self {
            grid,
            lattice,
            puzzle: puzzle.into(),
            solutions,
            unique,
            random_win,
            careful_win,
            jumps: jumps.clone(),
        }
    }
}
