//! What every loop over a tile is made of.

use super::simd::Simd;
use crate::engine::bitset::block::Block;
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::slicing::Slicing;
use crate::engine::bitset::step::{Blocks, Step};
use crate::engine::bitset::symmetry::Swap;
use crate::engine::bitset::tile::{Sum, Tile};
use crate::peg::places;

/// How many blocks before its use a block is asked for.
pub const AHEAD: usize = 64;

/// Runs `$body` compiled for the instruction set of `$simd`.
macro_rules! compiled {
    ($simd:expr, $body:block) => {
        $simd.run(
            #[inline(always)]
            || $body,
        )
    };
}

/// Runs `$body` on each present block of `$tile` among the `$chosen` blocks, with its word and its place in
/// that word, the tally of its middle holes, and its bits. A macro, so that each kind of row gets a
/// loop of its own and all of it inlines.
macro_rules! each_block {
    ($simd:expr, $slicing:expr, $tile:expr, $chosen:expr,
     |$word:ident, $bit:ident, $middle:ident, $bits:ident| $body:block) => {
        match $tile.rows {
            Rows::Whole(blocks) => each_block!(@loop $slicing, $tile, $chosen, $word, $bit, $middle, index, {
                $simd.prefetch(blocks.as_ptr().wrapping_add(index + super::each::AHEAD));
                let $bits = $simd.load(&blocks[index]);
                $body
            }),
            Rows::Packed { offsets, bytes } => {
                let (shapes, spreads) = ($slicing.shapes(), super::each::spreads::<S>($slicing));
                let (remainder, unused) = ($tile.remainder, Spread::default());
                each_block!(@loop $slicing, $tile, $chosen, $word, $bit, $middle, index, {
                    let number = Slicing::shape_index(remainder, $middle);
                    let (shape, offset) = (&shapes[number], usize::from(offsets[index]));
                    $simd.prefetch(super::each::rows_ahead(bytes, offset));
                    // Each read runs on into the next word's bits, which `deposit` leaves out.
                    let words = super::bits::words_at(bytes, offset, &shape.starts);
                    let spread = if S::NEEDS_SPREADS { &spreads[number] } else { &unused };
                    let $bits = $simd.deposit(words, &shape.mask, spread);
                    $body
                })
            }
        }
    };
    (@loop $slicing:expr, $tile:expr, $chosen:expr,
     $word:ident, $bit:ident, $middle:ident, $index:ident, $body:block) => {{
        let Blocks { words, in_word } = $chosen;
        for $word in places($tile.filled & words) {
            let (present, first) = ($tile.present[$word], usize::from($tile.first_blocks[$word]));
            let middles = &$slicing.middles().as_chunks::<64>().0[$word];
            let mut open = present & in_word;
            while open != 0 {
                let $bit = open.trailing_zeros() as usize;
                // Only present blocks are kept, so a block's index is how many come before it.
                let $index = first + (present & ((1 << $bit) - 1)).count_ones() as usize;
                let $middle: Tally = middles[$bit];
                open &= open - 1;
                $body
            }
        }
    }};
}

/// What to ask for while the row at `offset` is used.
#[inline(always)]
pub fn rows_ahead(bytes: &[u8], offset: usize) -> *const Block {
    bytes.as_ptr().wrapping_add(offset + AHEAD * size_of::<Block>() / 2).cast()
}

#[inline(always)]
pub fn spreads<S: Simd>(slicing: &Slicing) -> &[Spread] {
    if S::NEEDS_SPREADS { slicing.spreads() } else { &[] }
}

pub(super) use {compiled, each_block};

/// Adds `bits` to the block of `sum` with that middle pattern.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, sum: &mut Sum, middle: usize, bits: S::Vector) {
    let block = &mut sum.blocks[middle / 64][middle % 64];
    *block = simd.block(simd.or(simd.load(block), bits));
    sum.touched[middle / 64] |= 1 << (middle % 64);
}

/// Notes the blocks that `step` reaches from those of `source`.
#[inline(always)]
pub(super) fn touch(step: &Step, source: &Tile, touched: &mut [u64]) {
    let (Blocks { words, in_word }, flip, by) =
        (step.sources, step.middle_flip, step.word_rotation);
    for word in places(source.filled & words) {
        // The open blocks agree in the flipped holes, so the XOR moves them all by one distance.
        touched[word ^ (flip / 64)] |= (source.present[word] & in_word).rotate_left(by);
    }
}

/// Moves each bit of a block as a symmetry does.
#[inline(always)]
pub(super) fn turned<S: Simd>(simd: S, mut bits: S::Vector, swaps: &[Swap]) -> S::Vector {
    for swap in swaps {
        bits = simd.swapped(bits, swap);
    }
    bits
}
