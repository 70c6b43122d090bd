//! The positions of one depth, as the search holds them.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::arena::{Arena, ArenaWriter};
use super::parts::{Part, Parts};
use super::place::{Entry, Held};
use super::slicing::Slicing;
use super::tile::Tile;
use crate::base::Result;
use crate::base::span::tasks;

/// A set of positions with one number of pegs, closed under the search's symmetries.
pub struct Layer {
    pegs: u32,
    entries: Vec<Entry>,
    by_key: FxHashMap<u64, u32>,
    home: Home,
}

/// Where the tiles lie.
enum Home {
    Arena(Arena),
    Parts(Parts),
}

/// A tile of a [`Layer`], brought into memory if it wasn't there.
pub struct HeldTile<'a>(u64, Held<'a>);

impl HeldTile<'_> {
    #[inline]
    pub fn tile(&self) -> Tile<'_> {
        Tile::read(self.0, self.1.blocks())
    }
}

impl Layer {
    /// About what a tile takes outside the arena: its entry with room to grow, its key, and its place in
    /// the hash table.
    pub const INDEX_BYTES: usize = 112;

    pub fn new(pegs: u32, entries: Vec<Entry>, arena: ArenaWriter) -> Self {
        Self::indexed(pegs, entries, Home::Arena(arena.finish()))
    }

    pub fn of_parts(slicing: Arc<Slicing>, pegs: u32, parts: Vec<Part>) -> Self {
        let (parts, entries) = Parts::new(slicing, pegs, parts);
        Self::indexed(pegs, entries, Home::Parts(parts))
    }

    fn indexed(pegs: u32, mut entries: Vec<Entry>, home: Home) -> Self {
        if !entries.is_sorted_by_key(|entry| entry.key) {
            entries.par_sort_unstable_by_key(|entry| entry.key);
        }
        let by_key = entries.iter().map(|entry| entry.key).zip(0..).collect();
        Self { pegs, entries, by_key, home }
    }

    pub fn pegs(&self) -> u32 {
        self.pegs
    }

    /// The tiles, by rising key. None is empty.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn positions(&self) -> u64 {
        self.entries.iter().map(|entry| entry.positions).sum()
    }

    pub fn blocks(&self) -> u64 {
        self.entries.iter().map(|entry| u64::from(entry.blocks)).sum()
    }

    /// What its tiles take when they are in memory.
    pub fn bytes(&self) -> u64 {
        match &self.home {
            Home::Arena(arena) => arena.bytes(),
            Home::Parts(_) => self.entries.iter().map(|entry| entry.place.bytes() as u64).sum(),
        }
    }

    /// Has it take no more memory than it needs.
    pub fn shrink(&mut self) {
        if let Home::Arena(arena) = &mut self.home {
            arena.shrink();
        }
    }

    pub fn shrunk(mut self) -> Self {
        self.shrink();
        self
    }

    /// Its files, if it was made on disk.
    pub fn parts(&self) -> Option<&Parts> {
        if let Home::Parts(parts) = &self.home { Some(parts) } else { None }
    }

    pub fn parts_mut(&mut self) -> Option<&mut Parts> {
        if let Home::Parts(parts) = &mut self.home { Some(parts) } else { None }
    }

    pub fn find(&self, key: u64) -> Option<usize> {
        self.by_key.get(&key).map(|&index| index as usize)
    }

    /// The tile `key`, if there is one.
    pub fn tile(&self, key: u64) -> Result<Option<HeldTile<'_>>> {
        self.find(key).map(|index| self.hold(&self.entries[index])).transpose()
    }

    /// Calls `visit` on each tile, from all threads, and then `tick` with the share that is done.
    pub fn each_tile(
        &self,
        tick: impl Fn(f64) -> Result<()> + Sync,
        visit: impl Fn(&Tile) -> Result<()> + Sync,
    ) -> Result<()> {
        let entries = self.entries();
        let runs = entries.par_chunks(Self::run_of(entries.len()));
        let least = if self.blocks() < 256 { usize::MAX } else { 1 };
        runs.with_max_len(1).with_min_len(least).try_for_each(tasks(|run: &[Entry]| {
            run.iter().try_for_each(|entry| visit(&self.hold(entry)?.tile()))?;
            tick(run.len() as f64 / entries.len() as f64)
        }))
    }

    /// How many of so many `tiles` a thread takes at a time.
    pub fn run_of(tiles: usize) -> usize {
        (tiles / 256).clamp(1, 16)
    }

    pub fn hold(&self, entry: &Entry) -> Result<HeldTile<'_>> {
        let held = match &self.home {
            Home::Arena(arena) => arena.hold(entry.place),
            Home::Parts(parts) => parts.hold(entry.place),
        };
        Ok(HeldTile(entry.key, held?))
    }
}
