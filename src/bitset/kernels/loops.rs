//! The loops over one tile, for any [`Simd`].

use std::mem::take;

use super::bits::{BitBuffer, BitWriter, bits_at};
use super::paths::{self, Link};
use super::simd::Simd;
use crate::bitset::block::Block;
use crate::bitset::shape::{MOST_IN_WORD, Spread};
use crate::bitset::slicing::{Slicing, Tally};
use crate::bitset::step::{Blocks, Step};
use crate::bitset::symmetry::TileSymmetry;
use crate::bitset::tile::{PackedRows, ROW_PADDING, Rows, Sum, Tile, WholeTile};
use crate::peg::places;

/// What the search does to tiles.
pub trait Loops: Send + Sync {
    /// Adds to `sum` the positions that `step` reaches from `source`.
    fn pull(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum);

    /// As [`pull`](Self::pull), and tells from how many positions the step was made.
    fn pull_counted(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) -> u64;

    /// Whether `step` can be made from any position of `source`.
    fn can_step(&self, slicing: &Slicing, source: &Tile, step: &Step) -> bool;

    /// Empties `from`, adding its image under `symmetry` to `into`.
    fn add_image(&self, symmetry: &TileSymmetry, from: &mut Sum, into: &mut Sum);

    /// Takes out of `sum` whatever `allowed` lacks.
    fn restrict(&self, slicing: &Slicing, allowed: &Tile, sum: &mut Sum);

    /// Empties `sum` into `tile`, and tells how many positions it held.
    fn collect(&self, sum: &mut Sum, tile: &mut WholeTile) -> u64;

    fn pack(&self, slicing: &Slicing, tile: &Tile, into: &mut PackedRows);

    fn unpack(&self, slicing: &Slicing, tile: &Tile, into: &mut WholeTile);

    /// For each position of `target` in which `step` can end, writes whether `sum` has it. Empties
    /// `sum`, and tells how many it had.
    fn record(
        &self,
        slicing: &Slicing,
        target: &Tile,
        step: &Step,
        sum: &mut Sum,
        out: &mut BitBuffer,
    ) -> u64;

    /// Adds to the count of each position that `link` reaches the count of its origin.
    fn add_paths(&self, slicing: &Slicing, link: &Link, counts: &mut [u64]);

    /// The same for a source that is kept as an image: `sum` has the positions reached, and
    /// `symmetry` takes their origins to the source. Empties `sum`.
    fn add_image_paths(
        &self,
        link: &Link,
        symmetry: &TileSymmetry,
        sum: &mut Sum,
        counts: &mut [u64],
    );
}

/// Runs `$body` compiled for the instruction set of `$simd`.
macro_rules! compiled {
    ($simd:expr, $body:block) => {
        $simd.run(
            #[inline(always)]
            || $body,
        )
    };
}

/// Runs `$body` on each present block of `$tile` among `$chosen`, with its word and its place in
/// that word, the tally of its middle holes, and its bits. A macro, so that each kind of row gets a
/// loop of its own and all of it inlines.
macro_rules! each_block {
    ($simd:expr, $slicing:expr, $tile:expr, $chosen:expr,
     |$word:ident, $bit:ident, $middle:ident, $bits:ident| $body:block) => {
        match $tile.rows {
            Rows::Whole(blocks) => each_block!(@loop $slicing, $tile, $chosen, $word, $bit, $middle, index, {
                let $bits = $simd.load(&blocks[index]);
                $body
            }),
            Rows::Packed { offsets, bytes } => {
                let (shapes, spreads) = ($slicing.shapes(), spreads::<S>($slicing));
                let (remainder, unused) = ($tile.remainder, Spread::default());
                each_block!(@loop $slicing, $tile, $chosen, $word, $bit, $middle, index, {
                    let number = Slicing::shape_index(remainder, $middle);
                    let (shape, row) = (&shapes[number], &bytes[usize::from(offsets[index])..]);
                    let [_, b, c, d] = shape.starts.map(usize::from);
                    // Each read runs on into the next word's bits, which `deposit` leaves out.
                    let words = [bits_at(row, 0), bits_at(row, b), bits_at(row, c), bits_at(row, d)];
                    let spread = if S::NEEDS_SPREADS { &spreads[number] } else { &unused };
                    let $bits = $simd.deposit(words, &shape.mask, spread);
                    $body
                })
            }
        }
    };
    (@loop $slicing:expr, $tile:expr, $chosen:expr,
     $word:ident, $bit:ident, $middle:ident, $index:ident, $body:block) => {{
        let mut first = 0;
        let words = $tile.present.iter().zip($slicing.middles().as_chunks::<64>().0);
        for ($word, (&present, middles)) in words.enumerate() {
            let mut open = present & $chosen($word);
            while open != 0 {
                let $bit = open.trailing_zeros() as usize;
                // Only present blocks are kept, so a block's index is how many come before it.
                let $index = first + (present & ((1 << $bit) - 1)).count_ones() as usize;
                let $middle: Tally = middles[$bit];
                open &= open - 1;
                $body
            }
            first += present.count_ones() as usize;
        }
    }};
}

#[inline(always)]
fn spreads<S: Simd>(slicing: &Slicing) -> &[Spread] {
    if S::NEEDS_SPREADS { slicing.spreads() } else { &[] }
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
    for (word, &present) in source.present.iter().enumerate() {
        let open = present & sources.of_word(word);
        // The open blocks agree in the flipped holes, so the XOR moves them all by one distance.
        sum.touched[word ^ (flip / 64)] |= open.rotate_left(step.word_rotation);
    }
    let (sums, signature) = (&mut sum.blocks[..], source.remainder.signature);
    let mut made = simd.load(&Block::EMPTY);
    each_block!(simd, slicing, source, |word| sources.of_word(word), |word, bit, middle, bits| {
        let (moved, landed) =
            (simd.moved(bits, &motion), step.landed_from(signature ^ middle.signature));
        let sum = &mut sums[word ^ (flip / 64)][(bit ^ flip) % 64];
        *sum = simd.block(simd.or_masked(simd.load(sum), moved, landed));
        if COUNT {
            made = simd.add(made, simd.counts(simd.and(moved, simd.load(landed))));
        }
    });
    simd.block(made).0.iter().sum()
}

/// Appends the bits of `block` under `mask`, and tells how many of them are set.
#[inline(always)]
fn push_masked<S: Simd>(simd: S, writer: &mut BitWriter, block: &Block, mask: &Block) -> u32 {
    let part = |word: usize| (simd.extract(block.0[word], mask.0[word]), mask.0[word].count_ones());
    let parts = [part(0), part(1), part(2), part(3)];
    // Each push waits for the one before, so the four parts go as one where they fit.
    if parts[0].1 + parts[1].1 + parts[2].1 + parts[3].1 <= MOST_IN_WORD {
        let join = |low: (u64, u32), high: (u64, u32)| (low.0 | high.0 << low.1, low.1 + high.1);
        let (run, len) = join(join(parts[0], parts[1]), join(parts[2], parts[3]));
        writer.push(run, len);
        return run.count_ones();
    }
    let mut ones = 0;
    for (run, len) in parts {
        writer.push(run, len);
        ones += run.count_ones();
    }
    ones
}

/// Empties the touched blocks.
#[inline(always)]
fn clear(sum: &mut Sum) {
    for (touched, blocks) in sum.touched.iter_mut().zip(&mut sum.blocks) {
        for bit in places(take(touched)) {
            blocks[bit % 64] = Block::EMPTY;
        }
    }
}

impl<S: Simd> Loops for S {
    fn pull(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) {
        compiled!(self, { pull::<S, false>(*self, slicing, source, step, sum) });
    }

    fn pull_counted(&self, slicing: &Slicing, source: &Tile, step: &Step, sum: &mut Sum) -> u64 {
        compiled!(self, { pull::<S, true>(*self, slicing, source, step, sum) })
    }

    fn can_step(&self, slicing: &Slicing, source: &Tile, step: &Step) -> bool {
        compiled!(self, {
            each_block!(
                self,
                slicing,
                source,
                |w| step.sources.of_word(w),
                |_w, _b, middle, bits| {
                    let landed = step.landed_from(source.remainder.signature ^ middle.signature);
                    if !self.is_zero(self.and(self.moved(bits, &step.motion), self.load(landed))) {
                        return true;
                    }
                }
            );
            false
        })
    }

    fn add_image(&self, symmetry: &TileSymmetry, from: &mut Sum, into: &mut Sum) {
        compiled!(self, {
            let words = from.touched.iter_mut().zip(&mut from.blocks);
            for ((touched, blocks), middles) in words.zip(symmetry.middles.as_chunks::<64>().0) {
                for bit in places(take(touched)) {
                    let mut bits = self.load(&take(&mut blocks[bit % 64]));
                    for swap in &symmetry.swaps {
                        let [(up, raised), (down, lowered)] = &swap.moves;
                        // Of the addresses whose two bits differ, half rise and half fall.
                        let kept = self.and(bits, self.load(&swap.kept));
                        let half = self.or_masked(kept, self.moved(bits, up), raised);
                        bits = self.or_masked(half, self.moved(bits, down), lowered);
                    }
                    let middle = usize::from(middles[bit % 64]);
                    let sum = &mut into.blocks[middle / 64][middle % 64];
                    *sum = self.block(self.or(self.load(sum), bits));
                    into.touched[middle / 64] |= 1 << (middle % 64);
                }
            }
        });
    }

    fn restrict(&self, slicing: &Slicing, allowed: &Tile, sum: &mut Sum) {
        compiled!(self, {
            each_block!(
                self,
                slicing,
                allowed,
                |w: usize| sum.touched[w],
                |word, bit, _m, bits| {
                    let block = &mut sum.blocks[word][bit];
                    *block = self.block(self.and(self.load(block), bits));
                }
            );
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
            self.block(positions).0.iter().sum()
        })
    }

    fn pack(&self, slicing: &Slicing, tile: &Tile, into: &mut PackedRows) {
        let most = tile.blocks() * size_of::<Block>() + ROW_PADDING;
        into.bytes.resize(into.bytes.len().max(most), 0);
        into.offsets.clear();
        compiled!(self, {
            let mut writer = BitWriter::new(&mut into.bytes);
            each_block!(self, slicing, tile, |w| Blocks::ALL.of_word(w), |_w, _b, middle, bits| {
                let shape = &slicing.shapes()[Slicing::shape_index(tile.remainder, middle)];
                into.offsets.push(writer.at as u16);
                push_masked(*self, &mut writer, &self.block(bits), &shape.mask);
                writer.align();
            });
            into.len = writer.at;
        });
    }

    fn unpack(&self, slicing: &Slicing, tile: &Tile, into: &mut WholeTile) {
        into.present.copy_from_slice(tile.present);
        into.len = tile.blocks();
        compiled!(self, {
            let (out, mut next) = (&mut into.blocks[..], 0);
            each_block!(
                self,
                slicing,
                tile,
                |w| Blocks::ALL.of_word(w),
                |_w, _b, _middle, bits| {
                    out[next] = self.block(bits);
                    next += 1;
                }
            );
        });
    }

    fn record(
        &self,
        slicing: &Slicing,
        target: &Tile,
        step: &Step,
        sum: &mut Sum,
        out: &mut BitBuffer,
    ) -> u64 {
        compiled!(self, {
            let (mut found, targets) = (0, step.targets);
            out.append(
                target.blocks() * size_of::<Block>(),
                #[inline(always)]
                |writer| {
                    each_block!(
                        self,
                        slicing,
                        target,
                        |w| targets.of_word(w),
                        |w, b, middle, bits| {
                            let landed =
                                step.landed_in(target.remainder.signature ^ middle.signature);
                            let asked = self.block(self.and(bits, self.load(landed)));
                            found +=
                                u64::from(push_masked(*self, writer, &sum.blocks[w][b], &asked));
                        }
                    );
                },
            );
            clear(sum);
            found
        })
    }

    fn add_paths(&self, slicing: &Slicing, link: &Link, counts: &mut [u64]) {
        compiled!(self, { paths::add(*self, slicing, link, counts) });
    }

    fn add_image_paths(
        &self,
        link: &Link,
        symmetry: &TileSymmetry,
        sum: &mut Sum,
        counts: &mut [u64],
    ) {
        compiled!(self, {
            paths::add_from_image(*self, link, symmetry, sum, counts);
            clear(sum);
        });
    }
}
