//! How a memory limit is shared between threads and layers.

use std::{panic, thread};

use super::size::Size;
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Result, span};

/// What each thread works in. Together they get at most half of the budget, unless there is only one.
const MEMORY_A_THREAD: u64 = 8 << 20;

/// The memory that a search is to keep to, beside the program's own.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub Size);

impl Budget {
    /// What the user `asked` for, or else a safe share of what is available.
    pub fn of(asked: Option<Size>) -> Self {
        Self(asked.map_or_else(Size::safe_share, Size::addressable))
    }

    /// As many of the current threads as it has room for.
    fn threads(self) -> u64 {
        (rayon::current_num_threads() as u64).min(self.0.0 / 2 / MEMORY_A_THREAD).max(1)
    }

    /// Runs `work` on that many threads of its own.
    ///
    /// So the work may hold a lock that other jobs of the caller's pool wait for. On that pool it could
    /// find every thread waiting, or take up such a job itself and then wait for its own lock.
    pub fn run<R: Send>(self, work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
        if !IS_NATIVE {
            return work();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads() as usize);
        let pool = pool.start_handler(span::inherit()).build();
        let pool = pool.map_err(|cause| Error::new(ErrorKind::Io, cause))?;
        // A pool's thread takes up other jobs while it waits for another pool, but not while it joins.
        let outcome = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
        outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }

    /// The bytes that it leaves for layers. Under a small budget, the one thread works in the program's
    /// own memory.
    pub fn for_layers(self) -> u64 {
        let Self(Size(all)) = self;
        all.saturating_sub(all / 32 + MEMORY_A_THREAD * self.threads()).max(all / 4)
    }
}
