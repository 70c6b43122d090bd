//! Where layers lie: in memory while the budget lasts, and then in a scratch file.

use std::sync::{Arc, Mutex};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::block::Block;
use super::place::{Held, IN_FILE, Place};
use super::pool::{Lease, Pool};
use super::scratch::ScratchFile;
use super::tile::Tile;
use crate::base::{Result, lock};

struct Segment {
    number: u32,
    memory: Lease,
    /// How many of its blocks are filled.
    used: usize,
}

/// Takes one layer's tiles or pages, from any thread.
pub struct ArenaWriter {
    pool: Arc<Pool>,
    state: Mutex<WriterState>,
    spill: Mutex<Option<ScratchFile>>,
}

#[derive(Default)]
struct WriterState {
    open: Vec<Segment>,
    full: Vec<Segment>,
    count: u32,
}

impl ArenaWriter {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { pool: pool.clone(), state: Mutex::default(), spill: Mutex::default() }
    }

    pub fn put(&self, tile: &Tile) -> Result<Place> {
        self.put_with(tile.size() * size_of::<Block>(), |room| tile.write(room))
    }

    pub fn put_page<T: Pod>(&self, items: &[T]) -> Result<Place> {
        let bytes: &[u8] = cast_slice(items);
        self.put_with(bytes.len(), |room| {
            cast_slice_mut(room)[..bytes.len()].copy_from_slice(bytes)
        })
    }

    fn put_with(&self, len: usize, write: impl FnOnce(&mut [Block])) -> Result<Place> {
        let place = Place { segment: IN_FILE, len: len as u32, offset: 0 };
        let blocks = place.blocks();
        let Some(mut segment) = self.segment_with_room(blocks) else {
            let mut room = vec![Block::EMPTY; blocks];
            write(&mut room);
            return Ok(Place { offset: self.spill(cast_slice(&room))?, ..place });
        };
        write(&mut segment.memory.blocks_mut()[segment.used..][..blocks]);
        let place = Place { segment: segment.number, offset: segment.used as u64, ..place };
        segment.used += blocks;
        lock(&self.state).open.push(segment);
        Ok(place)
    }

    /// Takes a segment out of `open`, so that it can be filled without holding the lock.
    fn segment_with_room(&self, blocks: usize) -> Option<Segment> {
        let mut state = lock(&self.state);
        if let Some(segment) = state.open.pop() {
            if segment.memory.blocks().len() - segment.used >= blocks {
                return Some(segment);
            }
            state.full.push(segment);
        }
        let memory = self.pool.lease(blocks * size_of::<Block>())?;
        state.count += 1;
        Some(Segment { number: state.count - 1, memory, used: 0 })
    }

    fn spill(&self, bytes: &[u8]) -> Result<u64> {
        match &mut *lock(&self.spill) {
            Some(spill) => spill.append(bytes),
            none => none.insert(self.pool.scratch_file()?).append(bytes),
        }
    }

    pub fn finish(self) -> Arena {
        let WriterState { full: mut segments, open, .. } = std::mem::take(&mut *lock(&self.state));
        segments.extend(open);
        segments.sort_unstable_by_key(|segment| segment.number);
        Arena { segments, spill: lock(&self.spill).take() }
    }
}

/// One layer's tiles or pages, for reading.
pub struct Arena {
    segments: Vec<Segment>,
    spill: Option<ScratchFile>,
}

impl Arena {
    /// What it has in memory and in its file.
    pub fn bytes(&self) -> u64 {
        let blocks: usize = self.segments.iter().map(|segment| segment.used).sum();
        (blocks * size_of::<Block>()) as u64 + self.spill.as_ref().map_or(0, ScratchFile::len)
    }

    /// Gives back the segments that are mostly empty, for an arena that is to be kept among many.
    pub fn shrink(&mut self) {
        self.segments.par_iter_mut().for_each(|segment| segment.memory.shrink_to(segment.used));
    }

    pub fn hold(&self, place: Place) -> Result<Held<'_>> {
        let (Place { segment, offset, .. }, blocks) = (place, place.blocks());
        match &self.spill {
            Some(spill) if segment == IN_FILE => spill.hold(offset, blocks),
            _ => {
                let memory = self.segments[segment as usize].memory.blocks();
                Ok(Held::Memory(&memory[offset as usize..][..blocks]))
            }
        }
    }

    pub fn read_page<T: Pod, R>(
        &self,
        place: Place,
        read: impl FnOnce(&[T]) -> Result<R>,
    ) -> Result<R> {
        read(&cast_slice(self.hold(place)?.blocks())[..place.bytes() / size_of::<T>()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bitset::{Paths, Rows, Tally};

    fn tile(blocks: &[Block]) -> Tile<'_> {
        let (remainder, rows) = (Tally::default(), Rows::Whole(blocks));
        let paths = Paths::default();
        Tile { key: 0, remainder, present: &[1], filled: 1, first_blocks: &[0], rows, paths }
    }

    #[test]
    fn tiles_come_back_whole_and_memory_keeps_to_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        let tiles: Vec<_> = (1..40).map(|n| vec![Block([n as u64; 4]); n * n]).collect();
        for (limit, spills) in [(0, true), (200 << 10, true), (64 << 20, false)] {
            let pool = Pool::new(limit, vec![folder.path().to_owned()]);
            let writer = ArenaWriter::new(&pool);
            let places: Vec<_> = tiles.iter().map(|t| writer.put(&tile(t)).unwrap()).collect();
            let mut arena = writer.finish();
            arena.shrink();
            assert_eq!(arena.spill.is_some(), spills);
            assert!(pool.used() <= pool.limit());
            for (blocks, place) in tiles.iter().zip(places) {
                let held = arena.hold(place).unwrap();
                assert!(matches!(Tile::read(0, held.blocks()).rows, Rows::Whole(b) if b == blocks));
            }
            assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_dropped_layer_s_memory_serves_the_next() {
        let pool = Pool::new(4096, Vec::new());
        for _ in 0..3 {
            let writer = ArenaWriter::new(&pool);
            writer.put(&tile(&[Block::FULL; 100])).unwrap();
            assert!(writer.finish().spill.is_none());
        }
    }
}
