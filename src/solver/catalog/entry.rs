//! One table: finding it, pricing it and building it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use super::policy::{self, Demand, IF_NEEDED};
use crate::base::{Error, ErrorKind, Limits, Result};
use crate::explore::{Explore, Forecast};
use crate::peg::Board;
use crate::store::Table;

/// The rent at which the cache is first looked at, and at which the table is first priced.
const FIRST_LOOK: Duration = Duration::from_millis(1);
const FIRST_PRICING: Duration = Duration::from_millis(40);

/// After this many questions, a table that they have shared is stored.
const MANY: u64 = 20_000;

/// A table of the cache, of the store that the user named, or of memory.
///
/// Questions that would have used it pay *rent*: the time that they took without it. Once that comes
/// to half of its price it is built, so that no series of questions takes over three times as long
/// as it would with foresight.
pub struct Entry {
    explore: Explore,
    demand: Demand,
    table: OnceLock<Arc<Table>>,
    is_built_here: AtomicBool,
    rough: OnceLock<Forecast>,
    /// In nanoseconds.
    rent: AtomicU64,
    /// The questions that have shared it, up to [`MANY`].
    questions: AtomicU64,
    busy: Mutex<()>,
}

impl Entry {
    pub fn new(explore: Explore, demand: Demand) -> Self {
        let (table, is_built_here, rough, rent, questions, busy) = Default::default();
        Self { explore, demand, table, is_built_here, rough, rent, questions, busy }
    }

    /// Uses `table` if it has all that this entry stands for.
    pub fn offer(&self, table: Option<&Arc<Table>>) {
        if let Some(table) = table.filter(|table| self.explore.is_met_by(table)) {
            self.explore.bind(self.table.get_or_init(|| table.clone()));
        }
    }

    /// The table, if it is open.
    pub fn open(&self) -> Option<&Arc<Table>> {
        self.table.get()
    }

    /// Whether it is open only because of the questions that came before.
    pub fn is_built_here(&self) -> bool {
        self.is_built_here.load(Relaxed)
    }

    /// The table, if it is open or the cache has it now. A cache that can't be read has nothing.
    pub fn find(&self) -> Result<Option<&Arc<Table>>> {
        if self.open().is_none() && self.is_possible() {
            match self.explore.find() {
                Err(error) if error.kind() == ErrorKind::Io => {}
                found => self.offer(found?.map(Arc::new).as_ref()),
            }
        }
        Ok(self.open())
    }

    /// The core-seconds that building it is expected to take, on any number of threads.
    pub fn price(&self) -> Result<f64> {
        Ok(self.rough()?.map_or(f64::INFINITY, Forecast::core_seconds))
    }

    /// Whether building it is expected to take at most `patience`.
    pub fn fits(&self, patience: Duration) -> Result<bool> {
        Ok(self.forecast_within(patience)?.is_some())
    }

    /// The table; `None` if it was never built and would take longer than `patience`.
    pub fn get(&self, patience: Duration, limits: &Limits) -> Result<Option<&Arc<Table>>> {
        if self.find()?.is_none()
            && let Some(forecast) = self.forecast_within(patience)?
        {
            let _busy = self.locked(limits)?;
            if self.open().is_none() {
                let table = policy::build(&self.explore, &forecast, self.demand(), limits)?;
                self.is_built_here.store(true, Relaxed);
                self.explore.bind(self.table.get_or_init(|| Arc::new(table)));
            }
        }
        Ok(self.open())
    }

    /// The error for an answer that needs this table.
    pub fn not_built(&self) -> Error {
        self.explore
            .forecast()
            .map_or_else(|error| error, |forecast| self.explore.not_built(forecast))
    }

    /// A question has taken `time` for want of this table.
    pub fn pay(&self, time: Duration) {
        self.rent.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// The table, if it is open or its rent has come to enough to look for it, or to build it within
    /// `patience`. Each call counts as a question.
    pub fn shared(&self, patience: Duration, limits: &Limits) -> Result<Option<&Arc<Table>>> {
        let is_last_of_many =
            self.questions.load(Relaxed) < MANY && self.questions.fetch_add(1, Relaxed) + 1 == MANY;
        if let Some(table) = self.open() {
            if is_last_of_many && table.files.folder().is_none() {
                self.store(patience, limits)?;
            }
            return Ok(Some(table));
        }
        let rent = Duration::from_nanos(self.rent.load(Relaxed));
        match rent {
            _ if rent < FIRST_LOOK => Ok(None),
            _ if rent < FIRST_PRICING || rent.as_secs_f64() < self.price()? / 2.0 => self.find(),
            _ => self.get(patience.min(IF_NEEDED), limits),
        }
    }

    /// The table, if the cache has it, or if it takes at most `patience` and the `questions` to come are so
    /// many that they would pay for it.
    pub fn expecting(
        &self,
        questions: u64,
        patience: Duration,
        limits: &Limits,
    ) -> Result<Option<&Arc<Table>>> {
        if questions < MANY || self.find()?.is_some() || !self.fits(patience)? {
            return self.find();
        }
        self.questions.store(MANY, Relaxed);
        self.get(patience, limits)
    }

    /// Leaves a copy of a table of memory in the cache.
    fn store(&self, patience: Duration, limits: &Limits) -> Result<()> {
        if let Some(forecast) = self.forecast_within(patience.min(policy::IF_QUICK))?
            && policy::is_worth_storing(&forecast, self.demand())
        {
            let _busy = self.locked(limits)?;
            policy::build(&self.explore, &forecast, Demand::Proven, limits)?;
        }
        Ok(())
    }

    fn demand(&self) -> Demand {
        let is_proven = self.demand != Demand::None && self.questions.load(Relaxed) >= MANY;
        if is_proven { Demand::Proven } else { self.demand }
    }

    fn is_possible(&self) -> bool {
        self.explore.puzzle().board().holes().len() <= Board::MAX_TABLE_HOLES
    }

    fn rough(&self) -> Result<Option<&Forecast>> {
        if self.rough.get().is_none() && self.is_possible() {
            let forecast = self.explore.rough_forecast()?;
            self.rough.get_or_init(|| forecast);
        }
        Ok(self.rough.get())
    }

    fn forecast_within(&self, patience: Duration) -> Result<Option<Forecast>> {
        let forecast = match self.rough()? {
            // The full forecast looks further, which can bring a long one down.
            Some(rough) if patience >= IF_NEEDED && rough.time > patience => {
                (rough.time / 100 <= patience).then(|| self.explore.forecast()).transpose()?
            }
            rough => rough.cloned(),
        };
        Ok(forecast.filter(|forecast| forecast.time <= patience))
    }

    /// Waits for another thread's build, for as long as `reporter` cares.
    fn locked(&self, limits: &Limits) -> Result<MutexGuard<'_, ()>> {
        loop {
            match self.busy.try_lock() {
                Ok(busy) => return Ok(busy),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(_) => limits.check()?,
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}
