//! The frames of a table that have been unpacked.

use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use super::codec::Frame;
use super::frames::FrameFile;
use super::manifest::TableRecord;
use crate::search::Transitions;
use crate::{Error, Result, lock};

/// The most memory that a table's unpacked frames may take before they are let go.
const MOST_SHELVED: usize = 768 << 20;

/// A table with files this small never lets its frames go.
const SMALL_TABLE: u64 = MOST_SHELVED as u64 / 8;

pub type Lazy<T> = OnceLock<Result<T>>;

#[inline]
pub fn get<T>(lazy: &Lazy<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    lazy.get_or_init(make).as_ref().map_err(Error::clone)
}

pub struct Shelf {
    pub depths: Vec<ShelvedDepth>,
    bytes: AtomicUsize,
}

#[derive(Default)]
pub struct ShelvedDepth {
    pub layer: Lazy<Option<Shelved<Frame>>>,
    pub winning: Lazy<Option<Shelved<Frame>>>,
    pub transitions: Lazy<Option<Shelved<Vec<Transitions>>>>,
}

pub struct Shelved<T> {
    pub file: FrameFile,
    pub frames: Vec<Lazy<T>>,
}

impl Shelf {
    fn new(depths: usize) -> Self {
        Self { depths: (0..depths).map(|_| ShelvedDepth::default()).collect(), bytes: 0.into() }
    }

    /// Notes that it holds that much more.
    pub fn add(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Relaxed);
    }
}

pub enum Shelves {
    /// Threads read this one without writing to anything that they share.
    Lasting(Shelf),
    /// Replaced by an empty one when it is full.
    Renewed(Mutex<Arc<Shelf>>),
}

pub enum ShelfRef<'a> {
    Lasting(&'a Shelf),
    Renewed(Arc<Shelf>),
}

impl Shelves {
    pub fn new(record: &TableRecord) -> Self {
        let shelf = Shelf::new(record.depths.len());
        match record.files().fold(0, |sum, (.., file)| file.bytes.saturating_add(sum)) {
            ..=SMALL_TABLE => Self::Lasting(shelf),
            _ => Self::Renewed(Mutex::new(Arc::new(shelf))),
        }
    }

    pub fn current(&self) -> ShelfRef<'_> {
        match self {
            Self::Lasting(shelf) => ShelfRef::Lasting(shelf),
            Self::Renewed(shelf) => {
                let mut shelf = lock(shelf);
                if shelf.bytes.load(Relaxed) > MOST_SHELVED {
                    *shelf = Arc::new(Shelf::new(shelf.depths.len()));
                }
                ShelfRef::Renewed(shelf.clone())
            }
        }
    }
}

impl Deref for ShelfRef<'_> {
    type Target = Shelf;

    #[inline]
    fn deref(&self) -> &Shelf {
        match self {
            Self::Lasting(shelf) => shelf,
            Self::Renewed(shelf) => shelf,
        }
    }
}
