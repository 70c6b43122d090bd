//! The classic boards, to which a grid is likened.

use std::sync::LazyLock;

use super::grid::Grid;
use crate::peg::{Board, Puzzle};

pub(super) fn named_boards() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        Puzzle::classic_names()
            .flat_map(Puzzle::named)
            .map(|puzzle| puzzle.board().clone())
            .collect()
    });
    &BOARDS
}

/// The named board whose rows have as many holes as the grid's.
pub(super) fn named_like(grid: &Grid, off: char) -> Option<&'static Board> {
    let lengths = grid.row_lengths(off);
    named_boards().iter().find(|board| board.row_lengths() == lengths)
}
