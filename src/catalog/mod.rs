//! Which tables a puzzle has, and the policy on building those that it lacks.

mod entry;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use entry::Entry;
pub use entry::{IF_NEEDED, IF_QUICK};

use crate::peg::{Direction, Goal, Position, Puzzle};
use crate::store::{Cache, FileKind, Table};
use crate::{Explore, Reporter, Result, Store, lock};

/// The tables of one puzzle: given, cached, or built when that is quick enough.
pub struct Catalog {
    pub puzzle: Puzzle,
    cache: Cache,
    pub forward: Entry,
    pub backward: Entry,
    /// The store that the user named. Even one of limited width can show that a position wins.
    given: Option<Store>,
    /// The latest search from a position that the tables lack. It serves for the rest of that game.
    latest: Mutex<Option<Arc<Table>>>,
}

impl Catalog {
    pub fn new(puzzle: Puzzle, cache: Cache) -> Self {
        let explore = Explore::new(puzzle.clone()).cache(cache.clone()).transitions(false);
        let (forward, backward) = (Entry::new(explore.clone()), Entry::new(explore.backward()));
        Self { puzzle, cache, forward, backward, given: None, latest: Mutex::default() }
    }

    /// Reads from `store` whatever it has.
    pub fn give(&mut self, store: Store) {
        self.forward.offer(store.table(Direction::Forward));
        self.backward.offer(store.table(Direction::Backward));
        self.given = Some(store);
    }

    /// The catalog of the same start, with one peg anywhere as its goal.
    pub fn to_any_hole(&self) -> Self {
        let puzzle = self.puzzle.clone().with_goal(Goal::Any).expect("any board has that goal");
        let catalog = Self::new(puzzle, self.cache.clone());
        catalog.backward.offer(self.given.as_ref().and_then(|s| s.table(Direction::Backward)));
        catalog
    }

    /// The given store's forward search, whole or not, if it is of this very puzzle.
    pub fn given_forward(&self) -> Option<&Arc<Table>> {
        let table = self.given.as_ref()?.table(Direction::Forward)?;
        (*table.puzzle() == self.puzzle).then_some(table)
    }

    /// The table of the search that `describe` makes of a plain one, built if need be.
    pub fn described(
        &self,
        describe: impl FnOnce(Explore) -> Explore,
        reporter: &dyn Reporter,
    ) -> Result<Arc<Table>> {
        let entry = Entry::new(describe(self.explore_from(self.puzzle.start())));
        for direction in Direction::BOTH {
            entry.offer(self.given.as_ref().and_then(|store| store.table(direction)));
        }
        entry.require(reporter).cloned()
    }

    /// An exhaustive forward search that has `position`, among those at hand or quickly built. The
    /// start's is tried only if the position is `in_reach`.
    pub fn with(
        &self,
        position: Position,
        in_reach: bool,
        reporter: &dyn Reporter,
    ) -> Result<Option<Arc<Table>>> {
        let forward = if in_reach { self.forward.get(IF_QUICK, reporter)? } else { None };
        let latest = || lock(&self.latest).clone();
        for table in forward.cloned().into_iter().chain(std::iter::once_with(latest).flatten()) {
            if table.view().contains(FileKind::Layer, position)? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// How long [`search_from`](Self::search_from) is expected to take.
    pub fn time_from(&self, position: Position) -> Result<Duration> {
        Ok(self.explore_from(position).forecast()?.time)
    }

    /// The exhaustive search that starts at `position`.
    pub fn search_from(&self, position: Position, reporter: &dyn Reporter) -> Result<Arc<Table>> {
        if position == self.puzzle.start() {
            return self.forward.require(reporter).cloned();
        }
        let explore = self.explore_from(position);
        let table = if explore.forecast()?.time <= IF_NEEDED && !explore.has_begun() {
            Arc::new(explore.in_memory().build(reporter)?)
        } else {
            Entry::new(explore).require(reporter)?.clone()
        };
        *lock(&self.latest) = Some(table.clone());
        Ok(table)
    }

    fn explore_from(&self, position: Position) -> Explore {
        Explore::new(self.puzzle.with_start(position)).cache(self.cache.clone()).transitions(false)
    }
}
