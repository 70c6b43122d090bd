//! The loops of a search by moves, which keeps apart the positions of each landing hole.
//!
//! Its sets are thin, and most steps from a block reach nothing. So results go to lists, and an empty
//! one is written too, to spare a branch: the next overwrites it.

use super::each::{add, compiled, each_block, turned};
use super::simd::Simd;
use crate::engine::bitset::block::Block;
use crate::engine::bitset::pattern::Filter;
use crate::engine::bitset::pieces::{PieceList, Pieces};
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::slicing::{Slicing, Tally};
use crate::engine::bitset::step::{Blocks, Step};
use crate::engine::bitset::symmetry::TileSymmetry;
use crate::engine::bitset::tile::{Rows, Sum, Tile};
use crate::peg::places;

/// What becomes of the positions in which a peg has just landed in one hole.
pub struct Landing<'a> {
    /// The tile's.
    pub signature: u8,
    /// Those in which it costs something to leave the peg there.
    pub late: Option<&'a Filter>,
    /// For each step from there, those that allow it.
    pub onward: &'a [&'a Filter],
}

/// What a search by moves does to tiles.
pub trait MoveLoops {
    /// Appends what `step` reaches from the positions of `source` that pass `filter`.
    fn lift(&self, slicing: &Slicing, source: &Tile, by: (&Step, &Filter), out: &mut PieceList);

    /// Appends what `step` reaches from `source`, which is of a tile with that signature.
    fn carry(&self, slicing: &Slicing, source: (Pieces, u8), step: &Step, out: &mut PieceList);

    /// Appends the blocks of `tile`.
    fn list(&self, slicing: &Slicing, tile: &Tile, out: &mut PieceList);

    /// Replaces the pieces from `first` on with their images.
    fn turn(&self, symmetry: &TileSymmetry, list: &mut PieceList, first: usize);

    fn gather(&self, pieces: Pieces, sum: &mut Sum);

    /// Takes out of `sum` whatever `tile` has.
    fn remove(&self, slicing: &Slicing, tile: &Tile, sum: &mut Sum);

    /// Takes out of `list` whatever `allowed` lacks.
    fn keep(&self, allowed: &Sum, list: &mut PieceList);

    /// Adds each position of `list` to the second of `sums` if it is late, and else to the first. Leaves
    /// those that can go on, with no middle pattern twice. `seen` has a place for each pattern.
    fn land(
        &self,
        slicing: &Slicing,
        landing: &Landing,
        list: &mut PieceList,
        sums: [&mut Sum; 2],
        seen: &mut [u16],
    );
}

impl<S: Simd> MoveLoops for S {
    fn lift(&self, slicing: &Slicing, source: &Tile, by: (&Step, &Filter), out: &mut PieceList) {
        let (step, filter) = by;
        let (motion, flip, chosen) =
            (step.motion, step.middle_flip, step.sources.and(filter.blocks));
        let ((middles, blocks), mut len) = (out.room(source.blocks()), 0);
        compiled!(self, {
            each_block!(self, slicing, source, chosen, |word, bit, middle, bits| {
                let (at, signature) =
                    (word * 64 + bit, source.remainder.signature ^ middle.signature);
                let moved =
                    self.moved(self.and(bits, self.load(filter.mask(at, signature))), &motion);
                let bits = self.and(moved, self.load(step.landed_from(signature)));
                (middles[len], blocks[len]) = ((at ^ flip) as u16, self.block(bits));
                len += usize::from(!self.is_zero(bits));
            });
        });
        out.len += len;
    }

    fn carry(&self, slicing: &Slicing, source: (Pieces, u8), step: &Step, out: &mut PieceList) {
        let ((source, signature), tallies) = (source, slicing.middles());
        let (motion, flip, open) = (step.motion, step.middle_flip as u16, step.sources);
        let ((middles, blocks), mut len) = (out.room(source.blocks.len()), 0);
        compiled!(self, {
            for (&middle, block) in source.middles.iter().zip(source.blocks) {
                let landed = step.landed_from(signature ^ tallies[usize::from(middle)].signature);
                let bits = self.and(self.moved(self.load(block), &motion), self.load(landed));
                (middles[len], blocks[len]) = (middle ^ flip, self.block(bits));
                len += usize::from(open.has(middle.into()) & !self.is_zero(bits));
            }
        });
        out.len += len;
    }

    fn list(&self, slicing: &Slicing, tile: &Tile, out: &mut PieceList) {
        let ((middles, blocks), mut len) = (out.room(tile.blocks()), 0);
        compiled!(self, {
            each_block!(self, slicing, tile, Blocks::ALL, |word, bit, _middle, bits| {
                (middles[len], blocks[len]) = ((word * 64 + bit) as u16, self.block(bits));
                len += 1;
            });
        });
        out.len += len;
    }

    fn turn(&self, symmetry: &TileSymmetry, list: &mut PieceList, first: usize) {
        let pieces = list.middles[first..list.len].iter_mut().zip(&mut list.blocks[first..]);
        compiled!(self, {
            for (middle, block) in pieces {
                *middle = symmetry.middles[usize::from(*middle)];
                *block = self.block(turned(*self, self.load(block), &symmetry.swaps));
            }
        });
    }

    fn gather(&self, pieces: Pieces, sum: &mut Sum) {
        compiled!(self, {
            for (&middle, block) in pieces.middles.iter().zip(pieces.blocks) {
                add(*self, sum, middle.into(), self.load(block));
            }
        });
    }

    fn remove(&self, slicing: &Slicing, tile: &Tile, sum: &mut Sum) {
        compiled!(self, {
            each_block!(self, slicing, tile, Blocks::ALL, |word, bit, _middle, bits| {
                let (block, others) = (&mut sum.blocks[word][bit], self.block(bits).not());
                *block = self.block(self.and(self.load(block), self.load(&others)));
            });
        });
    }

    fn keep(&self, allowed: &Sum, list: &mut PieceList) {
        let (middles, blocks) = (&mut list.middles[..list.len], &mut list.blocks[..list.len]);
        let (allowed, mut len) = (allowed.blocks.as_flattened(), 0);
        compiled!(self, {
            for index in 0..middles.len() {
                let middle = middles[index];
                let bits =
                    self.and(self.load(&blocks[index]), self.load(&allowed[usize::from(middle)]));
                (middles[len], blocks[len]) = (middle, self.block(bits));
                len += usize::from(!self.is_zero(bits));
            }
        });
        list.len = len;
    }

    fn land(
        &self,
        slicing: &Slicing,
        landing: &Landing,
        list: &mut PieceList,
        [prompt, late]: [&mut Sum; 2],
        seen: &mut [u16],
    ) {
        let (middles, blocks) = (&mut list.middles[..list.len], &mut list.blocks[..list.len]);
        let (tallies, mut len, mut distinct) = (slicing.middles(), 0, 0);
        compiled!(self, {
            for index in 0..middles.len() {
                let (middle, bits) = (usize::from(middles[index]), self.load(&blocks[index]));
                let signature = landing.signature ^ tallies[middle].signature;
                if let Some(filter) = landing.late {
                    let mask = filter.mask(middle, signature);
                    add(*self, late, middle, self.and(bits, self.load(mask)));
                    add(*self, prompt, middle, self.and(bits, self.load(&mask.not())));
                } else {
                    add(*self, prompt, middle, bits);
                }
                let mut onward = self.load(&Block::EMPTY);
                for filter in landing.onward {
                    onward = self.or_masked(onward, bits, filter.mask(middle, signature));
                }
                (middles[len], blocks[len]) = (middle as u16, self.block(onward));
                len += usize::from(!self.is_zero(onward));
            }
            for index in 0..len {
                let (middle, bits) = (middles[index], self.load(&blocks[index]));
                // `seen` is never cleared: a place counts only if the list agrees with it.
                let before = usize::from(seen[usize::from(middle)]).min(distinct);
                let is_new = (before == distinct) | (middles[before] != middle);
                let place = std::hint::select_unpredictable(is_new, distinct, before);
                (middles[distinct], blocks[distinct]) = (middle, self.block(bits));
                blocks[place] = self.block(self.or(self.load(&blocks[place]), bits));
                seen[usize::from(middle)] = place as u16;
                distinct += usize::from(is_new);
            }
        });
        list.len = distinct;
    }
}
