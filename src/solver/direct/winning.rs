//! All the positions on the solutions from one position, found without a table.

use rustc_hash::FxHashMap;

use super::Searcher;
use super::expand::{PIECE, Poll};
use super::sweep::Pass;
use crate::base::{Count, Result};
use crate::engine::pagoda::Learner;
use crate::peg::{Board, Jump, Position};

/// A pass up to this wide is done for all goals at once, and learns nothing.
const PLAIN: usize = 1024;

/// The positions that a start leads to and that lead to a goal, each with its ways to win.
pub struct WinningSet {
    pub board: Board,
    pub start: Position,
    /// The fewest pegs first, and then in falling order, as a board lists its holes.
    pub positions: Vec<Position>,
    ways: FxHashMap<Position, Count>,
}

impl WinningSet {
    /// `None` if what can't be ruled out of some layer is more than `width`. The `goals` have
    /// equally many pegs, and no more than `start`.
    pub fn find(
        searcher: &Searcher,
        start: Position,
        goals: &[Position],
        width: usize,
        poll: Poll,
    ) -> Result<Option<Self>> {
        let rules = &searcher.rules;
        let last_pegs = goals.first().map_or(start.pegs(), |goal| goal.pegs());
        let goals: Vec<_> = goals.iter().map(|&goal| rules.word(goal)).collect();
        let pass =
            Pass { rules, from: vec![rules.word(start)], last_pegs, width, score: None, poll };
        let mut words = Vec::new();
        for ends in goals.chunks(if width <= PLAIN { goals.len().max(1) } else { 1 }) {
            let learner = || Learner::new(rules, searcher.sharpener(), ends[0]);
            let swept = pass.run((width > PLAIN).then(learner).as_mut())?;
            if !swept.is_whole {
                return Ok(None);
            }
            let Some(found) = swept.leading_to(rules, ends, 4 * width, poll)? else {
                return Ok(None);
            };
            words.extend(found);
        }
        let mut positions: Vec<_> = words.into_iter().map(|word| rules.position(word)).collect();
        positions.sort_unstable_by_key(|position| (position.pegs(), !position.0));
        positions.dedup();
        let mut set =
            Self { board: rules.board.clone(), start, positions, ways: FxHashMap::default() };
        set.ways.reserve(set.positions.len());
        for piece in set.positions.chunks(PIECE) {
            poll()?;
            for &position in piece {
                let first = Count::from(u128::from(position.pegs() == last_pegs));
                let ways = set.steps(position).try_fold(first, |sum, step| sum.plus(step.2))?;
                set.ways.insert(position, ways);
            }
        }
        Ok(Some(set))
    }

    /// The ways to win from a position that the start leads to.
    pub fn ways(&self, position: Position) -> Count {
        self.ways.get(&position).copied().unwrap_or_default()
    }

    /// Each winning jump in the board's order, with where it leads and the ways to win from there.
    pub fn steps(&self, position: Position) -> impl Iterator<Item = (Jump, Position, Count)> + '_ {
        let winning = |(jump, next)| Some((jump, next, *self.ways.get(&next)?));
        self.board.successors(position).filter_map(winning)
    }

    /// The goals that the start leads to.
    pub fn goals(&self) -> &[Position] {
        self.positions.chunk_by(|a, b| a.pegs() == b.pegs()).next().unwrap_or_default()
    }
}
