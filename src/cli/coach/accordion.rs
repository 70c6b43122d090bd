//! The coach of Accordion.

use std::time::Duration;

use super::{Asker, Game, GaveUp, Hint, Solution};
use crate::Size;
use crate::accordion::{self, Endgame, Move, Row, Solver, Strategy, Verdict};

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

fn within_limits(solver: Solver, row: &Row, asker: &Asker) -> anyhow::Result<accordion::Solution> {
    let solution = solver.solve(row, &**asker)?;
    match solution.limit {
        Some(limit) => Err(GaveUp::Limit(limit).into()),
        None => Ok(solution),
    }
}

impl Game for Row {
    type Move = Move;

    fn strategies() -> Vec<&'static str> {
        Strategy::ALL.iter().rev().map(|strategy| strategy.name()).collect()
    }

    fn moves(&self) -> Vec<Move> {
        Row::moves(self).collect()
    }

    fn play(&self, played: Move) -> anyhow::Result<Self> {
        Ok(Row::play(self, played)?)
    }

    fn is_won(&self) -> bool {
        self.piles() == 1
    }

    fn solvable(&self, asker: &Asker) -> anyhow::Result<bool> {
        Ok(within_limits(solver(), self, asker)?.verdict == Verdict::Won)
    }

    fn obstacle(&self) -> Option<String> {
        (!self.is_won() && Row::moves(self).next().is_none()).then(|| "no move left".to_owned())
    }

    fn hints(&self, asker: &Asker) -> anyhow::Result<Vec<Hint<Move>>> {
        let moves = Game::moves(self);
        let solver = solver().time_limit(PATIENCE / moves.len().max(1) as u32);
        let hint = |played| {
            let verdict = solver.solve(&Row::play(self, played)?, &**asker)?.verdict;
            Ok(Hint { played, solvable: is_solvable(verdict), solutions: None })
        };
        moves.into_iter().map(hint).collect()
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        asker: &Asker,
    ) -> anyhow::Result<Solution<Move>> {
        let strategy = strategy.map_or(Ok(Strategy::Best), str::parse)?;
        let solution = within_limits(solver().strategy(strategy).play_seed(seed), self, asker)?;
        let moves = match solution.verdict {
            Verdict::Lost if self.piles() <= SHORT_ROW => {
                Endgame::search(self, Some(MEMORY), &**asker)?.moves
            }
            _ => solution.moves,
        };
        Ok(Solution { moves, solvable: is_solvable(solution.verdict) })
    }
}
