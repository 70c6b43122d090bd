//! Boards and positions for tests.

use super::{Board, Lattice, Position, Puzzle};
use crate::random::Random;

/// A full board of that many columns and rows.
pub fn rectangle(lattice: Lattice, columns: usize, rows: usize) -> Board {
    let cells = (0..columns * rows).map(|cell| (cell / rows, cell % rows));
    Board::new("rectangle", lattice, cells).unwrap()
}

/// The named boards, and others of 64 to 128 holes.
pub fn boards() -> impl Iterator<Item = Board> {
    let named = Puzzle::names().map(|name| Puzzle::named(name).unwrap().board().clone());
    let large =
        [(8, 8), (13, 5), (9, 9), (16, 8), (1, 128)].into_iter().flat_map(|(columns, rows)| {
            [Lattice::Square, Lattice::Triangular].map(|lattice| rectangle(lattice, columns, rows))
        });
    named.chain(large)
}

/// The same `count` random positions at each call.
pub fn positions(board: &Board, count: usize) -> Vec<Position> {
    let mut random = Random::new(0, 0);
    let mut number = || u128::from(random.word()) << 64 | u128::from(random.word());
    (0..count).map(|_| Position(number() & board.full().0)).collect()
}
