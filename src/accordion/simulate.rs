//! Playing many seeded deals, and counting how they end.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::exact::limits::{Limit, memory_of_one_thread};
use super::rules::dealer::Dealer;
use super::rules::row::Row;
use super::rules::rule_set::RuleSet;
use super::rules::verdict::Verdict;
use super::solver::Solver;
use crate::base::kernel::Kernel;
use crate::base::{Error, Reporter, Result, Silent};
use rayon::prelude::*;

/// The deals that a thread takes at a time.
const CHUNK: u64 = 1 << 10;

/// The chunks that are played before the deals that wait for a long search.
const CHUNKS_AT_ONCE: u64 = 1 << 12;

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
}

impl Tally {
    /// All the deals.
    pub fn deals(&self) -> u64 {
        self.won + self.lost + self.unknown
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
            Verdict::Unknown => &mut self.unknown,
        } += 1;
    }
}

impl Solver {
    /// Plays the first `deals` [deals of a seed](Row::seeded), each cut to `cards` cards, in
    /// parallel. Fails if `cards` is not 1 to 52.
    ///
    /// ```
    /// use lastpeg::Silent;
    /// use lastpeg::accordion::{Solver, Strategy};
    ///
    /// let tally = Solver::new().strategy(Strategy::Sweepers).simulate(7, 500, 52, &Silent)?;
    /// assert!(tally.interval().0 > 0.2);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn simulate(
        &self,
        seed: u64,
        deals: u64,
        cards: usize,
        reporter: &dyn Reporter,
    ) -> Result<Tally> {
        self.simulate_with(Dealer::new().cards(cards), seed, deals, reporter)
    }

    /// The same for the [seeded deals](Dealer::seeded) of `dealer`. One that lacks a card which it was
    /// told to end on counts as lost.
    pub fn simulate_with(
        &self,
        dealer: Dealer,
        seed: u64,
        deals: u64,
        reporter: &dyn Reporter,
    ) -> Result<Tally> {
        self.check(dealer.rule_set())?;
        let (kernel, done) = (Kernel::selected()?, AtomicU64::new(0));
        // Only plain Accordion has playouts, which need many deals at once.
        let chunk = if dealer.rule_set() == RuleSet::Accordion { CHUNK } else { 32 };
        let run = Simulation { solver: self, seed, deals, dealer, chunk, kernel, reporter, done };
        let tally = run.deal(0).and_then(|_| run.all());
        reporter.finished();
        tally
    }
}

struct Simulation<'a> {
    solver: &'a Solver,
    seed: u64,
    deals: u64,
    dealer: Dealer,
    chunk: u64,
    kernel: Kernel,
    reporter: &'a dyn Reporter,
    done: AtomicU64,
}

impl Simulation<'_> {
    fn deal(&self, index: u64) -> Result<Row> {
        self.dealer.seeded_for_tally(self.seed, index)
    }

    fn all(&self) -> Result<Tally> {
        let mut tally = Tally::default();
        let chunks = self.deals.div_ceil(self.chunk);
        for start in (0..chunks).step_by(CHUNKS_AT_ONCE as usize) {
            let round = (start..chunks.min(start + CHUNKS_AT_ONCE)).into_par_iter();
            let parts: Vec<_> = round.map(|n| self.play(n * self.chunk)).collect::<Result<_>>()?;
            for (part, waiting) in parts {
                tally.won += part.won;
                tally.lost += part.lost;
                tally.unknown += part.unknown;
                for index in waiting {
                    let row = self.deal(index)?;
                    let opening = &self.solver.open(&[row], index, self.kernel)[0];
                    let budget = self.solver.budget(self.reporter);
                    tally.count(self.solver.finish(&row, opening, &budget)?.verdict);
                    self.report(1);
                }
            }
        }
        Ok(tally)
    }

    /// The tally of one chunk, and the numbers of its deals that need more than one thread's part of
    /// the memory. Those wait for the whole limit, so no verdict depends on the number of threads.
    fn play(&self, first: u64) -> Result<(Tally, Vec<u64>)> {
        let indexes = first..self.deals.min(first.saturating_add(self.chunk));
        let rows = indexes.map(|index| self.deal(index)).collect::<Result<Vec<_>>>()?;
        let openings = self.solver.open(&rows, first, self.kernel);
        let memory = memory_of_one_thread(self.solver.memory);
        let (mut tally, mut waiting) = (Tally::default(), Vec::new());
        for ((row, opening), index) in rows.iter().zip(&openings).zip(first..) {
            if self.reporter.should_stop() {
                return Err(Error::interrupted());
            }
            let budget = self.solver.budget(&Silent).with_memory(memory);
            let solution = self.solver.finish(row, opening, &budget)?;
            match solution.limit {
                Some(Limit::Memory) => waiting.push(index),
                _ => tally.count(solution.verdict),
            }
        }
        self.report(tally.deals());
        Ok((tally, waiting))
    }

    fn report(&self, more: u64) {
        let done = self.done.fetch_add(more, Relaxed) + more;
        self.reporter.progress("playing", done as f64 / self.deals as f64);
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
            let found = Tally { won, lost, unknown: 0 }.interval();
            assert!((found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5, "{found:?}");
        }
    }
}
