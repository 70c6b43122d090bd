//! How much memory a search may take, and where the rest goes.

use std::path::Path;
use std::sync::Arc;

use super::ExploreFault;
use crate::base::platform::temporary_folder;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::engine::bitset::Pool;

/// The least that a search takes, which is mostly the program itself.
const LEAST_MEMORY: Size = Size(8 << 20);

/// What each thread works in. Together they get at most half of what the program leaves.
const MEMORY_A_THREAD: u64 = 4 << 20;

/// The memory that a search is to keep to.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub Size);

impl Budget {
    /// What the user `asked` for, or else a safe share of what is available.
    pub fn new(asked: Option<Size>) -> Result<Self> {
        match asked.map_or_else(Size::safe_share, Size::addressable) {
            allowed if allowed < LEAST_MEMORY => {
                Err(ExploreFault::TooLittleMemory { allowed, least: LEAST_MEMORY }.into())
            }
            allowed => Ok(Self(allowed)),
        }
    }

    /// As many of the current threads as it has room for.
    fn threads(self) -> usize {
        let room = (self.0.0 - LEAST_MEMORY.0) / 2 / MEMORY_A_THREAD;
        rayon::current_num_threads().min(room.max(1) as usize)
    }

    /// Runs `work` on those threads.
    pub fn run<R: Send>(self, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
        if self.threads() == rayon::current_num_threads() {
            return work();
        }
        let fewer = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build();
        fewer.map_err(|cause| Error::of(ErrorKind::Io, cause))?.install(work)
    }

    /// The bytes that it leaves for layers.
    pub fn for_layers(self) -> u64 {
        let overhead = LEAST_MEMORY.0 + MEMORY_A_THREAD * self.threads() as u64;
        self.0.0.saturating_sub(overhead + self.0.0 / 32)
    }
}

/// A pool of that many bytes, whose scratch files go to `folder` if they can.
pub fn pool(bytes: u64, folder: &Path) -> Arc<Pool> {
    Pool::new(bytes, temporary_folder().map_or(Vec::new(), |other| vec![folder.to_owned(), other]))
}
