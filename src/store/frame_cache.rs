//! The frames of a table that have been unpacked, so that the next lookup need not do it again.

use std::cmp::Reverse;
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use super::codec::Frame;
use super::frames::FrameFile;
use super::table_info::TableInfo;
use super::tile_file::TileFile;
use crate::base::{Result, Size, lock};
use crate::engine::search::Transitions;

/// The most memory that a table's unpacked frames take, where no budget says less.
const MOST_BYTES: usize = 768 << 20;

/// Frames take at most about so many times the size of their files.
const GROWTH: u64 = 8;

/// Time is told by how much has been unpacked, in so many ticks to a full cache.
const TICKS: usize = 16;

/// A value that the first thread to need it makes, while any others wait. A failure is not kept, since
/// its cause may pass.
pub struct Lazy<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self::of(None)
    }
}

impl<T> Lazy<T> {
    fn of(value: Option<T>) -> Self {
        Self { value: value.map_or_else(OnceLock::new, OnceLock::from), making: Mutex::new(()) }
    }

    #[inline]
    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        self.value.get().map_or_else(|| self.make(make), Ok)
    }

    #[cold]
    fn make(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let _making = lock(&self.making);
        match self.value.get() {
            Some(value) => Ok(value),
            None => make().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

pub struct FrameCache {
    file_bytes: u64,
    most: AtomicUsize,
    /// For a table that is sure to fit. Threads read it without writing to anything that they share.
    all: TableFrames,
    /// For any other. When it is full, another takes its place with the half that was used last.
    recent: Mutex<Option<Arc<TableFrames>>>,
}

/// A place for each frame of a table. Places are filled and never emptied, so lookups take no lock.
pub struct TableFrames {
    pub depths: Vec<DepthFrames>,
    most: usize,
    bytes: AtomicUsize,
    now: AtomicU32,
}

/// Each is `None` where the depth has no such file.
#[derive(Default)]
pub struct DepthFrames {
    pub layer: Lazy<Option<FileFrames<TileFile, Frame>>>,
    pub winning: Lazy<Option<FileFrames<TileFile, Frame>>>,
    pub counted: Lazy<Option<FileFrames<TileFile, Frame>>>,
    pub transitions: Lazy<Option<FileFrames<FrameFile, Vec<Transitions>>>>,
}

pub struct FileFrames<F, T> {
    pub file: Arc<F>,
    pub frames: Vec<FramePlace<T>>,
}

/// One frame with its size, and when it was last used.
pub struct FramePlace<T> {
    frame: Lazy<(Arc<T>, usize)>,
    used: AtomicU32,
}

/// Keeps frames from being let go while they are in use.
pub enum FramesInUse<'a> {
    Borrowed(&'a TableFrames),
    Shared(Arc<TableFrames>),
}

impl FrameCache {
    pub fn of(info: &TableInfo) -> Self {
        let bytes = info.bytes();
        let cache = Self::new(info.depths.len(), bytes);
        // A lookup in a small table takes less time than asking how much memory there is.
        if bytes > MOST_BYTES as u64 / GROWTH {
            cache.limit(Size::safe_share().0 / 2);
        }
        cache
    }

    fn new(depths: usize, file_bytes: u64) -> Self {
        let all = TableFrames::new(depths, usize::MAX);
        Self { file_bytes, most: MOST_BYTES.into(), all, recent: Mutex::default() }
    }

    /// Keeps to `bytes` from now on, if that is less than before.
    pub fn limit(&self, bytes: u64) {
        self.most.fetch_min(usize::try_from(bytes).unwrap_or(usize::MAX), Relaxed);
    }

    pub fn frames(&self) -> FramesInUse<'_> {
        let most = self.most.load(Relaxed);
        if self.file_bytes <= most as u64 / GROWTH {
            return FramesInUse::Borrowed(&self.all);
        }
        let mut recent = lock(&self.recent);
        let frames =
            recent.get_or_insert_with(|| TableFrames::new(self.all.depths.len(), most).into());
        if frames.bytes.load(Relaxed) > most {
            *frames = frames.latest(most).into();
        }
        FramesInUse::Shared(frames.clone())
    }
}

impl TableFrames {
    fn new(depths: usize, most: usize) -> Self {
        let depths = (0..depths).map(|_| DepthFrames::default()).collect();
        Self { depths, most, bytes: 0.into(), now: 0.into() }
    }

    /// The frame of `place`, which `unpack` gives with its size if need be.
    #[inline]
    pub fn get<'a, T>(
        &self,
        place: &'a FramePlace<T>,
        unpack: impl FnOnce() -> Result<(T, usize)>,
    ) -> Result<&'a T> {
        let now = self.now.load(Relaxed);
        if place.used.load(Relaxed) != now {
            place.used.store(now, Relaxed);
        }
        let make = || {
            let (frame, bytes) = unpack()?;
            let (before, tick) = (self.bytes.fetch_add(bytes, Relaxed), (self.most / TICKS).max(1));
            self.now.fetch_add(((before + bytes) / tick - before / tick) as u32, Relaxed);
            Ok((Arc::new(frame), bytes))
        };
        Ok(&place.frame.get(make)?.0)
    }

    /// Whether whoever uses it should let go, and take its successor.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) > self.most
    }

    /// A cache of `most` bytes that begins with the frames that were used last, up to half of that.
    fn latest(&self, most: usize) -> Self {
        let mut uses = Vec::new();
        for DepthFrames { layer, winning, counted, transitions } in &self.depths {
            [layer, winning, counted].into_iter().for_each(|file| list_uses(file, &mut uses));
            list_uses(transitions, &mut uses);
        }
        uses.sort_unstable_by_key(|&(used, _)| Reverse(used));
        let mut sum = 0;
        let first_out = uses.iter().find(|(_, bytes)| {
            sum += bytes;
            sum > most / 2
        });
        let (since, kept) = (first_out.map_or(0, |&(used, _)| used + 1), &mut 0);
        let depths = self.depths.iter().map(|depth| DepthFrames {
            layer: used_since(&depth.layer, since, kept),
            winning: used_since(&depth.winning, since, kept),
            counted: used_since(&depth.counted, since, kept),
            transitions: used_since(&depth.transitions, since, kept),
        });
        let (depths, now) = (depths.collect(), self.now.load(Relaxed) + 1);
        Self { depths, most, bytes: (*kept).into(), now: now.into() }
    }
}

type LazyFile<F, T> = Lazy<Option<FileFrames<F, T>>>;

/// When each frame of `file` was last used, and its size.
fn list_uses<F, T>(file: &LazyFile<F, T>, uses: &mut Vec<(u32, usize)>) {
    let places = file.value.get().into_iter().flatten().flat_map(|file| &file.frames);
    uses.extend(
        places.filter_map(|place| Some((place.used.load(Relaxed), place.frame.value.get()?.1))),
    );
}

/// `file` with only the frames that have been used `since` then, whose sizes are added to `kept`.
fn used_since<F, T>(file: &LazyFile<F, T>, since: u32, kept: &mut usize) -> LazyFile<F, T> {
    let mut place = |old: &FramePlace<T>| {
        let used = old.used.load(Relaxed);
        let frame = old.frame.value.get().filter(|_| used >= since).cloned();
        *kept += frame.as_ref().map_or(0, |frame| frame.1);
        FramePlace { frame: Lazy::of(frame), used: used.into() }
    };
    let renewed = |old: &FileFrames<F, T>| FileFrames {
        file: old.file.clone(),
        frames: old.frames.iter().map(&mut place).collect(),
    };
    Lazy::of(file.value.get().map(|file| file.as_ref().map(renewed)))
}

impl<F, T> FileFrames<F, T> {
    pub fn new(frames: usize, file: F) -> Self {
        let place = |_| FramePlace { frame: Lazy::default(), used: 0.into() };
        Self { frames: (0..frames).map(place).collect(), file: file.into() }
    }
}

impl Deref for FramesInUse<'_> {
    type Target = TableFrames;

    #[inline]
    fn deref(&self) -> &TableFrames {
        match self {
            Self::Borrowed(frames) => frames,
            Self::Shared(frames) => frames,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::files::Files;
    use crate::store::frames;

    /// Looks at one of a hundred frames of 100 bytes; tells whether it had to be unpacked.
    fn unpacks(cached: &TableFrames, frame: usize) -> bool {
        let open = || {
            let files = Files::in_memory();
            let (file, info) = frames::write(&files, "a", &[0], |&key| Ok((key, vec![])))?;
            file.publish()?;
            Ok(Some(FileFrames::new(100, FrameFile::open(&files, "a".into(), info)?)))
        };
        let (file, mut unpacked) = (cached.depths[0].transitions.get(open).unwrap(), false);
        let unpack = || {
            unpacked = true;
            Ok((Vec::new(), 100))
        };
        cached.get(&file.as_ref().unwrap().frames[frame], unpack).unwrap();
        unpacked
    }

    #[test]
    fn a_large_table_keeps_to_its_limit_and_keeps_what_is_used() {
        let cache = FrameCache::new(2, 10_000);
        cache.limit(2000);
        let in_use = cache.frames();
        assert!(unpacks(&in_use, 0) && unpacks(&in_use, 1));
        for frame in 2..100 {
            assert!(unpacks(&cache.frames(), frame) && !unpacks(&cache.frames(), 0));
            assert!(cache.frames().bytes.load(Relaxed) <= 2000);
        }
        assert!(!unpacks(&cache.frames(), 97) && unpacks(&cache.frames(), 1));
        assert!(in_use.is_full() && !unpacks(&in_use, 1));
    }

    #[test]
    fn a_value_is_kept_and_a_failure_is_not() {
        let lazy = Lazy::default();
        assert!(lazy.get(|| Err(crate::base::Error::interrupted())).is_err());
        assert_eq!([1, 2].map(|value| *lazy.get(|| Ok(value)).unwrap()), [1, 1]);
    }

    #[test]
    fn a_small_table_keeps_all() {
        let cache = FrameCache::new(2, 250);
        cache.limit(2000);
        assert!((0..100).all(|frame| unpacks(&cache.frames(), frame)));
        assert!((0..100).all(|frame| !unpacks(&cache.frames(), frame)));
    }
}
