//! What an instruction set must provide.

use bytemuck::Pod;

use crate::bitset::block::{Block, Motion};
use crate::bitset::shape::Spread;
use crate::bitset::slicing::gather;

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

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// `sum | bits & mask`.
    #[inline(always)]
    fn or_masked(self, sum: Self::Vector, bits: Self::Vector, mask: &Block) -> Self::Vector {
        self.or(sum, self.and(bits, self.load(mask)))
    }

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

    /// Lays the low bits of each word out under that word of `mask`.
    #[inline(always)]
    fn deposit(self, mut words: [u64; 4], mask: &Block, spread: &Spread) -> Self::Vector {
        for stage in (0..6).rev() {
            for (word, arrivals) in words.iter_mut().zip(spread.arrivals[stage].0) {
                *word ^= (*word ^ *word << (1 << stage)) & arrivals;
            }
        }
        self.load(&Block(words).and(*mask))
    }

    /// The bits of `word` under `mask`, side by side.
    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        gather(word, mask)
    }
}
