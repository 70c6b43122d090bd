//! Progress through a search, by expected time.

use std::sync::Mutex;

use crate::base::{Limits, Result, lock};

pub struct Meter<'a> {
    pub limits: &'a Limits<'a>,
    reading: Mutex<Reading>,
}

/// In shares of the whole.
struct Reading {
    done: f64,
    reported: f64,
    /// What a unit of work is worth.
    unit: f64,
}

impl<'a> Meter<'a> {
    /// `total` is the work to come, in any unit.
    pub fn new(limits: &'a Limits<'a>, total: f64) -> Self {
        let meter =
            Self { limits, reading: Mutex::new(Reading { done: 0.0, reported: 0.0, unit: 0.0 }) };
        meter.revise(0.0, total);
        meter
    }

    /// Takes that share to be `done`, and the rest to be the work that is `left`.
    pub fn revise(&self, done: f64, left: f64) {
        *lock(&self.reading) =
            Reading { done, reported: done, unit: (1.0 - done) / left.max(1e-100) };
    }

    /// The tick for a stage that is `work` of the whole. It fails once the reporter asks to stop.
    pub fn stage(&self, task: String, work: f64) -> impl Fn(f64) -> Result<()> + Sync + '_ {
        move |share| {
            let Reading { done, reported, unit } = &mut *lock(&self.reading);
            *done += share * work * *unit;
            if *done - *reported > 1e-4 {
                *reported = *done;
                self.limits.reporter().progress(&task, done.min(1.0));
            }
            self.limits.check()
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.limits.reporter().finished();
    }
}
