//! The folder of stores that nobody named a place for.

mod folder;
mod limit;
mod root;

pub use folder::CachedStore;
pub(crate) use folder::{StoreFolder, note_use};
pub(crate) use limit::Allowance;
pub use root::Cache;
