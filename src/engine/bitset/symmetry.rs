//! What a symmetry does to jumps, blocks and bits.

use std::array;

use super::block::{Block, Motion};
use super::slicing::{Slicing, gather};
use crate::peg::{Symmetry, places};

/// Exchanges two bits of every address in a block.
pub struct Swap {
    /// The addresses at which the two bits are equal.
    pub kept: Block,
    /// How the others move, and where they arrive: those that rise, and then those that fall.
    pub moves: [(Motion, Block); 2],
}

impl Swap {
    /// `a` is below `b`.
    pub(super) fn new(a: usize, b: usize) -> Self {
        let both = 1 << a | 1 << b;
        let with = |bits: u8| Block::of(|address| address & both == bits);
        let moving = |before: u8| (Motion::new(both, before), with(before ^ both));
        let moves = [moving(1 << a), moving(1 << b)];
        Self { kept: moves[0].1.not().and(moves[1].1.not()), moves }
    }
}

/// One symmetry, cut up as a [`Slicing`] cuts positions.
pub struct TileSymmetry {
    /// The index of each jump's image.
    pub jumps: Vec<usize>,
    pub middles: Vec<u16>,
    pub addresses: [u8; 256],
    /// Which symmetry undoes this one.
    pub inverse: usize,
    /// For each symmetry, which is that one followed by this.
    pub after: Vec<usize>,
    /// Together these move each bit of a block as `addresses` says.
    pub swaps: Vec<Swap>,
}

impl TileSymmetry {
    /// One for each of `group`, which begins with the identity and keeps the layout.
    pub fn all(slicing: &Slicing, group: &[Symmetry]) -> Vec<Self> {
        group.iter().map(|symmetry| Self::new(slicing, group, symmetry)).collect()
    }

    fn new(slicing: &Slicing, group: &[Symmetry], symmetry: &Symmetry) -> Self {
        let (board, layout) = (slicing.board(), slicing.layout());
        let destinations = |holes: u64| -> Vec<usize> {
            let image = |place: usize| symmetry.number(1 << place);
            places(holes).map(|place| gather(image(place), holes).ilog2() as usize).collect()
        };
        let permuted = |pattern: usize, to: &[usize]| -> usize {
            to.iter().enumerate().map(|(bit, to)| (pattern >> bit & 1) << to).sum()
        };
        let (middle, mut free) = (destinations(layout.middle), destinations(layout.free));
        let addresses = array::from_fn(|address| permuted(address, &free) as u8);
        // Each swap sends one bit home, as in sorting a permutation by its cycles.
        let mut swaps = Vec::new();
        for bit in 0..free.len() {
            while free[bit] != bit {
                let to = free[bit];
                swaps.push(Swap::new(bit, to));
                free.swap(bit, to);
            }
        }
        let after = |first: &Symmetry| {
            let is_both = |both: &Symmetry| {
                board.holes().iter().all(|&hole| both.hole(hole) == symmetry.hole(first.hole(hole)))
            };
            group.iter().position(is_both).expect("a group has its products")
        };
        Self {
            after: group.iter().map(after).collect(),
            jumps: symmetry.jumps(board),
            middles: (0..slicing.middles().len()).map(|m| permuted(m, &middle) as u16).collect(),
            addresses,
            inverse: symmetry.on_to(&group[0], group),
            swaps,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bitset::testing::{self, slot};

    #[test]
    fn tables_agree_with_the_symmetry_of_positions() {
        for slicing in testing::slicings() {
            let (board, group) = (slicing.board(), slicing.group());
            for (tables, symmetry) in TileSymmetry::all(&slicing, group).iter().zip(group) {
                for position in testing::positions(board, 50) {
                    let image = symmetry.position(position);
                    let (from, to) = (slot(&slicing, position), slot(&slicing, image));
                    assert_eq!(usize::from(tables.middles[from.middle()]), to.middle());
                    assert_eq!(tables.addresses[usize::from(from.address())], to.address());
                    assert_eq!(group[tables.inverse].position(image), position);
                    for (&jump, &index) in board.jumps().iter().zip(&tables.jumps) {
                        let after = position.after(jump).map(|after| symmetry.position(after));
                        assert_eq!(image.after(board.jumps()[index]), after);
                    }
                }
            }
        }
    }
}
