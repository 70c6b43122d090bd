//! The kernel for WebAssembly. A module is compiled with its vectors or without, so nothing is detected.

use std::arch::wasm32::*;

use super::simd::Simd;
use crate::engine::bitset::block::{Block, Motion};
use crate::engine::bitset::shape::Spread;

#[derive(Clone, Copy)]
pub struct Simd128;

type Halves = [v128; 2];

#[inline(always)]
fn each(a: Halves, b: Halves, of: impl Fn(v128, v128) -> v128) -> Halves {
    [of(a[0], b[0]), of(a[1], b[1])]
}

impl Simd for Simd128 {
    type Vector = Halves;

    #[inline(always)]
    fn and(self, a: Halves, b: Halves) -> Halves {
        [v128_and(a[0], b[0]), v128_and(a[1], b[1])]
    }

    #[inline(always)]
    fn or(self, a: Halves, b: Halves) -> Halves {
        [v128_or(a[0], b[0]), v128_or(a[1], b[1])]
    }

    /// A shift has no sign, so there is one each way, and one of them is by nothing.
    #[inline(always)]
    fn moved(self, [low, high]: Halves, motion: &Motion) -> Halves {
        let [low, high] = if motion.words & 2 == 0 { [low, high] } else { [high, low] };
        let shift = motion.shift.0[0] as i32;
        let half = |half| {
            let half = if motion.words & 1 == 0 { half } else { u64x2_shuffle::<1, 0>(half, half) };
            u64x2_shr(u64x2_shl(half, shift.max(0) as u32), (-shift).max(0) as u32)
        };
        [half(low), half(high)]
    }

    #[inline(always)]
    fn is_zero(self, [low, high]: Halves) -> bool {
        !v128_any_true(v128_or(low, high))
    }

    #[inline(always)]
    fn add(self, a: Halves, b: Halves) -> Halves {
        [u64x2_add(a[0], b[0]), u64x2_add(a[1], b[1])]
    }

    #[inline(always)]
    fn deposit(self, words: [u64; 4], mask: &Block, spread: &Spread) -> Halves {
        let mut bits = [u64x2(words[0], words[1]), u64x2(words[2], words[3])];
        for stage in (0..6).rev() {
            let arrive =
                |bits, arrivals| v128_bitselect(u64x2_shl(bits, 1 << stage), bits, arrivals);
            bits = each(bits, self.load(&spread.arrivals[stage]), arrive);
        }
        self.and(bits, self.load(mask))
    }

    #[inline(always)]
    fn squeeze(self, mut bits: Halves, _: &Block, spread: &Spread) -> [u64; 4] {
        for stage in 0..6 {
            let go_back = |bits, arrivals| {
                v128_or(
                    v128_andnot(bits, arrivals),
                    u64x2_shr(v128_and(bits, arrivals), 1 << stage),
                )
            };
            bits = each(bits, self.load(&spread.arrivals[stage]), go_back);
        }
        self.block(bits).0
    }
}
