//! Position classes: what no jump can change.

use super::{Board, Hole, Lattice, Position, Puzzle};

/// How many bits a colour has.
pub(crate) const COLOUR_BITS: u32 = 4;

/// A hole's share of the parities that hold on every board of a lattice. The three holes of a jump
/// lie on three successive diagonals, coloured 1, 2 and 3, and 1 ^ 2 ^ 3 is zero.
pub(crate) fn colour(lattice: Lattice, hole: Hole) -> u8 {
    let diagonal = |sum: usize| 1 + (sum % 3) as u8;
    let rising = diagonal(hole.column() + hole.row());
    match lattice {
        Lattice::Square => rising | diagonal(hole.column() + 2 * hole.row()) << 2,
        Lattice::Triangular => rising,
    }
}

/// A subspace of bit vectors under XOR.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span(Vec<u64>);

impl Span {
    /// The least vector that differs from `vector` by a member. The XOR lowers it just when it has
    /// that basis vector's highest bit, which no later basis vector has.
    pub fn reduce(&self, vector: u64) -> u64 {
        self.0.iter().fold(vector, |rest, basis| rest.min(rest ^ basis))
    }

    /// Adds `vector`; false if it was a member already.
    pub fn insert(&mut self, vector: u64) -> bool {
        let rest = self.reduce(vector);
        if rest != 0 {
            self.0.push(rest);
        }
        rest != 0
    }
}

/// The position classes of one board. Odd shapes have more than their colours show.
#[derive(Clone, Debug)]
pub(crate) struct Classes(Span);

impl Classes {
    pub fn new(board: &Board) -> Self {
        let mut span = Span::default();
        for jump in board.jumps() {
            span.insert(jump.holes());
        }
        Self(span)
    }

    /// A number that two positions share exactly when they are of one class.
    pub fn of(&self, position: Position) -> u64 {
        self.0.reduce(position.0)
    }

    /// The classes that `positions` lie in.
    pub fn among(&self, positions: &[Position]) -> Vec<u64> {
        let mut classes: Vec<_> = positions.iter().map(|&position| self.of(position)).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// A class has two to the power of this many positions.
    pub fn dimension(&self) -> usize {
        self.0.0.len()
    }

    /// Whether the start of `puzzle` lies in a class in which it can be won.
    pub fn allow(&self, puzzle: &Puzzle) -> bool {
        self.of_goal(puzzle).contains(&self.of(puzzle.start()))
    }

    /// The classes in which `puzzle` can be won.
    pub fn of_goal(&self, puzzle: &Puzzle) -> Vec<u64> {
        self.among(&puzzle.goal().positions(puzzle.board()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_all_that_flipping_the_holes_of_jumps_can_reach() {
        let ring =
            (0..16).map(|cell| (cell / 4, cell % 4)).filter(|c| c.0 % 3 == 0 || c.1 % 3 == 0);
        let ring = Board::new("ring", Lattice::Square, ring).unwrap();
        for board in [&ring, Puzzle::named("triangle10").unwrap().board()] {
            let mut reached = std::collections::BTreeSet::from([0]);
            for jump in board.jumps() {
                reached.extend(reached.clone().iter().map(|sum| sum ^ jump.holes()));
            }
            let classes = Classes::new(board);
            assert_eq!(reached.len(), 1 << classes.dimension());
            for number in (0..=board.full().0).step_by(7) {
                let least = reached.iter().map(|sum| sum ^ number).min();
                assert_eq!(Some(classes.of(Position(number))), least);
            }
        }
    }

    #[test]
    fn no_jump_changes_colour_or_class() {
        for name in Puzzle::names() {
            let board = Puzzle::named(name).unwrap().board().clone();
            let classes = Classes::new(&board);
            for jump in board.jumps() {
                let holes = [jump.from(), jump.over(), jump.to()];
                assert_eq!(holes.iter().fold(0, |sum, &h| sum ^ colour(board.lattice(), h)), 0);
                assert_eq!(classes.of(Position(jump.holes())), 0);
            }
            let parities = if board.lattice() == Lattice::Square { 4 } else { 2 };
            if name != "triangle10" {
                assert_eq!(board.holes().len() - classes.dimension(), parities, "{name}");
            }
        }
    }
}
