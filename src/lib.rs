//! Solves peg solitaire and Accordion completely.

pub mod accordion;
mod count;
mod error;
mod explore;
mod kernel;
mod map;
mod memory;
pub mod peg;
mod query;
mod random;
pub mod render;
mod report;
mod search;
mod store;
mod text;

pub use count::Count;
pub use error::{Error, ErrorKind, Result};
pub use explore::{DepthSummary, Explore, Forecast, Summary};
pub use memory::Size;
pub use query::{Export, Finish, Format, Hint, Method, Obstacle, Sampler, Solver, Store, Verified};
pub use report::{Reporter, Silent};
pub use search::Keep;
pub use store::{Cache, CachedStore};
pub use text::read_text;

/// Locks `mutex`. A thread that panicked with it has already failed the whole job.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
