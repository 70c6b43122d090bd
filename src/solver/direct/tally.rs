//! Counting solutions depth first, with one memory for all the questions about a goal. Positions
//! with few pegs have most of their endings in common.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::base::lock;
use crate::engine::pagoda::Word;
use crate::peg::{Board, Goal, LegalJumps, Position};

/// Threads seldom want the same one of this many parts. A part that is full forgets all it has,
/// which holds the whole to about 280 MB.
const PART_BITS: u32 = 7;
const MOST_IN_PART: usize = 57_000;

/// The most new positions that one question may count. What it has counted by then is kept.
const BUDGET: usize = 30_000;

pub struct SolutionTally {
    goal: Goal,
    legal: LegalJumps,
    flips: Vec<u128>,
    parts: Vec<Mutex<FxHashMap<Position, u128>>>,
}

impl SolutionTally {
    pub fn new(board: &Board, goal: Goal) -> Self {
        let flips = board.jumps().iter().map(|jump| jump.holes()).collect();
        let parts = (0..1 << PART_BITS).map(|_| Mutex::default()).collect();
        Self { goal, legal: LegalJumps::new(board), flips, parts }
    }

    /// The ways to win from each of `positions`; `None` past the budget, or past 128 bits.
    pub fn ways(&self, positions: &[Position]) -> Option<Vec<u128>> {
        let mut budget = BUDGET;
        positions.iter().map(|&position| self.count(position, &mut budget)).collect()
    }

    fn count(&self, position: Position, budget: &mut usize) -> Option<u128> {
        if position.pegs() <= self.goal.pegs() {
            return Some(self.goal.is_met_by(position).into());
        }
        let part = &self.parts[(position.0.mixed() >> (64 - PART_BITS)) as usize];
        if let Some(&ways) = lock(part).get(&position) {
            return Some(ways);
        }
        *budget = budget.checked_sub(1)?;
        let mut ways = 0u128;
        for jump in self.legal.at(position) {
            ways =
                ways.checked_add(self.count(Position(position.0 ^ self.flips[jump]), budget)?)?;
        }
        let mut part = lock(part);
        if part.len() == MOST_IN_PART {
            part.clear();
        }
        part.insert(position, ways);
        Some(ways)
    }
}
