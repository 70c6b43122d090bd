//! The kernel for any processor: four 64-bit words.

use super::simd::Simd;
use crate::engine::bitset::block::{Block, Motion};

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Vector = Block;

    #[inline(always)]
    fn and(self, a: Block, b: Block) -> Block {
        a.and(b)
    }

    #[inline(always)]
    fn or(self, a: Block, b: Block) -> Block {
        a.or(b)
    }

    /// A rotation takes its count modulo 64, so a negative one goes to the right.
    #[inline(always)]
    fn moved(self, Block([a, b, c, d]): Block, motion: &Motion) -> Block {
        let words = match motion.words {
            0 => [a, b, c, d],
            1 => [b, a, d, c],
            2 => [c, d, a, b],
            _ => [d, c, b, a],
        };
        Block(words.map(|word| word.rotate_left(motion.shift.0[0] as u32)))
    }

    #[inline(always)]
    fn is_zero(self, Block([a, b, c, d]): Block) -> bool {
        a | b | c | d == 0
    }
}
