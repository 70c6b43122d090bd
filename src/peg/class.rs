//! Position classes: what no jump can change.

use std::borrow::Cow;

use super::{Board, Hole, Lattice, Position, Symmetry};

/// How many bits a colour has.
pub(crate) const COLOUR_BITS: u32 = 4;

/// By place, each hole's share of some parities that no jump changes. The colour of a position is the XOR
/// of those under its pegs, and a symmetry of the board maps positions of one colour to positions of one.
pub(crate) fn colours(board: &Board) -> Vec<u8> {
    let by_place = board.holes().iter().rev();
    // The three holes of a jump lie on three successive diagonals, coloured 1, 2 and 3, and 1 ^ 2 ^ 3 is zero.
    let diagonal = |hole: &Hole, slope: usize| 1 + ((hole.column() + slope * hole.row()) % 3) as u8;
    match board.lattice() {
        // Stores of these two have these very colours.
        Lattice::Square => {
            by_place.map(|hole| diagonal(hole, 1) | diagonal(hole, 2) << 2).collect()
        }
        Lattice::Triangular => by_place.map(|hole| diagonal(hole, 1)).collect(),
        _ => {
            let parities = symmetric_parities(board);
            let bit =
                |hole: &Hole, (&holes, bit): (&u128, u8)| u8::from(holes & hole.bit() != 0) << bit;
            by_place
                .map(|hole| parities.iter().zip(0..).map(|each| bit(hole, each)).sum::<u8>())
                .collect()
        }
    }
}

/// Up to [`COLOUR_BITS`] independent sets of holes, in each of which the parity of the pegs never changes.
/// The image of one is a sum of them.
fn symmetric_parities(board: &Board) -> Vec<u128> {
    let (group, mut all) = (Symmetry::group(board, &[]), Classes::new(board).parities);
    // The largest tell the most: a hole that no jump touches is a set by itself.
    all.sort_by_key(|&(_, holes)| std::cmp::Reverse(holes.count_ones()));
    all.into_iter().fold(Vec::new(), |basis, (_, holes)| {
        let mut wider = basis.clone();
        for image in group.iter().map(|symmetry| symmetry.position(Position(holes)).0) {
            let rest = wider.iter().fold(image, |rest, known| rest.min(rest ^ known));
            wider.extend((rest != 0).then_some(rest));
        }
        if wider.len() <= COLOUR_BITS as usize { wider } else { basis }
    })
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

    /// The wider classes that come about if the `free` holes may change at will: only parities without them are left.
    pub fn ignoring(&self, free: Position) -> Cow<'_, Self> {
        let mut wider = Cow::Borrowed(self);
        while let Some(at) = wider.parities.iter().position(|it| it.1 & free.0 != 0) {
            let Self { parities, dimension } = wider.to_mut();
            let holes = parities.remove(at).1;
            let pivot = 1 << (holes & free.0).trailing_zeros();
            parities.iter_mut().filter(|it| it.1 & pivot != 0).for_each(|it| it.1 ^= holes);
            *dimension += 1;
        }
        wider
    }

    /// Sets of holes in each of which no jump changes the parity of the pegs. Together they tell the class.
    pub fn parities(&self) -> impl Iterator<Item = Position> {
        self.parities.iter().map(|&(_, holes)| Position(holes))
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;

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
        for board in crate::peg::testing::boards() {
            let (name, classes, colours) = (board.name(), Classes::new(&board), colours(&board));
            for jump in board.jumps() {
                let holes = [jump.from(), jump.over(), jump.to()];
                assert_eq!(holes.iter().fold(0, |sum, &h| sum ^ colours[h.place()]), 0);
                assert_eq!(classes.of(Position(jump.holes())), 0);
            }
            let parities = board.holes().len() - classes.dimension();
            match board.lattice() {
                _ if ["triangle10", "star13"].contains(&name) || board.extent().0 == 1 => {}
                Lattice::Square => assert_eq!(parities, 4, "{name}"),
                Lattice::Triangular => assert_eq!(parities, 2, "{name}"),
                _ if parities > COLOUR_BITS as usize => {}
                _ => assert_eq!(
                    colours.iter().fold(0, |all, colour| all | colour).count_ones() as usize,
                    parities
                ),
            }
        }
    }
}
