//! What some holes hold, as a test of whole tiles, of blocks and of bits.

use std::array;
use std::hint::select_unpredictable;

use super::block::Block;
use super::slicing::{SIGNATURES, Slicing};
use super::step::Blocks;
use crate::peg::{COLOUR_BITS, Position};

/// The positions that have pegs in just some of a few holes; or, once inverted, all the others.
#[derive(Clone)]
pub struct Pattern {
    /// The top holes that matter, and their pegs.
    top: (u64, u64),
    within: Filter,
    is_inverted: bool,
}

/// What a [`Pattern`] asks of one tile.
#[derive(Clone)]
pub struct Filter {
    /// The middle holes that matter, and their pegs.
    middle: (usize, usize),
    /// By signature, the addresses that pass in a block that has those pegs.
    masks: [Block; SIGNATURES],
    /// The addresses that pass in any other block.
    otherwise: Block,
    /// The blocks in which any may pass.
    pub(super) blocks: Blocks,
}

static EVERYTHING: Filter = Filter {
    middle: (0, 0),
    masks: [Block::FULL; SIGNATURES],
    otherwise: Block::FULL,
    blocks: Blocks::ALL,
};

impl Pattern {
    /// Of `holes`, just `pegs` have a peg.
    pub fn new(slicing: &Slicing, holes: u128, pegs: u128) -> Self {
        let [holes, pegs] = [holes, pegs].map(|set| slicing.images(Position(set)).slot(0));
        let mut masks = [Block::EMPTY; SIGNATURES];
        for address in (0..=u8::MAX).filter(|address| address & holes.address() == pegs.address()) {
            // The dependent holes at an address are the block's signature XOR the address's.
            let fits: [bool; SIGNATURES] = array::from_fn(|signature| {
                (signature as u8 ^ slicing.address_signature(address)) & holes.dependent()
                    == pegs.dependent()
            });
            masks.iter_mut().zip(fits).filter(|fit| fit.1).for_each(|(mask, _)| mask.set(address));
        }
        let (middle, otherwise) = ((holes.middle(), pegs.middle()), Block::EMPTY);
        Self {
            top: (holes.key >> COLOUR_BITS, pegs.key >> COLOUR_BITS),
            within: Filter { middle, masks, otherwise, blocks: Blocks::new(middle.0, middle.1) },
            is_inverted: false,
        }
    }

    /// The positions that a pattern from [`new`](Self::new) leaves out.
    pub fn inverted(&self) -> Self {
        let (masks, otherwise) = (self.within.masks.map(Block::not), Block::FULL);
        let within = Filter { masks, otherwise, blocks: Blocks::ALL, ..self.within };
        Self { top: self.top, within, is_inverted: true }
    }

    /// `None` if nothing in tile `key` passes.
    #[inline]
    pub fn in_tile(&self, key: u64) -> Option<&Filter> {
        match key >> COLOUR_BITS & self.top.0 == self.top.1 {
            true => Some(&self.within),
            false => self.is_inverted.then_some(&EVERYTHING),
        }
    }
}

impl Filter {
    /// The addresses that pass in one block.
    #[inline(always)]
    pub fn mask(&self, middle: usize, signature: u8) -> &Block {
        let mask = &self.masks[usize::from(signature) % SIGNATURES];
        select_unpredictable(middle & self.middle.0 == self.middle.1, mask, &self.otherwise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bitset::testing::{self, slot, tile_of};

    #[test]
    fn a_pattern_passes_the_positions_that_have_it() {
        for slicing in testing::slicings() {
            let positions = testing::positions(slicing.board(), 60);
            for sets in positions.chunks_exact(4) {
                let holes = sets[0].0 & sets[1].0 & sets[2].0;
                let pattern = Pattern::new(&slicing, holes, sets[3].0 & holes);
                let inverted = pattern.inverted();
                for &position in &positions {
                    let at = slot(&slicing, position);
                    let signature = tile_of(&slicing, position).1.signature
                        ^ slicing.middles()[at.middle()].signature;
                    let passes = |pattern: &Pattern| {
                        pattern.in_tile(at.key).is_some_and(|filter| {
                            filter.blocks.has(at.middle())
                                && filter.mask(at.middle(), signature).has(at.address())
                        })
                    };
                    let has = position.0 & holes == sets[3].0 & holes;
                    assert_eq!((passes(&pattern), passes(&inverted)), (has, !has));
                }
            }
        }
    }
}
