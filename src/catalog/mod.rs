//! Which tables a puzzle has, and the policy on building those that it lacks.

mod entry;
mod policy;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use entry::Entry;
use policy::Demand;
pub use policy::{IF_NEEDED, IF_QUICK};

use crate::peg::{Direction, Position, Puzzle};
use crate::store::{Cache, FileKind, Table};
use crate::{Explore, Reporter, Result, Store, lock};

/// Where tables are looked for.
#[derive(Clone)]
pub struct Places {
    pub cache: Cache,
    /// The store that the user named, which is never written to.
    pub given: Option<Store>,
    /// Whether tables may be added to the cache.
    pub stores: bool,
    /// Whether a table of the cache is to outlast its store.
    pub pins: bool,
}

/// The tables of one puzzle: given, cached, or built when that pays.
pub struct Catalog {
    pub puzzle: Puzzle,
    /// It has counts, for the positions that the start leads to.
    pub forward: Entry,
    /// It has a verdict on every position.
    pub backward: Entry,
    plain: Explore,
    stores: bool,
    /// The store that the user named. Even one of limited width can show that a position wins.
    given: Option<Store>,
    /// The latest search from another position than the start. It serves for the rest of that game.
    latest: Mutex<Option<Arc<Table>>>,
}

impl Catalog {
    pub fn new(puzzle: Puzzle, Places { cache, given, stores, pins }: &Places) -> Self {
        let (given, stores) = (given.clone(), *stores);
        let plain =
            Explore::with_cache(puzzle.clone(), cache.clone()).transitions(false).pinning(*pins);
        let forward = Entry::new(plain.clone(), Demand::Likely.if_allowed(stores));
        let backward = Entry::new(plain.clone().backward(), Demand::Passing.if_allowed(stores));
        let catalog =
            Self { puzzle, forward, backward, plain, stores, given, latest: Mutex::default() };
        [&catalog.forward, &catalog.backward].into_iter().for_each(|entry| catalog.offer(entry));
        catalog
    }

    /// The given store's forward search, whole or not, if it is of this very puzzle.
    pub fn given_forward(&self) -> Option<&Arc<Table>> {
        let table = self.given.as_ref()?.table(Direction::Forward)?;
        (*table.puzzle() == self.puzzle).then_some(table)
    }

    /// The table of the search that `describe` makes of a plain one, built if that takes at most
    /// `patience`.
    pub fn described(
        &self,
        describe: impl FnOnce(Explore) -> Explore,
        patience: Duration,
        reporter: &dyn Reporter,
    ) -> Result<Arc<Table>> {
        let search = describe(self.plain.clone());
        let open = [&self.forward, &self.backward].map(Entry::open);
        let entry = Entry::new(search, Demand::Likely.if_allowed(self.stores));
        self.offer(&entry);
        open.into_iter().for_each(|table| entry.offer(table));
        entry.get(patience, reporter)?.cloned().ok_or_else(|| entry.not_built())
    }

    /// The exhaustive search that starts at `position`.
    pub fn from(&self, position: Position) -> SearchFrom<'_> {
        let demand = Demand::Passing.if_allowed(self.stores);
        let entry = || Box::new(Entry::new(self.plain.starting_at(position), demand));
        SearchFrom { catalog: self, own: (position != self.puzzle.start()).then(entry) }
    }

    /// The latest search from a position, if it has `position`.
    pub fn latest_with(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let latest = lock(&self.latest).clone();
        Ok(if having(latest.as_ref(), position)?.is_some() { latest } else { None })
    }

    fn offer(&self, entry: &Entry) {
        for direction in Direction::BOTH {
            entry.offer(self.given.as_ref().and_then(|store| store.table(direction)));
        }
    }
}

/// A forward table, if it is there and its layers have `position`.
pub fn having(table: Option<&Arc<Table>>, position: Position) -> Result<Option<&Arc<Table>>> {
    let has = table.map(|table| table.view().contains(FileKind::Layer, position)).transpose()?;
    Ok(table.filter(|_| has == Some(true)))
}

/// The forward table that starts at some position.
pub struct SearchFrom<'a> {
    catalog: &'a Catalog,
    /// The puzzle's start has the catalog's.
    own: Option<Box<Entry>>,
}

impl SearchFrom<'_> {
    pub fn entry(&self) -> &Entry {
        self.own.as_deref().unwrap_or(&self.catalog.forward)
    }

    /// As [`Entry::get`], and keeps the table for the positions that follow.
    pub fn get(&self, patience: Duration, reporter: &dyn Reporter) -> Result<Option<Arc<Table>>> {
        let table = self.entry().get(patience, reporter)?.cloned();
        if table.is_some() && self.own.is_some() {
            lock(&self.catalog.latest).clone_from(&table);
        }
        Ok(table)
    }
}
