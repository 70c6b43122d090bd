//! A search as a query sees it: a table that the cache may have, or may need built.

use super::Explore;
use crate::peg::{Direction, Lattice, Puzzle};
use crate::store::{Found, Table, Volume, Writer};
use crate::{ErrorKind, Reporter, Result, Store};

impl Explore {
    /// What a finished run has left where this search would be stored, to whatever depth.
    pub fn cached(&self) -> Result<Option<Store>> {
        Ok(self.find()?.map(|table| Store::of_table(table.into())))
    }

    /// Whether `table` has all the positions and counts that this search would find.
    pub(crate) fn is_met_by(&self, table: &Table) -> bool {
        let (puzzle, record) = (self.puzzle(), &table.record);
        let same = match self.direction {
            Direction::Forward => table.puzzle() == puzzle,
            Direction::Backward => table.puzzle().with_start(puzzle.start()) == *puzzle,
        };
        same && table.direction == self.direction
            && (table.identity.width == self.identity.width || !record.is_narrowed())
            && (record.complete || record.depths.len() > self.max_depth)
            && (record.transitions || !self.writes_transitions())
    }

    /// Whether an earlier run has left anything.
    pub(crate) fn has_begun(&self) -> bool {
        self.folder().is_some_and(|folder| Writer::has_begun(&folder))
    }

    /// What an earlier run finished.
    pub(crate) fn find(&self) -> Result<Option<Table>> {
        let Some(folder) = self.folder() else { return Ok(None) };
        let Found::Store(manifest) = Found::in_folder(&folder)? else { return Ok(None) };
        let record = manifest.table(self.direction).filter(|record| record.finished);
        let open = |r| Table::open(&Volume::Folder(folder), &manifest.identity, self.direction, r);
        record.map(open).transpose()
    }

    /// Builds the table and says so. Where the cache can't be written, the table lasts only as long
    /// as this program.
    pub(crate) fn build_unasked(&self, reporter: &dyn Reporter) -> Result<Table> {
        let puzzle = self.puzzle();
        let table = match self.direction {
            Direction::Forward => format!("the table of {puzzle}"),
            Direction::Backward => {
                format!(
                    "the backward table of {}, goal {}",
                    puzzle.board().name(),
                    puzzle.goal_name()
                )
            }
        };
        reporter.note(&match self.has_begun() {
            true => format!("{table} is unfinished; building the rest"),
            false => format!("building {table} in {}", self.cache.root().display()),
        });
        match self.open_writer(reporter).map(drop) {
            Err(error) if error.kind() == ErrorKind::Io => {
                reporter.note(&format!("{error}; keeping the table in memory"));
                self.clone().in_memory().build(reporter)
            }
            opened => opened.and_then(|()| self.build(reporter)),
        }
    }

    /// The command that runs this search into the cache.
    pub(crate) fn command(&self) -> String {
        let (puzzle, board) = (self.puzzle(), self.puzzle().board());
        let mut command = format!("lastpeg explore --board {}", board.name());
        if board.lattice() == Lattice::Triangular && Puzzle::named(board.name()).is_err() {
            command += " --lattice triangular";
        }
        command += &match (self.direction, puzzle.vacancy()) {
            (Direction::Backward, _) => " --backward".to_owned(),
            (Direction::Forward, Some(hole)) => format!(" --vacate {hole}"),
            (Direction::Forward, None) => format!(" --start {}", puzzle.start()),
        };
        command += &format!(" --goal {}", puzzle.goal_name());
        if self.direction == Direction::Forward && !self.transitions {
            command += " --no-transitions";
        }
        if self.max_depth != usize::MAX {
            command += &format!(" --max-depth {}", self.max_depth);
        }
        command
    }
}
