//! All the shortest solutions, traced back from the goals through a set that is known to hold them.
//!
//! A jump adds a move unless the peg that it lands makes the next one. So it is enough to know, for
//! each position and each peg that can open a solution from it, the fewest moves and in how many ways.

use rustc_hash::FxHashMap;

use crate::base::{Count, Error, Limits, Result};
use crate::engine::layered::{self, AT_REST, Search};
use crate::peg::{Board, Jump, Move, Position};
use crate::solver::beam::WinningSet;

/// A solution with few moves, and how few there may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortSolution {
    /// The moves.
    pub moves: Vec<Move>,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
}

impl ShortSolution {
    /// Whether it is proved to have the fewest moves.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound
    }

    pub(crate) fn proved(moves: Vec<Move>) -> Self {
        Self { lower_bound: moves.len(), moves }
    }
}

/// The solutions in the fewest moves from one position.
pub struct Shortest {
    /// The first of them, in the order of the board's jumps.
    pub moves: Vec<Move>,
    /// How many jump sequences they are.
    pub count: Count,
}

/// At most the fewest moves in which the start leads to a position; `None` if no shortest solution
/// passes through it.
type Least<'a> = &'a (dyn Fn(Position) -> Result<Option<u32>> + Sync);

/// A position, and the place of the peg that moves first from it. At a goal, none does.
type Opening = (Position, u8);

/// The best solutions with one opening.
#[derive(Clone, Copy, Default)]
struct Best {
    moves: u32,
    ways: Count,
}

struct Tracing<'a> {
    board: &'a Board,
    most: u32,
    least: Least<'a>,
}

impl Search for Tracing<'_> {
    type State = Opening;
    type Value = Best;
    type Past = (Opening, u32);

    fn successors(&self, parents: &[(Opening, Best)], _: usize) -> Result<Vec<(Opening, Best)>> {
        let mut found = Vec::new();
        // The openings of one position come together, and share its lookups.
        for openings in parents.chunk_by(|a, b| a.0.0 == b.0.0) {
            for (jump, earlier) in self.board.predecessors(openings[0].0.0) {
                let Some(spent) = (self.least)(earlier)? else { continue };
                for &((_, peg), Best { moves, ways }) in openings {
                    let moves = moves + u32::from(peg != jump.to().place() as u8);
                    // The move that has this jump is counted on both sides.
                    if spent + moves - 1 <= self.most {
                        found.push(((earlier, jump.from().place() as u8), Best { moves, ways }));
                    }
                }
            }
        }
        Ok(found)
    }

    fn merge(&self, kept: &mut Best, other: &Best) -> Result<()> {
        if other.moves < kept.moves {
            *kept = *other;
        } else if other.moves == kept.moves {
            kept.ways = kept.ways.plus(other.ways)?;
        }
        Ok(())
    }

    fn keep(&mut self, mut layer: Vec<(Opening, Best)>) -> Result<Vec<(Opening, Best)>> {
        layer.sort_unstable_by_key(|node| node.0);
        Ok(layer)
    }

    fn past((opening, best): (Opening, Best)) -> (Opening, u32) {
        (opening, best.moves)
    }
}

impl Shortest {
    /// From the start of `set`, which can be won.
    pub fn in_set(set: &WinningSet, limits: &Limits) -> Result<Self> {
        let least = |position| Ok((!set.ways(position).is_zero()).then_some(0));
        Self::trace(&set.board, set.start, set.goals(), u32::MAX, &least, limits)
    }

    /// `start` leads to one of `goals`, which have equally many pegs, in at most `most` moves.
    pub fn trace(
        board: &Board,
        start: Position,
        goals: &[Position],
        most: u32,
        least: Least,
        limits: &Limits,
    ) -> Result<Self> {
        let broken = || Error::internal("the shortest solutions do not lead back to the start");
        let (mut search, won) = (Tracing { board, most, least }, Best { moves: 0, ways: 1.into() });
        let jumps = start.pegs() - goals.first().ok_or_else(broken)?.pegs();
        let last = goals.iter().map(|&goal| ((goal, AT_REST), won)).collect();
        let layers = layered::run(&mut search, last, jumps, limits)?;
        let mut openings =
            layers.frontier.iter().filter(|node| node.0.0 == start).map(|node| node.1);
        let mut best = openings.next().ok_or_else(broken)?;
        openings.try_for_each(|other| search.merge(&mut best, &other))?;

        let line = first_line(board, start, best.moves, &layers.past).ok_or_else(broken)?;
        let (moves, end) = (Move::group(&line), start.after_line(&line));
        match end.is_some_and(|end| goals.contains(&end)) && moves.len() == best.moves as usize {
            true => Ok(Self { moves, count: best.ways }),
            false => Err(broken()),
        }
    }
}

/// The first solution in so many `moves`. Each move ends as soon as it can, and takes the first jump that
/// keeps to that number. `layers` has the moves after each opening, from the goals back.
fn first_line(
    board: &Board,
    start: Position,
    mut moves: u32,
    layers: &[Vec<(Opening, u32)>],
) -> Option<Vec<Jump>> {
    let (mut line, mut position, mut mover) = (Vec::new(), start, None);
    for layer in layers.iter().rev() {
        let steps = board
            .successors(position)
            .filter(|(jump, _)| mover.is_none_or(|peg| peg == jump.from()));
        let steps: Vec<_> = steps.collect();
        // For each of those, whether its move may end there, and whether it may go on.
        let mut fits: FxHashMap<_, _> =
            steps.iter().map(|&(jump, next)| (next, (jump.to(), [false; 2]))).collect();
        for &((next, peg), left) in layer {
            if let Some((landing, [ends, goes_on])) = fits.get_mut(&next) {
                *ends |= left == moves - 1;
                *goes_on |= left == moves && peg == landing.place() as u8;
            }
        }
        let (jump, next) = steps.into_iter().find(|(_, next)| fits[next].1 != [false; 2])?;
        let [ends, _] = fits[&next].1;
        (position, mover, moves) = (next, (!ends).then_some(jump.to()), moves - u32::from(ends));
        line.push(jump);
    }
    Some(line)
}
