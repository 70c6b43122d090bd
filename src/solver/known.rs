//! A transposition table of the verdicts that took a search, for the positions around them. The questions of a game are
//! about one position after another.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::base::lock;
use crate::peg::{Board, Position};
use crate::store::lookup::Decision;

/// Past this many, all are forgotten.
const MOST: usize = 1 << 14;

#[derive(Default)]
pub struct Known(Mutex<FxHashMap<Position, Decision>>);

impl Known {
    /// Every position of a winning line is won.
    pub fn note(&self, position: Position, decision: &Decision) {
        let mut known = lock(&self.0);
        if known.len() >= MOST {
            known.clear();
        }
        known.insert(position, decision.clone());
        if let Decision::Won(Some(line)) = decision {
            let mut at = position;
            for jump in line {
                at.0 ^= jump.holes();
                known.entry(at).or_insert(Decision::Won(None));
            }
        }
    }

    /// A line comes only from the search of this very position, so that it is the same whatever was
    /// asked before.
    pub fn recall(&self, board: &Board, position: Position) -> Option<Decision> {
        let known = lock(&self.0);
        if known.is_empty() {
            return None;
        }
        let is_lost = |(_, other)| known.get(&other) == Some(&Decision::Lost);
        let is_won = |(_, other)| matches!(known.get(&other), Some(Decision::Won(_)));
        (known.get(&position).cloned())
            .or_else(|| board.predecessors(position).any(is_lost).then_some(Decision::Lost))
            .or_else(|| board.successors(position).any(is_won).then_some(Decision::Won(None)))
    }
}
