//! One puzzle's tables, shared by all the questions about it.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use super::Listener;
use crate::peg::{Board, Position, Puzzle};
use crate::{Cache, Error, ErrorKind, Explore, Obstacle, Reporter, Result, Solver, Store, lock};

/// How long a table may be expected to take, to be built with nobody waiting for it.
const MOMENT: Duration = Duration::from_secs(2);

/// Builds the table of a puzzle's start at the first question, since it serves for the whole game.
/// Where that would take too long, each question is searched from its own position, which is quick
/// enough late in a game.
pub struct Tables {
    /// It reports to all who wait, and keeps its latest search for the moves that follow.
    solver: Solver,
    cache: Cache,
    waiting: Arc<Waiting>,
    /// Held while anything is being built, so that one search runs at a time.
    table: Mutex<Whole>,
}

enum Whole {
    Unasked,
    Built(Store),
    /// The error says which search builds it.
    TooCostly(Error),
}

impl Tables {
    pub fn new(puzzle: Puzzle, cache: Cache) -> Arc<Self> {
        let waiting = Arc::new(Waiting::default());
        let solver = Solver::new(puzzle, cache.clone()).with_reporter(waiting.clone());
        Arc::new(Self { solver, cache, waiting, table: Mutex::new(Whole::Unasked) })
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
        listener: &Arc<dyn Listener>,
        question: impl Fn(&Solver) -> Result<T>,
    ) -> Result<T> {
        let joined = self.waiting.join(listener);
        let mut table = self.locked(listener)?;
        let store = match self.store(&mut table) {
            Ok(store) => store,
            Err(cause) if is_too_costly(&cause) => {
                let answer = question(&self.solver);
                return answer.map_err(|e| if is_too_costly(&e) { cause } else { e });
            }
            Err(error) => return Err(error),
        };
        drop((table, joined));
        let answer = |store| {
            let solver = Solver::new(self.puzzle().clone(), self.cache.clone());
            question(&solver.with_store(store)?.with_reporter(listener.clone()))
        };
        match answer(store) {
            // The cache may have been emptied since the table was opened.
            Err(error) if matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Io) => {
                *self.locked(listener)? = Whole::Unasked;
                answer(self.whole(listener)?)
            }
            answered => answered,
        }
    }

    /// Whether the table of the puzzle's start is there, or takes only a moment.
    pub fn is_at_hand(&self) -> Result<bool> {
        let explore = Explore::new(self.puzzle().clone()).cache(self.cache.clone());
        Ok(self.puzzle().board().holes().len() <= Board::MAX_TABLE_HOLES
            && (explore.cached()?.is_some()
                || explore.transitions(false).forecast()?.time <= MOMENT))
    }

    /// The table of the puzzle's start.
    pub fn whole(&self, listener: &Arc<dyn Listener>) -> Result<Store> {
        let _joined = self.waiting.join(listener);
        self.store(&mut *self.locked(listener)?)
    }

    fn locked(&self, listener: &Arc<dyn Listener>) -> Result<MutexGuard<'_, Whole>> {
        loop {
            match self.table.try_lock() {
                Ok(table) => return Ok(table),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(_) if listener.should_stop() => return Err(Error::interrupted()),
                Err(_) => thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    fn store(&self, table: &mut Whole) -> Result<Store> {
        match table {
            Whole::Built(store) => return Ok(store.clone()),
            // The user may have run that search since.
            Whole::TooCostly(error)
                if Explore::new(self.puzzle().clone())
                    .cache(self.cache.clone())
                    .cached()?
                    .is_none() =>
            {
                return Err(error.clone());
            }
            _ => {}
        }
        let store = self.solver.store(|explore| explore);
        *table = match &store {
            Ok(store) => Whole::Built(store.clone()),
            Err(error) if is_too_costly(error) => Whole::TooCostly(error.clone()),
            Err(_) => Whole::Unasked,
        };
        store
    }
}

fn is_too_costly(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::NotBuilt | ErrorKind::TooLarge)
}

/// All who wait for a puzzle's tables. The work goes on while any of them cares, so a move made
/// during a long build does not set it back.
#[derive(Default)]
struct Waiting {
    listeners: Mutex<Vec<Arc<dyn Listener>>>,
    /// For those who come late.
    note: Mutex<Option<String>>,
}

struct Joined<'a>(&'a Waiting, &'a Arc<dyn Listener>);

impl Waiting {
    fn join<'a>(&'a self, listener: &'a Arc<dyn Listener>) -> Joined<'a> {
        let mut listeners = lock(&self.listeners);
        match &mut *lock(&self.note) {
            note if listeners.is_empty() => *note = None,
            note => note.iter().for_each(|note| listener.note(note)),
        }
        listeners.push(listener.clone());
        Joined(self, listener)
    }
}

impl Drop for Joined<'_> {
    fn drop(&mut self) {
        lock(&self.0.listeners).retain(|listener| !Arc::ptr_eq(listener, self.1));
    }
}

impl Reporter for Waiting {
    fn note(&self, message: &str) {
        *lock(&self.note) = Some(message.to_owned());
        lock(&self.listeners).iter().for_each(|listener| listener.note(message));
    }

    fn progress(&self, task: &str, done: f64) {
        lock(&self.listeners).iter().for_each(|listener| listener.progress(task, done));
    }

    fn finished(&self) {
        lock(&self.listeners).iter().for_each(|listener| listener.finished());
    }

    fn should_stop(&self) -> bool {
        lock(&self.listeners).iter().all(|listener| listener.should_stop())
    }
}
