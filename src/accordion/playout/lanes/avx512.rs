//! Sixty-four lanes with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::{Lanes, Work};
use crate::base::kernel::Kernel;

pub(super) fn run(work: impl Work) {
    #[target_feature(enable = "avx512f,avx512bw")]
    fn enabled(work: impl Work) {
        work.run::<Avx512Lanes>();
    }
    assert!(Kernel::Avx512.is_available());
    // SAFETY: the processor has the instructions, as was just checked.
    unsafe { enabled(work) }
}

/// Private, so that its methods are reached only through [`run`], which checks the processor.
#[derive(Clone, Copy)]
struct Avx512Lanes(__m512i);

impl Lanes for Avx512Lanes {
    const WIDTH: usize = 64;

    type Mask = __mmask64;

    #[inline(always)]
    fn splat(value: i8) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm512_set1_epi8(value)) }
    }

    #[inline(always)]
    fn load(from: &[i8]) -> Self {
        // SAFETY: `run` has checked the processor, and the slice is a vector long.
        unsafe { Self(_mm512_loadu_si512(from[..Self::WIDTH].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, to: &mut [i8]) {
        // SAFETY: `run` has checked the processor, and the slice is a vector long.
        unsafe { _mm512_storeu_si512(to[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm512_adds_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm512_subs_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask64 {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> __mmask64 {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm512_cmpgt_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn both(a: __mmask64, b: __mmask64) -> __mmask64 {
        a & b
    }

    #[inline(always)]
    fn either(a: __mmask64, b: __mmask64) -> __mmask64 {
        a | b
    }

    #[inline(always)]
    fn select(mask: __mmask64, yes: Self, no: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm512_mask_blend_epi8(mask, no.0, yes.0)) }
    }

    #[inline(always)]
    fn only(self, mask: __mmask64) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm512_maskz_mov_epi8(mask, self.0)) }
    }
}
