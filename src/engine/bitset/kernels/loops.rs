//! The loops over one tile, for any [`Simd`].

use std::mem::take;

use super::bits::put_words;
use super::each::{add, compiled, each_block, spreads, touch, turned};
use super::moves::MoveLoops;
use super::rows::RowLoops;
use super::simd::Simd;
use super::squares::SquareLoops;
use super::transitions::TransitionLoops;
use crate::engine::bitset::block::Block;
use crate::engine::bitset::bound::Cut;
use crate::engine::bitset::routes::Fan;
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::slicing::{Slicing, Tally};
use crate::engine::bitset::step::{Blocks, Step};
use crate::engine::bitset::symmetry::TileSymmetry;
use crate::engine::bitset::tile::{PackedRows, ROW_PADDING, Rows, Sum, Tile, WholeTile};
use crate::peg::places;

/// What the search does to tiles.
pub trait Loops: MoveLoops + RowLoops + SquareLoops + TransitionLoops + Send + Sync {
    /// Adds to `sum` the positions that `step` reaches from `source`.
    fn pull(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum);

    /// As [`pull`](Self::pull), and tells from how many positions the step was made.
    fn pull_counted(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) -> u64;

    /// Adds to `sum` the positions that the steps of `fan` reach from `source`, but perhaps not by
    /// those that have no bit in its mask. If `count`, tells by how many transitions.
    fn fan_out(
        &self,
        slicing: &Slicing,
        source: &Tile,
        fan: (&Fan, u64),
        count: bool,
        sum: &mut Sum,
    ) -> u64;

    /// Adds to `sum` the positions of `tile`, or those with their pegs and empty holes exchanged.
    fn spread(&self, slicing: &Slicing, tile: &Tile, exchanged: bool, sum: &mut Sum);

    /// Leaves in `sum`, a tile with that signature, what keeps all the cuts of some list.
    fn prune(&self, slicing: &Slicing, signature: u8, lists: &[Vec<Cut>], sum: &mut Sum);

    /// Whether `step` can be made from any position of `source`.
    fn can_step(&self, slicing: &Slicing, source: &Tile, step: &Step) -> bool;

    /// Empties `from`, adding its image under `symmetry` to `into`.
    fn add_image(&self, symmetry: &TileSymmetry, from: &mut Sum, into: &mut Sum);

    /// Adds to `sum` its own image under `symmetry`, and perhaps some images of that.
    fn add_own_image(&self, symmetry: &TileSymmetry, sum: &mut Sum);

    /// Takes out of `sum` whatever `allowed` lacks.
    fn restrict(&self, slicing: &Slicing, allowed: &Tile, sum: &mut Sum);

    /// Empties `sum` into `tile`, and tells how many positions it held.
    fn collect(&self, sum: &mut Sum, tile: &mut WholeTile) -> u64;

    fn pack(&self, slicing: &Slicing, tile: &Tile, into: &mut PackedRows);

    fn unpack(&self, slicing: &Slicing, tile: &Tile, into: &mut WholeTile);
}

#[inline(always)]
fn fan_out<S: Simd, const COUNT: bool>(
    simd: S,
    slicing: &Slicing,
    source: &Tile,
    (fan, chosen): (&Fan, u64),
    sum: &mut Sum,
) -> u64 {
    fan.distinct.iter().for_each(|&step| touch(&fan.steps[step], source, &mut sum.touched));
    let ((sums, last), steps, open) = (sum.flat(), &*fan.steps, &fan.open[..]);
    let (within, mut made) = (&fan.within[..], simd.load(&Block::EMPTY));
    each_block!(simd, slicing, source, Blocks::ALL, |word, bit, middle, bits| {
        let (at, signature) = (word * 64 + bit, source.remainder.signature ^ middle.signature);
        let mut own = simd.load(&sums[at & last]);
        for step in within {
            let (moved, landed) = (simd.moved(bits, &step.motion), step.landed_from(signature));
            own = simd.or_masked(own, moved, landed);
            if COUNT {
                made = simd.add(made, simd.counts(simd.and(moved, simd.load(landed))));
            }
        }
        sums[at & last] = simd.block(own);
        let mut open = open[word][bit] & chosen;
        while open != 0 {
            let step = &steps[open.trailing_zeros() as usize];
            open &= open - 1;
            let (moved, landed) = (simd.moved(bits, &step.motion), step.landed_from(signature));
            let sum = &mut sums[(at ^ step.middle_flip) & last];
            *sum = simd.block(simd.or_masked(simd.load(sum), moved, landed));
            if COUNT {
                made = simd.add(made, simd.counts(simd.and(moved, simd.load(landed))));
            }
        }
    });
    simd.block(made).0.iter().sum()
}

#[inline(always)]
fn pull<S: Simd, const COUNT: bool>(
    simd: S,
    slicing: &Slicing,
    source: &Tile,
    step: &Step,
    sum: &mut Sum,
) -> u64 {
    let (motion, sources, flip) = (step.motion, step.sources, step.middle_flip);
    touch(step, source, &mut sum.touched);
    let ((sums, last), landed) = (sum.flat(), step.landed_from_tile(source.remainder.signature));
    let mut made = simd.load(&Block::EMPTY);
    each_block!(simd, slicing, source, sources, |word, bit, middle, bits| {
        let (moved, landed) = (simd.moved(bits, &motion), landed(middle));
        let sum = &mut sums[((word * 64) ^ flip ^ bit) & last];
        *sum = simd.block(simd.or_masked(simd.load(sum), moved, landed));
        if COUNT {
            made = simd.add(made, simd.counts(simd.and(moved, simd.load(landed))));
        }
    });
    simd.block(made).0.iter().sum()
}

impl<S: Simd> Loops for S {
    fn pull(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) {
        compiled!(self, { pull::<S, false>(*self, slicing, source, step, sum) });
    }

    fn pull_counted(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) -> u64 {
        compiled!(self, { pull::<S, true>(*self, slicing, source, step, sum) })
    }

    fn fan_out(
        &self,
        slicing: &Slicing,
        source: &Tile,
        fan: (&Fan, u64),
        count: bool,
        sum: &mut Sum,
    ) -> u64 {
        match count {
            true => compiled!(self, { fan_out::<S, true>(*self, slicing, source, fan, sum) }),
            false => compiled!(self, { fan_out::<S, false>(*self, slicing, source, fan, sum) }),
        }
    }

    fn spread(&self, slicing: &Slicing, tile: &Tile, exchanged: bool, sum: &mut Sum) {
        let (free, middle) = (slicing.layout().free, slicing.layout().middle);
        let flip = if exchanged { (1 << middle.count_ones()) - 1 } else { 0 };
        compiled!(self, {
            each_block!(self, slicing, tile, Blocks::ALL, |word, bit, _middle, bits| {
                let (at, block) = ((word * 64 + bit) ^ flip, self.block(bits));
                let block = if exchanged { block.reversed(free.count_ones()) } else { block };
                add(*self, sum, at, self.load(&block));
            });
        });
    }

    fn prune(&self, slicing: &Slicing, signature: u8, lists: &[Vec<Cut>], sum: &mut Sum) {
        compiled!(self, {
            let (mut all, blocks) = (Vec::with_capacity(256), sum.blocks.as_flattened_mut());
            for (word, touched) in sum.touched.iter_mut().enumerate() {
                for middle in places(take(touched)).map(|bit| word * 64 + bit) {
                    let signature = signature ^ slicing.middles()[middle].signature;
                    all.push((take(&mut blocks[middle]), middle as u16, signature));
                }
            }
            for (index, cuts) in lists.iter().enumerate() {
                let mut left = if index + 1 < lists.len() { all.clone() } else { take(&mut all) };
                // A cut at a time, so that each sees only the blocks that the others have left.
                for cut in cuts {
                    let (cut, mut kept) = (*cut, 0);
                    for index in 0..left.len() {
                        let (block, middle, signature) = left[index];
                        let mask = self.load(cut.mask(middle.into(), signature));
                        let bits = self.and(self.load(&block), mask);
                        left[kept] = (self.block(bits), middle, signature);
                        kept += usize::from(!self.is_zero(bits));
                    }
                    left.truncate(kept);
                }
                for (block, middle, _) in left {
                    add(*self, sum, middle.into(), self.load(&block));
                }
            }
        });
    }

    fn can_step(&self, slicing: &Slicing, source: &Tile, step: &Step) -> bool {
        compiled!(self, {
            each_block!(self, slicing, source, step.sources, |_w, _b, middle, bits| {
                let landed = step.landed_from(source.remainder.signature ^ middle.signature);
                if !self.is_zero(self.and(self.moved(bits, &step.motion), self.load(landed))) {
                    return true;
                }
            });
            false
        })
    }

    fn add_image(&self, symmetry: &TileSymmetry, from: &mut Sum, into: &mut Sum) {
        compiled!(self, {
            let words = from.touched.iter_mut().zip(&mut from.blocks);
            for ((touched, blocks), middles) in words.zip(symmetry.middles.as_chunks::<64>().0) {
                for bit in places(take(touched)) {
                    let bits =
                        turned(*self, self.load(&take(&mut blocks[bit % 64])), &symmetry.swaps);
                    add(*self, into, middles[bit % 64].into(), bits);
                }
            }
        });
    }

    fn add_own_image(&self, symmetry: &TileSymmetry, sum: &mut Sum) {
        compiled!(self, {
            let blocks = sum.blocks.as_flattened_mut();
            for word in 0..sum.touched.len() {
                for from in places(sum.touched[word]).map(|bit| word * 64 + bit) {
                    let bits = turned(*self, self.load(&blocks[from]), &symmetry.swaps);
                    let to = usize::from(symmetry.middles[from]);
                    blocks[to] = self.block(self.or(self.load(&blocks[to]), bits));
                    sum.touched[to / 64] |= 1 << (to % 64);
                }
            }
        });
    }

    fn restrict(&self, slicing: &Slicing, allowed: &Tile, sum: &mut Sum) {
        compiled!(self, {
            each_block!(self, slicing, allowed, Blocks::ALL, |word, bit, _m, bits| {
                let block = &mut sum.blocks[word][bit];
                *block = self.block(self.and(self.load(block), bits));
            });
            for (word, present) in allowed.present.iter().enumerate() {
                for bit in places(sum.touched[word] & !present) {
                    sum.blocks[word][bit % 64] = Block::EMPTY;
                }
                sum.touched[word] &= present;
            }
        });
    }

    fn collect(&self, sum: &mut Sum, tile: &mut WholeTile) -> u64 {
        compiled!(self, {
            let (mut len, mut positions) = (0, self.load(&Block::EMPTY));
            let (words, out) = (sum.touched.iter_mut().zip(&mut sum.blocks), &mut tile.blocks[..]);
            for ((touched, blocks), present) in words.zip(&mut tile.present) {
                let mut found = 0;
                for bit in places(take(touched)) {
                    let bits = self.load(&take(&mut blocks[bit % 64]));
                    let filled = !self.is_zero(bits);
                    // An empty block is written too, to spare a branch: the next overwrites it.
                    out[len] = self.block(bits);
                    len += usize::from(filled);
                    found |= u64::from(filled) << bit;
                    positions = self.add(positions, self.counts(bits));
                }
                *present = found;
            }
            tile.len = len;
            tile.index();
            self.block(positions).0.iter().sum()
        })
    }

    fn pack(&self, slicing: &Slicing, tile: &Tile, into: &mut PackedRows) {
        let most = tile.blocks() * size_of::<Block>() + ROW_PADDING;
        into.bytes.resize(into.bytes.len().max(most), 0);
        into.offsets.resize(tile.blocks(), 0);
        compiled!(self, {
            let (shapes, spreads, unused) =
                (slicing.shapes(), spreads::<S>(slicing), Spread::default());
            let (bytes, offsets, remainder) =
                (&mut into.bytes[..], &mut into.offsets[..], tile.remainder);
            let (mut next, mut at) = (0, 0);
            each_block!(self, slicing, tile, Blocks::ALL, |_w, _b, middle, bits| {
                let number = Slicing::shape_index(remainder, middle);
                let shape = &shapes[number];
                let spread = if S::NEEDS_SPREADS { &spreads[number] } else { &unused };
                offsets[next] = at as u16;
                put_words(bytes, at, &shape.starts, self.squeeze(bits, &shape.mask, spread));
                (next, at) = (next + 1, at + usize::from(shape.bytes));
            });
            into.len = at;
        });
    }

    fn unpack(&self, slicing: &Slicing, tile: &Tile, into: &mut WholeTile) {
        into.present.copy_from_slice(tile.present);
        into.len = tile.blocks();
        compiled!(self, {
            into.index();
            let (out, mut next) = (&mut into.blocks[..], 0);
            each_block!(self, slicing, tile, Blocks::ALL, |_w, _b, _middle, bits| {
                out[next] = self.block(bits);
                next += 1;
            });
        });
    }
}
