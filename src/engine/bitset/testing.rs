//! Slicings and positions for tests, and plain ways between positions and tiles.

use std::collections::BTreeSet;

use super::{Density, Slicing, Slot, Sum, Tally};
use crate::base::random::Random;
pub use crate::peg::testing::positions;
use crate::peg::{Board, Direction, Jump, Lattice, Position, Puzzle, Symmetry};

impl Slicing {
    /// The usual plan, for full layers and no wider group.
    pub fn plan(board: &Board, group: &[Symmetry], most_pegs: u32) -> Self {
        Self::plan_within(board, group, group, most_pegs, Density::Full)
    }
}

/// Boards of every kind, from smaller than a block to 64 holes, with one to twelve symmetries.
pub fn slicings() -> Vec<Slicing> {
    let named = |name| Puzzle::named(name).unwrap().board().clone();
    let square = (0..64).map(|cell| (cell / 8, cell % 8));
    let hexagon = (0..49usize).map(|cell| (cell / 7, cell % 7)).filter(|c| c.0.abs_diff(c.1) < 4);
    let boards = [
        (named("triangle10"), true),
        (named("triangle28"), true),
        (named("english"), true),
        (named("european"), false),
        (named("diamond25"), true),
        (crate::peg::testing::random_lines(3, 24, 1), true),
        (Board::new("hexagon", Lattice::Triangular, hexagon).unwrap(), true),
        (Board::new("square", Lattice::Square, square).unwrap(), true),
    ];
    let plan = |(board, folded): (Board, bool)| {
        let group = Symmetry::group(&board, &[]);
        Slicing::plan(&board, if folded { &group } else { &group[..1] }, board.full().pegs())
    };
    boards.map(plan).into()
}

/// The position after `jump` is made or taken back, if it can be.
pub fn stepped(position: Position, jump: Jump, direction: Direction) -> Option<Position> {
    match direction {
        Direction::Forward => position.after(jump),
        Direction::Backward => position.before(jump),
    }
}

/// Where `position` would lie if no tile stood for another.
pub fn slot(slicing: &Slicing, position: Position) -> Slot {
    slicing.images(position).slot(0)
}

/// The key of the tile of `position`, and what it leaves for the other holes.
pub fn tile_of(slicing: &Slicing, position: Position) -> (u64, Tally) {
    let key = slot(slicing, position).key;
    (key, slicing.remainder(key, position.pegs()).unwrap())
}

/// `position`, and random others of its tile and peg count.
pub fn neighbours(slicing: &Slicing, position: Position, seed: u64) -> BTreeSet<Position> {
    let (mut random, varying) = (Random::new(seed, 0), slicing.layout().below_top());
    let key = slot(slicing, position).key;
    (0..10_000)
        .map(|_| {
            slicing.board().position((position.number() ^ random.word() & varying).into()).unwrap()
        })
        .filter(|&other| other.pegs() == position.pegs() && slot(slicing, other).key == key)
        .chain([position])
        .collect()
}

/// The sum that holds `positions`, which share a tile.
pub fn sum_of(slicing: &Slicing, positions: &BTreeSet<Position>) -> Sum {
    let mut sum = Sum::new(slicing.words());
    for slot in positions.iter().map(|&position| slot(slicing, position)) {
        sum.set(slot.middle(), slot.address());
    }
    sum
}
