//! A search as a query sees it: a table that the cache may have, or may need built.

use super::{Explore, ExploreFault, Forecast};
use crate::peg::Direction;
use crate::store::{Found, Table, Writer};
use crate::{Error, ErrorKind, Reporter, Result};

impl Explore {
    /// Whether `table` has all the positions and counts that this search would find.
    pub(crate) fn is_met_by(&self, table: &Table) -> bool {
        let (puzzle, info) = (self.puzzle(), &table.info);
        let same = match self.direction {
            Direction::Forward => table.puzzle() == puzzle,
            Direction::Backward => table.puzzle().with_start(puzzle.start()) == *puzzle,
        };
        same && table.direction == self.direction
            && (table.identity.width == self.identity.width || !info.is_narrowed())
            && (info.complete || info.depths.len() > self.max_depth)
            && (info.transitions || !self.writes_transitions())
    }

    /// Whether an earlier run has left anything.
    pub(crate) fn has_begun(&self) -> bool {
        self.folder().is_some_and(|folder| Writer::has_begun(&folder))
    }

    /// What an earlier run finished.
    pub(crate) fn find(&self) -> Result<Option<Table>> {
        let Some(folder) = self.folder() else { return Ok(None) };
        let Found::Store(manifest) = Found::in_folder(&folder)? else { return Ok(None) };
        let info = manifest.table(self.direction).filter(|info| info.finished);
        let open = |r| Table::open(&self.files(), &manifest.identity, self.direction, r);
        info.map(open).transpose()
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

    /// The error for an answer that needs this search, which costs too much to run unasked.
    pub(crate) fn not_built(&self, forecast: Forecast) -> Error {
        let (search, begun) = (Box::new(self.clone()), self.has_begun());
        ExploreFault::NotBuilt { search, forecast, begun }.into()
    }
}
