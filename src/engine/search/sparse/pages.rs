//! A list of numbers, in pages that lie in memory while the budget lasts and then in a scratch file.

use std::sync::{Arc, Mutex};

use bytemuck::Pod;

use crate::base::{Result, lock};
use crate::engine::bitset::{Arena, ArenaWriter, Place, Pool};
use crate::engine::search::share::share;

/// Small enough that threads share a layer evenly, and that what one leads to stays in the cache.
const PAGE_BYTES: usize = 16 << 10;

/// Items of one type, in no particular order.
pub struct Pages {
    pub places: Vec<Place>,
    /// Several lists may share one.
    pub arena: Arc<Arena>,
}

/// Takes items from any thread.
pub struct PageWriter {
    places: Mutex<Vec<Place>>,
    arena: ArenaWriter,
}

impl PageWriter {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { places: Mutex::default(), arena: ArenaWriter::new(pool) }
    }

    pub fn put<T: Pod>(&self, items: &[T]) -> Result<()> {
        for page in items.chunks(PAGE_BYTES / size_of::<T>()) {
            let place = self.arena.put_page(page)?;
            lock(&self.places).push(place);
        }
        Ok(())
    }

    pub fn finish(self) -> Pages {
        Pages { places: std::mem::take(&mut lock(&self.places)), arena: self.arena.finish().into() }
    }
}

impl Pages {
    pub fn count<T>(&self) -> usize {
        self.places.iter().map(|place| place.bytes() / size_of::<T>()).sum()
    }

    /// Reads every page on up to `threads` threads, each with a state of its own, which `end` takes.
    pub fn fold<T: Pod, S, R: Send>(
        &self,
        threads: usize,
        begin: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, &[T]) -> Result<()> + Sync,
        end: impl Fn(S) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        share(&self.places, threads, |places| {
            let mut state = begin();
            for &place in places {
                self.arena.read_page(place, |items| read(&mut state, items))?;
            }
            end(state)
        })
    }

    /// Reads the pages on this thread, until `found` is true of one.
    pub fn any<T: Pod>(&self, mut found: impl FnMut(&[T]) -> bool) -> Result<bool> {
        for &place in &self.places {
            if self.arena.read_page(place, |items| Ok(found(items)))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads every page on this thread.
    pub fn each<T: Pod>(&self, mut read: impl FnMut(&[T]) -> Result<()>) -> Result<()> {
        self.places.iter().try_for_each(|&place| self.arena.read_page(place, &mut read))
    }
}
