//! When a table is built unasked, and where it goes.

use std::thread;
use std::time::Duration;

use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Limits, Result, Size};
use crate::explore::{Explore, ExploreFault, Forecast};
use crate::store::Table;

/// How long a table may be expected to take, to be built unasked: when it would only add to an
/// answer, and when there is no answer without it.
pub const IF_QUICK: Duration = Duration::from_secs(4);
pub const IF_NEEDED: Duration = Duration::from_secs(60);

/// A table that takes fewer core-seconds than this is built again as soon as it is opened.
const SMALL: f64 = 0.02;

/// The most that one question writes to the cache.
const MODERATE: Size = Size(96 << 20);

/// Who else may want a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// Nobody, and the cache is not to be written.
    None,
    /// Nobody, once this program has ended.
    Passing,
    /// Most questions about the puzzle.
    Likely,
    /// So many questions have come that more will.
    Proven,
}

impl Demand {
    pub fn if_allowed(self, stores: bool) -> Self {
        if stores && IS_NATIVE { self } else { Self::None }
    }
}

pub fn is_worth_storing(forecast: &Forecast, demand: Demand) -> bool {
    forecast.core_seconds() >= SMALL
        && (demand == Demand::Proven || demand == Demand::Likely && forecast.disk <= MODERATE)
}

/// Builds the table of `search`: in the cache if it is worth storing or the user has begun it there,
/// and else in memory.
pub fn build(
    search: &Explore,
    forecast: &Forecast,
    demand: Demand,
    limits: &Limits,
) -> Result<Table> {
    if is_worth_storing(forecast, demand) || demand != Demand::None && search.has_begun() {
        return aside(|| search.build_unasked(limits));
    }
    if forecast.time >= IF_QUICK {
        let (search, forecast) = (Box::new(search.clone()), forecast.clone());
        limits.reporter().warning(&ExploreFault::Unstored { search, forecast }.into());
    }
    aside(|| search.clone().in_memory().build(limits)).map_err(|error| match error.fault() {
        Some(ExploreFault::PastMemory { .. }) => search.not_built(forecast.clone()),
        _ => error,
    })
}

/// Runs `work` on a thread pool of its own. The caller holds a lock that its pool's other jobs may
/// be waiting for, so it must neither take those jobs up nor count on their threads.
fn aside<R: Send>(work: impl FnOnce() -> Result<R> + Send) -> Result<R> {
    if !IS_NATIVE {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(|cause| Error::of(ErrorKind::Io, cause))?;
    let result = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
