//! A search that a question needs and nobody asked for: in the cache where there is room, and else in
//! memory.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use super::search::{Destination, Explore};
use crate::base::memory::Budget;
use crate::base::{Error, ErrorKind, Limit, Limits, Result, Size};
use crate::store::{StoreFolder, Table, note_use};

impl Explore {
    /// Builds the table and says so. In the cache it may be evicted later, and may evict others. Where
    /// it can't be written, or would pass the cache's limit, it lasts only as long as this program.
    pub(crate) fn build_unasked(&self, limits: &Limits) -> Result<Table> {
        let search = self.within(limits);
        Budget::of(search.memory).run(|| search.build_wherever_it_fits(limits))
    }

    fn build_wherever_it_fits(&self, limits: &Limits) -> Result<Table> {
        let built = match self.folder() {
            None => return self.build(limits),
            Some(folder) if self.destination == Destination::Cache => {
                self.build_in_cache(&folder, limits)
            }
            Some(_) => self.announce(limits).build(limits),
        };
        match built {
            Err(error) if is_of_the_place(&error) => self.build_in_memory(error, limits),
            built => built,
        }
    }

    /// Adds a table of verdicts of that `size` to the cache's store of this search, which is `backward`. `None` if
    /// that is in another folder, or the table does not fit the cache or can't be written.
    pub(crate) fn add_verdicts_unasked(
        &self,
        backward: &Table,
        size: Size,
        limits: &Limits,
    ) -> Result<Option<Table>> {
        let is_own = |folder: &PathBuf| backward.files.folder().is_none_or(|it| it == folder);
        let Some(folder) = self.folder().filter(is_own) else { return Ok(None) };
        let build = || {
            let allowance = self.cache.allowance(&folder)?;
            allowance.admit(
                backward.info.files().map(|(.., file)| file.bytes).chain([size.0 + size.0 / 64]),
            )?;
            let search = Self { unasked: Some(allowance), ..self.within(limits).table() };
            limits
                .reporter()
                .note(&format!("adding a table of verdicts ({size}) to {}", folder.display()));
            let built = Budget::of(search.memory).run(|| search.build(limits));
            note_use(&folder);
            self.trim_cache(limits);
            built
        };
        build()
            .map(Some)
            .or_else(|error| if is_of_the_place(&error) { Ok(None) } else { Err(error) })
    }

    fn announce(&self, limits: &Limits) -> &Self {
        let puzzle = self.puzzle();
        let table = match self.is_backward() {
            false => format!("the table of {puzzle}"),
            true => format!(
                "the backward table of {}, goal {}",
                puzzle.board().name(),
                puzzle.goal_name()
            ),
        };
        limits.reporter().note(&match self.has_begun() {
            true => format!("{table} is unfinished; building the rest"),
            false => format!("building {table} in {}", self.cache.root().display()),
        });
        self
    }

    fn build_in_cache(&self, folder: &Path, limits: &Limits) -> Result<Table> {
        let allowance = self.cache.allowance(folder)?;
        // A cache with no room at all is not said to be written to.
        allowance.admit([])?;
        let search = Self { unasked: Some(allowance), ..self.clone() };
        let built = search.announce(limits).build(limits);
        match &built {
            // A part of the table would only take up the room that it lacked. If it can't be
            // removed either, the first error is the one to tell.
            Err(error) if is_of_the_place(error) => drop(StoreFolder::abandon(folder)),
            _ => {
                note_use(folder);
                self.trim_cache(limits);
            }
        }
        built
    }

    /// `cause` is why the table is not stored.
    fn build_in_memory(&self, cause: Error, limits: &Limits) -> Result<Table> {
        let (search, is_past_limit) = (self.clone().in_memory(), cause.limit().is_some());
        if search.forecast_within(limits)?.table_fits(Budget::of(self.memory)) {
            let message = format!("{cause}; keeping the table in memory");
            let advice = cause.advice().filter(|_| is_past_limit).into_iter();
            limits
                .reporter()
                .warning(&advice.fold(Error::new(cause.kind(), message), Error::advise));
            return search.build(limits);
        }
        // The cache's limit does not bind a search that is asked for.
        Err(if is_past_limit { self.not_built(self.forecast_within(limits)?) } else { cause })
    }
}

/// Whether the trouble lies with where the table was to go, so that it might be built elsewhere.
fn is_of_the_place(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Io | ErrorKind::Damaged | ErrorKind::Undecided(Limit::Disk))
}
