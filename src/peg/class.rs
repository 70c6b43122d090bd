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

/// The position classes of one board. Odd shapes have more than their colours show.
///
/// Two positions are of one class if flipping the holes of some jumps, legal or not, makes one of
/// the other. The least position of a class has pegs only in a few holes, the same for all classes.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    /// Each of those holes, and the holes whose pegs add up to a peg there if they are odd in number.
    parities: Vec<(u128, u128)>,
    dimension: usize,
}

impl Classes {
    /// Gaussian elimination under XOR, keeping for each hole the least position of its peg's class.
    pub fn new(board: &Board) -> Self {
        let mut least: Vec<_> = board.holes().iter().rev().map(|hole| hole.bit()).collect();
        for jump in board.jumps() {
            let holes = [jump.from(), jump.over(), jump.to()];
            let flip = holes.iter().fold(0, |sum, hole| sum ^ least[hole.place()]);
            // The XOR lowers a number just when that has the highest bit of `flip`. A number has no
            // bit above its hole's own, so only the holes from that bit up can.
            if let Some(highest) = flip.checked_ilog2() {
                least[highest as usize..].iter_mut().for_each(|n| *n = (*n).min(*n ^ flip));
            }
        }
        let of = |hole: &Hole| least[hole.place()];
        let adding_to = |bit: u128| {
            board.holes().iter().filter(|hole| of(hole) & bit != 0).map(|hole| hole.bit()).sum()
        };
        let kept = board.holes().iter().filter(|hole| of(hole) == hole.bit());
        let parities: Vec<_> = kept.map(|hole| (hole.bit(), adding_to(hole.bit()))).collect();
        Self { dimension: board.holes().len() - parities.len(), parities }
    }

    /// A number that two positions share exactly when they are of one class: the least in it.
    #[inline]
    pub fn of(&self, position: Position) -> u128 {
        let peg =
            |&(bit, holes): &(u128, u128)| bit * u128::from((position.0 & holes).count_ones() % 2);
        self.parities.iter().map(peg).sum()
    }

    /// The classes that `positions` lie in.
    pub fn among(&self, positions: &[Position]) -> Vec<u128> {
        let mut classes: Vec<_> = positions.iter().map(|&position| self.of(position)).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// A class has two to the power of this many positions.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The goals of `puzzle` that are in the class of `position`.
    pub fn goals_of(&self, puzzle: &Puzzle, position: Position) -> Vec<Position> {
        let (class, mut goals) = (self.of(position), puzzle.goal().positions(puzzle.board()));
        goals.retain(|&goal| self.of(goal) == class);
        goals
    }

    /// Whether the start of `puzzle` lies in a class in which it can be won.
    pub fn allow(&self, puzzle: &Puzzle) -> bool {
        self.of_goal(puzzle).contains(&self.of(puzzle.start()))
    }

    /// The classes in which `puzzle` can be won.
    pub fn of_goal(&self, puzzle: &Puzzle) -> Vec<u128> {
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
        for board in crate::peg::samples::boards() {
            let (name, classes) = (board.name(), Classes::new(&board));
            for jump in board.jumps() {
                let holes = [jump.from(), jump.over(), jump.to()];
                assert_eq!(holes.iter().fold(0, |sum, &h| sum ^ colour(board.lattice(), h)), 0);
                assert_eq!(classes.of(Position(jump.holes())), 0);
            }
            let parities = if board.lattice() == Lattice::Square { 4 } else { 2 };
            if name != "triangle10" && board.extent().0 > 1 {
                assert_eq!(board.holes().len() - classes.dimension(), parities, "{name}");
            }
        }
    }
}
