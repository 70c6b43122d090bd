//! The frames of a table that have been unpacked, so that the next lookup need not do it again.

use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use super::codec::Frame;
use super::frames::FrameFile;
use super::manifest::TableInfo;
use super::tile_file::TileFile;
use crate::search::Transitions;
use crate::{Result, lock};

/// The most memory that a table's unpacked frames may take before they are let go.
const MOST_BYTES: usize = 768 << 20;

/// A table with files this small never lets its frames go.
const SMALL_TABLE: u64 = MOST_BYTES as u64 / 8;

/// A value that the first thread to need it makes, while any others wait. A failure is not kept, since
/// its cause may pass.
pub struct Lazy<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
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

pub enum FrameCache {
    /// Threads read this one without writing to anything that they share.
    Unbounded(TableFrames),
    /// Replaced by an empty one when it is full.
    Bounded(Mutex<Arc<TableFrames>>),
}

/// A place for each frame of a table. Places are filled and never emptied, so lookups take no lock.
pub struct TableFrames {
    pub depths: Vec<DepthFrames>,
    bytes: AtomicUsize,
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
    pub file: F,
    pub frames: Vec<Lazy<T>>,
}

/// Keeps frames from being let go while they are in use.
pub enum FramesInUse<'a> {
    Borrowed(&'a TableFrames),
    Shared(Arc<TableFrames>),
}

impl FrameCache {
    pub fn of(info: &TableInfo) -> Self {
        let bytes = info.files().fold(0, |sum, (.., file)| file.bytes.saturating_add(sum));
        Self::new(info.depths.len(), bytes)
    }

    fn new(depths: usize, file_bytes: u64) -> Self {
        match file_bytes {
            ..=SMALL_TABLE => Self::Unbounded(TableFrames::new(depths)),
            _ => Self::Bounded(Mutex::new(Arc::new(TableFrames::new(depths)))),
        }
    }

    pub fn frames(&self) -> FramesInUse<'_> {
        match self {
            Self::Unbounded(frames) => FramesInUse::Borrowed(frames),
            Self::Bounded(frames) => {
                let mut frames = lock(frames);
                if frames.bytes.load(Relaxed) > MOST_BYTES {
                    *frames = Arc::new(TableFrames::new(frames.depths.len()));
                }
                FramesInUse::Shared(frames.clone())
            }
        }
    }
}

impl TableFrames {
    fn new(depths: usize) -> Self {
        Self { depths: (0..depths).map(|_| DepthFrames::default()).collect(), bytes: 0.into() }
    }

    /// Notes that it holds that much more.
    pub fn add(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Relaxed);
    }
}

impl<F, T> FileFrames<F, T> {
    pub fn new(frames: usize, file: F) -> Self {
        Self { frames: (0..frames).map(|_| Lazy::default()).collect(), file }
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

    /// Looks at the first layer; tells whether it had to be opened.
    fn opens(frames: &TableFrames) -> bool {
        let mut opened = false;
        let open = || {
            opened = true;
            Ok(None)
        };
        frames.depths[0].layer.get(open).unwrap();
        opened
    }

    #[test]
    fn a_large_table_lets_go_when_full_but_not_of_what_is_in_use() {
        let cache = FrameCache::new(2, SMALL_TABLE + 1);
        let in_use = cache.frames();
        assert!(opens(&in_use));
        in_use.add(MOST_BYTES);
        assert!(!opens(&cache.frames()));
        in_use.add(1);
        assert!(opens(&cache.frames()));
        assert!(!opens(&cache.frames()) && !opens(&in_use));
    }

    #[test]
    fn a_value_is_kept_and_a_failure_is_not() {
        let lazy = Lazy::default();
        assert!(lazy.get(|| Err(crate::Error::interrupted())).is_err());
        assert_eq!([1, 2].map(|value| *lazy.get(|| Ok(value)).unwrap()), [1, 1]);
    }

    #[test]
    fn a_small_table_keeps_all() {
        let cache = FrameCache::new(2, SMALL_TABLE);
        assert!(opens(&cache.frames()));
        cache.frames().add(2 * MOST_BYTES);
        assert!(!opens(&cache.frames()));
    }
}
