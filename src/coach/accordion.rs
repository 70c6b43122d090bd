//! The coach of Accordion.

use std::sync::Arc;
use std::time::Duration;

use super::answer::{Continuation, LegalMove, Mark, Prospect, State};
use super::reason::Reason;
use super::rules::Rules;
use super::watch::Listener;
use super::wording::gave_up;
use crate::accordion::{
    Card, Endgame, FIRST_VISITS, Move, Row, Solution, Solver, Strategy, allowed_memory, verdicts,
};
use crate::base::words::names;
use crate::base::{Error, Limits, Reporter, Result, Size, Verdict};
use crate::solver::{Effort, ROUNDS};

/// What one question may take, unless it is given other limits.
const USUAL_TIME: Duration = Duration::from_secs(10);
const USUAL_MEMORY: Size = Size(1 << 30);

/// A lost row this short has its best finish found at once; with twice the moves, one of five piles fewer.
const SHORT_ROW: usize = 20;

/// Fails if a limit leaves the row undecided.
fn solved(solver: Solver, row: &Row, limits: Limits) -> Result<Solution> {
    let solution = solver.solve(row, limits)?;
    solution.limit().map(gave_up).map_or(Ok(solution), Err)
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
    pub time: Duration,
    pub memory: Option<Size>,
}

impl CardRow {
    pub fn new(row: Row, stock: Option<usize>) -> Self {
        Self { row, stock, time: USUAL_TIME, memory: None }
    }

    /// Those of a question that begins now.
    fn limits<'a>(&self, reporter: &'a dyn Reporter) -> Limits<'a> {
        let limits = Limits::new(reporter).with_time(self.time);
        limits.with_memory(self.memory.unwrap_or_else(|| allowed_memory(&limits).min(USUAL_MEMORY)))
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
            let next = self.dealt().ok_or_else(|| Error::input("no card is left to deal"))?;
            return Ok((DEAL.to_owned(), Arc::new(next)));
        }
        let played = self.move_named(text)?;
        if let Some(card) =
            [played.card, played.onto].into_iter().find(|card| !self.on_table().contains(card))
        {
            return Err(Row::not_on_top(card));
        }
        let step = self.row.step_of(played)?;
        Ok((self.row.name(step).to_string(), Arc::new(Self { row: self.row.after(step), ..*self })))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let solvable =
            solved(Solver::new(), &self.row, self.limits(&*listener))?.verdict == Verdict::Won;
        let is_stuck = !solvable && self.state().legal.is_empty();
        Ok(Prospect { solvable, obstacle: is_stuck.then(|| "no move left".to_owned()) })
    }

    fn verdict(&self, round: usize, listener: Arc<dyn Listener>) -> Result<Verdict> {
        let visits = FIRST_VISITS.saturating_mul(ROUNDS[round].width as u64 / 32);
        Ok(Solver::new().most_visits(visits).solve(&self.row, self.limits(&*listener))?.verdict)
    }

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        let Prospect { solvable, obstacle } = self.prospect(listener)?;
        Ok((!solvable).then(|| obstacle.map_or_else(Reason::search, |_| Reason::no_move())))
    }

    fn marks(&self, _: Option<Effort>, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let open = self.open_moves();
        let rows = open.map(|open| self.row.play(open)).chain(self.dealt().map(|_| Ok(self.row)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let unknown = |open: LegalMove| Mark { name: open.name, solvable: None, solutions: None };
        let mut marks: Vec<Mark> = self.state().legal.into_iter().map(unknown).collect();
        let limits = self.limits(&*listener);
        verdicts(&rows, limits, |index, verdict| {
            marks[index].solvable = verdict.is_won();
            listener.mark(&marks[index]);
        })?;
        Ok(marks)
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        let strategy = strategy.map_or(Ok(Strategy::Best), str::parse)?;
        let limits = self.limits(&*listener);
        let solution = solved(Solver::new().strategy(strategy).play_seed(seed), &self.row, limits)?;
        let short = if self.row.rules().is_two_way() { SHORT_ROW - 5 } else { SHORT_ROW };
        let is_short_loss = solution.verdict == Verdict::Lost && self.row.piles() <= short;
        let moves = match is_short_loss {
            true => Endgame::of(&self.row, limits.restarted())?.moves,
            false => solution.moves,
        };
        let optimal = is_short_loss || solution.verdict == Verdict::Won;
        let solvable = solution.verdict.is_won();
        let moves =
            if moves.is_empty() && !optimal { Vec::new() } else { self.with_deals(&moves)? };
        Ok(Continuation { moves, solvable, optimal, uniform: None })
    }
}
