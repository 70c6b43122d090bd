//! Searches of many rows, side by side, under one memory limit.

use std::sync::{PoisonError, RwLock};

use super::exact::limits::allowed;
use crate::base::{Limit, Limits, Result, Size};

/// Limits for a caller who has a row on each thread of the current pool. The time is for each row, and
/// the memory for all together.
///
/// A row is first searched with one thread's share of the memory. One that needs more waits until it
/// can run alone, so no verdict depends on the number of threads.
pub struct SharedLimits<'a> {
    limits: Limits<'a>,
    /// Read by the searches that run side by side, and written by one that runs alone.
    turns: RwLock<()>,
}

impl<'a> SharedLimits<'a> {
    /// Shares `limits` among the rows of one batch.
    pub fn new(limits: impl Into<Limits<'a>>) -> Self {
        Self { limits: limits.into(), turns: RwLock::default() }
    }

    /// Runs `search` with a share of the memory, and again with all of it if the limit that it `hit`
    /// was that share.
    pub(super) fn search<T>(
        &self,
        search: impl Fn(&Limits) -> Result<T>,
        hit: impl Fn(&Result<T>) -> Option<Limit>,
    ) -> Result<T> {
        let share = Size(allowed(&self.limits).0 / rayon::current_num_threads() as u64);
        let beside = self.turns.read().unwrap_or_else(PoisonError::into_inner);
        let limits = self.limits.restarted();
        let first = search(&limits.with_memory(share));
        if hit(&first) != Some(Limit::Memory) || rayon::current_num_threads() == 1 {
            return first;
        }
        // The wait is no part of the row's time.
        let left = limits.time().map(|time| time.saturating_sub(limits.elapsed()));
        drop(beside);
        let _alone = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        search(&limits.with_time(left).restarted()).map_err(|error| match error.limit() {
            // This names the whole time limit, and not what was left of it.
            Some(Limit::Time) => limits.check().err().unwrap_or(error),
            _ => error,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gets_a_share_and_then_the_whole_limit() {
        let shared = SharedLimits::new(Limits::default().with_memory(Size(400)));
        let given = |threads, needed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let hit =
                |got: &Result<u64>| (*got.as_ref().unwrap() < needed).then_some(Limit::Memory);
            pool.install(|| shared.search(|limits| Ok(allowed(limits).0), hit).unwrap())
        };
        assert_eq!(
            [given(4, 100), given(4, 101), given(4, 999), given(1, 1)],
            [100, 400, 400, 400]
        );
    }
}
