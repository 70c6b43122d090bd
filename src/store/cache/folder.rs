//! One store of the cache, seen from outside: its size, whether it may go, and how it is removed.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::{Result, Size};
use crate::store::files::Files;
use crate::store::lock::Lock;
use crate::store::manifest::Manifest;
use crate::store::names::{FileKind, LOCK_FILE, MARKER, UNASKED, is_negligible};

/// The usual size of a block of the disk.
pub const BLOCK: u64 = 4096;

pub struct StoreFolder {
    pub path: PathBuf,
    /// The sum of its files' lengths.
    pub size: Size,
    /// The blocks of its files and of the folder itself.
    pub disk: Size,
    /// When it was last opened, if it was built unasked.
    pub last_used: Option<SystemTime>,
    names: Vec<String>,
}

impl StoreFolder {
    /// `None` unless `path` is a store, however damaged.
    pub fn at(path: &Path) -> Option<Self> {
        let folder = Self::read(path)?;
        let named_by_us = folder.name().rsplit('-').next().is_some_and(|hash| hash.len() == 12);
        let is_store = folder.names.iter().any(|name| name == MARKER)
            || named_by_us && folder.has_data()
            || matches!(Manifest::read(&Files::in_folder(path)), Ok(Some(_)));
        is_store.then_some(folder)
    }

    fn read(path: &Path) -> Option<Self> {
        let names = Files::in_folder(path).names().ok()?;
        let (mut size, mut disk, mut last_used) = (0, on_disk(&fs::metadata(path).ok()?), None);
        for name in &names {
            let Ok(data) = fs::metadata(path.join(name)) else { continue };
            size = data.len().saturating_add(size);
            disk = on_disk(&data).saturating_add(disk);
            if name == UNASKED {
                last_used = data.modified().ok();
            }
        }
        Some(Self { path: path.to_owned(), size: Size(size), disk: Size(disk), last_used, names })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_kept(&self) -> bool {
        self.last_used.is_none()
    }

    fn has_data(&self) -> bool {
        self.names.iter().any(|name| FileKind::is_file_name(name))
    }

    /// Removes what a failed build has left at `path`, unless any of it was asked for.
    pub fn abandon(path: &Path) -> Result<()> {
        let is_bare = |folder: &Self| {
            let is_ours = folder.names.iter().any(|name| name == MARKER)
                || folder.names.iter().all(|name| is_negligible(name));
            is_ours && !folder.has_data()
        };
        let Some(folder) = Self::read(path) else { return Ok(()) };
        folder.remove_if(|now| !now.is_kept() || is_bare(now)).map(drop)
    }

    /// Removes the store if nobody is writing it and it `may_go`, which is asked once nobody else
    /// can change it. Tells whether it did.
    pub fn remove_if(&self, may_go: impl FnOnce(&Self) -> bool) -> Result<bool> {
        let Some(lock) = Lock::try_for(&self.path)? else { return Ok(false) };
        let Some(now) = Self::read(&self.path).filter(may_go) else { return Ok(false) };
        // The mark goes after the data and the marker last of all, so that what a kill leaves is
        // still a store, and one that may go. A link to a store elsewhere is only unlinked.
        let mut names = if self.path.is_symlink() { Vec::new() } else { now.names };
        names.sort_by_key(|name| (name == MARKER, name == UNASKED));
        for name in names.into_iter().filter(|name| name != LOCK_FILE) {
            // Whatever resists is tried again below, and reported there.
            drop(fs::remove_file(self.path.join(name)));
        }
        lock.remove_folder().map(|()| true)
    }
}

/// Puts the store at `path` last in line for eviction, if it is in that line at all.
pub fn note_use(path: &Path) {
    // A cache that can't be written evicts nothing either.
    let mark = File::options().write(true).open(path.join(UNASKED));
    drop(mark.and_then(|mark| mark.set_modified(SystemTime::now())));
}

/// Never less than the length, since some file systems count a file's blocks only later.
fn on_disk(data: &Metadata) -> u64 {
    #[cfg(unix)]
    return data.len().max(std::os::unix::fs::MetadataExt::blocks(data).saturating_mul(512));
    #[cfg(not(unix))]
    return data.len().next_multiple_of(BLOCK);
}
