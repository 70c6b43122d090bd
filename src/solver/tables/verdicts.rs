//! The table of verdicts of one goal: opening it, and making it when the lookups justify that.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::{Limits, Result, Size, decided};
use crate::explore::Explore;
use crate::store::{Table, Verdicts};

/// One lookup in the layers costs about twice as much as making so many bytes of the table.
const BYTES_A_LOOKUP: u64 = 128;

/// A smaller table is made again as soon as it is opened.
const SMALL: Size = Size(1 << 20);

pub struct LazyVerdicts {
    /// The backward search that it is made from.
    explore: Explore,
    stores: bool,
    table: OnceLock<Verdicts>,
    /// Its size, once the search is there to tell.
    size: OnceLock<Option<Size>>,
    /// Those that it would have served.
    lookups: AtomicU64,
    has_tried: AtomicBool,
}

impl LazyVerdicts {
    pub fn new(explore: Explore, stores: bool) -> Self {
        let (table, size, lookups, has_tried) = Default::default();
        Self { explore, stores, table, size, lookups, has_tried }
    }

    pub fn open(&self) -> Option<&Verdicts> {
        self.table.get()
    }

    /// Is told of so many `lookups` to come in `backward`. Opens the table if the store has it, or makes it if they
    /// have earned it. Other threads go on with the layers meanwhile.
    pub fn expect(&self, backward: &Table, lookups: u64, limits: &Limits) -> Result<()> {
        if self.open().is_some() || self.has_tried.load(Relaxed) {
            return Ok(());
        }
        let size = self.size.get_or_init(|| backward.verdict_layout().ok().map(|it| it.size()));
        let lookups = self.lookups.fetch_add(lookups, Relaxed) + lookups;
        let is_stored = backward.info.verdict_file.is_some();
        let is_earned = |size: &Size| is_stored || lookups >= size.0 / BYTES_A_LOOKUP;
        let Some(size) = size.filter(is_earned) else { return Ok(()) };
        // Its pages count as this process's own memory, though others share them.
        let memory = self.explore.given_memory();
        if !self.has_tried.swap(true, Relaxed) && memory.is_none_or(|it| size.0 <= it.0 / 4) {
            let limits = &limits.restarted().with_memory(memory);
            decided(self.get(backward, limits.memory().0 / 4, limits))?;
        }
        Ok(())
    }

    /// The table: from the store, or else made in the cache, or else in up to `most` bytes of memory.
    pub fn get(&self, backward: &Table, most: u64, limits: &Limits) -> Result<&Verdicts> {
        if let Some(table) = self.open() {
            return Ok(table);
        }
        let (size, mut found) = (backward.verdict_layout()?.size(), Verdicts::of(backward)?);
        if found.is_none() && self.stores && size >= SMALL {
            let stored = self.explore.add_verdicts_unasked(backward, size, limits)?;
            found = stored.map_or(Ok(None), |table| Verdicts::of(&table))?;
        }
        let table = match found {
            Some(table) => table,
            None if size.0 <= most => Verdicts::in_memory(backward, &|_| limits.check())?,
            None => return Err(self.explore.verdicts_not_built(size)),
        };
        Ok(self.table.get_or_init(|| table))
    }
}
