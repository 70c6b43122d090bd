//! The kernel for x86-64 with AVX-512. Its rotates and three-input logic make a jump three
//! instructions; the rest is as for AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::simd::{Simd, even_runs};
use crate::base::kernel::Kernel;
use crate::engine::bitset::block::{Block, Motion};
use crate::engine::bitset::shape::Spread;

#[derive(Clone, Copy)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn new() -> Option<Self> {
        Avx2::new().filter(|_| Kernel::Avx512.is_available()).map(Self)
    }
}

impl Simd for Avx512 {
    type Vector = __m256i;

    const NEEDS_SPREADS: bool = false;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn or_masked(self, sum: __m256i, bits: __m256i, mask: &Block) -> __m256i {
        // The instruction takes a truth table, in which the inputs' own columns are f0, cc and aa.
        const A_OR_B_AND_C: i32 = 0xf0 | 0xcc & 0xaa;
        // SAFETY: `self` proves AVX-512 F and VL.
        unsafe { _mm256_ternarylogic_epi64::<A_OR_B_AND_C>(sum, bits, self.load(mask)) }
    }

    /// A rotation takes its count modulo 64, so a negative one goes to the right.
    #[inline(always)]
    fn moved(self, bits: __m256i, motion: &Motion) -> __m256i {
        let (lanes, shift) = (self.load(&motion.lanes), self.load(&motion.shift));
        // SAFETY: `self` proves AVX-512 F and VL.
        unsafe { _mm256_rolv_epi64(_mm256_permutexvar_epi32(lanes, bits), shift) }
    }

    #[inline(always)]
    fn prefetch(self, block: *const Block) {
        self.0.prefetch(block);
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        self.0.and(a, b)
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        self.0.or(a, b)
    }

    #[inline(always)]
    fn is_zero(self, bits: __m256i) -> bool {
        self.0.is_zero(bits)
    }

    #[inline(always)]
    fn counts(self, bits: __m256i) -> __m256i {
        self.0.counts(bits)
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        self.0.add(a, b)
    }

    #[inline(always)]
    fn exchange<const BY: i32>(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        const A_THEN_B_ELSE_C: i32 = 0xf0 & 0xcc | !0xf0 & 0xaa;
        let even = self.load(&Block([even_runs(BY); 4]));
        // SAFETY: `self` proves AVX-512 F and VL.
        unsafe {
            [
                _mm256_ternarylogic_epi64::<A_THEN_B_ELSE_C>(even, a, _mm256_slli_epi64::<BY>(b)),
                _mm256_ternarylogic_epi64::<A_THEN_B_ELSE_C>(even, _mm256_srli_epi64::<BY>(a), b),
            ]
        }
    }

    #[inline(always)]
    fn transpose_words(self, vectors: [__m256i; 4]) -> [__m256i; 4] {
        self.0.transpose_words(vectors)
    }

    #[inline(always)]
    fn deposit(self, words: [u64; 4], mask: &Block, spread: &Spread) -> __m256i {
        self.0.deposit(words, mask, spread)
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        self.0.extract(word, mask)
    }
}
