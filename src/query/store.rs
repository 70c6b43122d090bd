//! A finished store, as a whole.

use std::path::Path;
use std::sync::Arc;

use crate::peg::{Direction, Puzzle};
use crate::store::{Table, Volume, read_finished};
use crate::{Error, Reporter, Result, Size, Summary};

/// A finished store, open for reading. It may hold a forward search, a backward one, or both; then
/// [`summary`](Self::summary) and [`export`](Self::export) are of the forward one.
///
/// ```
/// use lastpeg::{Explore, Silent, Store, peg::Puzzle};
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
    pub fn open(folder: impl AsRef<Path>, reporter: &dyn Reporter) -> Result<Self> {
        let manifest = read_finished(folder.as_ref(), reporter)?;
        let volume = Volume::Folder(folder.as_ref().to_owned());
        let tables = Direction::BOTH.into_iter().filter_map(|direction| {
            let record = manifest.table(direction)?;
            Some(Table::open(&volume, &manifest.identity, direction, record).map(Arc::new))
        });
        Ok(Self { tables: tables.collect::<Result<_>>()? })
    }

    pub(crate) fn of_table(table: Arc<Table>) -> Self {
        Self { tables: vec![table] }
    }

    pub(super) fn table(&self, direction: Direction) -> Option<&Arc<Table>> {
        self.tables.iter().find(|table| table.direction == direction)
    }

    pub(super) fn is_not_of(&self, puzzle: &Puzzle) -> Error {
        let folder = self.tables[0].volume.folder().unwrap_or(Path::new("this")).display();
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
    pub fn verify(&self, reporter: &dyn Reporter) -> Result<Verified> {
        let files = || self.tables.iter().flat_map(|t| t.record.files().map(move |file| (t, file)));
        let total: f64 = files().map(|(_, (.., record))| record.bytes as f64).sum();
        let mut verified = Verified::default();
        for (table, (depth, kind, record)) in files() {
            table.required_file(kind, depth)?.check()?;
            verified.files += 1;
            verified.size.0 += record.bytes;
            reporter.progress("checksums", verified.size.0 as f64 / total);
        }
        reporter.finished();
        Ok(verified)
    }

    /// Checks every checksum and total, then checks positions, transitions and counts against the
    /// rules with plain move code: all of a small store, and a sample by `seed` of a large one.
    pub fn verify_deep(&self, seed: u64, reporter: &dyn Reporter) -> Result<Verified> {
        let mut verified = self.verify(reporter)?;
        for table in &self.tables {
            let (checked, sampled) = super::audit::audit(table, seed, reporter)?;
            *verified.positions_checked.get_or_insert(0) += checked;
            verified.sampled |= sampled;
        }
        Ok(verified)
    }
}
