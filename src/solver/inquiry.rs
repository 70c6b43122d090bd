//! Questions that share one time limit.

use std::sync::OnceLock;
use std::time::Duration;

use super::target::Targets;
use crate::base::{Limits, Reporter, Size};
use crate::peg::{Board, Goal, Jump, Puzzle};

/// Where no time limit is set, a search gives up after this, and no table is begun that is expected
/// to take longer.
pub const USUAL_TIME: Duration = Duration::from_secs(55);

/// The questions of one record, or of one call of a [`Solver`](super::Solver), which documents them.
pub struct Inquiry<'a> {
    pub(super) targets: &'a Targets,
    reporter: &'a dyn Reporter,
    pub(super) time: Option<Duration>,
    /// What each of its searches may take.
    memory: Option<Size>,
    /// The time runs from when these are first needed, so a lookup never reads the clock.
    limits: OnceLock<Limits<'a>>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        targets: &'a Targets,
        reporter: &'a dyn Reporter,
        time: Option<Duration>,
        memory: Option<Size>,
    ) -> Self {
        Self { targets, reporter, time, memory, limits: OnceLock::new() }
    }

    /// Questions that are part of some work which has begun already.
    pub(super) fn within(targets: &'a Targets, limits: &Limits<'a>) -> Self {
        let fresh = Self::new(targets, limits.reporter(), limits.time(), limits.given_memory());
        fresh.limits.get_or_init(|| *limits);
        fresh
    }

    pub(super) fn puzzle(&self) -> &'a Puzzle {
        self.targets.own.puzzle()
    }

    pub(super) fn board(&self) -> &'a Board {
        self.puzzle().board()
    }

    pub(super) fn goal(&self) -> Goal {
        self.puzzle().goal()
    }

    /// `line` with its holes called as the puzzle's are. A stored table's go by letter.
    pub(super) fn respelt(&self, line: &[Jump]) -> Vec<Jump> {
        line.iter().map(|&jump| self.board().respelt(jump)).collect()
    }

    /// The limits that the user has set. Only these stop a table, once it is begun.
    pub(super) fn limits(&self) -> &Limits<'a> {
        self.limits.get_or_init(|| {
            Limits::new(self.reporter).with_time(self.time).with_memory(self.memory)
        })
    }

    /// The limits of a search, whose end can't be foreseen.
    pub(super) fn search_limits(&self) -> Limits<'a> {
        self.limits().with_time(self.time.unwrap_or(USUAL_TIME))
    }

    /// How long a table may be expected to take, where that is `usually` so long. Forecasts are good
    /// to a factor of two, so a time limit lets it try what might fit.
    pub(super) fn patience(&self, usually: Duration) -> Duration {
        self.time.map_or(usually, |limit| limit.saturating_mul(2))
    }
}

impl Drop for Inquiry<'_> {
    fn drop(&mut self) {
        if self.limits.get().is_some_and(Limits::is_noticeable) {
            self.reporter.finished();
        }
    }
}
