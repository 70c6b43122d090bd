//! How a record names its puzzle.

use serde::Serialize;

use crate::peg::Puzzle;

/// The fields with which a record names its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PuzzleFields {
    /// The board's name.
    pub board: String,
    /// The start's number.
    pub start: String,
    /// `any`, a hole, or a position's number.
    pub goal: String,
}

impl From<&Puzzle> for PuzzleFields {
    fn from(puzzle: &Puzzle) -> Self {
        let board = puzzle.board().name().to_owned();
        Self { board, start: puzzle.start().to_string(), goal: puzzle.goal_name() }
    }
}
