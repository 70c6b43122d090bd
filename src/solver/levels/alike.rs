//! When two levels are the same puzzle, turned or mirrored.

use crate::peg::{Board, Position, Puzzle, Symmetry};

/// Tells positions apart up to the symmetries that keep the goal.
pub struct Likeness {
    group: Vec<Symmetry>,
    /// The board and the goal's pegs, if the board has more symmetries than a group holds.
    beyond: Option<(Board, Position)>,
}

impl Likeness {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, goal) = (puzzle.board(), puzzle.goal().position());
        let beyond =
            (!board.has_all_symmetries()).then(|| (board.clone(), goal.unwrap_or_default()));
        Self { group: Symmetry::group(board, goal.as_slice()), beyond }
    }

    /// The least of the images of `position`.
    pub fn least(&self, position: Position) -> Position {
        self.group.iter().map(|symmetry| symmetry.position(position)).fold(position, Position::min)
    }

    /// The same for positions that are alike. Past the symmetries of a group it is a fingerprint, which a
    /// few that are not alike may share too.
    pub fn key(&self, position: Position) -> u128 {
        match &self.beyond {
            Some((board, goal)) => board.fingerprint([position, *goal]).into(),
            None => self.least(position).0,
        }
    }
}
