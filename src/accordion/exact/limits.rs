//! What [`Limits`] mean to the search of one row: its usual memory, and its progress.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::{Limits, Result, Size};

/// The most that a search takes unless it is given a limit.
const USUAL: Size = Size(3 << 30);

/// This much is within the usual limit on any machine.
const LITTLE: Size = Size(8 << 20);

/// The limit that was given, or else 3 GiB, or less on a machine that is short of memory.
pub(crate) fn allowed(limits: &Limits) -> Size {
    // Asking the system takes longer than most searches, so it is asked once.
    static SAFE: AtomicU64 = AtomicU64::new(0);
    limits.given_memory().unwrap_or_else(|| {
        if SAFE.load(Relaxed) == 0 {
            SAFE.store(limits.memory().min(USUAL).0, Relaxed);
        }
        Size(SAFE.load(Relaxed))
    })
}

pub(crate) fn fits(needed: Size, limits: &Limits) -> bool {
    limits.given_memory().is_none() && needed <= LITTLE || needed <= allowed(limits)
}

/// [Checks](Limits::check) the limits of a search that holds so much memory. Nothing tells how far a
/// search is from its answer, so its progress is how near it has come to either limit.
pub(crate) fn check(held: Size, limits: &Limits) -> Result<()> {
    if !limits.is_noticeable() {
        return limits.check();
    }
    let of_time = limits.time().map_or(0.0, |time| limits.elapsed().div_duration_f64(time));
    let of_memory = held.0 as f64 / allowed(limits).0 as f64;
    limits.progress("searching, at the most", of_time.max(of_memory).min(1.0))
}

/// Ends the progress that [`check`] may have shown.
pub(crate) fn finished(limits: &Limits) {
    if limits.is_noticeable() {
        limits.reporter().finished();
    }
}
