//! Many potentials at once, a vector lane each.

use super::potential::Potential;
use super::rules::{ByRegion, FILLINGS, Rules, fold};
use super::word::Word;

pub const LANES: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine([i16; LANES]);

/// What an unused lane gives: far from negative, and from overflow.
const UNUSED: i16 = 2000;

/// Up to [`LANES`] potentials.
pub struct Lanes(ByRegion<CacheLine>);

impl Lanes {
    #[inline(always)]
    pub fn potentials<W: Word>(&self, word: W) -> [i16; LANES] {
        let add = |sum: [i16; LANES], CacheLine(lanes): &CacheLine| {
            std::array::from_fn(|lane| sum[lane].wrapping_add(lanes[lane]))
        };
        fold(&self.0, word, [0; LANES], add)
    }

    #[inline(always)]
    pub fn passes<W: Word>(&self, word: W) -> bool {
        // The OR of the lanes is negative exactly when one of them is.
        self.potentials(word).iter().fold(0, |any, lane| any | lane) >= 0
    }
}

/// Drops the positions that any of its potentials shows to be lost.
#[derive(Default)]
pub struct Potentials {
    /// The first has what was learnt first, which drops the most.
    pub vectors: Vec<Lanes>,
    len: usize,
}

impl Potentials {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, potential: &Potential) {
        if self.len.is_multiple_of(LANES) {
            self.vectors
                .push(Lanes(vec![[CacheLine([UNUSED; LANES]); FILLINGS]; potential.0.len()]));
        }
        for (table, values) in self.vectors[self.len / LANES].0.iter_mut().zip(&potential.0) {
            table.iter_mut().zip(values).for_each(|(row, &value)| row.0[self.len % LANES] = value);
        }
        self.len += 1;
    }

    /// The vectors that have changed since it had `len` potentials.
    pub fn since(&self, len: usize) -> &[Lanes] {
        if len == self.len { &[] } else { &self.vectors[len / LANES..] }
    }

    #[inline(always)]
    pub fn passes<W: Word>(&self, word: W) -> bool {
        self.vectors.iter().all(|lanes| lanes.passes(word))
    }

    /// For each potential, the value of each filling of each region.
    pub fn tables(&self, rules: &Rules) -> Vec<Vec<Vec<i32>>> {
        let of = |index: usize| {
            let regions = self.vectors[index / LANES].0.iter().zip(rules.regions());
            let value = |row: &CacheLine| row.0[index % LANES].into();
            regions
                .map(|(rows, holes)| rows[..1 << holes.len()].iter().map(value).collect())
                .collect()
        };
        (0..self.len).map(of).collect()
    }
}

/// Keeps the `words` that pass all of `vectors`, in their order.
#[inline(always)]
pub fn prune<W: Word>(vectors: &[Lanes], words: &mut Vec<(W, ())>) {
    for lanes in vectors {
        let mut kept = 0;
        for index in 0..words.len() {
            // Written whether it passes or not, since a branch on that can't be predicted.
            let word = words[index];
            words[kept] = word;
            kept += usize::from(lanes.passes(word.0));
        }
        words.truncate(kept);
    }
}
