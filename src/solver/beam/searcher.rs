//! What the beam searches on one board share.

use std::sync::OnceLock;

use super::pass::Pass;
use super::score::{Geometry, Score};
use crate::base::kernel::Kernel;
use crate::base::{Limits, Result, Size};
use crate::engine::pagoda::{Aim, Learner, Rules, Sharpener, weights};
use crate::peg::{Board, Hole, Jump, Position};

/// A board, prepared for searching.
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
        limits: Limits,
    ) -> Result<(Vec<Jump>, bool)> {
        let (rules, score) = (&self.rules, Some(self.score(attempt, 0.into())));
        let pass = Pass {
            rules,
            from: vec![rules.word(from)],
            last_pegs: fewest,
            goal: None,
            width,
            beam: width,
            score,
            limits,
        };
        let passed = pass.run(None)?;
        Ok((rules.line(passed.line_to(rules, |_| true)?.unwrap_or_default()), passed.is_whole))
    }

    /// The simplest pagoda function by which `from` weighs less than each of `goals`, whatever the `free` holes have.
    pub fn weights(
        &self,
        from: Position,
        goals: &[Position],
        free: Position,
    ) -> Option<Vec<(Hole, i32)>> {
        let (rules, free) = (&self.rules, self.rules.word(free));
        let goals: Vec<_> = goals.iter().map(|&goal| rules.word(goal)).collect();
        let any = weights::deepest(rules, rules.word(from), &goals, free)?;
        let weights = weights::lightest(rules, rules.word(from), &goals, free).unwrap_or(any);
        Some(rules.holes.iter().copied().zip(weights).collect())
    }

    /// The greatest width at which a pass of that many jumps is likely to fit in `memory`.
    pub fn widest(&self, jumps: u32, memory: Size) -> usize {
        // Every layer is kept, and the newest one's successors are there up to three times over.
        let word = if self.rules.holes.len() <= 64 { 8 } else { 16 };
        let words = u64::from(jumps) + 3 * (self.rules.jumps.len() as u64 / 6 + 1);
        usize::try_from(memory.0 / (word * words)).unwrap_or(usize::MAX)
    }

    /// The score of that attempt, on the way to `target`.
    pub(super) fn score(&self, attempt: usize, target: Aim) -> Score<'_> {
        Score::new(&self.rules, &self.geometry, attempt, target)
    }

    pub fn learner(&self, goal: Aim) -> Learner<'_> {
        Learner::new(&self.rules, self.sharpener(), goal)
    }

    pub(super) fn sharpener(&self) -> &Sharpener {
        self.sharpener.get_or_init(|| Sharpener::new(&self.rules))
    }
}

/// About how many core-seconds a pass of that width and that many jumps takes, with its learning.
pub fn work_of_pass(width: usize, jumps: u32) -> f64 {
    6e-7 * width as f64 * f64::from(jumps)
}
