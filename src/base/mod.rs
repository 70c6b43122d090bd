//! What every other module stands on: errors, limits, progress, wide counts, sizes and text.

mod count;
mod error;
pub(crate) mod kernel;
mod limits;
pub(crate) mod map;
pub(crate) mod memory;
pub(crate) mod packing;
pub(crate) mod platform;
pub(crate) mod random;
mod report;
mod room;
pub(crate) mod span;
pub(crate) mod text;
mod verdict;
pub(crate) mod words;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use count::Count;
pub(crate) use count::choose;
pub use error::{Error, ErrorKind, Limit, Result};
pub(crate) use error::{decided, one_of};
pub use limits::Limits;
pub(crate) use limits::Tick;
pub use memory::size::Size;
pub use report::{Reporter, Silent};
pub(crate) use room::Room;
pub use span::Span;
pub use text::{Doubt, Line, Lines, Note, Otherwise, read_text};
pub use verdict::Verdict;

/// Locks `mutex`. A thread that panicked with it has already failed the whole job.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The version of lastpeg.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
