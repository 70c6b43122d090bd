//! The cache's limit: where it is set, what it leaves for a new table, and what goes to keep under it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::{env, io};

use super::folder::{BLOCK, CachedStore, StoreFolder};
use super::root::Cache;
use crate::base::text::read_text;
use crate::base::{Error, Limit, Result, Size};

const VARIABLE: &str = "LASTPEG_CACHE_LIMIT";

/// The file in the cache's folder that has the limit, as a line of text.
const SETTING: &str = "size-limit";

const LONGEST_SETTING: u64 = 64;

const DEFAULT: Size = Size(2 << 30);

impl Cache {
    /// The most disk that the stores may take together: the first there is of
    /// [`with_limit`](Self::with_limit), the variable `LASTPEG_CACHE_LIMIT`,
    /// [`set_limit`](Self::set_limit) and 2 GiB. Only stores that are kept can take it further.
    pub fn limit(&self) -> Result<Size> {
        if let Some(limit) = self.limit {
            return Ok(limit);
        }
        if let Some(text) = env::var_os(VARIABLE).filter(|text| !text.is_empty()) {
            return Self::parse_limit(&text.to_string_lossy()).map_err(|error| error.at(VARIABLE));
        }
        let setting = self.root.join(SETTING);
        if !setting.is_file() {
            return Ok(DEFAULT);
        }
        Self::parse_limit(&read_text(&setting)?).map_err(|error| error.at(setting.display()))
    }

    /// Reads a limit: a [`Size`], or `0` for a cache that takes nothing unasked.
    pub fn parse_limit(text: &str) -> Result<Size> {
        if text.trim() == "0" { Ok(Size(0)) } else { text.trim().parse() }
    }

    /// The same folder under another limit, which holds for this value and its clones alone.
    #[must_use]
    pub fn with_limit(self, limit: Size) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Saves `limit` in the cache's folder, for every program that uses it. Nothing is evicted until
    /// the next [`trim`](Self::trim).
    pub fn set_limit(&self, limit: Size) -> Result<()> {
        let made = fs::create_dir_all(&self.root);
        made.map_err(|cause| Error::io("create the folder", &self.root, cause))?;
        let setting = self.root.join(SETTING);
        let save = || {
            // Users may edit the setting, so any short file counts as one.
            let is_setting =
                |found: fs::Metadata| found.is_file() && found.len() <= LONGEST_SETTING;
            if !setting.symlink_metadata().map_or(true, is_setting) {
                return Err(io::Error::other("something that is not a limit has that name"));
            }
            // The cache's folder has no lock and may hold anything, so the first name is a fresh one.
            let mut file =
                tempfile::Builder::new().make_in(&self.root, |at| File::create_new(at))?;
            writeln!(file, "{}", limit.0)?;
            file.as_file().sync_all()?;
            file.persist(&setting).map(drop).map_err(io::Error::from)
        };
        save().map_err(|cause| Error::io("write", &setting, cause))
    }

    /// Evicts stores that were built unasked, least recently used first, until the cache is within
    /// its limit; tells which. One that is being written stays. Each search that adds to the cache
    /// ends with this.
    pub fn trim(&self) -> Result<Vec<CachedStore>> {
        let (limit, mut folders) = (self.limit()?, self.folders()?);
        let mut total = disk_of(&folders);
        folders.retain(|folder| !folder.is_kept());
        folders.sort_by_key(|folder| folder.last_used);
        let (mut evicted, mut failure) = (Vec::new(), None);
        for folder in folders {
            if total <= limit.0 {
                break;
            }
            let store = folder.describe();
            // One that resists, being another user's perhaps, does not shield the rest.
            match folder.remove_if(|now| !now.is_kept()) {
                Ok(true) => evicted.push(store),
                Ok(false) => {}
                Err(error) => _ = failure.get_or_insert(error),
            }
            // Another program may have been quicker.
            if folder.is_gone() {
                total = total.saturating_sub(folder.disk.0);
            }
        }
        failure.filter(|_| total > limit.0).map_or(Ok(evicted), Err)
    }

    /// What the store at `path` may take, once all that may go has gone.
    pub(crate) fn allowance(&self, path: &Path) -> Result<Allowance> {
        let (limit, mut folders) = (self.limit()?, self.folders()?);
        folders.retain(|folder| folder.is_kept() && folder.path != path);
        Ok(Allowance { limit, kept: Size(disk_of(&folders)) })
    }
}

fn disk_of(folders: &[StoreFolder]) -> u64 {
    folders.iter().fold(0, |sum, folder| sum.saturating_add(folder.disk.0))
}

/// The disk that a table built unasked may take: the limit, less the stores that are kept.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    limit: Size,
    kept: Size,
}

impl Allowance {
    /// Fails unless a store fits whose data files have these lengths.
    pub fn admit(self, lengths: impl IntoIterator<Item = u64>) -> Result<()> {
        // One for the folder, one for the marker and two for the manifest.
        const OTHER_BLOCKS: u64 = 4;
        let blocks = lengths.into_iter().map(|bytes| bytes.div_ceil(BLOCK));
        let needed = blocks.fold(OTHER_BLOCKS, u64::saturating_add).saturating_mul(BLOCK);
        let Self { limit, kept } = self;
        if needed <= limit.0.saturating_sub(kept.0) {
            return Ok(());
        }
        let mut message = format!("the table does not fit the cache's limit of {limit}");
        if kept.0 > 0 {
            message += &format!(", beside {kept} of stores that are kept");
        }
        Err(Error::undecided(Limit::Disk, message)
            .advise("`lastpeg cache limit SIZE` sets another limit"))
    }
}
