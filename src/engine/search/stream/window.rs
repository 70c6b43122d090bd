//! Which tiles of a layer on disk to keep in memory, and reading the others in time.
//!
//! A tile is pulled from some twenty times, and its key tells when. So the one to evict is the one whose
//! next use is farthest off, which no other rule betters (Belady, 1966). With a fifth of a layer in memory,
//! that reads half as much as evicting the least recently used.

use std::collections::BTreeSet;

use offset_allocator::{Allocation, Allocator};

use super::aside::aside;
use super::order::{Rank, rank, uses};
use crate::base::Result;
use crate::engine::bitset::{Block, Entrant, Fetched, Layer, Parts, Place};
use crate::engine::search::engine::{Arrival, Engine};

/// What the planner takes for each tile in the window.
const BYTES_A_TILE: usize = 128;

/// Tiles that are made together, and the changes to the window that they need.
pub struct Batch<'a> {
    pub keys: &'a [u64],
    pub ends_part: bool,
    pub evicted: Vec<Place>,
    pub fetched: Vec<Fetched>,
}

/// Cuts the parts of the new layer into batches.
pub struct Planner<'a> {
    engine: &'a Engine,
    /// The keys still to come, with the next part last.
    parts: Vec<&'a [u64]>,
    /// About the most that one batch reads, and the most that it makes.
    batch_bytes: usize,
    window: Option<Tenancy>,
}

/// Which tiles are in the window. They go by their indexes in the source.
struct Tenancy {
    space: Allocator,
    spots: Vec<Option<Allocation>>,
    /// Those that the batch has no use for so far, by their next use.
    waiting: BTreeSet<(Rank, u32)>,
    /// The others.
    pinned: Vec<u32>,
}

impl<'a> Planner<'a> {
    /// Gives `source` a window, if it is on disk, of all the memory that is free.
    pub fn new(engine: &'a Engine, source: &mut Layer, mut parts: Vec<&'a [u64]>) -> Self {
        parts.reverse();
        let batch_bytes = (engine.pool.limit() / 32).clamp(1, 1 << 26);
        let (tiles, bytes) = (source.entries().len().max(1), source.bytes() as usize);
        // One batch is read and one written while a third is made.
        let room = engine.pool.free().saturating_sub(3 * batch_bytes);
        let a_tile = bytes / tiles;
        let held = (room / (a_tile + BYTES_A_TILE)).min(tiles + tiles / 8);
        let blocks = (held * a_tile / size_of::<Block>()).min(u32::MAX as usize / 2);
        let window = source.parts_mut().filter(|_| blocks > 0).and_then(|parts| {
            parts.set_window(engine.pool.lease(blocks * size_of::<Block>())?);
            // It has a node for each tile and each gap, and refuses a tile if it has none left.
            let space =
                Allocator::with_max_allocs(blocks as u32, (2 * held).clamp(4, 1 << 30) as u32);
            Some(Tenancy {
                space,
                spots: vec![None; tiles],
                waiting: BTreeSet::new(),
                pinned: Vec::new(),
            })
        });
        Self { engine, parts, batch_bytes, window }
    }

    /// The next batch, with its records read. The window is not yet changed.
    pub fn next(&mut self, source: &Layer) -> Result<Option<Batch<'a>>> {
        let Some(part) = self.parts.pop() else { return Ok(None) };
        // No packed block takes more than about ten bytes.
        let most = (self.batch_bytes / (10 * 64 * self.engine.slicing.words())).max(1);
        let mut keys = &part[..part.len().min(most)];
        let (mut evicted, mut fetched) = (Vec::new(), Vec::new());
        if let (Some(window), Some(parts)) = (&mut self.window, source.parts()) {
            let (len, mut entrants) =
                window.admit(self.engine, source, keys, self.batch_bytes, &mut evicted);
            keys = &keys[..len];
            window.unpin(self.engine, source, rank(keys[len - 1]));
            fetched = fetch(parts, &parts.runs(&mut entrants), READERS)?;
        }
        let rest = &part[keys.len()..];
        self.parts.extend(Some(rest).filter(|rest| !rest.is_empty()));
        Ok(Some(Batch { keys, ends_part: rest.is_empty(), evicted, fetched }))
    }
}

impl Tenancy {
    /// Finds room for the sources of the first of `keys`, and of as many more as fit until `most` bytes
    /// are to be read. Tells how many keys that is. A source that gets no room is read when it is held.
    fn admit(
        &mut self,
        engine: &Engine,
        source: &Layer,
        keys: &[u64],
        most: usize,
        evicted: &mut Vec<Place>,
    ) -> (usize, Vec<Entrant>) {
        let (mut entrants, mut bytes, mut arrivals) = (Vec::new(), 0, Vec::new());
        for (done, &key) in keys.iter().enumerate() {
            if bytes >= most {
                return (done, entrants);
            }
            while let Some(&(due, tile)) = self.waiting.first()
                && due <= rank(key)
            {
                self.waiting.pop_first();
                self.pinned.push(tile);
            }
            engine.list_arrivals(source, key, &mut arrivals);
            for &Arrival { source: tile, .. } in &arrivals {
                if self.spots[tile].is_some() {
                    continue;
                }
                let place = source.entries()[tile].place;
                let Some(spot) = self.make_room(source, place, evicted) else {
                    return (done.max(1), entrants);
                };
                self.spots[tile] = Some(spot);
                self.pinned.push(tile as u32);
                entrants.push(Entrant { place, spot: spot.offset });
                bytes += place.bytes();
            }
        }
        (keys.len(), entrants)
    }

    fn make_room(
        &mut self,
        source: &Layer,
        place: Place,
        evicted: &mut Vec<Place>,
    ) -> Option<Allocation> {
        loop {
            if let Some(spot) = self.space.allocate(place.blocks() as u32) {
                return Some(spot);
            }
            let (_, tile) = self.waiting.pop_last()?;
            self.spots[tile as usize].take().into_iter().for_each(|spot| self.space.free(spot));
            evicted.push(source.entries()[tile as usize].place);
        }
    }

    /// Ends a batch at `done`. A tile with no further use is the first to be evicted.
    fn unpin(&mut self, engine: &Engine, source: &Layer, done: Rank) {
        for tile in self.pinned.drain(..) {
            let later = uses(engine, source.entries()[tile as usize].key).filter(|&due| due > done);
            self.waiting.insert((later.min().unwrap_or(Rank::LAST), tile));
        }
    }
}

/// A solid-state disk needs several requests at a time to be at its quickest.
const READERS: usize = 4;

/// Reads `runs` on up to that many threads, each of which goes forwards.
fn fetch(parts: &Parts, runs: &[&[Entrant]], readers: usize) -> Result<Vec<Fetched>> {
    if readers == 1 || runs.len() < 64 {
        return runs.iter().map(|run| parts.fetch(run)).collect();
    }
    let (first, second) = runs.split_at(runs.len() / 2);
    let (first, second) =
        aside(|| fetch(parts, first, readers / 2), || fetch(parts, second, readers / 2))?;
    Ok(first?.into_iter().chain(second?).collect())
}
