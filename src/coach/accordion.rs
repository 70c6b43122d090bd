//! The coach of Accordion.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::game::{Effort, FEW_SECONDS, Rules, names};
use super::{CoachFault, Continuation, LegalMove, Listener, Mark, Prospect, Reason, State};
use crate::accordion::fault::AccordionFault;
use crate::accordion::{Card, Endgame, Move, Row, Solution, Solver, Strategy, Verdict};
use crate::base::Limit;
use crate::base::{Error, Reporter, Result, Size};

/// What one question may take.
const PATIENCE: Duration = Duration::from_secs(10);
const MEMORY: Size = Size(1 << 30);

/// The time that each move first gets, when all are marked. Nearly every win is found in it.
const GLANCE: Duration = Duration::from_millis(20);

/// A lost row this short has its best finish found at once; with twice the moves, one of five piles fewer.
const SHORT_ROW: usize = 20;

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

/// The move that deals a card, and where it is made.
const DEAL: &str = "deal";
const STOCK: &str = "stock";

/// A moment of a game of cards. Dealing is never forced, and a card that is still to come changes no move
/// among the others. So the game can be won just if the whole row can.
#[derive(Clone, Copy)]
pub(super) struct CardRow {
    pub row: Row,
    /// If the cards are dealt one by one, how many of the row's last are still to come.
    pub stock: Option<usize>,
    /// What one question may take.
    pub patience: Duration,
}

impl CardRow {
    pub fn new(row: Row, stock: Option<usize>) -> Self {
        Self { row, stock, patience: PATIENCE }
    }

    fn solver(&self) -> Solver {
        Solver::new().time_limit(self.patience).memory(MEMORY.min(Solver::default_memory()))
    }

    /// The move in `text`, in which a pile may go by its number from the left.
    fn move_named(&self, text: &str) -> Result<Move> {
        let Some((card, onto)) = text.split_once('>') else { return text.parse() };
        let top = |name: &str| match name.trim().parse::<usize>() {
            Ok(number) => self.on_table().get(number.wrapping_sub(1)).copied().ok_or_else(|| {
                Error::unexpected(format!("a pile: they are 1 to {}", self.on_table().len()), name)
            }),
            Err(_) => name.parse(),
        };
        Ok(Move { card: top(card)?, onto: top(onto)? })
    }

    fn on_table(&self) -> &[Card] {
        &self.row.cards()[..self.row.piles() - self.stock.unwrap_or(0)]
    }

    fn is_in_sight(&self, played: Move) -> bool {
        [played.card, played.onto].iter().all(|card| self.on_table().contains(card))
    }

    /// The legal moves among the cards that are dealt.
    fn open_moves(&self) -> impl Iterator<Item = Move> {
        self.row.moves().filter(|&open| self.is_in_sight(open))
    }

    fn dealt(self) -> Option<Self> {
        Some(Self { stock: Some(self.stock?.checked_sub(1)?), ..self })
    }

    /// `moves`, with each card dealt when it is first needed, and any that are left at the end.
    fn with_deals(mut self, moves: &[Move]) -> Result<Vec<String>> {
        let mut line = Vec::new();
        for played in moves.iter().copied().map(Some).chain([None]) {
            while let Some(next) =
                self.dealt().filter(|_| played.is_none_or(|m| !self.is_in_sight(m)))
            {
                self = next;
                line.push(DEAL.to_owned());
            }
            if let Some(played) = played {
                self.row = self.row.play(played)?;
                line.push(played.to_string());
            }
        }
        Ok(line)
    }
}

impl Rules for CardRow {
    fn strategies(&self) -> Vec<&'static str> {
        let able =
            Strategy::ALL.iter().rev().filter(|strategy| strategy.can_play(self.row.rules()));
        able.map(|strategy| strategy.name()).collect()
    }

    fn state(&self) -> State {
        let legal = |name: &str, from: &str, to: &str| LegalMove {
            name: name.to_owned(),
            from: from.to_owned(),
            over: None,
            to: to.to_owned(),
        };
        let open = self.open_moves();
        let legal = (open
            .map(|open| legal(&open.to_string(), &open.card.to_string(), &open.onto.to_string())))
        .chain(self.dealt().map(|_| legal(DEAL, STOCK, STOCK)))
        .collect();
        let won = self.row.is_won() && self.dealt().is_none();
        State { pieces: names(self.on_table()), won, legal, stock: self.stock }
    }

    fn written(&self) -> String {
        self.row.to_string()
    }

    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)> {
        if text.trim().eq_ignore_ascii_case(DEAL) {
            return Ok((
                DEAL.to_owned(),
                Arc::new(self.dealt().ok_or(AccordionFault::NothingToDeal)?),
            ));
        }
        let played = self.move_named(text)?;
        if let Some(card) =
            [played.card, played.onto].into_iter().find(|card| !self.on_table().contains(card))
        {
            return Err(AccordionFault::NotOnTop { card }.into());
        }
        let step = self.row.step_of(played)?;
        Ok((self.row.name(step).to_string(), Arc::new(Self { row: self.row.after(step), ..*self })))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let solvable = within_limits(self.solver(), &self.row, &*listener)?.verdict == Verdict::Won;
        let is_stuck = !solvable && self.state().legal.is_empty();
        Ok(Prospect { solvable, obstacle: is_stuck.then(|| "no move left".to_owned()) })
    }

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        let Prospect { solvable, obstacle } = self.prospect(listener)?;
        Ok((!solvable).then(|| obstacle.map_or_else(Reason::search, |_| Reason::no_move())))
    }

    fn marks(&self, effort: Effort, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let open = self.open_moves();
        let rows = open.map(|open| self.row.play(open)).chain(self.dealt().map(|_| Ok(self.row)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let unknown = |open: LegalMove| Mark { name: open.name, solvable: None, solutions: None };
        let mut marks: Vec<Mark> = self.state().legal.into_iter().map(unknown).collect();
        let clock = Instant::now();
        let patience = if effort == Effort::Verdicts { FEW_SECONDS } else { self.patience };
        in_rounds(
            rows.len(),
            || patience.saturating_sub(clock.elapsed()),
            |index, time| {
                let solution = self.solver().time_limit(time).solve(&rows[index], &*listener)?;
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
        let solver = self.solver().strategy(strategy).play_seed(seed);
        let solution = within_limits(solver, &self.row, &*listener)?;
        let short = if self.row.rules().is_two_way() { SHORT_ROW - 5 } else { SHORT_ROW };
        let is_short_loss = solution.verdict == Verdict::Lost && self.row.piles() <= short;
        let moves = match is_short_loss {
            true => Endgame::search(&self.row, Some(MEMORY), &*listener)?.moves,
            false => solution.moves,
        };
        let optimal = is_short_loss || solution.verdict == Verdict::Won;
        let solvable = is_solvable(solution.verdict);
        let moves =
            if moves.is_empty() && !optimal { Vec::new() } else { self.with_deals(&moves)? };
        Ok(Continuation { moves, solvable, optimal, uniform: None })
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
