//! The memory that a search may take.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytemuck::{cast_slice, cast_slice_mut};

use super::block::Block;
use super::scratch::ScratchFile;
use crate::base::memory::Pages;
use crate::base::{Error, Limit, Result, Size, lock};

/// The memory that the layers of one search share. It is handed out in segments, which are used
/// again from layer to layer because fresh pages are slow to come by.
pub struct Pool {
    limit: usize,
    segment: usize,
    /// The first of these that takes a file gets the scratch files.
    folders: Vec<PathBuf>,
    state: Mutex<PoolState>,
}

#[derive(Default)]
struct PoolState {
    spare: Vec<Pages>,
    /// The bytes of all segments, spare ones included.
    taken: usize,
    /// The bytes that are kept free for what lies outside the segments: indexes, and a table in memory.
    indexes: usize,
    table: usize,
    /// Whether the search is expected to fill its segments.
    is_large: bool,
}

impl PoolState {
    fn reserved(&self) -> usize {
        self.indexes + self.table
    }
}

impl Pool {
    pub fn new(limit: u64, folders: Vec<PathBuf>) -> Arc<Self> {
        let limit = usize::try_from(limit).unwrap_or(usize::MAX);
        // Each thread has a segment open, so they shrink with the budget.
        let share = limit / (16 * rayon::current_num_threads());
        let segment = 1 << share.clamp(1 << 12, 4 << 20).ilog2();
        Arc::new(Self { limit, segment, folders, state: Mutex::default() })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Is told how long the search is expected to take.
    pub fn expect(&self, core_seconds: f64) {
        lock(&self.state).is_large = core_seconds > 0.03;
    }

    /// Whether layers that outgrow it have anywhere to go, and where that is likely to be.
    pub fn scratch_folder(&self) -> Option<&Path> {
        self.folders.first().map(PathBuf::as_path)
    }

    /// Keeps that many bytes free for indexes from now on, and gives the system back what it can of them.
    pub fn reserve(&self, bytes: usize) {
        let mut state = lock(&self.state);
        state.indexes = bytes;
        while state.taken + state.reserved() > self.limit
            && let Some(spare) = state.spare.pop()
        {
            state.taken -= spare.len();
        }
    }

    /// Gives the system back the segments that are not in use, for a search that goes on without them.
    pub fn release_spare(&self) {
        let mut state = lock(&self.state);
        state.taken -= std::mem::take(&mut state.spare).len() * self.segment;
        state.indexes = 0;
    }

    /// Keeps that many bytes free for the files of a table that is made in memory.
    pub fn hold_table(&self, bytes: u64) -> Result<()> {
        lock(&self.state).table = bytes as usize;
        self.fit("the table", bytes)
    }

    /// Fails if `what`, which can't go to a scratch file as layers can, would crowd out all else. A little
    /// always fits, since the program has some memory of its own.
    pub fn fit(&self, what: &str, bytes: u64) -> Result<()> {
        const LITTLE: u64 = 3 << 20;
        if bytes <= self.limit as u64 / 4 * 3 + LITTLE {
            return Ok(());
        }
        Err(Error::undecided(Limit::Memory, format_args!("{what} would take over {}", Size(bytes))))
    }

    /// The bytes of the segments that are in use.
    pub(super) fn used(&self) -> usize {
        let state = lock(&self.state);
        state.taken - state.spare.len() * self.segment
    }

    pub fn is_half_used(&self) -> bool {
        self.used() >= self.limit / 2
    }

    /// The bytes that are neither in use nor reserved.
    pub fn free(&self) -> usize {
        let reserved = lock(&self.state).reserved();
        self.limit.saturating_sub(reserved + self.used())
    }

    /// At least `bytes` in one piece, unless the budget or the system refuses them.
    pub fn lease(self: &Arc<Self>, bytes: usize) -> Option<Lease> {
        let bytes = bytes.max(self.segment);
        let mut state = lock(&self.state);
        let limit = self.limit.saturating_sub(state.reserved());
        if bytes == self.segment && !state.spare.is_empty() && state.taken <= limit {
            return Some(Lease { memory: state.spare.pop(), pool: self.clone() });
        }
        while state.taken + bytes > limit {
            state.taken -= state.spare.pop()?.len();
        }
        let segment = Pages::new(bytes)?;
        // Huge pages pay only once a search has outgrown a few segments.
        if state.is_large || state.taken + bytes > 2 * self.segment {
            segment.prefer_huge();
        }
        state.taken += bytes;
        Some(Lease { memory: Some(segment), pool: self.clone() })
    }

    pub fn scratch_file(&self) -> Result<ScratchFile> {
        ScratchFile::in_first_of(&self.folders)
    }
}

/// Memory that goes back to its pool when it is dropped.
pub struct Lease {
    /// `None` only while it is dropped.
    memory: Option<Pages>,
    pool: Arc<Pool>,
}

impl Lease {
    pub fn blocks(&self) -> &[Block] {
        self.memory.as_deref().map_or(&[], cast_slice)
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        self.memory.as_deref_mut().map_or(&mut [], cast_slice_mut)
    }

    /// Keeps only the first `used` blocks, if that gives back most of the memory.
    pub(super) fn shrink_to(&mut self, used: usize) {
        let kept: &[u8] = cast_slice(&self.blocks()[..used]);
        if 2 * used < self.blocks().len()
            && let Some(fitted) = Pages::copy_of(kept)
        {
            lock(&self.pool.state).taken += fitted.len();
            *self = Self { memory: Some(fitted), pool: self.pool.clone() };
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(memory) = self.memory.take() else { return };
        let mut state = lock(&self.pool.state);
        match memory.len() == self.pool.segment {
            true => state.spare.push(memory),
            false => state.taken -= memory.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lease_keeps_to_what_is_free_and_comes_back() {
        let pool = Pool::new(1 << 20, Vec::new());
        pool.reserve(1 << 18);
        let lease = pool.lease(1 << 19).unwrap();
        assert_eq!((size_of_val(lease.blocks()), pool.free()), (1 << 19, 1 << 18));
        assert!(pool.lease(1 << 19).is_none());
        drop(lease);
        assert!(pool.lease(3 << 18).is_some());
    }
}
