//! Searches of many rows, side by side, under one memory limit.

use std::sync::{PoisonError, RwLock};

use super::exact::endgame::Endgame;
use super::exact::limits::{Limit, memory_of_one_thread};
use super::rules::row::Row;
use super::solver::{Solution, Solver};
use crate::base::{Error, ErrorKind, Reporter, Result, Size};

impl Solver {
    /// As [`solve`](Self::solve), for a caller who has a row on each thread of the current pool:
    /// all together keep to the memory limit. A row that needs more than one thread's share waits
    /// until it can run alone, so no verdict depends on the number of threads.
    pub fn solve_in_batch(&self, row: &Row, reporter: &dyn Reporter) -> Result<Solution> {
        within_memory(
            self.memory,
            |memory| memory.into_iter().fold(self.clone(), Self::memory).solve(row, reporter),
            |first| first.as_ref().is_ok_and(|first| first.limit == Some(Limit::Memory)),
        )
    }
}

impl Endgame {
    /// As [`search`](Self::search), sharing `memory` as [`Solver::solve_in_batch`] does.
    pub fn search_in_batch(
        row: &Row,
        memory: Option<Size>,
        reporter: &dyn Reporter,
    ) -> Result<Self> {
        within_memory(
            memory,
            |memory| Self::search(row, memory, reporter),
            |first| {
                first.as_ref().err().map(Error::kind)
                    == Some(ErrorKind::Undecided(crate::base::Limit::Memory))
            },
        )
    }
}

/// Searches with a thread's share of `limit`, beside the other searches; and if that
/// `is_too_little`, with the whole limit and alone.
fn within_memory<T>(
    limit: Option<Size>,
    search: impl Fn(Option<Size>) -> T,
    is_too_little: impl Fn(&T) -> bool,
) -> T {
    static SEARCHES: RwLock<()> = RwLock::new(());
    if rayon::current_num_threads() > 1 {
        let _beside = SEARCHES.read().unwrap_or_else(PoisonError::into_inner);
        let first = search(Some(memory_of_one_thread(limit)));
        if !is_too_little(&first) {
            return first;
        }
    }
    let _alone = SEARCHES.write().unwrap_or_else(PoisonError::into_inner);
    search(limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gets_a_share_and_then_the_whole_limit() {
        let given = |threads, needed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| within_memory(Some(Size(400)), Option::unwrap, |got| got.0 < needed).0)
        };
        assert_eq!(
            [given(4, 100), given(4, 101), given(4, 999), given(1, 1)],
            [100, 400, 400, 400]
        );
    }
}
