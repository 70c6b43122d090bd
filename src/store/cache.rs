//! The folder of stores that nobody named a place for.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::fault::StoreFault;
use super::files::Files;
use super::lock::Lock;
use super::manifest::{Identity, Manifest};
use super::names::{FileKind, MARKER};
use crate::{Error, Result, Size};

/// A folder with a store for each puzzle that has been asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    root: PathBuf,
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
}

/// `LASTPEG_HOME` if that is set, else `lastpeg` in the user's cache directory.
impl Default for Cache {
    fn default() -> Self {
        match std::env::var_os("LASTPEG_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::at(home),
            None => {
                let base = etcetera::choose_base_strategy().map(|base| base.cache_dir());
                Self::at(base.unwrap_or_else(|_| std::env::temp_dir()).join("lastpeg"))
            }
        }
    }
}

impl Cache {
    /// The cache in `root`, which is made when it is first needed.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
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
        let start = board.grid(puzzle.start());
        let whole = format!("{} {start} {} {width}", board.lattice(), puzzle.goal_name());
        let hash = xxhash_rust::xxh64::xxh64(whole.as_bytes(), 0) >> 16;
        let name: String =
            board.name().chars().filter(char::is_ascii_alphanumeric).take(24).collect();
        self.root.join(format!("{name}-{purpose}-{hash:012x}"))
    }

    /// The stores, by name. Other things in the folder are passed over.
    pub fn list(&self) -> Result<Vec<CachedStore>> {
        let mut names = match self.root.exists() {
            true => Files::in_folder(&self.root).names()?,
            false => Vec::new(),
        };
        names.sort();
        Ok(names.into_iter().filter_map(|name| self.describe(name)).collect())
    }

    fn describe(&self, name: String) -> Option<CachedStore> {
        let folder = self.root.join(&name);
        let store = Files::in_folder(&folder);
        let (files, manifest) = (store.names().ok()?, Manifest::read(&store));
        let manifest = manifest.ok().flatten();
        let named_by_us = name.rsplit('-').next().is_some_and(|hash| hash.len() == 12);
        let has_data = named_by_us && files.iter().any(|file| FileKind::is_file_name(file));
        if manifest.is_none() && !has_data && !files.iter().any(|file| file == MARKER) {
            return None;
        }
        let description = match &manifest {
            Some(Manifest {
                identity: Identity { puzzle, .. },
                forward: None,
                backward: Some(_),
            }) => {
                format!("{}, backward from {}", puzzle.board().name(), puzzle.goal_name())
            }
            Some(manifest) => manifest.identity.to_string(),
            None => "damaged: no readable manifest".to_owned(),
        };
        let sizes = files.iter().filter_map(|file| fs::metadata(folder.join(file)).ok());
        let size = Size(sizes.map(|data| data.len()).sum());
        let board =
            manifest.as_ref().map(|manifest| manifest.identity.puzzle.board().name().to_owned());
        let finished = manifest.is_some_and(|manifest| manifest.is_finished());
        Some(CachedStore { name, folder, board, description, size, finished })
    }

    /// Deletes the store with that name, unless a program is writing it.
    pub fn remove(&self, name: &str) -> Result<CachedStore> {
        let found = self.list()?.into_iter().find(|store| store.name == name);
        let store = found.ok_or_else(|| StoreFault::NotInCache {
            cache: self.root.clone(),
            name: name.to_owned(),
        })?;
        let _lock = Lock::try_for(&store.folder)?
            .ok_or_else(|| StoreFault::BeingWritten { name: name.to_owned() })?;
        fs::remove_dir_all(&store.folder).map_err(|e| Error::io("remove", &store.folder, e))?;
        Ok(store)
    }
}
