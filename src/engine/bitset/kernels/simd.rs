//! What an instruction set must provide.

use bytemuck::Pod;

use crate::engine::bitset::block::{Block, Motion};
use crate::engine::bitset::shape::Spread;
use crate::engine::bitset::slicing::gather;
use crate::engine::bitset::symmetry::Swap;

/// Operations on one block in registers. A value of an implementing type is the proof that the
/// processor has its instructions. Every method must be `#[inline(always)]`, to be compiled with
/// the features that [`run`](Self::run) turns on.
pub trait Simd: Copy + Send + Sync {
    /// 256 bits.
    type Vector: Pod;

    /// Whether [`deposit`](Self::deposit) reads its [`Spread`].
    const NEEDS_SPREADS: bool = true;

    /// Calls `work` from a function compiled for this instruction set.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Vector {
        bytemuck::cast(*block)
    }

    #[inline(always)]
    fn block(self, vector: Self::Vector) -> Block {
        bytemuck::cast(vector)
    }

    /// Asks for memory that may be read soon. It need not be there.
    #[inline(always)]
    fn prefetch(self, _block: *const Block) {}

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `sum | bits & mask`.
    #[inline(always)]
    fn or_masked(self, sum: Self::Vector, bits: Self::Vector, mask: &Block) -> Self::Vector {
        self.or(sum, self.and(bits, self.load(mask)))
    }

    /// Makes `motion`. Only the bits that it is meant for arrive; the rest is rubbish.
    fn moved(self, bits: Self::Vector, motion: &Motion) -> Self::Vector;

    fn is_zero(self, bits: Self::Vector) -> bool;

    /// For each word, how many bits are set.
    #[inline(always)]
    fn counts(self, bits: Self::Vector) -> Self::Vector {
        self.load(&Block(self.block(bits).0.map(|word| word.count_ones().into())))
    }

    /// Adds word by word.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let (a, b) = (self.block(a).0, self.block(b).0);
        self.load(&Block([a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]))
    }

    /// Cuts each word into runs of `BY` bits, and exchanges the odd runs of `a` with the even runs of `b`.
    #[inline(always)]
    fn exchange<const BY: i32>(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        let (Block(mut a), Block(mut b)) = (self.block(a), self.block(b));
        for (a, b) in a.iter_mut().zip(&mut b) {
            let differ = (*a >> BY ^ *b) & even_runs(BY);
            (*a, *b) = (*a ^ differ << BY, *b ^ differ);
        }
        [self.load(&Block(a)), self.load(&Block(b))]
    }

    /// Word `i` of vector `j` becomes word `j` of vector `i`.
    #[inline(always)]
    fn transpose_words(self, vectors: [Self::Vector; 4]) -> [Self::Vector; 4] {
        let [a, b, c, d]: [[u64; 4]; 4] = bytemuck::cast(vectors);
        bytemuck::cast([0, 1, 2, 3].map(|word| [a[word], b[word], c[word], d[word]]))
    }

    /// Lays the low bits of each word out under that word of `mask`.
    #[inline(always)]
    fn deposit(self, mut words: [u64; 4], mask: &Block, spread: &Spread) -> Self::Vector {
        for stage in (0..6).rev() {
            for (word, arrivals) in words.iter_mut().zip(spread.arrivals[stage].0) {
                // `a ^ (a ^ b) & mask` is `b` under the mask, and `a` elsewhere.
                *word ^= (*word ^ *word << (1 << stage)) & arrivals;
            }
        }
        self.load(&Block(words).and(*mask))
    }

    /// Undoes [`deposit`](Self::deposit). `bits` has none outside `mask`.
    #[inline(always)]
    fn squeeze(self, bits: Self::Vector, mask: &Block, spread: &Spread) -> [u64; 4] {
        if !Self::NEEDS_SPREADS {
            return self.extract_each(&self.block(bits), mask);
        }
        let mut words = self.block(bits).0;
        for stage in 0..6 {
            for (word, arrivals) in words.iter_mut().zip(spread.arrivals[stage].0) {
                *word = *word & !arrivals | (*word & arrivals) >> (1 << stage);
            }
        }
        words
    }

    #[inline(always)]
    fn swapped(self, bits: Self::Vector, swap: &Swap) -> Self::Vector {
        swapped_by_moves(self, bits, swap)
    }

    /// [`extract`](Self::extract), word by word.
    #[inline(always)]
    fn extract_each(self, Block(words): &Block, Block(mask): &Block) -> [u64; 4] {
        [
            self.extract(words[0], mask[0]),
            self.extract(words[1], mask[1]),
            self.extract(words[2], mask[2]),
            self.extract(words[3], mask[3]),
        ]
    }

    /// The bits of `word` under `mask`, side by side.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        gather(word, mask)
    }
}

/// The word with runs of `len` ones and `len` zeros in turn, from the lowest bit.
pub const fn even_runs(len: i32) -> u64 {
    u64::MAX / ((1 << len) + 1)
}

/// Of the addresses whose two bits differ, half rise and half fall.
#[inline(always)]
pub fn swapped_by_moves<S: Simd>(simd: S, bits: S::Vector, swap: &Swap) -> S::Vector {
    let Swap { kept, moves: [(up, raised), (down, lowered)] } = swap;
    let half = simd.or_masked(simd.and(bits, simd.load(kept)), simd.moved(bits, up), raised);
    simd.or_masked(half, simd.moved(bits, down), lowered)
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::base::random::Random;
    use crate::engine::bitset::slicing::scatter;

    fn agrees_bit_by_bit<S: Simd>(simd: S) {
        let (name, mut random) = (std::any::type_name::<S>(), Random::new(0, 0));
        for flip in 0..=u8::MAX {
            let [a, b, c] = [(); 3].map(|()| Block(array::from_fn(|_| random.word())));
            let (x, y) = (simd.load(&a), simd.load(&b));
            let is = |vector, plain: Block, what| {
                assert_eq!(simd.block(vector), plain, "{name}: {what}")
            };
            let words = |word: &dyn Fn(usize) -> u64| Block(array::from_fn(word));
            let (low, high) = (flip % 8, flip / 8 % 8);
            if low < high {
                let differ = |i: u8| (i >> low ^ i >> high) & 1;
                let plain = Block::of(|i| a.has(i ^ differ(i) << low ^ differ(i) << high));
                is(simd.swapped(x, &Swap::new(low.into(), high.into())), plain, "swapped");
            }
            is(simd.and(x, y), Block::of(|i| a.has(i) && b.has(i)), "and");
            is(simd.or(x, y), Block::of(|i| a.has(i) || b.has(i)), "or");
            is(
                simd.or_masked(x, y, &c),
                Block::of(|i| a.has(i) || b.has(i) && c.has(i)),
                "or_masked",
            );
            let [odd, even] = simd.exchange::<4>(x, y);
            is(odd, Block::of(|i| if i & 4 == 0 { a.has(i) } else { b.has(i - 4) }), "exchange");
            is(even, Block::of(|i| if i & 4 == 0 { a.has(i + 4) } else { b.has(i) }), "exchange");
            let four = [a, b, c, a.not()];
            for (word, vector) in
                simd.transpose_words(four.map(|it| simd.load(&it))).into_iter().enumerate()
            {
                is(vector, words(&|of| four[of].0[word]), "transpose_words");
            }
            let counts = simd.add(simd.counts(x), simd.counts(y));
            is(counts, words(&|w| (a.0[w].count_ones() + b.0[w].count_ones()).into()), "counts");
            is(
                simd.deposit(a.0, &b, &Spread::new(b)),
                words(&|w| scatter(a.0[w], b.0[w])),
                "deposit",
            );
            assert_eq!(scatter(simd.extract(a.0[0], b.0[0]), b.0[0]), a.0[0] & b.0[0], "{name}");
            let thin = b.and(c).and(Block(b.0.map(u64::reverse_bits)));
            for mask in [b, thin, thin.not(), Block::FULL] {
                assert_eq!(
                    Block(simd.extract_each(&a, &mask)),
                    words(&|w| gather(a.0[w], mask.0[w])),
                    "{name}"
                );
            }
            let squeezed = simd.squeeze(simd.and(x, y), &b, &Spread::new(b));
            assert_eq!(Block(squeezed), words(&|w| gather(a.0[w], b.0[w])), "{name}: squeeze");

            let before = random.word() as u8 & flip;
            let landed = Block::of(|i| (i ^ flip) & flip == before);
            let moved = simd.and(simd.moved(x, &Motion::new(flip, before)), simd.load(&landed));
            is(moved, Block::of(|i| landed.has(i) && a.has(i ^ flip)), "moved");
            let one = simd.load(&Block::of(|i| i == flip));
            assert!(!simd.is_zero(one), "{name}");
        }
        assert!(simd.is_zero(simd.load(&Block::EMPTY)), "{name}");
    }

    #[test]
    fn every_kernel_s_primitives_agree_with_plain_ones() {
        use crate::engine::bitset::kernels as all;
        agrees_bit_by_bit(all::portable::Portable);
        #[cfg(target_arch = "x86_64")]
        {
            all::avx2::Avx2::new().into_iter().for_each(agrees_bit_by_bit);
            all::avx2::Avx2With::<true>::new().into_iter().for_each(agrees_bit_by_bit);
            all::avx512::Avx512::new().into_iter().for_each(agrees_bit_by_bit);
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        agrees_bit_by_bit(all::neon::Neon);
    }
}
