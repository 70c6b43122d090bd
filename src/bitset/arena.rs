//! Where layers lie: in memory while the budget lasts, and then in a scratch file.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use memmap2::{MmapMut, MmapOptions};

use super::block::Block;
use super::tile::Tile;
use crate::map::Window;
use crate::{Error, Result, lock};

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
    spare: Vec<MmapMut>,
    /// The bytes of all segments, spare ones included.
    taken: usize,
    /// The bytes that are kept free for what lies outside the segments.
    reserved: usize,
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

    /// Keeps that many bytes free from now on, and gives the system back what it can of them.
    pub fn reserve(&self, bytes: usize) {
        let mut state = lock(&self.state);
        state.reserved = bytes;
        while state.taken + bytes > self.limit
            && let Some(spare) = state.spare.pop()
        {
            state.taken -= spare.len();
        }
    }

    pub fn is_half_used(&self) -> bool {
        let state = lock(&self.state);
        state.taken - state.spare.len() * self.segment >= self.limit / 2
    }

    /// A segment of at least `bytes`, unless the budget or the system refuses it.
    fn take(&self, bytes: usize) -> Option<MmapMut> {
        let bytes = bytes.max(self.segment);
        let mut state = lock(&self.state);
        let limit = self.limit.saturating_sub(state.reserved);
        if bytes == self.segment && !state.spare.is_empty() && state.taken <= limit {
            return state.spare.pop();
        }
        while state.taken + bytes > limit {
            state.taken -= state.spare.pop()?.len();
        }
        let segment = MmapMut::map_anon(bytes).ok()?;
        // Huge pages pay only once a search has outgrown a few segments. They are a hint, and the
        // search works without.
        #[cfg(target_os = "linux")]
        if state.taken >= 2 * self.segment {
            drop(segment.advise(memmap2::Advice::HugePage));
        }
        state.taken += bytes;
        Some(segment)
    }

    fn give_back(&self, segments: impl Iterator<Item = MmapMut>) {
        let mut state = lock(&self.state);
        for segment in segments {
            match segment.len() == self.segment {
                true => state.spare.push(segment),
                false => state.taken -= segment.len(),
            }
        }
    }

    /// A file with no name, so that nothing is left of it however the program ends.
    fn scratch_file(&self) -> Result<Spill> {
        let mut failure = None;
        for folder in &self.folders {
            match std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)) {
                Ok(file) => return Ok(Spill { file, folder: folder.clone(), len: 0 }),
                Err(cause) => _ = failure.get_or_insert(scratch_error(folder, cause)),
            }
        }
        Err(failure.unwrap_or_else(|| Error::internal("no folder for scratch files")))
    }
}

fn scratch_error(folder: &std::path::Path, cause: io::Error) -> Error {
    Error::io("use a scratch file in", folder, cause)
}

struct Spill {
    file: File,
    folder: PathBuf,
    len: u64,
}

impl Spill {
    fn read(&self, offset: u64, len: usize) -> io::Result<Held<'static>> {
        let map = || Window::open(&self.file, offset, len).map(Held::File);
        #[cfg(unix)]
        {
            let copy = || {
                let mut blocks = vec![Block::EMPTY; len / size_of::<Block>()];
                let room = cast_slice_mut(&mut blocks);
                std::os::unix::fs::FileExt::read_exact_at(&self.file, room, offset)?;
                Ok(Held::Copy(blocks))
            };
            // Each unmapping interrupts every other core, which costs more than copying a small tile.
            // Some folders can't be mapped at all.
            if len < 32 << 10 { copy() } else { map().or_else(|_| copy()) }
        }
        #[cfg(not(unix))]
        map()
    }
}

/// Where one tile, or one page of numbers, lies, in bytes.
#[derive(Clone, Copy)]
pub struct Place {
    segment: u32,
    len: u32,
    offset: u64,
}

impl Place {
    pub fn bytes(self) -> usize {
        self.len as usize
    }

    /// With the padding that makes whatever follows start at a block.
    fn room(self) -> usize {
        self.bytes().next_multiple_of(size_of::<Block>())
    }
}

const IN_FILE: u32 = u32::MAX;

struct Segment {
    number: u32,
    memory: MmapMut,
    used: usize,
}

/// Takes one layer's tiles or pages, from any thread.
pub struct ArenaWriter {
    pool: Arc<Pool>,
    state: Mutex<WriterState>,
    spill: Mutex<Option<Spill>>,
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
        let Some(mut segment) = self.segment_with_room(place.room()) else {
            let mut blocks = vec![Block::EMPTY; place.room() / size_of::<Block>()];
            write(&mut blocks);
            return Ok(Place { offset: self.spill(cast_slice(&blocks))?, ..place });
        };
        write(cast_slice_mut(&mut segment.memory[segment.used..][..place.room()]));
        let place = Place { segment: segment.number, offset: segment.used as u64, ..place };
        segment.used += place.room();
        lock(&self.state).open.push(segment);
        Ok(place)
    }

    /// Takes a segment out of `open`, so that it can be filled without holding the lock.
    fn segment_with_room(&self, len: usize) -> Option<Segment> {
        let mut state = lock(&self.state);
        if let Some(segment) = state.open.pop() {
            if segment.memory.len() - segment.used >= len {
                return Some(segment);
            }
            state.full.push(segment);
        }
        let memory = self.pool.take(len)?;
        state.count += 1;
        Some(Segment { number: state.count - 1, memory, used: 0 })
    }

    /// Plain writes, since a write through a map dies with SIGBUS when the disk is full.
    fn spill(&self, bytes: &[u8]) -> Result<u64> {
        let mut spill = lock(&self.spill);
        let spill = match &mut *spill {
            Some(spill) => spill,
            None => spill.insert(self.pool.scratch_file()?),
        };
        spill.file.write_all(bytes).map_err(|cause| scratch_error(&spill.folder, cause))?;
        spill.len += bytes.len() as u64;
        Ok(spill.len - bytes.len() as u64)
    }

    pub fn finish(self) -> Arena {
        let WriterState { mut full, open, .. } = std::mem::take(&mut *lock(&self.state));
        full.extend(open);
        full.sort_unstable_by_key(|segment| segment.number);
        let (segments, used) = full.into_iter().map(|part| (part.memory, part.used)).unzip();
        Arena { segments, used, spill: lock(&self.spill).take(), pool: self.pool.clone() }
    }
}

/// One layer's tiles or pages, for reading.
pub struct Arena {
    pool: Arc<Pool>,
    segments: Vec<MmapMut>,
    /// How many bytes of each.
    used: Vec<usize>,
    spill: Option<Spill>,
}

/// A tile's memory, held for as long as it is read.
pub enum Held<'a> {
    Memory(&'a [u8]),
    File(Window),
    #[cfg_attr(not(unix), expect(dead_code))]
    Copy(Vec<Block>),
}

impl Held<'_> {
    pub fn blocks(&self) -> &[Block] {
        match self {
            Self::Memory(bytes) => cast_slice(bytes),
            Self::File(window) => cast_slice(window),
            Self::Copy(blocks) => blocks,
        }
    }
}

impl Arena {
    /// What it has in memory and in its file.
    pub fn bytes(&self) -> u64 {
        self.used.iter().sum::<usize>() as u64 + self.spill.as_ref().map_or(0, |spill| spill.len)
    }

    /// Gives back the segments that are mostly empty, for an arena that is to be kept among many.
    pub fn shrink(&mut self) {
        for (segment, &used) in self.segments.iter_mut().zip(&self.used) {
            if used < segment.len() / 2
                && let Ok(mut fitted) = MmapOptions::new().len(used).populate().map_anon()
            {
                fitted.copy_from_slice(&segment[..used]);
                lock(&self.pool.state).taken += used;
                self.pool.give_back([std::mem::replace(segment, fitted)].into_iter());
            }
        }
    }

    pub fn hold(&self, place: Place) -> Result<Held<'_>> {
        let (Place { segment, offset, .. }, len) = (place, place.room());
        match &self.spill {
            Some(spill) if segment == IN_FILE => {
                spill.read(offset, len).map_err(|e| scratch_error(&spill.folder, e))
            }
            _ => {
                let memory = &self.segments[segment as usize];
                Ok(Held::Memory(&memory[offset as usize..][..len]))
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

impl Drop for Arena {
    fn drop(&mut self) {
        self.pool.give_back(self.segments.drain(..));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::bitset::{Paths, Rows, Tally};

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
            assert!(lock(&pool.state).taken <= pool.limit());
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

    #[test]
    fn scratch_files_go_to_the_first_folder_that_takes_them() {
        let (file, folder) =
            (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        let scratch = |folders: &[&std::path::Path]| {
            Pool::new(0, folders.iter().map(PathBuf::from).collect()).scratch_file()
        };
        assert_eq!(scratch(&[file.path(), folder.path()]).unwrap().folder, folder.path());
        assert_eq!(scratch(&[file.path()]).err().unwrap().kind(), ErrorKind::Io);
    }
}
