//! The coach of Accordion.

use std::sync::Arc;
use std::time::Duration;

use super::game::{Rules, names};
use super::{CoachFault, Continuation, LegalMove, Listener, Mark, Prospect, State};
use crate::accordion::{Endgame, Move, Row, Solution, Solver, Strategy, Verdict};
use crate::{Reporter, Result, Size};

/// What one question may take.
const PATIENCE: Duration = Duration::from_secs(10);
const MEMORY: Size = Size(1 << 30);

/// A lost row this short has its best finish found at once.
const SHORT_ROW: usize = 20;

fn solver() -> Solver {
    Solver::new().time_limit(PATIENCE).memory(MEMORY)
}

fn is_solvable(verdict: Verdict) -> Option<bool> {
    (verdict != Verdict::Unknown).then_some(verdict == Verdict::Won)
}

fn within_limits(solver: Solver, row: &Row, reporter: &dyn Reporter) -> Result<Solution> {
    let solution = solver.solve(row, reporter)?;
    match solution.limit {
        Some(limit) => Err(CoachFault::GaveUp { limit }.into()),
        None => Ok(solution),
    }
}

impl Rules for Row {
    fn strategies(&self) -> Vec<&'static str> {
        Strategy::ALL.iter().rev().map(|strategy| strategy.name()).collect()
    }

    fn state(&self) -> State {
        let legal = |open: Move| LegalMove {
            name: open.to_string(),
            from: open.card.to_string(),
            over: None,
            to: open.onto.to_string(),
        };
        let legal = self.moves().map(legal).collect();
        State { pieces: names(self.cards()), won: self.piles() == 1, legal }
    }

    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)> {
        let played: Move = text.parse()?;
        Ok((played.to_string(), Arc::new(self.play(played)?)))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let solvable = within_limits(solver(), self, &*listener)?.verdict == Verdict::Won;
        let is_stuck = !solvable && self.moves().next().is_none();
        Ok(Prospect { solvable, obstacle: is_stuck.then(|| "no move left".to_owned()) })
    }

    fn marks(&self, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let solver = solver().time_limit(PATIENCE / self.moves().count().max(1) as u32);
        let mark = |played: Move| {
            let verdict = solver.solve(&self.play(played)?, &*listener)?.verdict;
            Ok(Mark { name: played.to_string(), solvable: is_solvable(verdict), solutions: None })
        };
        self.moves().map(mark).collect()
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        let strategy = strategy.map_or(Ok(Strategy::Best), str::parse)?;
        let solver = solver().strategy(strategy).play_seed(seed);
        let solution = within_limits(solver, self, &*listener)?;
        let moves = match solution.verdict {
            Verdict::Lost if self.piles() <= SHORT_ROW => {
                Endgame::search(self, Some(MEMORY), &*listener)?.moves
            }
            _ => solution.moves,
        };
        Ok(Continuation { moves: names(moves), solvable: is_solvable(solution.verdict) })
    }
}
