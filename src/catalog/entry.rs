//! Finding a table, or building it if that is quick enough.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use crate::store::Table;
use crate::{Error, ErrorKind, Explore, Forecast, Reporter, Result, lock};

/// How long a table may be expected to take, to be built unasked: when it would only add to an
/// answer, and when there is no answer without it.
pub const IF_QUICK: Duration = Duration::from_secs(4);
pub const IF_NEEDED: Duration = Duration::from_secs(60);

/// One table of the cache, or of the store that the user named.
pub struct Entry {
    explore: Explore,
    table: OnceLock<Arc<Table>>,
    /// What building costs, once the cache is known to lack the table.
    missing: OnceLock<Forecast>,
    busy: Mutex<()>,
}

impl Entry {
    pub fn new(explore: Explore) -> Self {
        Self { explore, table: OnceLock::new(), missing: OnceLock::new(), busy: Mutex::new(()) }
    }

    /// Uses `table` if it has all that this entry stands for.
    pub fn offer(&self, table: Option<&Arc<Table>>) {
        if let Some(table) = table.filter(|table| self.explore.is_met_by(table)) {
            self.table.get_or_init(|| table.clone());
        }
    }

    /// The table; `None` if it was never built and would take longer than `patience`.
    pub fn get(&self, patience: Duration, reporter: &dyn Reporter) -> Result<Option<&Arc<Table>>> {
        let too_slow = || self.missing.get().is_some_and(|forecast| forecast.time > patience);
        if self.table.get().is_some() || too_slow() {
            return Ok(self.table.get());
        }
        let _busy = lock(&self.busy);
        if self.table.get().is_none() && self.missing.get().is_none() {
            self.offer(self.explore.find()?.map(Arc::new).as_ref());
        }
        if self.table.get().is_none() {
            if self.missing.get().is_none() {
                let forecast = aside(|| self.explore.forecast())?;
                self.missing.get_or_init(|| forecast);
            }
            if !too_slow() {
                let table = aside(|| self.explore.build_unasked(reporter))?;
                self.table.get_or_init(|| Arc::new(table));
            }
        }
        Ok(self.table.get())
    }

    /// The table, or an error that names the command that builds it.
    pub fn require(&self, reporter: &dyn Reporter) -> Result<&Arc<Table>> {
        self.get(IF_NEEDED, reporter)?.ok_or_else(|| self.not_built())
    }

    pub fn not_built(&self) -> Error {
        let forecast = self.missing.get().cloned().map_or_else(|| self.explore.forecast(), Ok);
        forecast.map_or_else(|error| error, |forecast| self.explore.not_built(forecast))
    }
}

/// Runs `work` on a thread pool of its own. The caller holds a lock that its pool's other jobs may
/// be waiting for, so it must neither take those jobs up nor count on their threads.
fn aside<R: Send>(work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(|cause| {
        Error::new(ErrorKind::Io, format_args!("cannot start threads: {cause}"))
    })?;
    let result = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
