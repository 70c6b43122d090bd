//! A finished store, as a whole.

use std::path::Path;
use std::sync::Arc;

use super::audit::audit;
use super::frames::FrameFile;
use super::names::MARKER;
use super::reader::{read_finished, unfinished};
use crate::base::memory::Budget;
use crate::base::{Error, Limits, Result, Size};
use crate::peg::{Direction, Puzzle};
use crate::store::{Files, Summary, Table};

/// A finished store, open for reading. It may hold a forward search, a backward one, or both; then
/// [`summary`](Self::summary) and [`export`](Self::export) are of the forward one.
///
/// ```
/// use lastpeg::{Explore, Silent, Store};
/// use lastpeg::peg::Puzzle;
///
/// let folder = tempfile::tempdir()?;
/// Explore::new(Puzzle::named("triangle10")?).store(folder.path()).run(&Silent)?;
/// let store = Store::open(folder.path(), &Silent)?;
/// assert_eq!(store.summary()?.positions, 62);
/// assert_eq!(store.verify_deep(0, &Silent)?.positions_checked, Some(62));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Store {
    /// Never empty; the forward search comes first.
    pub(super) tables: Vec<Arc<Table>>,
}

/// What was checked and found sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Data files whose every byte passed its checksum.
    pub files: u64,
    /// Their size.
    pub size: Size,
    /// Stored positions that were checked against the rules. Each stands for its images too.
    pub positions_checked: Option<u64>,
    /// Whether those were a sample, and not all.
    pub sampled: bool,
}

impl Store {
    /// Opens the store in `folder`, waiting if another program is still writing it.
    pub fn open<'a>(folder: impl AsRef<Path>, limits: impl Into<Limits<'a>>) -> Result<Self> {
        let limits = &limits.into();
        let manifest = read_finished(folder.as_ref(), limits)?;
        let files = Files::in_folder(folder.as_ref());
        let mut tables = Vec::new();
        for (direction, info) in manifest.tables() {
            let table = Table::open(&files, &manifest.identity, direction, info)?;
            limits.given_memory().inspect(|&memory| table.keep_within(memory));
            tables.push(Arc::new(table));
        }
        Ok(Self { tables })
    }

    /// How far the search in `folder` has come, if it is running or was stopped. This never waits.
    pub fn unfinished(folder: impl AsRef<Path>) -> Option<Summary> {
        unfinished(folder.as_ref()).map(|(summary, _)| summary)
    }

    /// Whether `path` is one of the files of any store, which writing there would damage. Links are
    /// not followed to find the folder.
    pub fn is_store_file(path: impl AsRef<Path>) -> bool {
        // Later versions may have more files than this one knows.
        let path = path.as_ref();
        path.exists() && path.extension().is_none() && path.with_file_name(MARKER).exists()
    }

    pub(crate) fn of_table(table: Arc<Table>) -> Self {
        Self { tables: vec![table] }
    }

    pub(crate) fn table(&self, direction: Direction) -> Option<&Arc<Table>> {
        self.tables.iter().find(|table| table.direction == direction)
    }

    pub(crate) fn is_not_of(&self, puzzle: &Puzzle) -> Error {
        let folder = self.tables[0].files.folder().unwrap_or(Path::new("this")).display();
        Error::input(format_args!("{folder} is the store of {}, not of {puzzle}", self.puzzle()))
    }

    /// The puzzle that was searched.
    pub fn puzzle(&self) -> &Puzzle {
        self.tables[0].puzzle()
    }

    /// Its backward search alone, if it has one.
    pub fn backward(&self) -> Option<Self> {
        self.table(Direction::Backward).cloned().map(Self::of_table)
    }

    /// What the search found.
    pub fn summary(&self) -> Result<Summary> {
        Summary::of_table(&self.tables[0], usize::MAX)
    }

    /// Checks every checksum.
    pub fn verify<'a>(&self, limits: impl Into<Limits<'a>>) -> Result<Verified> {
        let limits = &limits.into();
        let files = || {
            self.tables
                .iter()
                .flat_map(|t| t.info.named_files(t.direction).map(move |file| (t, file)))
        };
        let total: f64 = files().map(|(_, (_, info))| info.bytes as f64).sum();
        let mut verified = Verified::default();
        for (table, (name, info)) in files() {
            FrameFile::open(&table.files, name, info)?.check(&|_| limits.check())?;
            verified.files += 1;
            verified.size.0 += info.bytes;
            limits.reporter().progress("checksums", verified.size.0 as f64 / total);
        }
        limits.reporter().finished();
        Ok(verified)
    }

    /// Checks every checksum and total, then checks positions, transitions and counts against the
    /// rules with plain move code: all of a small store, and a sample by `seed` of a large one.
    pub fn verify_deep<'a>(&self, seed: u64, limits: impl Into<Limits<'a>>) -> Result<Verified> {
        let limits = &limits.into();
        let (mut verified, budget) = (self.verify(limits)?, Budget::of(limits.given_memory()));
        for table in &self.tables {
            // Each thread may still be looking into frames that the table has let go.
            limits.given_memory().inspect(|_| table.keep_within(Size(budget.for_layers())));
            let (checked, sampled) = budget.run(|| audit(table, seed, limits))?;
            *verified.positions_checked.get_or_insert(0) += checked;
            verified.sampled |= sampled;
        }
        Ok(verified)
    }
}
