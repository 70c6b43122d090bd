//! Thirty-two lanes with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::vector::{Lanes, Work};
use crate::base::kernel::Kernel;

pub(super) fn run(work: impl Work) {
    #[target_feature(enable = "avx2")]
    fn enabled(work: impl Work) {
        work.run::<Avx2Lanes>();
    }
    assert!(Kernel::Avx2.is_available());
    // SAFETY: the processor has the instructions, as was just checked.
    unsafe { enabled(work) }
}

/// Private, so that its methods are reached only through [`run`], which checks the processor.
#[derive(Clone, Copy)]
struct Avx2Lanes(__m256i);

impl Lanes for Avx2Lanes {
    const WIDTH: usize = 32;

    type Mask = __m256i;

    #[inline(always)]
    fn splat(value: i8) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm256_set1_epi8(value)) }
    }

    #[inline(always)]
    fn load(from: &[i8]) -> Self {
        // SAFETY: `run` has checked the processor, and the slice is a vector long.
        unsafe { Self(_mm256_loadu_si256(from[..Self::WIDTH].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, to: &mut [i8]) {
        // SAFETY: `run` has checked the processor, and the slice is a vector long.
        unsafe { _mm256_storeu_si256(to[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm256_adds_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm256_subs_epi8(self.0, other.0)) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __m256i {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm256_cmpeq_epi8(self.0, other.0) }
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> __m256i {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm256_cmpgt_epi8(self.0, other.0) }
    }

    #[inline(always)]
    fn both(a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn either(a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `run` has checked the processor.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn select(mask: __m256i, yes: Self, no: Self) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm256_blendv_epi8(no.0, yes.0, mask)) }
    }

    #[inline(always)]
    fn only(self, mask: __m256i) -> Self {
        // SAFETY: `run` has checked the processor.
        unsafe { Self(_mm256_and_si256(self.0, mask)) }
    }
}
