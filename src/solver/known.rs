//! Verdicts that took a search, kept for the positions around them: the questions of a game are
//! about one position after another.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::base::lock;
use crate::peg::{Board, Position};
use crate::store::lookup::Verdict;

/// Past this many, all are forgotten.
const MOST: usize = 1 << 14;

#[derive(Default)]
pub struct Known(Mutex<FxHashMap<Position, Verdict>>);

impl Known {
    /// Every position of a winning line is won.
    pub fn note(&self, position: Position, verdict: &Verdict) {
        let mut known = lock(&self.0);
        if known.len() >= MOST {
            known.clear();
        }
        known.insert(position, verdict.clone());
        if let Verdict::Won(Some(line)) = verdict {
            let mut at = position;
            for jump in line {
                at.0 ^= jump.holes();
                known.entry(at).or_insert(Verdict::Won(None));
            }
        }
    }

    /// A line comes only from the search of this very position, so that it is the same whatever was
    /// asked before.
    pub fn recall(&self, board: &Board, position: Position) -> Option<Verdict> {
        let known = lock(&self.0);
        if known.is_empty() {
            return None;
        }
        let is_lost = |(_, other)| known.get(&other) == Some(&Verdict::Lost);
        let is_won = |(_, other)| matches!(known.get(&other), Some(Verdict::Won(_)));
        (known.get(&position).cloned())
            .or_else(|| board.predecessors(position).any(is_lost).then_some(Verdict::Lost))
            .or_else(|| board.successors(position).any(is_won).then_some(Verdict::Won(None)))
    }
}
