//! What a browser's WebAssembly lacks.

use std::path::{Path, PathBuf};

/// Whether there are files and threads. Without them, every table is made in memory by the caller's thread.
pub const IS_NATIVE: bool = !cfg!(target_family = "wasm");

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
