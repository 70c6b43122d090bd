//! The kernel for x86-64 with AVX2 and BMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::simd::{Simd, even_runs, swapped_by_moves};
use crate::base::kernel::Kernel;
use crate::engine::bitset::block::{Block, Motion};
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::symmetry::Swap;

/// `SHIFTS` is for AMD's processors before Zen 3. It does without `pdep` and `pext`, and shifts all words
/// by one count, which is quicker there than a count for each.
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

/// For each nibble of a mask, twice over to fill a register.
struct Nibbles {
    counts: [u8; 32],
    /// Two to the power of the count.
    powers: [u8; 32],
    /// To close the gaps, the bits that fall by one place, and then those that fall by two.
    falls: [[u8; 32]; 2],
}

const NIBBLES: Nibbles = {
    let (mut all, mut index) =
        (Nibbles { counts: [0; 32], powers: [1; 32], falls: [[0; 32]; 2] }, 0);
    while index < 32 * 4 {
        let (nibble, bit) = (index / 4, index as u8 % 4);
        if nibble >> bit & 1 == 1 {
            let gaps = bit - all.counts[nibble];
            all.falls[0][nibble] |= (gaps % 2) << bit;
            all.falls[1][nibble] |= (gaps / 2) << (bit - gaps % 2);
            all.counts[nibble] += 1;
            all.powers[nibble] *= 2;
        }
        index += 1;
    }
    all
};

/// `pext` on each word. Gaps are closed within each nibble by table, and then neighbours are joined:
/// four nibbles by multiplying, and the halves of 32 and of 64 bits by shifting.
#[target_feature(enable = "avx2")]
#[inline]
fn extracted(bits: __m256i, mask: __m256i) -> __m256i {
    let (and, or) = (|a, b| _mm256_and_si256(a, b), |a, b| _mm256_or_si256(a, b));
    let nibble = _mm256_set1_epi8(15);
    let nibbles = [and(mask, nibble), and(_mm256_srli_epi16::<4>(mask), nibble)];
    let look_up = |table: [u8; 32]| {
        let table = bytemuck::cast(table);
        (_mm256_shuffle_epi8(table, nibbles[0]), _mm256_shuffle_epi8(table, nibbles[1]))
    };
    let joined = |(low, high)| or(low, _mm256_slli_epi16::<4>(high));
    let bits = and(bits, mask);
    let falling = and(bits, joined(look_up(NIBBLES.falls[0])));
    let bits = or(_mm256_xor_si256(bits, falling), _mm256_srli_epi16::<1>(falling));
    let falling = and(bits, joined(look_up(NIBBLES.falls[1])));
    let bits = or(_mm256_xor_si256(bits, falling), _mm256_srli_epi16::<2>(falling));

    let ((low, high), byte, first) =
        (look_up(NIBBLES.powers), _mm256_set1_epi16(255), _mm256_set1_epi16(15));
    let before = |run, power, nibble| or(_mm256_mullo_epi16(run, power), and(nibble, first));
    let run = before(
        _mm256_srli_epi16::<12>(bits),
        _mm256_srli_epi16::<8>(low),
        _mm256_srli_epi16::<8>(bits),
    );
    let run = before(run, and(high, byte), _mm256_srli_epi16::<4>(bits));
    let run = before(run, and(low, byte), bits);

    let (low, high) = look_up(NIBBLES.counts);
    let counts = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
    let half = _mm256_set1_epi32(0xffff);
    let run =
        or(and(run, half), _mm256_sllv_epi32(_mm256_srli_epi32::<16>(run), and(counts, half)));
    let (counts, half) =
        (_mm256_madd_epi16(counts, _mm256_set1_epi16(1)), _mm256_set1_epi64x(0xffff_ffff));
    or(and(run, half), _mm256_sllv_epi64(_mm256_srli_epi64::<32>(run), and(counts, half)))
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
            if SHIFTS {
                let left = _mm256_castsi256_si128(left);
                let right = _mm_sub_epi64(_mm_setzero_si128(), left);
                return self.or(_mm256_sll_epi64(words, left), _mm256_srl_epi64(words, right));
            }
            let right = _mm256_sub_epi64(_mm256_setzero_si256(), left);
            _mm256_or_si256(_mm256_sllv_epi64(words, left), _mm256_srlv_epi64(words, right))
        }
    }

    /// Each bit that falls is compared with the one in its place, and both flip if they differ.
    #[inline(always)]
    fn swapped(self, bits: __m256i, swap: &Swap) -> __m256i {
        if SHIFTS {
            return swapped_by_moves(self, bits, swap);
        }
        let ([(up, _), (down, lowered)], lanes) = (&swap.moves, self.load(&swap.moves[0].0.lanes));
        // SAFETY: `self` proves AVX2.
        unsafe {
            if up.words == 0 {
                let by = self.load(&up.shift);
                let differ = _mm256_xor_si256(bits, _mm256_srlv_epi64(bits, by));
                let differ = self.and(differ, self.load(lowered));
                let raised = _mm256_sllv_epi64(differ, by);
                return _mm256_xor_si256(_mm256_xor_si256(bits, differ), raised);
            }
            // A bit that falls to an earlier word goes left within it, if it shifts at all.
            let by = self.load(&down.shift);
            let fallen = _mm256_sllv_epi64(_mm256_permutevar8x32_epi32(bits, lanes), by);
            let differ = self.and(_mm256_xor_si256(bits, fallen), self.load(lowered));
            let raised = _mm256_srlv_epi64(_mm256_permutevar8x32_epi32(differ, lanes), by);
            _mm256_xor_si256(_mm256_xor_si256(bits, differ), raised)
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
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (table, low) = (bytemuck::cast(NIBBLES.counts), _mm256_set1_epi8(15));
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
    fn exchange<const BY: i32>(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        let even = self.load(&Block([even_runs(BY); 4]));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let differ = self.and(_mm256_xor_si256(_mm256_srli_epi64::<BY>(a), b), even);
            [_mm256_xor_si256(a, _mm256_slli_epi64::<BY>(differ)), _mm256_xor_si256(b, differ)]
        }
    }

    #[inline(always)]
    fn transpose_words(self, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (even, odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let (later_even, later_odd) =
                (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            [
                _mm256_permute2x128_si256::<0x20>(even, later_even),
                _mm256_permute2x128_si256::<0x20>(odd, later_odd),
                _mm256_permute2x128_si256::<0x31>(even, later_even),
                _mm256_permute2x128_si256::<0x31>(odd, later_odd),
            ]
        }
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
    fn extract_each(self, bits: &Block, mask: &Block) -> [u64; 4] {
        match SHIFTS {
            // SAFETY: `self` proves AVX2.
            true => self.block(unsafe { extracted(self.load(bits), self.load(mask)) }).0,
            false => std::array::from_fn(
                #[inline(always)]
                |word| self.extract(bits.0[word], mask.0[word]),
            ),
        }
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(word, mask) }
    }
}
