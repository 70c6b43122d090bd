//! Progress through a search, by expected time.

use std::sync::Mutex;

use crate::{Error, Reporter, Result, lock};

pub struct Meter<'a> {
    reporter: &'a dyn Reporter,
    total: f64,
    /// The work done, and how much of it had been at the last report.
    done: Mutex<(f64, f64)>,
}

impl<'a> Meter<'a> {
    /// `total` is the work to come, in any unit.
    pub fn new(reporter: &'a dyn Reporter, total: f64) -> Self {
        Self { reporter, total: total.max(f64::MIN_POSITIVE), done: Mutex::new((0.0, 0.0)) }
    }

    /// The tick for a stage that is `work` of the whole. It fails once the reporter asks to stop.
    pub fn stage(&self, task: String, work: f64) -> impl Fn(f64) -> Result<()> + Sync + '_ {
        move |share| {
            let (done, reported) = &mut *lock(&self.done);
            *done += share * work;
            if *done - *reported > self.total / 1e4 {
                *reported = *done;
                self.reporter.progress(&task, (*done / self.total).min(1.0));
            }
            if self.reporter.should_stop() { Err(Error::interrupted()) } else { Ok(()) }
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.reporter.finished();
    }
}
