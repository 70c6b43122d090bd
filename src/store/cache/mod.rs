//! The folder of stores that nobody named a place for.

mod folder;
mod limit;

use std::path::{Path, PathBuf};

pub(crate) use folder::{StoreFolder, note_use};
pub(crate) use limit::Allowance;

use super::fault::StoreFault;
use super::files::Files;
use super::manifest::{Identity, Manifest};
use crate::base::platform::cache_folder;
use crate::base::{Result, Size};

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
    root: PathBuf,
    limit: Option<Size>,
}

/// One store in a [`Cache`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CachedStore {
    /// What [`Cache::remove`] knows it by.
    pub name: String,
    /// Its folder.
    pub folder: PathBuf,
    /// The name of its board, unless its manifest is damaged.
    pub board: Option<String>,
    /// What it holds, in words.
    pub description: String,
    /// The size of its files.
    pub size: Size,
    /// False if it is being written, was interrupted, or has a damaged manifest.
    pub finished: bool,
    /// The disk that it takes, in whole blocks. This is what counts towards the limit.
    pub disk: Size,
    /// False if a question built it unasked, so that it may be evicted.
    pub kept: bool,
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

    /// The other folders that would be `folder` but for their board's name.
    pub(crate) fn namesakes(&self, folder: &Path) -> Vec<PathBuf> {
        let rest = |path: &Path| Some(path.file_name()?.to_str()?.split_once('-')?.1.to_owned());
        let (own, entries) = (rest(folder), std::fs::read_dir(&self.root).into_iter().flatten());
        let others = entries.flatten().map(|entry| entry.path()).filter(|other| other != folder);
        others.filter(|other| rest(other) == own).collect()
    }

    /// The stores, by name. Other things in the folder are passed over.
    pub fn list(&self) -> Result<Vec<CachedStore>> {
        Ok(self.folders()?.iter().map(describe).collect())
    }

    fn folders(&self) -> Result<Vec<StoreFolder>> {
        let mut names = match self.root.exists() {
            true => Files::in_folder(&self.root).names()?,
            false => Vec::new(),
        };
        names.sort();
        Ok(names.iter().filter_map(|name| StoreFolder::at(&self.root.join(name))).collect())
    }

    /// Deletes the store with that name, unless a program is writing it.
    pub fn remove(&self, name: &str) -> Result<CachedStore> {
        let name = name.to_owned();
        let Some(folder) = self.folders()?.into_iter().find(|folder| folder.name() == name) else {
            return Err(StoreFault::NotInCache { cache: self.root.clone(), name }.into());
        };
        let store = describe(&folder);
        match folder.remove_if(|_| true)? || !folder.path.exists() {
            true => Ok(store),
            false => Err(StoreFault::BeingWritten { name }.into()),
        }
    }
}

fn describe(folder: &StoreFolder) -> CachedStore {
    let manifest = Manifest::read(&Files::in_folder(&folder.path)).ok().flatten();
    let description = match &manifest {
        Some(Manifest { identity, forward, backward, .. })
            if folder.name().contains("-checkpoint-") =>
        {
            let depths =
                forward.as_ref().or(backward.as_ref()).map_or(0, |table| table.depths.len());
            format!("{identity}, checkpoint of a count at depth {}", depths.saturating_sub(1))
        }
        Some(Manifest {
            identity: Identity { puzzle, .. },
            forward: None,
            backward: Some(_),
            ..
        }) => {
            format!("{}, backward from {}", puzzle.board().name(), puzzle.goal_name())
        }
        Some(Manifest { identity, forward: Some(table), .. }) if table.winning_only => {
            format!("{identity}, winning positions only")
        }
        Some(manifest) => manifest.identity.to_string(),
        None => "damaged: no readable manifest".to_owned(),
    };
    CachedStore {
        name: folder.name(),
        folder: folder.path.clone(),
        board: manifest.as_ref().map(|manifest| manifest.identity.puzzle.board().name().to_owned()),
        description,
        size: folder.size,
        finished: manifest.is_some_and(|manifest| manifest.is_finished()),
        disk: folder.disk,
        kept: folder.is_kept(),
    }
}
