//! What the cache holds, and what it may hold.

use serde::Serialize;

use crate::base::Size;
use crate::store::CachedStore;

/// A [`CachedStore`] as a record.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CachedStoreRecord<'a> {
    /// The store's own fields.
    #[serde(flatten)]
    pub store: &'a CachedStore,
    /// The limit of the whole cache, if it is known.
    pub cache_limit: Option<Size>,
}

/// A cache's limit, and how much of it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CacheLimitRecord {
    /// The limit, in bytes.
    pub cache_limit: Size,
    /// The disk that all the stores take.
    pub disk_bytes: Size,
    /// The part of that which is never evicted.
    pub kept_bytes: Size,
}

impl CacheLimitRecord {
    /// The record of a cache with that limit and those stores.
    pub fn new(limit: Size, stores: &[CachedStore]) -> Self {
        let kept = stores.iter().filter(|store| store.kept);
        Self {
            cache_limit: limit,
            disk_bytes: Size(stores.iter().map(|store| store.disk.0).sum()),
            kept_bytes: Size(kept.map(|store| store.disk.0).sum()),
        }
    }
}
