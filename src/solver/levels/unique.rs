//! Whether a position has one solution only, up to the order of its jumps.
//!
//! If it has, so has each winning position that it leads to. Such levels can therefore be grown back from the
//! goal, through others of their kind.

use rustc_hash::FxHashMap;

use super::rules::Unwinding;
use crate::base::Result;
use crate::base::random::Random;
use crate::peg::Position;

/// The most new positions that one question looks at, and the most that are remembered.
const BUDGET: usize = 100_000;
const REMEMBERED: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wins {
    Never,
    /// With the sum of a random number for each jump, which is the same in any order.
    OneWay(u64),
    SeveralWays,
}

/// A quick test, which stops at the second set of jumps. Its "no" is sure. Its "yes" rests on sums that might
/// collide, so a level is held to [`has_one_set_of_jumps`] too.
pub struct Screen<'a> {
    rules: &'a Unwinding,
    tags: Vec<u64>,
    known: FxHashMap<Position, Wins>,
    /// The positions that it has looked at in all.
    pub work: usize,
}

impl<'a> Screen<'a> {
    pub fn new(rules: &'a Unwinding) -> Self {
        let mut random = Random::new(0, 0);
        let tags = rules.puzzle.board().jumps().iter().map(|_| random.word()).collect();
        Self { rules, tags, known: FxHashMap::default(), work: 0 }
    }

    /// `None` past the budget.
    pub fn passes(&mut self, position: Position) -> Option<bool> {
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
        let jumps = self.rules.jumps_from(position.pegs());
        Some(matches!(self.wins(position, jumps, self.work + BUDGET)?, Wins::OneWay(_)))
    }

    fn wins(&mut self, position: Position, jumps: u32, limit: usize) -> Option<Wins> {
        let rules = self.rules;
        if jumps == 0 {
            let is_won = rules.puzzle.goal().is_met_by(position);
            return Some(if is_won { Wins::OneWay(0) } else { Wins::Never });
        }
        if let Some(&wins) = self.known.get(&position) {
            return Some(wins);
        }
        self.work = Some(self.work + 1).filter(|&work| work <= limit)?;
        let mut wins = Wins::Never;
        for (jump, next) in rules.successors(position) {
            let so = match self.wins(next, jumps - 1, limit)? {
                Wins::Never => continue,
                Wins::OneWay(sum) => Wins::OneWay(sum.wrapping_add(self.tags[jump])),
                several => several,
            };
            wins = if wins == Wins::Never || wins == so { so } else { Wins::SeveralWays };
            if wins == Wins::SeveralWays {
                break;
            }
        }
        self.known.insert(position, wins);
        Some(wins)
    }
}

/// The exact test, for a `start` that `wins`. Two sets of jumps that lead to one winning position would make
/// two solutions, and so would two ends.
pub fn has_one_set_of_jumps(
    rules: &Unwinding,
    start: Position,
    wins: &impl Fn(Position) -> Result<bool>,
) -> Result<bool> {
    let mut layer = FxHashMap::from_iter([(start, Vec::new())]);
    for _ in 0..rules.jumps_from(start.pegs()) {
        let mut onward = FxHashMap::default();
        for (&position, made) in &layer {
            for (jump, next) in rules.successors(position) {
                if !wins(next)? {
                    continue;
                }
                let mut made: Vec<usize> = made.clone();
                made.insert(made.partition_point(|&other| other < jump), jump);
                if *onward.entry(next).or_insert_with(|| made.clone()) != made {
                    return Ok(false);
                }
            }
        }
        layer = onward;
    }
    Ok(layer.len() == 1)
}
