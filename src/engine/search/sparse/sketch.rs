//! Counting different items to within a few per cent, in constant memory.

use rustc_hash::FxHashSet;

/// Keeps the hashes that begin with so many zeros, and asks for one more whenever it fills. Each
/// zero halves the share of all items that it sees.
#[derive(Default)]
pub struct Sketch {
    zeros: u32,
    hashes: FxHashSet<u64>,
}

impl Sketch {
    const ROOM: usize = 1024;

    pub fn extend(&mut self, hashes: impl IntoIterator<Item = u64>) {
        for hash in hashes {
            if hash <= u64::MAX >> self.zeros
                && self.hashes.insert(hash)
                && self.hashes.len() > Self::ROOM
            {
                self.ask_for(self.zeros + 1);
            }
        }
    }

    fn ask_for(&mut self, zeros: u32) {
        self.zeros = zeros;
        self.hashes.retain(|&hash| hash <= u64::MAX >> zeros);
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.ask_for(self.zeros.max(other.zeros));
        self.extend(other.hashes);
        self
    }

    pub fn count(&self) -> f64 {
        self.hashes.len() as f64 * f64::from(self.zeros).exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn the_count_is_close_however_the_items_repeat_and_are_shared() {
        for count in [0, 700, 5000, 100_000] {
            let mut random = Random::new(0, 0);
            let hashes: Vec<_> = (0..count).map(|_| random.word()).collect();
            let [mut few, mut most] = [(); 2].map(|()| Sketch::default());
            few.extend(hashes[..count / 10].iter().copied());
            most.extend(hashes[count / 20..].iter().chain(&hashes[count / 2..]).copied());
            let estimate = few.merged(most).count();
            assert!(
                (estimate - count as f64).abs() <= 0.12 * count as f64,
                "{estimate} for {count}"
            );
        }
    }
}
