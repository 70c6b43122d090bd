//! Whether a position has one solution only, up to the order of its jumps.
//!
//! If it has, so has each winning position that it leads to. Such levels can therefore be grown back from the
//! goal, through others of their kind.

use rustc_hash::FxHashMap;

use super::rules::{Room, Unwinding};
use crate::base::random::Random;
use crate::base::{Limits, Result};
use crate::engine::depth_first::{DepthFirst, Fold};
use crate::engine::layered::{self, Search};
use crate::peg::Position;

/// The most positions that one question expands, and the most that are remembered.
const BUDGET: usize = 100_000;
const REMEMBERED: usize = 2_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Wins {
    #[default]
    Never,
    /// With the sum of a random number for each jump, which is the same in any order.
    OneWay(u64),
    SeveralWays,
}

/// The sets of jumps that win, told apart by the sum of their jumps' `tags`.
struct JumpSums<'a> {
    rules: &'a Unwinding,
    tags: Vec<u64>,
}

impl Fold for JumpSums<'_> {
    type State = Position;
    type Step = usize;
    type Value = Wins;

    fn leaf(&self, at: Position) -> Wins {
        if self.rules.puzzle.goal().is_met_by(at) { Wins::OneWay(0) } else { Wins::Never }
    }

    fn steps(&self, at: Position) -> impl Iterator<Item = (usize, Position)> {
        self.rules.onward.at(at)
    }

    fn add(&self, others: Wins, jump: usize, after: Wins) -> Option<Wins> {
        let so = match after {
            Wins::Never => return Some(others),
            Wins::OneWay(sum) => Wins::OneWay(sum.wrapping_add(self.tags[jump])),
            several => several,
        };
        Some(if others == Wins::Never || others == so { so } else { Wins::SeveralWays })
    }

    fn is_final(&self, wins: Wins) -> bool {
        wins == Wins::SeveralWays
    }
}

/// A quick test, which stops at the second set of jumps. Its "no" is sure. Its "yes" rests on sums that might
/// collide, so a level is held to [`has_one_set_of_jumps`] too.
pub struct QuickTest<'a> {
    search: DepthFirst<JumpSums<'a>, FxHashMap<Position, Wins>>,
    rules: &'a Unwinding,
    room: Room<'a>,
    /// Whether it has forgotten positions for want of memory.
    is_cramped: bool,
}

impl<'a> QuickTest<'a> {
    pub fn new(rules: &'a Unwinding, room: Room<'a>) -> Self {
        let mut random = Random::new(0, 0);
        let tags = rules.puzzle.board().jumps().iter().map(|_| random.word()).collect();
        let search = DepthFirst::new(JumpSums { rules, tags }, FxHashMap::default());
        Self { search, rules, room, is_cramped: room.positions < BUDGET }
    }

    /// The positions that it has expanded in all.
    pub fn work(&self) -> usize {
        self.search.expanded
    }

    /// `None` past the budget.
    pub fn passes(&mut self, position: Position) -> Result<Option<bool>> {
        self.room.limits.check()?;
        let (known, budget) = (self.search.table.len(), BUDGET.min(self.room.positions));
        if known > REMEMBERED.min(self.room.positions - budget) {
            self.is_cramped |= known <= REMEMBERED;
            self.search.table.clear();
        }
        match self.search.value(position, self.rules.jumps_from(position.pegs()), budget) {
            Some(wins) => Ok(Some(matches!(wins, Wins::OneWay(_)))),
            None => self.give_up(),
        }
    }

    /// Nothing, for a caller whose budget is spent. With more memory the work might have been less, and a
    /// seed would then give other levels. So that is an error.
    pub fn give_up<T>(&self) -> Result<Option<T>> {
        match self.is_cramped {
            true => {
                Err(self.room.limits.out_of_memory("the search for a second solution doesn't fit"))
            }
            false => Ok(None),
        }
    }
}

/// The exact test, for a `start` that `wins`. Two sets of jumps that lead to one winning position would make
/// two solutions, and so would two ends.
pub fn has_one_set_of_jumps(
    rules: &Unwinding,
    start: Position,
    wins: &(dyn Fn(Position) -> Result<bool> + Sync),
    limits: &Limits,
) -> Result<bool> {
    let (first, jumps) = (vec![(start, Some(Vec::new()))], rules.jumps_from(start.pegs()));
    let last = layered::run(&mut JumpSets { rules, wins }, first, jumps, limits)?.frontier;
    Ok(matches!(last[..], [(end, _)] if rules.puzzle.goal().is_met_by(end)))
}

/// The winning positions, each with the sorted jumps that lead to it; or with `None`, if two sets do.
struct JumpSets<'a> {
    rules: &'a Unwinding,
    wins: &'a (dyn Fn(Position) -> Result<bool> + Sync),
}

type Made = (Position, Option<Vec<usize>>);

impl Search for JumpSets<'_> {
    type State = Position;
    type Value = Option<Vec<usize>>;
    type Past = ();

    fn successors(&self, parents: &[Made], _: usize) -> Result<Vec<Made>> {
        let mut found = Vec::new();
        for (position, made) in parents {
            for (jump, next) in self.rules.onward.at(*position) {
                if (self.wins)(next)? {
                    let mut made = made.clone().unwrap_or_default();
                    made.insert(made.partition_point(|&other| other < jump), jump);
                    found.push((next, Some(made)));
                }
            }
        }
        Ok(found)
    }

    fn merge(&self, kept: &mut Self::Value, other: &Self::Value) -> Result<()> {
        kept.take_if(|made| Some(&*made) != other.as_ref());
        Ok(())
    }

    fn keep(&mut self, layer: Vec<Made>) -> Result<Vec<Made>> {
        Ok(if layer.iter().all(|node| node.1.is_some()) { layer } else { Vec::new() })
    }

    fn past(_: Made) {}
}
