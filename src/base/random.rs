//! Seeded randomness that is the same in every release and on every machine.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// One of the 2^64 independent streams of a seed. Giving each path or deal its own stream makes
/// results independent of how work is shared among threads.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// An exactly uniform draw from `0..bound`, by Lemire's multiply-and-reject.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Puts `items` in an order that is as likely as any other, by Fisher and Yates's method.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::Random;

    /// Seeded results are promised, and the first release drew them from `rand_chacha`.
    #[test]
    fn the_streams_are_those_of_another_chacha8() {
        for (seed, stream) in [(0u64, 0), (7, 1), (1 << 40, 1 << 32), (u64::MAX, u64::MAX - 5)] {
            let key = bytemuck::cast([seed.to_le(), 0, 0, 0]);
            let mut other = rand_chacha::ChaCha8Rng::from_seed(key);
            other.set_stream(stream);
            let mut random = Random::new(seed, stream);
            assert!((0..1000).all(|_| random.word() == other.next_u64()), "{seed} {stream}");
        }
    }
}
