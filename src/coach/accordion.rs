//! The coach of Accordion.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::game::{Effort, Rules, names};
use super::{CoachFault, Continuation, LegalMove, Listener, Mark, Prospect, Reason, State};
use crate::accordion::{Endgame, Limit, Move, Row, Solution, Solver, Strategy, Verdict};
use crate::{Reporter, Result, Size};

/// What one question may take.
const PATIENCE: Duration = Duration::from_secs(10);
const MEMORY: Size = Size(1 << 30);

/// The time that each move first gets, when all are marked. Nearly every win is found in it.
const GLANCE: Duration = Duration::from_millis(20);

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

/// Shares the time that is `left` among so many searches, so that the easy ones end first and the
/// hard ones get all the rest. `search` is given an index and a time, and says if it has ended.
fn in_rounds(
    searches: usize,
    left: impl Fn() -> Duration,
    mut search: impl FnMut(usize, Duration) -> Result<bool>,
) -> Result<()> {
    // Each with the longest time that it has had. A search starts anew, so less would be wasted.
    let mut open: VecDeque<_> = (0..searches).map(|index| (index, Duration::ZERO)).collect();
    while let Some((index, had)) = open.pop_front() {
        let rivals = open.iter().filter(|&&(_, other)| other <= had).count();
        let time = match left() / (rivals as u32 + 1) {
            _ if had.is_zero() => GLANCE,
            share if had == GLANCE => share.min(10 * GLANCE),
            share => share,
        };
        if time > had && !search(index, time)? {
            open.push_back((index, time));
        }
    }
    Ok(())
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

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        let Prospect { solvable, obstacle } = self.prospect(listener)?;
        Ok((!solvable).then(|| obstacle.map_or_else(Reason::search, |_| Reason::no_move())))
    }

    fn marks(&self, _: Effort, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let moves: Vec<Move> = self.moves().collect();
        let unknown = |name| Mark { name, solvable: None, solutions: None };
        let mut marks: Vec<Mark> = names(&moves).into_iter().map(unknown).collect();
        let clock = Instant::now();
        in_rounds(
            moves.len(),
            || PATIENCE.saturating_sub(clock.elapsed()),
            |index, time| {
                let solution =
                    solver().time_limit(time).solve(&self.play(moves[index])?, &*listener)?;
                marks[index].solvable = is_solvable(solution.verdict);
                let is_over = solution.limit != Some(Limit::Time);
                if is_over {
                    listener.mark(&marks[index]);
                }
                Ok(is_over)
            },
        )?;
        Ok(marks)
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
        let is_short_loss = solution.verdict == Verdict::Lost && self.piles() <= SHORT_ROW;
        let moves = match is_short_loss {
            true => Endgame::search(self, Some(MEMORY), &*listener)?.moves,
            false => solution.moves,
        };
        let optimal = is_short_loss || solution.verdict == Verdict::Won;
        let solvable = is_solvable(solution.verdict);
        Ok(Continuation { moves: names(moves), solvable, optimal, uniform: None })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The searches that end, in order, when each needs so many milliseconds; and the time left.
    fn ended(needs: &[u64]) -> (Vec<usize>, Duration) {
        let (left, mut ended) = (Cell::new(PATIENCE), Vec::new());
        let search = |index: usize, time: Duration| {
            let need = Duration::from_millis(needs[index]);
            left.set(left.get() - need.min(time));
            ended.extend((need <= time).then_some(index));
            Ok(need <= time)
        };
        in_rounds(needs.len(), || left.get(), search).unwrap();
        (ended, left.get())
    }

    #[test]
    fn easy_moves_are_marked_first_and_a_hard_one_gets_the_rest_of_the_time() {
        assert_eq!(ended(&[9000, 1, 100, 1]).0, [1, 3, 2, 0]);
        assert_eq!(ended(&[4000, 300, 300]).0, [1, 2, 0]);
        assert_eq!(ended(&[60_000, 1, 60_000]), (vec![1], Duration::ZERO));
    }
}
