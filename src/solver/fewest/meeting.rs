//! The exact search: from both ends, with one more move allowed in each round.
//!
//! A game needs a move for each full region that it empties. Its other moves are *waste*: those that
//! begin outside a full region, and one for each region that is filled again. Waste only grows along a
//! game, from either end, and few positions are reached with little. So each end lists its positions
//! by depth and waste, and a round needs just enough of both that any game within its allowance passes
//! from the one end's sets into the other's.

use std::sync::Arc;

use super::regions::Regions;
use super::side::{Pruner, Side};
use super::trace::Shortest;
use crate::base::kernel::Kernel;
use crate::base::{Error, Limits, Result};
use crate::engine::bitset::{Density, Pool, Slicing};
use crate::engine::search::{Engine, Limit, Mover};
use crate::explore::{Meter, Pruning};
use crate::peg::{Board, Direction, Position};
use crate::solver::beam::Searcher;

/// So many bytes of indexes fit beside any budget.
const LITTLE_INDEX: usize = 6 << 20;

/// What stays the same through the search from one start, on a board of up to 64 holes.
pub struct Ground {
    start: Position,
    goals: Vec<Position>,
    regions: Regions,
    movers: [Mover; 2],
    pool: Arc<Pool>,
}

/// A search that is under way.
pub struct Meeting<'a> {
    ground: &'a Ground,
    searcher: &'a Searcher,
    /// The goals that are still sought.
    open: Vec<Position>,
    /// None of them is reached in fewer.
    moves: u32,
    /// From the start, and from the goals.
    sides: [(Side<'a>, Pruner<'a>); 2],
    /// The sum of the prices that have been paid.
    work: u64,
}

/// What a round found.
pub struct Round<'a> {
    ground: &'a Ground,
    /// The side from the start, and that side continued within what the other has met. Between them they
    /// have every position on a game of so many moves to an open goal.
    sides: [Side<'a>; 2],
    moves: u32,
    /// The goals whose shortest solutions have that many.
    pub reached: Vec<Position>,
}

impl Ground {
    /// The `goals` have equally many pegs, fewer than `start`, and there is at least one.
    pub fn new(
        board: &Board,
        start: Position,
        goals: &[Position],
        kernel: Kernel,
        pool: &Arc<Pool>,
    ) -> Self {
        let regions = Regions::new(board, start, goals);
        let group = &regions.group;
        let slicing =
            Arc::new(Slicing::plan_within(board, group, group, start.pegs(), Density::Scattered));
        let movers = Direction::BOTH.map(|direction| {
            let engine = Engine::new(slicing.clone(), direction, kernel, pool.clone());
            Mover::new(engine, |hole| regions.of(hole))
        });
        Self { start, goals: goals.to_vec(), regions, movers, pool: pool.clone() }
    }

    fn jumps(&self) -> usize {
        (self.start.pegs() - self.goals[0].pegs()) as usize
    }

    fn most_full(&self, goals: &[Position]) -> u32 {
        goals.iter().map(|&goal| self.regions.full_in(goal)).max().unwrap_or(0)
    }

    fn pruner<'a>(&'a self, end: usize, searcher: &'a Searcher, ends: &[Position]) -> Pruner<'a> {
        let (engine, direction) = (&self.movers[end].engine, Direction::BOTH[end]);
        Pruner::new(Pruning::new(engine, direction, &searcher.rules, ends.to_vec()))
    }

    /// A goal that fills fewer regions than another has so much waste from the outset.
    fn behind(&self, goals: &[Position]) -> Side<'_> {
        let most = self.most_full(goals);
        let origin = |&goal: &Position| (goal, (most - self.regions.full_in(goal)) as usize);
        Side::new(&self.movers[1], goals.iter().map(origin).collect())
    }
}

impl<'a> Meeting<'a> {
    pub fn new(ground: &'a Ground, searcher: &'a Searcher) -> Self {
        let Ground { start, goals, regions, movers, .. } = ground;
        let sides = [
            (Side::new(&movers[0], vec![(*start, 0)]), ground.pruner(0, searcher, goals)),
            (ground.behind(goals), ground.pruner(1, searcher, &[*start])),
        ];
        let (open, moves) = (goals.clone(), regions.bound(*start, goals));
        Self { ground, searcher, open, moves, sides, work: 0 }
    }

    /// Lets small puzzles reach what only large ones do.
    #[cfg(test)]
    pub fn prune_always(&mut self) {
        self.sides.iter_mut().for_each(|(_, pruner)| pruner.least_blocks = 1);
    }

    /// No open goal is reached in fewer moves.
    pub fn lower_bound(&self) -> u32 {
        self.moves
    }

    /// Whether it is still open that a goal is reached in so few `moves`.
    pub fn may_take(&self, moves: u32) -> bool {
        self.can_go_on() && self.moves <= moves
    }

    fn can_go_on(&self) -> bool {
        !self.open.is_empty() && self.moves as usize <= self.ground.jumps()
    }

    /// The next round, unless it would bring the work to more than `most_blocks`.
    fn attempt(&mut self, most_blocks: u64, limits: &Limits) -> Result<Option<Round<'a>>> {
        let (ground, moves, jumps) = (self.ground, self.moves, self.ground.jumps());
        let waste = (moves + ground.most_full(&self.open))
            .saturating_sub(ground.regions.full_in(ground.start)) as usize;
        self.sides.iter_mut().try_for_each(|(side, _)| side.widen(waste))?;
        let (meter, gap) = (Meter::new(limits, 1.0), self.gap(waste));
        // The last steps to close the gap are the largest.
        let done = |left: usize| (1.0 - left as f64 / gap as f64).powi(4);
        while let Some((price, end, row)) = self.cheapest(waste) {
            self.work += price;
            if self.work > most_blocks {
                return Ok(None);
            }
            self.make_room(self.sides[end].0.growth(row), limits)?;
            let left = self.gap(waste);
            let tick = meter.stage(format!("seeking {moves} moves"), done(left - 1) - done(left));
            let (side, pruner) = &mut self.sides[end];
            side.deepen(row, pruner, &tick)?;
        }

        // From here on, only what the other end has met can be on a game within the allowance.
        let (mut side, behind) = (self.sides[0].0.clone(), &self.sides[1].0);
        let tick = &meter.stage(String::new(), 0.0);
        for row in 0..=waste {
            for depth in side.depth(row) + 1..=jumps {
                // What is in flight at some waste is at rest at one more, if not sooner.
                let met = behind.at_depth(jumps - depth).take(waste - row + 2).collect();
                side.deepen_within(row, &Limit::Within(met), tick)?;
            }
        }
        let mut round =
            Round { ground, sides: [self.sides[0].0.clone(), side], moves, reached: Vec::new() };
        for &goal in &self.open {
            round.reached.extend(round.least(goal)?.filter(|&least| least <= moves).map(|_| goal));
        }
        Ok(Some(round))
    }

    /// Has the pool leave room for the indexes of all the layers, and for so many `more` bytes.
    fn make_room(&self, more: usize, limits: &Limits) -> Result<()> {
        let bytes = more + self.sides.iter().map(|(side, _)| side.index_bytes()).sum::<usize>();
        self.ground.pool.reserve(bytes);
        match bytes > self.ground.pool.limit().max(LITTLE_INDEX) {
            true => Err(limits.out_of_memory("the search's index alone has outgrown it")),
            false => Ok(()),
        }
    }

    /// The shortest solutions to any goal, of which there must be one. After a failure it can go on.
    pub fn first(&mut self, limits: &Limits) -> Result<Shortest> {
        let found = self.first_within(u32::MAX, u64::MAX, limits)?;
        found.ok_or_else(|| Error::internal("a won game has no shortest solution"))
    }

    /// The same, if they have fewer than `moves` and are found within the work of `most_blocks`.
    pub fn first_within(
        &mut self,
        moves: u32,
        most_blocks: u64,
        limits: &Limits,
    ) -> Result<Option<Shortest>> {
        while self.can_go_on() && self.moves < moves {
            let Some(round) = self.attempt(most_blocks, limits)? else { break };
            if !round.reached.is_empty() {
                return round.shortest(&round.reached, limits).map(Some);
            }
            self.close(&round);
        }
        Ok(None)
    }

    /// Finds the open goals that are reached in the fewest moves not yet ruled out, and closes them.
    /// `None` once no goal is open, or none can be reached.
    pub fn round(&mut self, limits: &Limits) -> Result<Option<Round<'a>>> {
        let round = if self.can_go_on() { self.attempt(u64::MAX, limits)? } else { None };
        Ok(round.inspect(|round| self.close(round)))
    }

    fn close(&mut self, round: &Round) {
        self.moves += 1;
        self.open.retain(|goal| !round.reached.contains(goal));
        if !round.reached.is_empty() && !self.open.is_empty() {
            self.sides[0].1 = self.ground.pruner(0, self.searcher, &self.open);
            self.sides[1].0 = self.ground.behind(&self.open);
        }
    }

    /// How many depths lie between the row ahead and the row behind that makes up `waste` with it.
    fn between(&self, row: usize, waste: usize) -> usize {
        let [(ahead, _), (behind, _)] = &self.sides;
        self.ground.jumps().saturating_sub(1 + ahead.depth(row) + behind.depth(waste - row))
    }

    fn gap(&self, waste: usize) -> usize {
        (0..=waste).map(|row| self.between(row, waste)).sum()
    }

    /// The price, the end and the row of the cheapest step that narrows the gap.
    fn cheapest(&self, waste: usize) -> Option<(u64, usize, usize)> {
        let apart = (0..=waste).filter(|&row| self.between(row, waste) > 0);
        let steps = apart.flat_map(|row| [(0, row), (1, waste - row)]);
        steps.filter_map(|(end, row)| Some((self.sides[end].0.price(row)?, end, row))).min()
    }
}

impl Round<'_> {
    /// The shortest solutions that end in `goals`, which are among those reached.
    pub fn shortest(&self, goals: &[Position], limits: &Limits) -> Result<Shortest> {
        let Ground { start, movers, .. } = self.ground;
        let board = movers[0].engine.slicing().board();
        Shortest::trace(board, *start, goals, self.moves, &|at| self.least(at), limits)
    }

    /// The fewest moves that reach `position`, if it is on a game within the allowance.
    fn least(&self, position: Position) -> Result<Option<u32>> {
        let Ground { start, regions, .. } = self.ground;
        let ([whole, continued], depth) = (&self.sides, (start.pegs() - position.pegs()) as usize);
        let waste = match whole.waste_of(position, depth)? {
            None => continued.waste_of(position, depth)?,
            found => found,
        };
        Ok(waste.map(|waste| waste as u32 + regions.full_in(*start) - regions.full_in(position)))
    }
}
