//! Searches from one position, which need no table.
//!
//! What each finds depends on its arguments alone, and not on the number of threads.

mod expand;
mod glance;
mod hunt;
mod score;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod winning;

use std::sync::OnceLock;

pub use expand::Poll;
pub use glance::Glance;
pub use hunt::{Decision, Hunt};
use score::{Geometry, Score, TASTES};
use sweep::Pass;
pub use tally::SolutionTally;
pub use winning::WinningSet;

use crate::base::kernel::Kernel;
use crate::base::{Result, Size};
use crate::engine::pagoda::{Rules, Sharpener, weights};
use crate::peg::{Board, Hole, Jump, Position};

/// What the searches on one board share.
pub struct Searcher {
    pub rules: Rules,
    geometry: Geometry,
    sharpener: OnceLock<Sharpener>,
}

impl Searcher {
    pub fn new(board: &Board, kernel: Kernel) -> Self {
        let rules = Rules::new(board, kernel);
        Self { geometry: Geometry::new(&rules), rules, sharpener: OnceLock::new() }
    }

    /// The longest line that one pass of that width finds, down to `fewest` pegs, and whether the
    /// width cut nothing off. Each `attempt` has another score.
    pub fn longest(
        &self,
        from: Position,
        fewest: u32,
        width: usize,
        attempt: usize,
        poll: Poll,
    ) -> Result<(Vec<Jump>, bool)> {
        let Self { rules, geometry, .. } = self;
        let (from, taste) = (rules.word(from), TASTES[attempt % TASTES.len()]);
        let score = Some(Score::new(rules, geometry, taste, 0));
        let swept =
            Pass { rules, from: vec![from], last_pegs: fewest, width, score, poll }.run(None)?;
        let line = swept.line_to(rules, swept.end(|_| true).unwrap_or(from))?;
        Ok((rules.line(line), swept.is_whole))
    }

    /// The simplest resource count by which `from` weighs less than each of `goals`, if there is one.
    pub fn weights(&self, from: Position, goals: &[Position]) -> Option<Vec<(Hole, i32)>> {
        let rules = &self.rules;
        let goals: Vec<_> = goals.iter().map(|&goal| rules.word(goal)).collect();
        let any = weights::deepest(rules, rules.word(from), &goals)?;
        let weights = weights::lightest(rules, rules.word(from), &goals).unwrap_or(any);
        Some(rules.holes.iter().copied().zip(weights).collect())
    }

    /// The greatest width at which a pass of that many jumps fits in `memory`.
    pub fn widest(&self, jumps: u32, memory: Size) -> usize {
        // Every layer is kept, and the newest one's successors are there up to three times over.
        let word = if self.rules.holes.len() <= 64 { 8 } else { 16 };
        let words = u64::from(jumps) + 3 * (self.rules.jumps.len() as u64 / 6 + 1);
        usize::try_from(memory.0 / (word * words)).unwrap_or(usize::MAX)
    }

    fn sharpener(&self) -> &Sharpener {
        self.sharpener.get_or_init(|| Sharpener::new(&self.rules))
    }
}

/// About how many core-seconds a pass of that width and that many jumps takes, with its learning.
pub fn work_of_pass(width: usize, jumps: u32) -> f64 {
    6e-7 * width as f64 * f64::from(jumps)
}
