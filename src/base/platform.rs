//! What the system has of folders and disks. A browser's WebAssembly has none.

use std::path::{Path, PathBuf};

/// Whether there are files and threads. Without them, every table is made in memory by the caller's thread.
pub const IS_NATIVE: bool = !cfg!(target_family = "wasm");

/// The memory that is taken to be available where the system doesn't say. A browser may be a phone's.
pub const ASSUMED_MEMORY: u64 = if IS_NATIVE { 2 << 30 } else { 640 << 20 };

/// The system's folder for temporary files, if there are files.
fn temporary_folder() -> Option<PathBuf> {
    IS_NATIVE.then(std::env::temp_dir)
}

/// Where scratch files may go, the best first: `folder`, then the system's folders for temporary files.
/// One that is [in memory](is_in_memory) is left out, since its files would escape the memory limit.
pub fn scratch_folders(folder: &Path) -> Vec<PathBuf> {
    let Some(temporary) = temporary_folder() else { return Vec::new() };
    // Systems that keep /tmp in memory have /var/tmp for large files.
    let for_large_files = (temporary == Path::new("/tmp")).then(|| "/var/tmp".into());
    let all = [folder.to_owned(), temporary].into_iter().chain(for_large_files);
    all.filter(|folder| !is_in_memory(folder)).collect()
}

/// Whether the files of `folder` are, or would be, kept in memory. Only Linux is asked.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn is_in_memory(folder: &Path) -> bool {
    #[cfg(target_os = "linux")]
    {
        const TMPFS: u32 = 0x0102_1994;
        const RAMFS: u32 = 0x8584_58f6;
        let system = of_nearest(folder, |folder| rustix::fs::statfs(folder).ok());
        system.is_some_and(|system| [TMPFS, RAMFS].contains(&(system.f_type as u32)))
    }
    #[cfg(not(target_os = "linux"))]
    false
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
    of_nearest(folder, |folder| fs4::available_space(folder).ok())
}

/// What `ask` tells of `folder`, or of the nearest one above it that exists.
#[cfg(not(target_family = "wasm"))]
fn of_nearest<T>(folder: &Path, ask: impl Fn(&Path) -> Option<T>) -> Option<T> {
    std::path::absolute(folder).ok()?.ancestors().find_map(ask)
}
