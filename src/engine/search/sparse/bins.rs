//! Bringing equal numbers together, in bins that fit a core's cache.
//!
//! A byte of a number's hash picks its bin. A bin that comes out too large is split again by the
//! next byte. Bins are written and read a page at a time, so they can lie in a scratch file.

use std::sync::{Arc, Mutex};

use super::pages::Pages;
use super::word::Word;
use crate::base::{Result, Tick, lock};
use crate::engine::bitset::{ArenaWriter, Place, Pool};

use crate::engine::search::share::share;

const MOST_BINS: usize = 256;

/// The size that a bin is meant to have, and the size past which it is split.
const BIN_BYTES: usize = 64 << 10;
const MOST_BIN_BYTES: usize = 256 << 10;

/// No power of two, or the pages that are being filled would contend for the same cache lines.
const PAGE_BYTES: usize = 63 * 64;

/// The bytes of a hash, from the highest, that may pick bins. The rest find a number in its bin.
const MOST_SPLITS: u32 = 4;

/// Takes numbers from any thread, through a [`Dealer`] for each.
pub struct BinWriter<W> {
    pool: Arc<Pool>,
    /// Numbers that agree in these bits share a bin.
    key: W,
    splits: u32,
    pages: Mutex<Vec<Vec<Place>>>,
    arena: ArenaWriter,
}

/// One thread's unfinished page of each bin.
pub struct Dealer<'a, W> {
    writer: &'a BinWriter<W>,
    pages: Vec<W>,
    /// For each bin, where in `pages` its next number goes, and where its page ends.
    ends: Vec<(u32, u32)>,
}

impl<W: Word> BinWriter<W> {
    /// Bins for about `expected` numbers.
    pub fn new(pool: &Arc<Pool>, key: W, expected: usize) -> Self {
        let bins = (expected / (BIN_BYTES / size_of::<W>())).min(MOST_BINS).next_power_of_two();
        let pages = Mutex::new(vec![Vec::new(); bins]);
        Self { pool: pool.clone(), key, splits: 1, pages, arena: ArenaWriter::new(pool) }
    }

    pub fn dealer(&self) -> Dealer<'_, W> {
        let (bins, page) = (lock(&self.pages).len() as u32, Dealer::<W>::PAGE as u32);
        let ends = (0..bins).map(|bin| (bin * page, (bin + 1) * page)).collect();
        Dealer { writer: self, pages: vec![W::ZERO; (bins * page) as usize], ends }
    }

    #[cold]
    fn put(&self, bin: usize, page: &[W]) -> Result<()> {
        let place = self.arena.put_page(page)?;
        lock(&self.pages)[bin].push(place);
        Ok(())
    }

    fn finish(self) -> Vec<Pages> {
        let arena = Arc::new(self.arena.finish());
        lock(&self.pages).drain(..).map(|places| Pages { places, arena: arena.clone() }).collect()
    }

    /// Visits every bin, from threads that each have a state of their own.
    pub fn drain<S: Default>(
        self,
        tick: Tick,
        visit: impl Fn(&mut S, &Pages) -> Result<()> + Sync,
    ) -> Result<()> {
        let (pool, key, bins) = (self.pool.clone(), self.key, self.finish());
        let drained = share(&bins, bins.len() / 2, |queue| {
            let mut state = S::default();
            for bin in queue {
                let mut visit = |bin: &Pages| visit(&mut state, bin).and_then(|()| tick(0.0));
                visit_parts(bin, &pool, key, 1, &mut visit)?;
                tick(1.0 / bins.len() as f64)?;
            }
            Ok(())
        });
        drained.map(drop)
    }
}

impl<W: Word> Dealer<'_, W> {
    const PAGE: usize = PAGE_BYTES / size_of::<W>();

    /// Deals `numbers` into their bins.
    pub fn deal(&mut self, numbers: &[W]) -> Result<()> {
        let (writer, pages, ends) = (self.writer, &mut self.pages[..], &mut self.ends[..]);
        let (key, shift, last) = (writer.key, u64::BITS - 8 * writer.splits, ends.len() - 1);
        for &number in numbers {
            let bin = ((number & key).hash() >> shift) as usize & last;
            let (next, end) = &mut ends[bin];
            pages[*next as usize] = number;
            *next += 1;
            if next == end {
                *next -= Self::PAGE as u32;
                writer.put(bin, &pages[*next as usize..*end as usize])?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        for (bin, &(next, _)) in self.ends.iter().enumerate() {
            let page = &self.pages[bin * Self::PAGE..next as usize];
            if !page.is_empty() {
                self.writer.put(bin, page)?;
            }
        }
        Ok(())
    }
}

/// Visits `bin`, which `splits` bytes have picked, or the parts of it if it is too large.
fn visit_parts<W: Word>(
    bin: &Pages,
    pool: &Arc<Pool>,
    key: W,
    splits: u32,
    visit: &mut dyn FnMut(&Pages) -> Result<()>,
) -> Result<()> {
    if bin.count::<u8>() <= MOST_BIN_BYTES || splits == MOST_SPLITS {
        return visit(bin);
    }
    let writer = BinWriter { splits: splits + 1, ..BinWriter::new(pool, key, bin.count::<W>()) };
    let mut dealer = writer.dealer();
    bin.each(|numbers| dealer.deal(numbers))?;
    dealer.finish()?;
    writer.finish().iter().try_for_each(|part| visit_parts(part, pool, key, splits + 1, visit))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn numbers_of_one_key_share_a_bin_whatever_was_expected_and_wherever_they_lie() {
        let folder = tempfile::tempdir().unwrap();
        // The last key has too many numbers for one bin, and cannot be split.
        let numbers: Vec<u64> =
            (0..150_000).chain((0..40_000).map(|n| n << 32 | 1 << 20)).collect();
        for (expected, memory) in [(0, 1 << 26), (numbers.len(), 1 << 26), (1 << 30, 0)] {
            let pool = Pool::new(memory, vec![folder.path().to_owned()]);
            let writer = BinWriter::new(&pool, 0xffff_fff0u64, expected);
            for half in numbers.chunks(100_000) {
                let mut dealer = writer.dealer();
                dealer.deal(half).and_then(|()| dealer.finish()).unwrap();
            }
            let seen = Mutex::new((Vec::new(), BTreeSet::new()));
            let visit = |(): &mut (), bin: &Pages| {
                let (all, keys) = &mut *lock(&seen);
                let first = all.len();
                bin.each(|page: &[u64]| {
                    all.extend_from_slice(page);
                    Ok(())
                })?;
                let own: BTreeSet<_> = all[first..].iter().map(|n| n & 0xffff_fff0).collect();
                assert!(bin.count::<u8>() <= MOST_BIN_BYTES || own.contains(&(1 << 20)));
                assert!(own.into_iter().all(|key| keys.insert(key)));
                Ok(())
            };
            writer.drain(&|_| Ok(()), visit).unwrap();
            let mut all = seen.into_inner().unwrap().0;
            all.sort_unstable();
            assert!(all == numbers);
        }
    }
}
