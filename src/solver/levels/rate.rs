//! The solutions of one position, and the odds of random play.

use rustc_hash::FxHashMap;

use super::rules::Unwinding;
use super::unique::has_one_set_of_jumps;
use super::{Level, LevelFault, Levels};
use crate::base::{Count, Error, Limits, Result};
use crate::explore::{Budget, pool};
use crate::peg::Position;
use crate::solver::Solver;
use crate::solver::sample::Solutions;
use crate::solver::survey::Odds;
use crate::store::Cache;

/// A position that leads to more than these is left to the solver, which can drop what is lost.
const BUDGET: usize = 400_000;

/// What a position comes to.
pub enum Rating {
    Won(Box<Level>),
    Lost,
}

/// The ways to win from each position, and the chance that random play does.
struct Ledger<'a> {
    rules: &'a Unwinding,
    known: FxHashMap<Position, (u64, f64)>,
}

impl Ledger<'_> {
    /// `None` past the budget, or past 64 bits.
    fn enter(&mut self, position: Position, jumps: u32) -> Option<(u64, f64)> {
        let rules = self.rules;
        if jumps == 0 {
            let is_won = rules.puzzle.goal().is_met_by(position);
            return Some((is_won.into(), is_won.into()));
        }
        if let Some(&known) = self.known.get(&position) {
            return Some(known);
        }
        let (mut ways, mut chances, mut choices) = (0u64, 0.0, 0.0);
        for (_, next) in rules.successors(position) {
            let (more, chance) = self.enter(next, jumps - 1)?;
            (ways, chances, choices) = (ways.checked_add(more)?, chances + chance, choices + 1.0);
        }
        let entry = (ways, chances / f64::max(choices, 1.0));
        self.known.insert(position, entry);
        (self.known.len() < BUDGET).then_some(entry)
    }
}

/// Goes through all that `start` leads to, on one thread. `None` if that is too much.
pub fn quickly(rules: &Unwinding, start: Position) -> Result<Option<Rating>> {
    let mut ledger = Ledger { rules, known: FxHashMap::default() };
    let Some((ways, chance)) = ledger.enter(start, rules.jumps_from(start.pegs())) else {
        return Ok(None);
    };
    let wins = |position| {
        let entry = ledger.known.get(&position);
        Ok(entry.map_or(rules.puzzle.goal().is_met_by(position), |entry| entry.0 > 0))
    };
    match ways {
        0 => Ok(Some(Rating::Lost)),
        _ => won(rules, start, u128::from(ways).into(), chance, wins).map(Some),
    }
}

/// From the winning set of `start`, found on all threads.
pub fn at_length(levels: &Levels, start: Position, limits: &Limits) -> Result<Rating> {
    let (rules, cache) = (&*levels.rules, Cache::default());
    let solver = Solver::read_only(rules.puzzle.with_start(start), cache.clone());
    let solver = levels.memory.into_iter().fold(solver, Solver::with_memory);
    let too_large = |source: Error| match source.limit().is_some() {
        true => LevelFault::TooLarge { pegs: start.pegs(), source }.into(),
        false => source,
    };
    let Some(all) =
        solver.inquiry_for(limits.reporter()).solutions_of_start().map_err(too_large)?
    else {
        return Ok(Rating::Lost);
    };
    let odds = match &all {
        Solutions::Set(set) => Odds::in_set(set),
        Solutions::Table(table) => {
            let pool = pool(Budget::new(levels.memory)?.for_layers(), cache.root());
            Odds::in_table(table, &pool, limits)?
        }
    };
    won(rules, start, all.ways(start)?, odds.random_win, |at| Ok(!all.ways(at)?.is_zero()))
}

fn won(
    rules: &Unwinding,
    start: Position,
    solutions: Count,
    random_win: f64,
    wins: impl Fn(Position) -> Result<bool>,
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
    let unique = has_one_set_of_jumps(rules, start, &wins)?;
    Ok(Rating::Won(Box::new(Level { puzzle, jumps, solutions, random_win, unique })))
}
