//! One puzzle's tables, shared by all the questions about it.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use super::{Asker, GaveUp, lock};
use crate::peg::{Position, Puzzle};
use crate::{Cache, ErrorKind, Explore, Obstacle, Reporter, Solver, Store};

/// Builds the table of a puzzle's start at the first question, since it serves for the whole game.
/// Where that would take too long, each question is searched from its own position, which is quick
/// enough late in a game.
pub struct Tables {
    /// It reports to the audience, and keeps its latest search for the moves that follow.
    solver: Solver,
    audience: Arc<Audience>,
    /// Held while anything is being built, so that one search runs at a time.
    table: Mutex<Table>,
}

enum Table {
    Unasked,
    Built(Store),
    /// The error names the command that builds it.
    TooCostly(crate::Error),
}

impl Tables {
    pub fn new(puzzle: Puzzle) -> Arc<Self> {
        let audience = Arc::new(Audience::default());
        let solver = Solver::new(puzzle, Cache::default()).with_reporter(audience.clone());
        Arc::new(Self { solver, audience, table: Mutex::new(Table::Unasked) })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    pub fn obstacle(&self, position: Position) -> Option<Obstacle> {
        self.solver.obstacle(position)
    }

    /// Puts `question` to a solver that has the puzzle's table, if that can be had.
    pub fn ask<T>(
        &self,
        asker: &Asker,
        question: impl Fn(&Solver) -> crate::Result<T>,
    ) -> anyhow::Result<T> {
        let seat = self.audience.join(asker);
        let mut table = self.turn(asker)?;
        let store = match self.store(&mut table) {
            Ok(store) => store,
            Err(cause) if is_too_costly(&cause) => {
                let answer = question(&self.solver);
                return Ok(answer.map_err(|e| if is_too_costly(&e) { cause } else { e })?);
            }
            Err(error) => return Err(error.into()),
        };
        drop((table, seat));
        let answer = |store| {
            let solver = Solver::new(self.puzzle().clone(), Cache::default());
            question(&solver.with_store(store)?.with_reporter(asker.clone()))
        };
        match answer(store) {
            // The cache may have been emptied since the table was opened.
            Err(error) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Io) => {
                *self.turn(asker)? = Table::Unasked;
                Ok(answer(self.whole(asker)?)?)
            }
            answered => Ok(answered?),
        }
    }

    /// The table of the puzzle's start.
    pub fn whole(&self, asker: &Asker) -> anyhow::Result<Store> {
        let _seat = self.audience.join(asker);
        Ok(self.store(&mut *self.turn(asker)?)?)
    }

    fn turn(&self, asker: &Asker) -> Result<MutexGuard<'_, Table>, GaveUp> {
        loop {
            match self.table.try_lock() {
                Ok(table) => return Ok(table),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(_) if asker.should_stop() => return Err(GaveUp::Waiting),
                Err(_) => thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn store(&self, table: &mut Table) -> crate::Result<Store> {
        match table {
            Table::Built(store) => return Ok(store.clone()),
            // The user may have run the command since.
            Table::TooCostly(error) if Explore::new(self.puzzle().clone()).cached()?.is_none() => {
                return Err(error.clone());
            }
            _ => {}
        }
        let store = self.solver.store(|explore| explore);
        *table = match &store {
            Ok(store) => Table::Built(store.clone()),
            Err(error) if is_too_costly(error) => Table::TooCostly(error.clone()),
            Err(_) => Table::Unasked,
        };
        store
    }
}

fn is_too_costly(error: &crate::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotBuilt | ErrorKind::TooLarge)
}

/// All who wait for a puzzle's tables. The work goes on while any of them cares, so a move made
/// during a long build does not set it back.
#[derive(Default)]
struct Audience {
    askers: Mutex<Vec<Asker>>,
    /// For those who come late.
    note: Mutex<Option<String>>,
}

struct Seat<'a>(&'a Audience, &'a Asker);

impl Audience {
    fn join<'a>(&'a self, asker: &'a Asker) -> Seat<'a> {
        let mut askers = lock(&self.askers);
        match &mut *lock(&self.note) {
            note if askers.is_empty() => *note = None,
            note => note.iter().for_each(|note| asker.note(note)),
        }
        askers.push(asker.clone());
        Seat(self, asker)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        lock(&self.0.askers).retain(|asker| !Arc::ptr_eq(asker, self.1));
    }
}

impl Reporter for Audience {
    fn note(&self, message: &str) {
        *lock(&self.note) = Some(message.to_owned());
        lock(&self.askers).iter().for_each(|asker| asker.note(message));
    }

    fn progress(&self, task: &str, done: f64) {
        lock(&self.askers).iter().for_each(|asker| asker.progress(task, done));
    }

    fn finished(&self) {
        lock(&self.askers).iter().for_each(|asker| asker.finished());
    }

    fn should_stop(&self) -> bool {
        lock(&self.askers).iter().all(|asker| asker.should_stop())
    }
}
