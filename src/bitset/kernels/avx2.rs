//! The kernel for x86-64 with AVX2 and BMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::simd::Simd;
use crate::bitset::block::{Block, Motion};
use crate::bitset::shape::Spread;
use crate::kernel::Kernel;

/// With `SHIFTS`, rows are packed and unpacked without `pdep` and `pext`.
#[derive(Clone, Copy)]
pub struct Avx2With<const SHIFTS: bool>(());

pub type Avx2 = Avx2With<false>;

impl<const SHIFTS: bool> Avx2With<SHIFTS> {
    pub fn new() -> Option<Self> {
        Kernel::Avx2.is_available().then_some(Self(()))
    }
}

/// Whether `pdep` and `pext` run in microcode, at some cycles for each bit of the mask. They do on
/// AMD's processors before family 0x19, and on Hygon's.
pub fn has_slow_deposit() -> bool {
    #[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer compilers")]
    // SAFETY: every x86-64 processor has CPUID, with these two leaves.
    let (vendor, model) = unsafe { (__cpuid(0), __cpuid(1).eax) };
    let name = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes);
    let family = (model >> 8 & 0xf) + (model >> 20 & 0xff);
    [b"AuthenticAMD", b"HygonGenuine"].iter().any(|amd| name.as_flattened() == *amd)
        && family < 0x19
}

impl<const SHIFTS: bool> Simd for Avx2With<SHIFTS> {
    type Vector = __m256i;

    const NEEDS_SPREADS: bool = SHIFTS;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn prefetch(self, block: *const Block) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(block.cast()) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    /// A shift by a negative count gives zero, so only the one in the right direction counts.
    #[inline(always)]
    fn moved(self, bits: __m256i, motion: &Motion) -> __m256i {
        let left = self.load(&motion.shift);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let words = _mm256_permutevar8x32_epi32(bits, self.load(&motion.lanes));
            let right = _mm256_sub_epi64(_mm256_setzero_si256(), left);
            _mm256_or_si256(_mm256_sllv_epi64(words, left), _mm256_srlv_epi64(words, right))
        }
    }

    #[inline(always)]
    fn is_zero(self, bits: __m256i) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_testz_si256(bits, bits) == 1 }
    }

    /// Looks each nibble's count up in a register, then sums the bytes of each word.
    #[inline(always)]
    fn counts(self, bits: __m256i) -> __m256i {
        let table: [u8; 32] = const {
            let (mut table, mut nibble) = ([0; 32], 0);
            while nibble < 32 {
                table[nibble] = (nibble % 16).count_ones() as u8;
                nibble += 1;
            }
            table
        };
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (table, low) = (bytemuck::cast(table), _mm256_set1_epi8(15));
            let lows = _mm256_shuffle_epi8(table, self.and(bits, low));
            let highs = _mm256_shuffle_epi8(table, self.and(_mm256_srli_epi64::<4>(bits), low));
            _mm256_sad_epu8(_mm256_add_epi8(lows, highs), _mm256_setzero_si256())
        }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi64(a, b) }
    }

    #[inline(always)]
    fn deposit(self, words: [u64; 4], Block(mask): &Block, spread: &Spread) -> __m256i {
        if SHIFTS {
            let mut bits = self.load(&Block(words));
            for stage in (0..6).rev() {
                // SAFETY: `self` proves AVX2.
                unsafe {
                    let raised = _mm256_sll_epi64(bits, _mm_cvtsi32_si128(1 << stage));
                    let changes = _mm256_xor_si256(bits, raised);
                    let changes = self.and(changes, self.load(&spread.arrivals[stage]));
                    bits = _mm256_xor_si256(bits, changes);
                }
            }
            return self.and(bits, self.load(&Block(*mask)));
        }
        // SAFETY: `self` proves AVX2 and BMI2.
        unsafe {
            _mm256_setr_epi64x(
                _pdep_u64(words[0], mask[0]) as i64,
                _pdep_u64(words[1], mask[1]) as i64,
                _pdep_u64(words[2], mask[2]) as i64,
                _pdep_u64(words[3], mask[3]) as i64,
            )
        }
    }

    #[inline(always)]
    fn squeeze(self, mut bits: __m256i, mask: &Block, spread: &Spread) -> [u64; 4] {
        if !SHIFTS {
            return self.extract_each(&self.block(bits), mask);
        }
        for stage in 0..6 {
            let moving = self.and(bits, self.load(&spread.arrivals[stage]));
            // SAFETY: `self` proves AVX2.
            unsafe {
                let lowered = _mm256_srl_epi64(moving, _mm_cvtsi32_si128(1 << stage));
                bits = self.or(_mm256_xor_si256(bits, moving), lowered);
            }
        }
        self.block(bits).0
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }
}
