//! One store of the cache, seen from outside: its size, whether it may go, and how it is removed.

use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Serialize, Serializer};

use crate::base::{Result, Size};
use crate::peg::Direction;
use crate::store::files::Files;
use crate::store::identity::Identity;
use crate::store::lock::Lock;
use crate::store::manifest::Manifest;
use crate::store::names::{MANIFEST, MARKER, UNASKED, UNFINISHED};
use crate::store::owned::{has_data, is_ours, remove_store};

/// The usual size of a block of the disk.
pub const BLOCK: u64 = 4096;

/// One store in a [`Cache`](crate::store::Cache).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CachedStore {
    /// The size of its files.
    #[serde(rename = "bytes")]
    pub size: Size,
    /// False if it is being written, was interrupted, or has a damaged manifest.
    pub finished: bool,
    /// Its folder. A record has `U+FFFD` for what is not Unicode.
    #[serde(serialize_with = "lossily")]
    pub folder: PathBuf,
    /// What [`Cache::remove`](crate::store::Cache::remove) knows it by.
    pub name: String,
    /// The name of its board, unless its manifest is damaged.
    #[serde(skip)]
    pub board: Option<String>,
    /// What it holds, in words.
    #[serde(rename = "puzzle")]
    pub description: String,
    /// The disk that it takes, in whole blocks. This is what counts towards the limit.
    #[serde(rename = "disk_bytes")]
    pub disk: Size,
    /// False if a question built it unasked, so that it may be evicted.
    pub kept: bool,
}

fn lossily<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

pub struct StoreFolder {
    pub path: PathBuf,
    /// The sum of its files' lengths.
    size: Size,
    /// The blocks of its files and of the folder itself.
    pub disk: Size,
    /// When it was last opened, if it was built unasked.
    pub last_used: Option<SystemTime>,
    has_data: bool,
}

impl StoreFolder {
    /// `None` unless `path` is a store, however damaged. A link is the user's, wherever it leads.
    pub fn at(path: &Path) -> Option<Self> {
        let own = path.symlink_metadata().ok().filter(Metadata::is_dir)?;
        let files = Files::in_folder(path);
        let names = files.names().ok()?;
        let (_, hash) = path.file_name()?.to_str()?.rsplit_once('-').unwrap_or_default();
        let has_our_name = hash.len() == 12 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
        let has_data = has_data(&files, &names);
        if !(has_our_name && has_data || is_ours(&files, MARKER) || is_ours(&files, MANIFEST)) {
            return None;
        }
        let (mut size, mut disk) = (0, on_disk(&own));
        for data in names.iter().flat_map(|name| path.join(name).symlink_metadata()) {
            size = data.len().saturating_add(size);
            disk = on_disk(&data).saturating_add(disk);
        }
        let mark = is_ours(&files, UNASKED).then(|| path.join(UNASKED));
        let last_used = mark.and_then(|mark| mark.metadata().ok()?.modified().ok());
        Some(Self {
            path: path.to_owned(),
            size: Size(size),
            disk: Size(disk),
            last_used,
            has_data,
        })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_kept(&self) -> bool {
        self.last_used.is_none()
    }

    /// Whether it has been removed since it was found.
    pub fn is_gone(&self) -> bool {
        Self::at(&self.path).is_none()
    }

    /// Removes what a failed build has left at `path`, unless any of it was asked for.
    pub fn abandon(path: &Path) -> Result<()> {
        if let Some(folder) = Self::at(path) {
            return folder.remove_if(|now| !now.is_kept() || !now.has_data).map(drop);
        }
        // It did not get as far as a whole marker.
        let (files, first) = (Files::in_folder(path), format!("{MARKER}{UNFINISHED}"));
        if let Some(lock) = Lock::try_for(path)? {
            if is_ours(&files, &first) {
                files.remove(&first)?;
            }
            lock.remove_folder();
        }
        Ok(())
    }

    /// Removes the store if nobody is writing it and it `may_go`, which is asked once nobody else
    /// can change it. Tells whether it did.
    pub fn remove_if(&self, may_go: impl Fn(&Self) -> bool) -> Result<bool> {
        match Lock::try_for(&self.path)? {
            Some(lock) if Self::at(&self.path).as_ref().is_some_and(&may_go) => {
                remove_store(&Files::in_folder(&self.path), lock).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    pub fn describe(&self) -> CachedStore {
        let manifest = Manifest::read(&Files::in_folder(&self.path)).ok().flatten();
        let manifest = manifest.as_ref();
        CachedStore {
            name: self.name(),
            folder: self.path.clone(),
            board: manifest.map(|manifest| manifest.identity.puzzle.board().name().to_owned()),
            description: match manifest {
                Some(manifest) => self.description(manifest),
                None => "damaged: no readable manifest".to_owned(),
            },
            size: self.size,
            finished: manifest.is_some_and(Manifest::is_finished),
            disk: self.disk,
            kept: self.is_kept(),
        }
    }

    fn description(&self, manifest: &Manifest) -> String {
        let identity @ Identity { puzzle, .. } = &manifest.identity;
        match manifest.tables().next() {
            table if self.name().contains("-checkpoint-") => {
                let depth = table.map_or(0, |(_, table)| table.depths.len().saturating_sub(1));
                format!("{identity}, checkpoint of a count at depth {depth}")
            }
            Some((Direction::Backward, _)) => {
                format!("{}, backward from {}", puzzle.board().name(), puzzle.goal_name())
            }
            Some((_, table)) if table.winning_only => format!("{identity}, winning positions only"),
            _ => identity.to_string(),
        }
    }
}

/// Puts the store at `path` last in line for eviction, if it is in that line at all.
pub fn note_use(path: &Path) {
    // A cache that can't be written evicts nothing either.
    if is_ours(&Files::in_folder(path), UNASKED) {
        let mark = File::options().write(true).open(path.join(UNASKED));
        drop(mark.and_then(|mark| mark.set_modified(SystemTime::now())));
    }
}

/// Never less than the length, since some file systems count a file's blocks only later.
fn on_disk(data: &Metadata) -> u64 {
    #[cfg(unix)]
    return data.len().max(std::os::unix::fs::MetadataExt::blocks(data).saturating_mul(512));
    #[cfg(not(unix))]
    return data.len().next_multiple_of(BLOCK);
}
