//! What the cache holds, and what it may hold.

use serde::Serialize;

use crate::base::Size;
use crate::store::CachedStore;

/// A [`CachedStore`] as a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CachedStoreRecord {
    /// The size of its files.
    pub bytes: u64,
    /// False if it is being written, was interrupted, or has a damaged manifest.
    pub finished: bool,
    /// Its folder, with `U+FFFD` for what is not Unicode.
    pub folder: String,
    /// Its name in the cache.
    pub name: String,
    /// What it holds, in words.
    pub puzzle: String,
    /// The disk that it takes, which is what counts towards the limit.
    pub disk_bytes: u64,
    /// False if it may be evicted.
    pub kept: bool,
    /// The limit of the whole cache, in bytes, if it is known.
    pub cache_limit: Option<u64>,
}

impl CachedStoreRecord {
    /// The record of `store`, in a cache with that limit.
    pub fn new(store: &CachedStore, limit: Option<Size>) -> Self {
        Self {
            bytes: store.size.0,
            finished: store.finished,
            folder: store.folder.to_string_lossy().into_owned(),
            name: store.name.clone(),
            puzzle: store.description.clone(),
            disk_bytes: store.disk.0,
            kept: store.kept,
            cache_limit: limit.map(|limit| limit.0),
        }
    }
}

/// A cache's limit, and how much of it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CacheLimitRecord {
    /// The limit, in bytes.
    pub cache_limit: u64,
    /// The disk that all the stores take.
    pub disk_bytes: u64,
    /// The part of that which is never evicted.
    pub kept_bytes: u64,
}

impl CacheLimitRecord {
    /// The record of a cache with that limit and those stores.
    pub fn new(limit: Size, stores: &[CachedStore]) -> Self {
        let kept = stores.iter().filter(|store| store.kept);
        Self {
            cache_limit: limit.0,
            disk_bytes: stores.iter().map(|store| store.disk.0).sum(),
            kept_bytes: kept.map(|store| store.disk.0).sum(),
        }
    }
}
