//! Depth-first searches, which settle endings and tiny boards with next to nothing prepared.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::base::{Size, lock};
use crate::engine::depth_first::{DepthFirst, Fold, TranspositionTable};
use crate::engine::layered::State;
use crate::peg::{Board, Direction, Goal, Jump, LegalJumps, Position};

/// About the core-seconds that expanding one position takes.
pub const WORK_A_POSITION: f64 = 2e-7;

/// The most positions that are expanded for a line, which is enough for one line of the longest game;
/// and for a count.
const LINE_BUDGET: usize = 400;
const COUNT_BUDGET: usize = 30_000;
const _: () = assert!(LINE_BUDGET > Board::MAX_HOLES);

/// What a search for a line has found.
pub struct Ending {
    /// `None` if the budget ran out.
    pub is_found: Option<bool>,
    /// The first line, in the board's order of jumps, to what was sought; else the first of the
    /// longest lines seen.
    pub line: Vec<Jump>,
    pub expanded: usize,
}

/// Looks for a position that `is_sought`, which has at least so many `pegs`.
pub fn first_line(
    board: &Board,
    from: Position,
    pegs: u32,
    is_sought: impl Fn(Position) -> bool,
) -> Ending {
    let mut search = DepthFirst::new(Reaching { board, is_sought }, FxHashMap::default());
    let is_found = search.value(from, from.pegs().saturating_sub(pegs), LINE_BUDGET);
    let line = if is_found == Some(true) { search.line } else { search.longest };
    Ending { is_found, line, expanded: search.expanded }
}

struct Reaching<'a, F> {
    board: &'a Board,
    is_sought: F,
}

impl<F: Fn(Position) -> bool> Fold for Reaching<'_, F> {
    type State = Position;
    type Step = Jump;
    type Value = bool;
    const KEEPS_LINES: bool = true;

    fn leaf(&self, at: Position) -> bool {
        (self.is_sought)(at)
    }

    fn is_end(&self, at: Position) -> bool {
        self.leaf(at)
    }

    fn steps(&self, at: Position) -> impl Iterator<Item = (Jump, Position)> {
        self.board.successors(at)
    }

    fn add(&self, _: bool, _: Jump, is_found: bool) -> Option<bool> {
        Some(is_found)
    }

    fn is_final(&self, is_found: bool) -> bool {
        is_found
    }
}

/// A board's jumps in one direction, found by table.
pub struct Steps {
    legal: LegalJumps,
    flips: Vec<u128>,
}

impl Steps {
    pub fn new(board: &Board, direction: Direction) -> Self {
        let flips = board.jumps().iter().map(|jump| jump.holes()).collect();
        Self { legal: LegalJumps::in_direction(board, direction), flips }
    }

    /// Each jump's index, with where it leads.
    #[inline(always)]
    pub fn at(&self, at: Position) -> impl Iterator<Item = (usize, Position)> + '_ {
        self.legal.at(at).map(move |jump| (jump, Position(at.0 ^ self.flips[jump])))
    }
}

/// How many positions a transposition table may have, with values of up to 16 bytes, if it is to fit
/// in `memory` even while it is copied to grow.
pub fn positions_in(memory: Size) -> usize {
    let slots = (memory.0 / 50).clamp(8, 1 << 30);
    (1 << slots.ilog2()) / 8 * 7
}

/// Counts solutions, with one transposition table for all the questions about a goal. Positions with
/// few pegs have most of their endings in common.
pub struct SolutionCounts {
    goal: Goal,
    steps: Steps,
    /// Threads seldom want the same one of these. One that is full forgets all it has.
    parts: Vec<Mutex<FxHashMap<Position, u128>>>,
    most_in_part: usize,
}

const PART_BITS: u32 = 7;

impl SolutionCounts {
    /// Its table takes an eighth of `memory`, and at most about 280 MB.
    pub fn new(board: &Board, goal: Goal, memory: Option<Size>) -> Self {
        let parts = (0..1 << PART_BITS).map(|_| Mutex::default()).collect();
        let share = memory.map_or(u64::MAX, |memory| memory.0 / 8).min(512 << 20);
        let most_in_part = positions_in(Size(share >> PART_BITS));
        Self { goal, steps: Steps::new(board, Direction::Forward), parts, most_in_part }
    }

    /// The ways to win from each of `positions`, unless they are past the budget or past 128 bits; and
    /// how many positions were expanded.
    pub fn ways(&self, positions: &[Position]) -> (Option<Vec<u128>>, usize) {
        let mut search = DepthFirst::new(self, self);
        let ways = positions
            .iter()
            .map(|&at| {
                search.value(
                    at,
                    at.pegs().saturating_sub(self.goal.pegs()),
                    COUNT_BUDGET - search.expanded,
                )
            })
            .collect();
        (ways, search.expanded)
    }

    fn part(&self, position: Position) -> &Mutex<FxHashMap<Position, u128>> {
        &self.parts[(position.spread() >> (64 - PART_BITS)) as usize]
    }
}

impl Fold for &SolutionCounts {
    type State = Position;
    type Step = usize;
    type Value = u128;

    fn leaf(&self, at: Position) -> u128 {
        self.goal.is_met_by(at).into()
    }

    fn is_end(&self, at: Position) -> bool {
        self.goal.is_met_by(at)
    }

    fn steps(&self, at: Position) -> impl Iterator<Item = (usize, Position)> {
        self.steps.at(at)
    }

    fn add(&self, sum: u128, _: usize, ways: u128) -> Option<u128> {
        sum.checked_add(ways)
    }
}

impl TranspositionTable<Position, u128> for &SolutionCounts {
    fn recall(&self, position: Position) -> Option<u128> {
        lock(self.part(position)).recall(position)
    }

    fn record(&mut self, position: Position, ways: u128) {
        let mut part = lock(self.part(position));
        if part.len() == self.most_in_part {
            part.clear();
        }
        part.record(position, ways);
    }
}
