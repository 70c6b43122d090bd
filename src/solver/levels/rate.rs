//! The solutions of one position, and the odds of random play.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::player::careful_win;
use super::rules::{Room, Unwinding};
use super::unique::has_one_set_of_jumps;
use crate::base::{Count, Error, Limits, Result};
use crate::engine::depth_first::{DepthFirst, Fold};
use crate::explore::{Budget, pool};
use crate::peg::{Jump, Position, Puzzle};
use crate::solver::questions::Solver;
use crate::solver::sample::Solutions;
use crate::solver::survey::Odds;

/// A position that leads to more than these is left to the solver, which can drop what is lost.
const BUDGET: usize = 400_000;

/// A table starts with room for so many, since growing it from nothing takes a tenth of a small level's time.
const USUAL: usize = 1500;

/// A puzzle that can be won.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The board, the start and the goal.
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// The number of jump sequences that reach the goal.
    pub solutions: Count,
    /// Whether all its solutions have the same jumps, in some order.
    pub unique: bool,
    /// The chance of reaching the goal when each jump is drawn evenly from the legal ones.
    pub random_win: f64,
    /// The chance that a careful player reaches it: one who keeps the pegs together, brings them towards the goal, and
    /// thinks only the last three jumps through. Where the winning positions are many, it is estimated from a sample.
    pub careful_win: f64,
    /// The first of its solutions, in the order of the board's jumps.
    pub jumps: Vec<Jump>,
}

/// What a position comes to.
pub enum Rating {
    Won(Box<Level>),
    Lost,
}

/// The ways to win from each position, and the chance that random play does.
struct Chances<'a>(&'a Unwinding);

impl Fold for Chances<'_> {
    type State = Position;
    type Step = usize;
    type Value = (u64, f64);

    fn leaf(&self, at: Position) -> (u64, f64) {
        let is_won = self.0.puzzle.goal().is_met_by(at);
        (is_won.into(), is_won.into())
    }

    fn steps(&self, at: Position) -> impl Iterator<Item = (usize, Position)> {
        self.0.onward.at(at)
    }

    fn add(&self, sum: (u64, f64), _: usize, (ways, chance): (u64, f64)) -> Option<(u64, f64)> {
        Some((sum.0.checked_add(ways)?, sum.1 + chance))
    }

    fn finish(&self, (ways, chances): (u64, f64), steps: usize) -> (u64, f64) {
        (ways, chances / steps.max(1) as f64)
    }
}

/// Goes through all that `start` leads to, on one thread. `None` if that is too much.
pub fn quickly(rules: &Unwinding, start: Position, room: Room) -> Result<Option<Rating>> {
    let table = FxHashMap::with_capacity_and_hasher(USUAL, Default::default());
    let mut search = DepthFirst::new(Chances(rules), table);
    let wins = |known: &FxHashMap<_, (u64, f64)>, at| {
        Ok(known.get(&at).map_or_else(|| rules.puzzle.goal().is_met_by(at), |value| value.0 > 0))
    };
    match search.value(start, rules.jumps_from(start.pegs()), BUDGET.min(room.positions)) {
        None => Ok(None),
        Some((0, _)) => Ok(Some(Rating::Lost)),
        Some((ways, chance)) => won(
            rules,
            start,
            (u128::from(ways).into(), chance),
            &|at| wins(&search.table, at),
            &room.limits,
        )
        .map(Some),
    }
}

/// From the winning set of `start`, found on all threads.
pub fn at_length(rules: &Unwinding, start: Position, limits: &Limits) -> Result<Rating> {
    // A limit that is set is for all the levels. Without one, each has the usual minute.
    let limits = &if limits.time().is_some() { *limits } else { limits.restarted() };
    let solver = Solver::from(rules.puzzle.with_start(start));
    let solver = limits.given_memory().into_iter().fold(solver, Solver::with_memory);
    let too_large = |error: Error| match error.limit() {
        Some(_) if limits.time().is_none() && limits.given_memory().is_none() => {
            let pegs = start.pegs();
            let cause = |_: &str| {
                format!(
                    "the solutions of a level of {pegs} pegs on this board take too long to count"
                )
            };
            error.reworded(cause).advise("ask for fewer pegs")
        }
        _ => error,
    };
    let Some(all) = solver.inquiry_within(limits).solutions_of_start().map_err(too_large)? else {
        return Ok(Rating::Lost);
    };
    let odds = match &all {
        Solutions::Set(set) => Odds::in_set(set),
        Solutions::Table(table) => {
            let pool = pool(Budget::of(limits.given_memory()).for_layers(), solver.cache().root());
            Odds::in_table(table, &pool, limits)?
        }
    };
    won(
        rules,
        start,
        (all.ways(start)?, odds.random_win),
        &|at| Ok(!all.ways(at)?.is_zero()),
        limits,
    )
}

fn won(
    rules: &Unwinding,
    start: Position,
    (solutions, random_win): (Count, f64),
    wins: &(dyn Fn(Position) -> Result<bool> + Sync),
    limits: &Limits,
) -> Result<Rating> {
    let (puzzle, mut at, mut jumps) = (rules.puzzle.with_start(start), start, Vec::new());
    'on: while !puzzle.goal().is_met_by(at) {
        for (jump, next) in puzzle.board().successors(at) {
            if wins(next)? {
                jumps.push(jump);
                at = next;
                continue 'on;
            }
        }
        return Err(Error::internal("a level's solution broke off"));
    }
    let unique = has_one_set_of_jumps(rules, start, wins, limits)?;
    let careful_win = careful_win(rules, start, wins, limits)?;
    Ok(Rating::Won(Box::new(Level { puzzle, jumps, solutions, random_win, careful_win, unique })))
}
