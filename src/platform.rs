//! What a browser's WebAssembly lacks.

use std::path::{Path, PathBuf};

/// Whether there are files and threads. Without them, every table is made in memory by the caller's thread.
pub const IS_NATIVE: bool = !cfg!(target_family = "wasm");

/// Parallel iterators.
#[cfg(not(target_family = "wasm"))]
pub mod parallel {
    pub use rayon::{join, prelude::*};
}

/// Plain iterators under rayon's names. Its own would run on one thread too, and add 50 kB to the download.
#[cfg(target_family = "wasm")]
pub mod parallel {
    pub use p3_maybe_rayon::prelude::*;

    pub trait Sorts<T>: AsMut<[T]> {
        fn par_sort_unstable(&mut self)
        where
            T: Ord,
        {
            self.as_mut().sort_unstable();
        }

        fn par_sort_unstable_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
            self.as_mut().sort_unstable_by_key(key);
        }
    }

    impl<T> Sorts<T> for [T] {}

    pub trait Collects: Iterator + Sized {
        fn collect_into_vec(self, items: &mut Vec<Self::Item>) {
            items.clear();
            items.extend(self);
        }
    }

    impl<I: Iterator> Collects for I {}
}

/// The CRC-32 of `bytes`. Without files no other program reads it, and a sum with no 16 kB table serves.
pub fn checksum(bytes: &[u8]) -> u32 {
    if IS_NATIVE { crc32fast::hash(bytes) } else { xxhash_rust::xxh64::xxh64(bytes, 0) as u32 }
}

/// The system's folder for temporary files, if there are files.
pub fn temporary_folder() -> Option<PathBuf> {
    IS_NATIVE.then(std::env::temp_dir)
}

/// The user's folder for caches, if there are files.
pub fn cache_folder() -> Option<PathBuf> {
    #[cfg(not(target_family = "wasm"))]
    if let Ok(base) = etcetera::choose_base_strategy() {
        return Some(etcetera::BaseStrategy::cache_dir(&base));
    }
    temporary_folder()
}

/// The free bytes of the disk where `folder` is or would be, if that can be told.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub fn free_space(folder: &Path) -> Option<u64> {
    #[cfg(target_family = "wasm")]
    return None;
    #[cfg(not(target_family = "wasm"))]
    std::path::absolute(folder)
        .ok()?
        .ancestors()
        .find_map(|folder| fs4::available_space(folder).ok())
}
