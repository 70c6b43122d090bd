//! A finished store, as a whole.

use std::path::Path;
use std::sync::Arc;

use crate::explore::{Explore, Summary};
use crate::peg::{Direction, Puzzle};
use crate::store::{Files, StoreFault, Table, is_store_file, read_finished};
use crate::{Error, Reporter, Result, Size};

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

impl Explore {
    /// What a finished run has left where this search would be stored, to whatever depth.
    pub fn cached(&self) -> Result<Option<Store>> {
        Ok(self.find()?.map(|table| Store::of_table(table.into())))
    }
}

impl Store {
    /// Opens the store in `folder`, waiting if another program is still writing it.
    pub fn open(folder: impl AsRef<Path>, reporter: &dyn Reporter) -> Result<Self> {
        let manifest = read_finished(folder.as_ref(), reporter)?;
        let files = Files::in_folder(folder.as_ref());
        let tables = Direction::BOTH.into_iter().filter_map(|direction| {
            let info = manifest.table(direction)?;
            Some(Table::open(&files, &manifest.identity, direction, info).map(Arc::new))
        });
        Ok(Self { tables: tables.collect::<Result<_>>()? })
    }

    /// Whether `path` is one of the files of any store, which writing there would damage. Links are
    /// not followed to find the folder.
    pub fn is_store_file(path: impl AsRef<Path>) -> bool {
        is_store_file(path.as_ref())
    }

    pub(crate) fn of_table(table: Arc<Table>) -> Self {
        Self { tables: vec![table] }
    }

    pub(crate) fn table(&self, direction: Direction) -> Option<&Arc<Table>> {
        self.tables.iter().find(|table| table.direction == direction)
    }

    pub(crate) fn is_not_of(&self, puzzle: &Puzzle) -> Error {
        let folder = self.tables[0].files.folder().unwrap_or(Path::new("this")).to_owned();
        let (expected, found) = (puzzle.clone().into(), self.puzzle().clone().into());
        StoreFault::OtherPuzzle { folder, expected, found }.into()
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
        let files = || self.tables.iter().flat_map(|t| t.info.files().map(move |file| (t, file)));
        let total: f64 = files().map(|(_, (.., info))| info.bytes as f64).sum();
        let mut verified = Verified::default();
        for (table, (depth, kind, info)) in files() {
            table.required_file(kind, depth)?.check()?;
            verified.files += 1;
            verified.size.0 += info.bytes;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{Failures, contents as files};
    use crate::{ErrorKind, Silent};

    /// Fails each change that `search` makes to its store, in turn.
    fn resumes_to_the_same_bytes(search: Explore, positions: u64) {
        let root = tempfile::tempdir().unwrap();
        let explore = |name: &str| search.clone().store(root.path().join(name));
        explore("unbroken").run(&Silent).unwrap();
        let expected = files(&root.path().join("unbroken"));
        for nth in 0.. {
            let (name, folder) = (nth.to_string(), root.path().join(nth.to_string()));
            let failures = Failures::at(nth);
            let result = explore(&name).failing(&failures).run(&Silent);
            if !failures.happened() {
                assert!(nth > 3 * (expected.len() - 2), "only {nth} changes were tried");
                return;
            }
            assert_eq!(result.unwrap_err().kind(), ErrorKind::Io, "change {nth}");
            if let Ok(store) = Store::open(&folder, &Silent) {
                let checked = store.verify_deep(0, &Silent).unwrap().positions_checked;
                assert_eq!(checked, Some(positions));
            }
            explore(&name).run(&Silent).unwrap();
            assert!(files(&folder) == expected, "change {nth}");
        }
    }

    #[test]
    fn a_failure_at_each_write_sync_and_rename_resumes_to_the_same_bytes() {
        resumes_to_the_same_bytes(Explore::new(Puzzle::named("triangle10").unwrap()), 62);
    }

    #[test]
    fn so_does_one_in_a_search_of_the_winning_set() {
        let search = Explore::new(Puzzle::named("triangle10").unwrap());
        // With no memory to spare, the two sides have files too.
        let winning = search.clone().in_memory().run(&Silent).unwrap().winning.unwrap();
        resumes_to_the_same_bytes(search.winning_only(true).memory(Size(8 << 20)), winning);
    }
}
