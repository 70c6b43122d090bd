//! The kernel for 64-bit Arm, where every processor has NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::simd::Simd;
use crate::engine::bitset::block::Motion;

#[derive(Clone, Copy)]
pub struct Neon;

type Halves = [uint64x2_t; 2];

impl Simd for Neon {
    type Vector = Halves;

    #[inline(always)]
    fn and(self, a: Halves, b: Halves) -> Halves {
        // SAFETY: NEON is part of the architecture.
        unsafe { [vandq_u64(a[0], b[0]), vandq_u64(a[1], b[1])] }
    }

    #[inline(always)]
    fn or(self, a: Halves, b: Halves) -> Halves {
        // SAFETY: NEON is part of the architecture.
        unsafe { [vorrq_u64(a[0], b[0]), vorrq_u64(a[1], b[1])] }
    }

    /// A table lookup exchanges the words, and a shift by a negative count goes to the right.
    #[inline(always)]
    fn moved(self, bits: Halves, motion: &Motion) -> Halves {
        let [low, high]: [uint8x16_t; 2] = bytemuck::cast(bits);
        let [first, second]: [uint8x16_t; 2] = bytemuck::cast::<[u8; 32], _>(
            const {
                let (mut order, mut byte) = ([0; 32], 0);
                while byte < 32 {
                    order[byte] = byte as u8;
                    byte += 1;
                }
                order
            },
        );
        // SAFETY: NEON is part of the architecture.
        unsafe {
            let (table, flip) = (uint8x16x2_t(low, high), vdupq_n_u8(8 * motion.words as u8));
            let shift = vdupq_n_s64(motion.shift.0[0] as i64);
            [first, second].map(|order| {
                vshlq_u64(vreinterpretq_u64_u8(vqtbl2q_u8(table, veorq_u8(order, flip))), shift)
            })
        }
    }

    #[inline(always)]
    fn is_zero(self, [low, high]: Halves) -> bool {
        // SAFETY: NEON is part of the architecture.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(low, high))) == 0 }
    }

    /// Counts each byte, then adds neighbours three times over.
    #[inline(always)]
    fn counts(self, bits: Halves) -> Halves {
        // SAFETY: NEON is part of the architecture.
        bits.map(|half| unsafe {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(half)))))
        })
    }
}
