//! A search as a query sees it: a table that the cache may have.

use std::path::Path;

use super::search::{Destination, Explore};
use crate::base::{Error, ErrorKind, Result};
use crate::peg::{Direction, Position};
use crate::store::{
    Files, Lock, Store, StoreFolder, Summary, Table, find_manifest, note_use, unfinished,
};

impl Explore {
    /// What a finished run has left where this search would be stored, to whatever depth.
    pub fn cached(&self) -> Result<Option<Store>> {
        Ok(self.find()?.map(|table| Store::of_table(table.into())))
    }

    /// How far the cache's search of this puzzle in this direction has come, if one that was asked for
    /// is running or was stopped. It may be a store or the checkpoint of a count, and of several it is one
    /// that is running, or else the deepest. This never waits.
    pub fn unfinished(&self) -> Option<Summary> {
        let folders = self.cache.named_like(&self.folder()?, |name| name.rsplit_once('-'));
        let begun = folders.iter().filter_map(|folder| match unfinished(folder)? {
            (summary, Some(_)) if StoreFolder::at(folder)?.is_kept() => Some(summary),
            _ => None,
        });
        begun
            .filter(|it| {
                it.backward == self.is_backward() && (it.winning_only || !self.winning_only)
            })
            .max_by_key(|summary| (summary.running, summary.layers.len()))
    }

    /// Whether `table` has all the positions and counts that this search would find.
    pub(crate) fn is_met_by(&self, table: &Table) -> bool {
        let (puzzle, info) = (self.puzzle(), &table.info);
        let same = match self.direction {
            Direction::Forward => table.puzzle() == puzzle,
            Direction::Backward => table.puzzle().with_start(puzzle.start()) == *puzzle,
        };
        same && table.direction == self.direction
            && (table.identity.width == self.identity.width || !info.is_narrowed())
            && (info.is_whole() || info.depths.len() > self.max_depth)
            && (self.winning_only || !info.winning_only)
            && (info.has_counts() || !self.writes_counts())
            && (info.transitions || !self.writes_transitions())
    }

    /// Whether what is [found](Self::find) outlasts its store. That takes a millisecond.
    pub(crate) fn pinning(self, pins: bool) -> Self {
        Self { pins, ..self }
    }

    /// This search from another start.
    pub(crate) fn starting_at(&self, start: Position) -> Self {
        let mut search = self.clone();
        search.identity.puzzle = self.puzzle().with_start(start);
        search
    }

    /// What an earlier run finished, under any name of the board. A table of the cache counts as used,
    /// and can be read to the end even if its store is evicted or removed meanwhile.
    pub(crate) fn find(&self) -> Result<Option<Table>> {
        let own = self.find_own()?;
        if !self.winning_only || own.as_ref().is_some_and(|table| self.is_met_by(table)) {
            return Ok(own);
        }
        // A whole search of all positions has the winning ones too.
        let wider = self.clone().winning_only(false).transitions(false).find_own()?;
        Ok(wider.filter(|table| self.is_met_by(table)).or(own))
    }

    fn find_own(&self) -> Result<Option<Table>> {
        let Some(folder) = self.folder() else { return Ok(None) };
        if self.destination != Destination::Cache {
            return self.finished(&folder);
        }
        if let Some(table) = self.find_in_cache(&folder)? {
            return Ok(Some(table));
        }
        let mut namesakes = self.cache.named_like(&folder, |name| name.split_once('-'));
        namesakes.retain(|other| *other != folder);
        let mut tables = namesakes.iter().filter_map(|other| self.find_in_cache(other).ok()?);
        Ok(tables.find(|table| self.is_met_by(table)))
    }

    fn find_in_cache(&self, folder: &Path) -> Result<Option<Table>> {
        let look = || {
            let held = |table: Table| if self.pins { table.pinned() } else { Ok(table) };
            let table = self.finished(folder)?.map(held).transpose()?;
            Ok(table.inspect(|_| note_use(folder)))
        };
        look().or_else(|error: Error| {
            // A store that is being removed looks damaged, so only a look under its lock counts.
            let Some(_lock) = Lock::try_for(folder).map_err(|_| error)? else { return Ok(None) };
            // Nobody knows of a table that was built unasked, so nobody is asked to mend it.
            let is_unasked = || StoreFolder::at(folder).is_some_and(|store| !store.is_kept());
            look().or_else(|error| match error.kind() {
                ErrorKind::Damaged if is_unasked() => Ok(None),
                _ => Err(error),
            })
        })
    }

    fn finished(&self, folder: &Path) -> Result<Option<Table>> {
        let Some(manifest) = find_manifest(folder)? else { return Ok(None) };
        let info = manifest.table(self.direction).filter(|info| info.finished);
        let files = &Files::in_folder(folder);
        let open = |info| Table::open(files, &manifest.identity, self.direction, info);
        info.map(open).transpose()
    }
}
