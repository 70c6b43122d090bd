//! The time that one question has.

use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::base::{Error, Limit, Limits, Result};

/// Where no limit is set, a direct search gives up after this.
const USUAL: Duration = Duration::from_secs(55);

/// A search that has run this long reports its progress.
const NOTICEABLE: Duration = Duration::from_secs(1);

/// A limit that is set binds all work. The usual one binds only direct searches: a table that is
/// expected to be done in time is finished.
pub struct Clock<'a> {
    limits: Limits<'a>,
    has_reported: AtomicBool,
}

impl<'a> Clock<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, has_reported: AtomicBool::new(false) }
    }

    pub fn is_late(&self) -> bool {
        self.elapsed() >= self.time().unwrap_or(USUAL)
    }

    /// How long a table may be expected to take, where that is `usually` so long. Forecasts are good
    /// to a factor of two, so a limit lets it try what might fit.
    pub fn patience(&self, usually: Duration) -> Duration {
        self.time().map_or(usually, |limit| limit.saturating_sub(self.elapsed()).saturating_mul(2))
    }

    /// Limits whose time is the usual one if none is set.
    pub fn strict(&self) -> Limits<'a> {
        self.with_time(self.time().unwrap_or(USUAL))
    }

    /// The error for a search by moves that has been given up.
    pub fn unproved(&self, lower_bound: u32) -> Error {
        let error = self.undecided();
        let advice = format!(
            "`shortest --width 10000` finds a short one, and {}",
            error.advice().unwrap_or_default()
        );
        error
            .reworded(|cause| {
                format!("a solution has at least {lower_bound} moves, but the fewest are {cause}")
            })
            .advise(advice)
    }

    /// For direct searches.
    pub fn poll(&self) -> Result<()> {
        self.strict().check()?;
        if self.elapsed() >= NOTICEABLE {
            self.has_reported.store(true, Relaxed);
            let done = self.elapsed().div_duration_f64(self.time().unwrap_or(USUAL));
            self.reporter().progress("searching, at the most", done);
        }
        Ok(())
    }

    /// Work that ran out of time has found nothing, but has not failed.
    pub fn unless_late<T>(&self, found: Result<Option<T>>) -> Result<Option<T>> {
        found.or_else(|error| {
            if error.limit() == Some(Limit::Time) && self.is_late() { Ok(None) } else { Err(error) }
        })
    }

    /// The error for a question that is left undecided.
    pub fn undecided(&self) -> Error {
        self.strict().check().err().unwrap_or_else(|| self.out_of_memory("no wider search fits"))
    }
}

impl<'a> Deref for Clock<'a> {
    type Target = Limits<'a>;

    fn deref(&self) -> &Limits<'a> {
        &self.limits
    }
}

impl Drop for Clock<'_> {
    fn drop(&mut self) {
        if *self.has_reported.get_mut() {
            self.reporter().finished();
        }
    }
}
