//! Playing many seeded deals, and counting how they end.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::rules::dealer::Dealer;
use super::rules::row::DECK;
use super::rules::rule_set::RuleSet;
use super::sharing::SharedLimits;
use super::solver::{Solution, Solver};
use crate::base::kernel::Kernel;
use crate::base::{Limits, Reporter, Result, Verdict};

/// The deals that a thread takes at a time.
const CHUNK: u64 = 1 << 10;

/// How many deals ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Won by a line that was replayed.
    pub won: u64,
    /// Proved lost.
    pub lost: u64,
    /// Neither: a classic strategy failed, or a limit was hit.
    pub unknown: u64,
    /// By the piles that they left, if they were played out.
    ends: Option<[u64; DECK + 1]>,
}

impl Tally {
    /// All the deals.
    pub fn deals(&self) -> u64 {
        self.won + self.lost + self.unknown
    }

    /// For 1, 2 and so on up to 52 piles, the games that ended with so many. `None` unless each was played until no move
    /// was left, as it is where no end game is searched.
    pub fn piles_left(&self) -> Option<&[u64]> {
        self.ends.as_ref().map(|ends| &ends[1..])
    }

    /// The share of deals that were won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.won as f64 / self.deals().max(1) as f64
    }

    /// The 95% confidence interval of the win rate. It is Wilson's, which holds near 0 and 1 too.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let (deals, rate) = (self.deals() as f64, self.win_rate());
        let spread = Z * (deals * rate * (1.0 - rate) + Z * Z / 4.0).sqrt();
        let end = |side: f64| (self.won as f64 + Z * Z / 2.0 + side * spread) / (deals + Z * Z);
        let low = if self.won == 0 { 0.0 } else { end(-1.0) };
        (low, if self.won == self.deals() { 1.0 } else { end(1.0) })
    }

    fn count(&mut self, verdict: Verdict) {
        *match verdict {
            Verdict::Won => &mut self.won,
            Verdict::Lost => &mut self.lost,
            Verdict::Undecided(_) => &mut self.unknown,
        } += 1;
    }

    fn plus(self, more: Self) -> Self {
        let (won, lost) = (self.won + more.won, self.lost + more.lost);
        let ends = self
            .ends
            .into_iter()
            .chain(more.ends)
            .reduce(|a, b| std::array::from_fn(|at| a[at] + b[at]));
        Self { won, lost, unknown: self.unknown + more.unknown, ends }
    }
}

impl Solver {
    /// Plays the first `deals` [deals of a seed](super::Row::seeded), each cut to `cards` cards, in
    /// parallel. The time of the `limits` is for each deal, and their memory for all together. Fails if
    /// `cards` is not 1 to 52.
    ///
    /// ```
    /// use lastpeg::Silent;
    /// use lastpeg::accordion::{Solver, Strategy};
    ///
    /// let tally = Solver::new().strategy(Strategy::Sweepers).simulate(7, 500, 52, &Silent)?;
    /// assert!(tally.interval().0 > 0.2);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn simulate<'a>(
        &self,
        seed: u64,
        deals: u64,
        cards: usize,
        limits: impl Into<Limits<'a>>,
    ) -> Result<Tally> {
        self.simulate_with(Dealer::new().cards(cards), seed, 0..deals, limits)
    }

    /// The same for the [seeded deals](Dealer::seeded) of `dealer` that have those `indexes`. One that lacks a card which
    /// it was told to end on counts as lost. The tallies of ranges that adjoin add up to that of the whole.
    pub fn simulate_with<'a>(
        &self,
        dealer: Dealer,
        seed: u64,
        indexes: Range<u64>,
        limits: impl Into<Limits<'a>>,
    ) -> Result<Tally> {
        let deals = indexes.end.saturating_sub(indexes.start);
        self.check(dealer.rule_set())?;
        dealer.seeded_for_tally(seed, 0)?;
        let (limits, kernel) = (limits.into(), Kernel::selected()?);
        let progress = Played { reporter: limits.reporter(), done: AtomicU64::new(0), deals };
        let unlimited = Limits::new(&progress);
        let shared = SharedLimits::new(
            unlimited.with_time(limits.time()).with_memory(limits.given_memory()),
        );
        // Only plain Accordion has playouts, which need many deals at once.
        let chunk = if dealer.rule_set() == RuleSet::Accordion { CHUNK } else { 32 };

        let play = |first: u64| -> Result<Tally> {
            unlimited.check()?;
            let indexes = first..indexes.end.min(first.saturating_add(chunk));
            let rows = indexes.map(|index| dealer.seeded_for_tally(seed, index));
            let (rows, mut tally) = (rows.collect::<Result<Vec<_>>>()?, Tally::default());
            for (row, opening) in rows.iter().zip(&self.open(&rows, first, kernel)) {
                let finish = |limits: &Limits| self.finish(row, opening, limits);
                // Most deals are settled in microseconds, too soon to read a clock or take a lock.
                let solution = match opening.is_open() {
                    false => finish(&unlimited),
                    true => shared.search(finish, Solution::limit_hit),
                };
                tally.count(solution?.verdict);
                if self.plays_out() {
                    tally.ends.get_or_insert([0; _])[opening.piles()] += 1;
                }
            }
            progress.add(tally.deals());
            Ok(tally)
        };
        let chunks = (0..deals.div_ceil(chunk))
            .into_par_iter()
            .map(|index| play(indexes.start + index * chunk));
        let tally = chunks.try_reduce(Tally::default, |sum, more| Ok(sum.plus(more)));
        limits.reporter().finished();
        tally
    }
}

/// Reports how many deals have been played, also when the search of one has progress of its own to tell.
struct Played<'a> {
    reporter: &'a dyn Reporter,
    done: AtomicU64,
    deals: u64,
}

impl Played<'_> {
    fn add(&self, more: u64) {
        let done = self.done.fetch_add(more, Relaxed) + more;
        self.reporter.progress("playing", done as f64 / self.deals as f64);
    }
}

impl Reporter for Played<'_> {
    fn progress(&self, _: &str, _: f64) {
        self.add(0);
    }

    fn should_stop(&self) -> bool {
        self.reporter.should_stop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        for (won, lost, low, high) in [
            (81, 182, 0.2553, 0.3662),
            (0, 20, 0.0, 0.1611),
            (20, 0, 0.8389, 1.0),
            (0, 0, 0.0, 1.0),
        ] {
            let found = Tally { won, lost, ..Tally::default() }.interval();
            assert!((found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5, "{found:?}");
        }
    }
}
