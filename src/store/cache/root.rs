//! The cache's own folder, and the names of the stores in it.

use std::path::{Path, PathBuf};

use super::folder::{CachedStore, StoreFolder};
use crate::base::platform::cache_folder;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::store::files::Files;
use crate::store::identity::Identity;

/// A folder with a store for each puzzle that has been asked about.
///
/// It has a [limit](Self::limit) on its size. The tables that questions built unasked make way, least
/// recently used first. What an [`Explore`](crate::explore::Explore) was run to make is [kept](CachedStore::kept).
///
/// ```
/// use lastpeg::{Cache, Explore, Silent, Size};
/// use lastpeg::peg::Puzzle;
///
/// let folder = tempfile::tempdir()?;
/// let cache = Cache::at(folder.path()).with_limit(Size(0));
/// Explore::new(Puzzle::named("triangle10")?).cache(cache.clone()).run(&Silent)?;
/// assert!(cache.trim()?.is_empty() && cache.list()?[0].kept);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    pub(super) root: PathBuf,
    pub(super) limit: Option<Size>,
}

/// `LASTPEG_HOME` if that is set, else `lastpeg` in the user's cache directory.
impl Default for Cache {
    fn default() -> Self {
        match std::env::var_os("LASTPEG_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::at(home),
            None => Self::at(cache_folder().unwrap_or_default().join("lastpeg")),
        }
    }
}

impl Cache {
    /// The cache in `root`, which is made when it is first needed.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), limit: None }
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where the store of `identity` goes. `purpose` tells apart stores of one puzzle.
    pub(crate) fn folder(&self, identity: &Identity, purpose: &str) -> PathBuf {
        let Identity { puzzle, width } = identity;
        let board = puzzle.board();
        let width =
            width.map_or(String::new(), |width| format!("{} {}", width.positions, width.keep));
        let start = board.lines_json().unwrap_or_default() + &board.grid(puzzle.start());
        let whole =
            format!("{} {start} {} {width}", board.lattice(), puzzle.numbered(None).goal_name());
        let hash = xxhash_rust::xxh64::xxh64(whole.as_bytes(), 0) >> 16;
        let name: String =
            board.name().chars().filter(char::is_ascii_alphanumeric).take(24).collect();
        self.root.join(format!("{name}-{purpose}-{hash:012x}"))
    }

    /// The folders whose names end as that of `folder` does, after the hyphen at which `split` parts them.
    /// After the first come the purpose and the puzzle's hash, and after the last the hash alone.
    pub(crate) fn named_like(
        &self,
        folder: &Path,
        split: fn(&str) -> Option<(&str, &str)>,
    ) -> Vec<PathBuf> {
        let end = |path: &Path| Some(split(path.file_name()?.to_str()?)?.1.to_owned());
        let (own, entries) = (end(folder), std::fs::read_dir(&self.root).into_iter().flatten());
        entries.flatten().map(|entry| entry.path()).filter(|other| end(other) == own).collect()
    }

    /// The stores, by name. Other things in the folder are passed over.
    pub fn list(&self) -> Result<Vec<CachedStore>> {
        Ok(self.folders()?.iter().map(StoreFolder::describe).collect())
    }

    pub(super) fn folders(&self) -> Result<Vec<StoreFolder>> {
        let mut names = match self.root.exists() {
            true => Files::in_folder(&self.root).names()?,
            false => Vec::new(),
        };
        names.sort();
        Ok(names.iter().filter_map(|name| StoreFolder::at(&self.root.join(name))).collect())
    }

    /// Deletes the store with that name, unless a program is writing it. Whatever else lies in its folder
    /// stays. The error is of the kind [`Input`](ErrorKind::Input) just when there is no such store.
    pub fn remove(&self, name: &str) -> Result<CachedStore> {
        let Some(folder) = self.folders()?.into_iter().find(|folder| folder.name() == name) else {
            let root = self.root.display();
            return Err(Error::input(format_args!("{root} has no store named '{name}'")));
        };
        let store = folder.describe();
        if folder.remove_if(|_| true)? || folder.is_gone() {
            return Ok(store);
        }
        Err(Error::new(ErrorKind::Io, format_args!("another program is writing the store {name}")))
    }
}
