//! The time that one question has.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use web_time::Instant;

use super::SolverFault;
use crate::{Error, ErrorKind, Reporter, Result};

/// Where no limit is set, a direct search gives up after this.
const USUAL: Duration = Duration::from_secs(55);

/// A search that has run this long reports its progress.
const NOTICEABLE: Duration = Duration::from_secs(1);

/// Passes reports on, and calls the work off once the time is up. It starts when it is first asked,
/// so a lookup never reads the time.
///
/// A limit that is set binds all work. The usual one binds only direct searches: a table that is
/// expected to be done in time is finished.
pub struct Clock<'a> {
    reporter: &'a dyn Reporter,
    pub limit: Option<Duration>,
    began: OnceLock<Instant>,
    has_reported: AtomicBool,
}

impl<'a> Clock<'a> {
    pub fn new(reporter: &'a dyn Reporter, limit: Option<Duration>) -> Self {
        Self { reporter, limit, began: OnceLock::new(), has_reported: AtomicBool::new(false) }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.get_or_init(Instant::now).elapsed()
    }

    pub fn is_late(&self) -> bool {
        self.elapsed() >= self.limit.unwrap_or(USUAL)
    }

    /// How long a table may be expected to take, where that is `usually` so long. Forecasts are good
    /// to a factor of two, so a limit lets it try what might fit.
    pub fn patience(&self, usually: Duration) -> Duration {
        self.limit.map_or(usually, |limit| limit.saturating_sub(self.elapsed()).saturating_mul(2))
    }

    /// A clock whose limit binds all work, and is the usual one if none is set.
    pub fn strict(&self) -> Clock<'_> {
        Clock::new(self, Some(self.limit.unwrap_or(USUAL).saturating_sub(self.elapsed())))
    }

    /// The error for a search by moves that has been given up.
    pub fn unproved(&self, lower_bound: u32) -> Error {
        let limit = self.limit.unwrap_or(USUAL);
        Error::of(ErrorKind::NotBuilt, SolverFault::Unproved { limit, lower_bound })
    }

    /// For direct searches.
    pub fn poll(&self) -> Result<()> {
        let (elapsed, limit) = (self.elapsed(), self.limit.unwrap_or(USUAL));
        if elapsed >= limit || self.reporter.should_stop() {
            return Err(Error::interrupted());
        }
        if elapsed >= NOTICEABLE {
            self.has_reported.store(true, Relaxed);
            self.reporter.progress("searching, at the most", elapsed.div_duration_f64(limit));
        }
        Ok(())
    }

    /// Work that ran out of time has found nothing, but has not failed.
    pub fn unless_late<T>(&self, found: Result<Option<T>>) -> Result<Option<T>> {
        found.or_else(|error| {
            let is_late = error.kind() == ErrorKind::Interrupted && self.is_late();
            if is_late && !self.reporter.should_stop() { Ok(None) } else { Err(error) }
        })
    }

    /// The error for a question that is left undecided.
    pub fn undecided(&self) -> Error {
        let limit = self.limit.unwrap_or(USUAL);
        let fault = if self.is_late() {
            SolverFault::OutOfTime { limit }
        } else {
            SolverFault::OutOfMemory
        };
        Error::of(ErrorKind::NotBuilt, fault)
    }

    fn end_report(&self) {
        if self.has_reported.swap(false, Relaxed) {
            self.reporter.finished();
        }
    }
}

impl Drop for Clock<'_> {
    fn drop(&mut self) {
        if *self.has_reported.get_mut() {
            self.end_report();
        }
    }
}

impl Reporter for Clock<'_> {
    fn note(&self, message: &str) {
        self.reporter.note(message);
    }

    fn warning(&self, error: &Error) {
        self.reporter.warning(error);
    }

    fn progress(&self, task: &str, done: f64) {
        self.end_report();
        self.reporter.progress(task, done);
    }

    fn finished(&self) {
        self.reporter.finished();
    }

    fn should_stop(&self) -> bool {
        self.limit.is_some() && self.is_late() || self.reporter.should_stop()
    }
}
