//! The tables of one puzzle.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::lazy::{LazyTable, Storing};
use super::verdicts::LazyVerdicts;
use crate::base::platform::IS_NATIVE;
use crate::base::{Limits, Result, Size, lock};
use crate::explore::Explore;
use crate::peg::{Direction, Position, Puzzle};
use crate::store::{Cache, Store, Table, lookup};

/// Where tables are looked for.
#[derive(Clone)]
pub struct Places {
    pub cache: Cache,
    /// The store that the user named, which is never written to.
    pub given: Option<Store>,
    /// The memory that a search may take, if the user has said.
    pub memory: Option<Size>,
    /// Whether tables may be added to the cache.
    pub stores: bool,
    /// Whether a table of the cache is to outlast its store.
    pub pins: bool,
}

/// The tables of one puzzle: given, cached, or built when that pays.
pub struct Catalog {
    pub puzzle: Puzzle,
    /// It has the positions that the start leads to. No verdict builds it.
    pub forward: LazyTable,
    /// They have at least those of them that win: with their counts, and perhaps without.
    pub counted: LazyTable,
    pub winning: LazyTable,
    /// It has a verdict on every position.
    pub backward: LazyTable,
    /// The same verdicts, unpacked.
    pub verdicts: LazyVerdicts,
    plain: Explore,
    stores: bool,
    /// The store that the user named. Even one of limited width can show that a position wins.
    given: Option<Store>,
    /// The latest search from another position than the start. It serves for the rest of that game.
    latest: Mutex<Option<Arc<Table>>>,
}

impl Catalog {
    pub fn new(puzzle: Puzzle, Places { cache, given, memory, stores, pins }: &Places) -> Self {
        let (given, stores) = (given.clone(), *stores);
        let plain =
            Explore::with_cache(puzzle.clone(), cache.clone()).transitions(false).pinning(*pins);
        let plain = memory.iter().copied().fold(plain, Explore::memory);
        let likely = |search| LazyTable::new(search, storing(stores, Storing::IfModerate));
        let of_wins = plain.clone().winning_only(!puzzle.goal().is_partial());
        let (forward, counted) = (likely(plain.clone().counts(false)), likely(of_wins.clone()));
        let winning = likely(of_wins.counts(false));
        let backward =
            LazyTable::new(plain.clone().backward(), storing(stores, Storing::IfInDemand));
        let catalog = Self {
            puzzle,
            forward,
            counted,
            winning,
            backward,
            verdicts: LazyVerdicts::new(plain.clone().backward(), stores),
            plain,
            stores,
            given,
            latest: Mutex::default(),
        };
        catalog.entries().into_iter().for_each(|entry| catalog.offer(entry));
        catalog
    }

    fn entries(&self) -> [&LazyTable; 4] {
        [&self.forward, &self.counted, &self.winning, &self.backward]
    }

    /// The entry that knows the most of the game from the start, of those that are open.
    pub fn of_start(&self) -> Option<(&LazyTable, &Arc<Table>)> {
        [&self.forward, &self.counted, &self.winning]
            .into_iter()
            .find_map(|entry| Some((entry, entry.open()?)))
    }

    /// As [`LazyTable::find`] of `forward`, but a table that is open for its winning set is not opened again.
    pub fn find_forward(&self) -> Result<Option<&Arc<Table>>> {
        [&self.counted, &self.winning]
            .into_iter()
            .for_each(|entry| self.forward.offer(entry.open()));
        self.forward.find()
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
        limits: &Limits,
    ) -> Result<Arc<Table>> {
        let search = describe(self.plain.clone());
        let open = self.entries().map(LazyTable::open);
        let entry = LazyTable::new(search, storing(self.stores, Storing::IfModerate));
        self.offer(&entry);
        open.into_iter().for_each(|table| entry.offer(table));
        entry.get(patience, limits)?.cloned().ok_or_else(|| entry.not_built(limits))
    }

    /// The winning set of the game from `position`, with its counts.
    pub fn from(&self, position: Position) -> SearchFrom<'_> {
        self.search_from(position, &self.counted, !self.puzzle.goal().is_partial())
    }

    /// All the positions that `position` leads to.
    pub fn layers_from(&self, position: Position) -> SearchFrom<'_> {
        self.search_from(position, &self.forward, false)
    }

    fn search_from<'a>(
        &'a self,
        position: Position,
        of_start: &'a LazyTable,
        winning_only: bool,
    ) -> SearchFrom<'a> {
        let storing = storing(self.stores, Storing::IfInDemand);
        let search = || self.plain.starting_at(position).winning_only(winning_only);
        let own =
            (position != self.puzzle.start()).then(|| Box::new(LazyTable::new(search(), storing)));
        SearchFrom { catalog: self, of_start, own }
    }

    /// The latest search from a position, if it covers `position`.
    pub fn latest_with(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let latest = lock(&self.latest).clone();
        Ok(if having(latest.as_ref(), position)?.is_some() { latest } else { None })
    }

    fn offer(&self, entry: &LazyTable) {
        for direction in Direction::BOTH {
            entry.offer(self.given.as_ref().and_then(|store| store.table(direction)));
        }
    }
}

fn storing(is_allowed: bool, storing: Storing) -> Storing {
    if is_allowed && IS_NATIVE { storing } else { Storing::Never }
}

/// A forward table, if it is there and it covers `position`.
pub fn having(table: Option<&Arc<Table>>, position: Position) -> Result<Option<&Arc<Table>>> {
    let has = table.map(|table| lookup::covers(table, position)).transpose()?;
    Ok(table.filter(|_| has == Some(true)))
}

/// The forward table that starts at some position.
pub struct SearchFrom<'a> {
    catalog: &'a Catalog,
    of_start: &'a LazyTable,
    /// For any other position.
    own: Option<Box<LazyTable>>,
}

impl SearchFrom<'_> {
    pub fn entry(&self) -> &LazyTable {
        self.own.as_deref().unwrap_or(self.of_start)
    }

    /// As [`LazyTable::find`].
    pub fn find(&self) -> Result<Option<Arc<Table>>> {
        Ok(self.kept(self.entry().find()?))
    }

    /// As [`LazyTable::get`].
    pub fn get(&self, patience: Duration, limits: &Limits) -> Result<Option<Arc<Table>>> {
        Ok(self.kept(self.entry().get(patience, limits)?))
    }

    /// Keeps `table` for the positions that follow, if it has their counts.
    fn kept(&self, table: Option<&Arc<Table>>) -> Option<Arc<Table>> {
        if table.is_some_and(|table| table.info.has_counts()) && self.own.is_some() {
            *lock(&self.catalog.latest) = table.cloned();
        }
        table.cloned()
    }
}
