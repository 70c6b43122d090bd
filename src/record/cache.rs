//! The stores in the cache.

use serde::Serialize;

use crate::CachedStore;

/// One store in the cache.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CachedStoreRecord {
    /// The size of its files.
    pub bytes: u64,
    /// False if it is being written, was interrupted, or has a damaged manifest.
    pub finished: bool,
    /// Its folder, with `U+FFFD` for what is not Unicode.
    pub folder: String,
    /// What the cache knows it by.
    pub name: String,
    /// What it holds, in words.
    pub puzzle: String,
}

impl From<&CachedStore> for CachedStoreRecord {
    fn from(store: &CachedStore) -> Self {
        Self {
            bytes: store.size.0,
            finished: store.finished,
            folder: store.folder.to_string_lossy().into_owned(),
            name: store.name.clone(),
            puzzle: store.description.clone(),
        }
    }
}
