//! Steps that are made on packed rows as they lie.
//!
//! A step that touches no inner hole takes a block to one of the same shape, so their rows can be ORed.
//! Many such steps lead into one block, which is then unpacked once and not once for each.

use std::mem::take;

use bytemuck::{cast_slice, pod_read_unaligned};

use super::bits::words_at;
use super::each::{compiled, each_block, rows_ahead, spreads, touch};
use super::simd::Simd;
use crate::engine::bitset::block::Block;
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::slicing::{Slicing, Tally};
use crate::engine::bitset::step::{Blocks, Step};
use crate::engine::bitset::tile::{Rows, Sum, Tile};
use crate::peg::places;

/// In these, each block of `rows` begins with a row. Rubbish follows it, as it does in a tile.
pub trait RowLoops {
    /// Adds to `rows` what `step` reaches from `source`. False, with nothing done, unless `source` is
    /// packed and the step keeps shapes.
    fn pull_rows(&self, slicing: &Slicing, source: &Tile, step: &Step, rows: &mut Sum) -> bool;

    /// Empties `rows`, which are of a tile with that `remainder`, adding them to `sum`.
    fn add_rows(&self, slicing: &Slicing, remainder: Tally, rows: &mut Sum, sum: &mut Sum);
}

/// A block's length of `bytes` from `offset`, with zeros past their end.
#[inline(always)]
fn row_at(bytes: &[u8], offset: usize) -> Block {
    #[cold]
    fn last(rest: &[u8]) -> Block {
        let mut padded = [0; size_of::<Block>()];
        padded[..rest.len()].copy_from_slice(rest);
        pod_read_unaligned(&padded)
    }
    match bytes.get(offset..offset + size_of::<Block>()) {
        Some(ample) => pod_read_unaligned(ample),
        None => last(&bytes[offset..]),
    }
}

impl<S: Simd> RowLoops for S {
    fn pull_rows(&self, slicing: &Slicing, source: &Tile, step: &Step, rows: &mut Sum) -> bool {
        let Rows::Packed { offsets, bytes } = source.rows else { return false };
        if !step.keeps_shapes() {
            return false;
        }
        compiled!(self, {
            touch(step, source, &mut rows.touched);
            let (flip, (sums, last)) = (step.middle_flip, rows.flat());
            each_block!(@loop slicing, source, step.sources, word, bit, _middle, index, {
                let offset = usize::from(offsets[index]);
                self.prefetch(rows_ahead(bytes, offset));
                let row = self.load(&row_at(bytes, offset));
                let sum = &mut sums[((word * 64) ^ flip ^ bit) & last];
                *sum = self.block(self.or(self.load(sum), row));
            });
        });
        true
    }

    fn add_rows(&self, slicing: &Slicing, remainder: Tally, rows: &mut Sum, sum: &mut Sum) {
        let (shapes, spreads, unused) =
            (slicing.shapes(), spreads::<S>(slicing), Spread::default());
        compiled!(self, {
            for (word, touched) in rows.touched.iter_mut().enumerate().filter(|word| *word.1 != 0) {
                let (rows, sums) = (&mut rows.blocks[word], &mut sum.blocks[word]);
                let middles = &slicing.middles().as_chunks::<64>().0[word];
                sum.touched[word] |= *touched;
                for bit in places(take(touched)).map(|bit| bit % 64) {
                    let number = Slicing::shape_index(remainder, middles[bit]);
                    let (shape, offset) = (&shapes[number], bit * size_of::<Block>());
                    let words = words_at(cast_slice(rows), offset, &shape.starts);
                    let spread = if S::NEEDS_SPREADS { &spreads[number] } else { &unused };
                    let bits = self.deposit(words, &shape.mask, spread);
                    (rows[bit], sums[bit]) =
                        (Block::EMPTY, self.block(self.or(self.load(&sums[bit]), bits)));
                }
            }
        });
    }
}
