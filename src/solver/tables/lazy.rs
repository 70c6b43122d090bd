//! One table: finding it, estimating its cost, and building it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use crate::base::{Error, ErrorKind, Limit, Limits, Result, Size, decided};
use crate::explore::{Explore, Forecast};
use crate::peg::Board;
use crate::store::Table;

/// The most core-seconds for a table that no answer needs.
pub const QUICK: f64 = 8.0;

/// A table that takes less is built again as soon as it is opened.
const SMALL: f64 = 0.02;

/// The work of searches after which it pays to look in the cache, and to estimate the table's cost.
const FIRST_LOOK: f64 = 0.001;
const FIRST_ESTIMATE: f64 = 0.04;

/// After this many questions, more will come, so a table that they have earned is stored.
const MANY: u64 = 20_000;

/// The most that fewer questions write to the cache.
const MODERATE: Size = Size(96 << 20);

/// When a table is written to the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storing {
    Never,
    /// Only once [`MANY`] questions have used it.
    IfInDemand,
    /// Also if it is [`MODERATE`], since most questions about the puzzle will want it.
    IfModerate,
}

/// A table of the cache, of the store that the user named, or of memory.
///
/// Searching is quicker for a few questions, and a table for many. This adds up the work of the
/// searches that its table would have saved, and builds the table once that reaches half of its
/// estimated cost. No series of questions then takes over three times as long as it would with
/// foresight.
pub struct LazyTable {
    explore: Explore,
    storing: Storing,
    table: OnceLock<Arc<Table>>,
    is_built_here: AtomicBool,
    /// Why it can't be built, if it has turned out not to fit the memory or the disk.
    refusal: OnceLock<Error>,
    rough: OnceLock<Forecast>,
    /// The work of those searches, in nanoseconds.
    saved: AtomicU64,
    /// How often it has been given up for taking far longer than its estimate.
    overruns: AtomicU32,
    /// The questions that could have used it, up to [`MANY`].
    questions: AtomicU64,
    busy: Mutex<()>,
}

impl LazyTable {
    pub fn new(explore: Explore, storing: Storing) -> Self {
        let (table, is_built_here, refusal, rough, saved, overruns, questions, busy) =
            Default::default();
        Self {
            explore,
            storing,
            table,
            is_built_here,
            refusal,
            rough,
            saved,
            overruns,
            questions,
            busy,
        }
    }

    /// Uses `table` if it has all that this stands for.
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
    pub fn fits(&self, patience: Duration, limits: &Limits) -> Result<bool> {
        Ok(self.forecast_within(patience, limits)?.is_some())
    }

    /// The table; `None` if it was never built, and would take longer than `patience` or does not fit.
    pub fn get(&self, patience: Duration, limits: &Limits) -> Result<Option<&Arc<Table>>> {
        if self.find()?.is_none()
            && let Some(forecast) = self.forecast_within(patience, limits)?
        {
            let _busy = self.locked(limits)?;
            self.build_and_open(&forecast, limits)?;
        }
        Ok(self.open())
    }

    /// The error for an answer that needs this table.
    pub fn not_built(&self, limits: &Limits) -> Error {
        match self.refusal.get().cloned().map_or_else(|| self.explore.forecast_within(limits), Err)
        {
            Err(error) => error,
            Ok(forecast) if limits.time().is_none() => self.explore.not_built(forecast),
            Ok(forecast) => self
                .explore
                .not_built(forecast)
                .reworded(|cause| format!("{cause}, past the time limit")),
        }
    }

    /// A question has taken so many core-seconds for want of this table.
    pub fn charge(&self, work: f64) {
        if work > 0.0 {
            self.saved.fetch_add((work * 1e9) as u64, Relaxed);
        }
    }

    /// The table, if it is open or the searches so far have earned it. Each call counts as a question.
    /// If that is not `needed`, only a [`QUICK`] table is built.
    pub fn if_earned<'a>(
        &self,
        needed: bool,
        limits: impl Fn() -> Limits<'a>,
    ) -> Result<Option<&Arc<Table>>> {
        let is_last_of_many =
            self.questions.load(Relaxed) < MANY && self.questions.fetch_add(1, Relaxed) + 1 == MANY;
        let saved = self.saved.load(Relaxed) as f64 / 1e9;
        match self.open() {
            Some(table) if is_last_of_many && table.files.folder().is_none() => {
                self.store(&limits())?
            }
            Some(_) => {}
            None if saved < FIRST_LOOK || self.find()?.is_some() || saved < FIRST_ESTIMATE => {}
            None if needed || self.price()? <= QUICK => self.build_if_worth(saved, &limits())?,
            None => {}
        }
        Ok(self.open())
    }

    /// Opens the table if the cache has it, or builds it if it is [`QUICK`] and [`MANY`] `questions` are to come.
    pub fn expect(&self, questions: u64, limits: &Limits) -> Result<()> {
        if self.find()?.is_none() && questions >= MANY && self.price()? <= QUICK {
            self.questions.store(MANY, Relaxed);
            self.build_if_worth(f64::INFINITY, limits)?;
        }
        Ok(())
    }

    /// Builds the table on the side, if it is worth the work that it would have `saved`. No question needs
    /// it, so it gets a part of one question's time. On an odd board the estimate can be far too low. A
    /// table in memory is then given up, and taken to cost four times as much.
    fn build_if_worth(&self, saved: f64, limits: &Limits) -> Result<()> {
        // It is for all the questions, so it may take all of the memory and not one question's share.
        let (overruns, limits) = (self.overruns.load(Relaxed), &limits.with_memory(None));
        let (factor, share) =
            (4f64.powi(overruns as i32), limits.time().unwrap_or(Duration::MAX) / 2);
        if saved < factor * self.price()?.max(2.0 * FIRST_ESTIMATE) / 2.0 {
            return Ok(());
        }
        let Some(forecast) = self.forecast_within(share.div_f64(2.0 * factor), limits)? else {
            return Ok(());
        };
        let Some(_busy) =
            decided(self.locked(limits))?.filter(|_| self.overruns.load(Relaxed) == overruns)
        else {
            return Ok(());
        };
        let generous = (3 * forecast.time + Duration::from_millis(500)).mul_f64(factor);
        let time = if self.is_worth_storing(&forecast) { share } else { share.min(generous) };
        if decided(self.build_and_open(&forecast, &limits.restarted().with_time(time)))?.is_none() {
            self.overruns.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    /// Leaves a copy of a table of memory in the cache.
    fn store(&self, limits: &Limits) -> Result<()> {
        if let Some(forecast) =
            self.forecast_within(limits.time().unwrap_or(Duration::MAX) / 4, limits)?
            && forecast.core_seconds() <= QUICK
            && self.is_worth_storing(&forecast)
        {
            let _busy = self.locked(limits)?;
            decided(self.build(&forecast, &limits.with_memory(None)))?;
        }
        Ok(())
    }

    pub(super) fn is_worth_storing(&self, forecast: &Forecast) -> bool {
        let is_moderate = self.storing == Storing::IfModerate && forecast.disk <= MODERATE;
        self.storing != Storing::Never
            && forecast.core_seconds() >= SMALL
            && (is_moderate || self.questions.load(Relaxed) >= MANY)
    }

    /// For a caller that has [locked](Self::locked) it.
    fn build_and_open(&self, forecast: &Forecast, limits: &Limits) -> Result<()> {
        if self.open().is_some() || self.refusal.get().is_some() {
            return Ok(());
        }
        match self.build(forecast, limits) {
            Err(error) if matches!(error.limit(), Some(Limit::Memory | Limit::Disk)) => {
                _ = self.refusal.set(error)
            }
            table => {
                let table = Arc::new(table?);
                self.is_built_here.store(true, Relaxed);
                self.explore.bind(self.table.get_or_init(|| table));
            }
        }
        Ok(())
    }

    /// In the cache if it is worth storing or the user has begun it there, and else in memory.
    fn build(&self, forecast: &Forecast, limits: &Limits) -> Result<Table> {
        let search = &self.explore;
        if self.is_worth_storing(forecast) || self.storing != Storing::Never && search.has_begun() {
            return search.build_unasked(limits);
        }
        if forecast.core_seconds() >= QUICK {
            limits.reporter().warning(&search.unstored(forecast));
        }
        search.clone().in_memory().build_unasked(limits)
    }

    fn is_possible(&self) -> bool {
        self.explore.puzzle().board().holes().len() <= Board::MAX_TABLE_HOLES
            && self.explore.check().is_ok()
    }

    fn rough(&self) -> Result<Option<&Forecast>> {
        if self.rough.get().is_none() && self.is_possible() {
            let forecast = self.explore.rough_forecast()?;
            self.rough.get_or_init(|| forecast);
        }
        Ok(self.rough.get())
    }

    fn forecast_within(&self, patience: Duration, limits: &Limits) -> Result<Option<Forecast>> {
        let forecast = match self.rough()?.filter(|_| self.refusal.get().is_none()) {
            // The full forecast looks further, which can bring a long one down.
            Some(rough) if patience.as_secs() >= 50 && rough.time > patience => (rough.time / 100
                <= patience)
                .then(|| self.explore.forecast_within(limits))
                .transpose()?,
            rough => rough.cloned(),
        };
        Ok(forecast.filter(|forecast| forecast.time <= patience))
    }

    /// Waits for another thread's build, for as long as the limits allow.
    fn locked(&self, limits: &Limits) -> Result<MutexGuard<'_, ()>> {
        loop {
            match self.busy.try_lock() {
                Ok(busy) => return Ok(busy),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => limits.check()?,
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}
