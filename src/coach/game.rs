//! A game of either kind, and the questions that can be asked about it.

use std::ops::Range;
use std::sync::Arc;

use super::accordion::CardRow;
use super::answer::{Continuation, Mark, Prospect, State};
use super::peg::Pegs;
use super::reason::Reason;
use super::rules::Rules;
use super::watch::Listener;
use super::wording::gave_up;
use crate::accordion::Row;
use crate::base::{Error, Limit, Result, Verdict};
use crate::peg::Puzzle;
use crate::solver::{Effort, ROUNDS, Solver};
use crate::store::Cache;

/// A start, and the moves played from it. Clones share what the coach has learnt.
///
/// ```
/// use std::sync::Arc;
///
/// use lastpeg::Silent;
/// use lastpeg::coach::Game;
///
/// let mut game = Game::accordion("2C 7C 7H".parse()?);
/// game.play("7H>7C")?;
/// assert!(!game.prospect(Arc::new(Silent))?.solvable);
/// assert_eq!(game.last_winnable(Arc::new(Silent))?, Some(0));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    moves: Vec<String>,
    /// These two have the start, and then one for each move.
    rules: Vec<Arc<dyn Rules>>,
    states: Vec<State>,
}

impl Game {
    /// A game of peg solitaire, whose coach finds and keeps its tables in `cache`.
    pub fn peg(puzzle: Puzzle, cache: Cache) -> Self {
        let position = puzzle.start();
        Self::new(Pegs { solver: Solver::new(puzzle, cache), position })
    }

    /// A game of Accordion, or of the relative that `row` is of.
    pub fn accordion(row: Row) -> Self {
        Self::new(CardRow::new(row, None))
    }

    /// The same, dealt card by card. It begins with one card on the table, and the move `deal` adds the
    /// next. The coach knows the cards to come.
    pub fn accordion_as_dealt(row: Row) -> Self {
        Self::new(CardRow::new(row, Some(row.piles().saturating_sub(1))))
    }

    pub(super) fn new(start: impl Rules + 'static) -> Self {
        Self { moves: Vec::new(), states: vec![start.state()], rules: vec![Arc::new(start)] }
    }

    /// The moves played, in their usual spelling.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The start, and the state after each move.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The state after the last move.
    pub fn state(&self) -> &State {
        &self.states[self.moves.len()]
    }

    /// Plays one jump or move. One that is not legal changes nothing, and the error says why.
    pub fn play(&mut self, text: &str) -> Result<()> {
        let (name, next) = self.now().after(text)?;
        self.moves.push(name);
        self.states.push(next.state());
        self.rules.push(next);
        Ok(())
    }

    /// Takes back the last move, if there is one, and gives it.
    pub fn undo(&mut self) -> Option<String> {
        let last = self.moves.pop()?;
        self.states.pop();
        self.rules.pop();
        Some(last)
    }

    /// The names of the ways in which the program can play on.
    pub fn strategies(&self) -> Vec<&'static str> {
        self.now().strategies()
    }

    /// Whether the game can still be won.
    pub fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        self.now().prospect(listener)
    }

    /// Why the game can't be won; `None` if it can.
    pub fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        self.now().reason(listener)
    }

    /// What comes of each legal move; `listener` hears of each as it is found. The ways to win are
    /// counted only where that takes a moment, or a table is there.
    pub fn marks(&self, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        self.now().marks(Some(Effort::AT_HAND), listener)
    }

    /// The most moves of this game after which it could still be won; `None` if it never could.
    pub fn last_winnable(&self, listener: Arc<dyn Listener>) -> Result<Option<usize>> {
        let mut open = 0..self.rules.len();
        self.narrow(&mut open, &listener).map(|()| open.start.checked_sub(1))
    }

    /// Narrows the range of the states whose verdicts are `open`. Those before it are won, and those after it
    /// lost. Fails as undecided unless it ends empty.
    pub(super) fn narrow(
        &self,
        open: &mut Range<usize>,
        listener: &Arc<dyn Listener>,
    ) -> Result<()> {
        let mut limit = Limit::Width;
        for round in 0..ROUNDS.len() {
            // The hardest lie around the first losing move, so the ends of the range go first. A loss is
            // seldom proved where the next state's is not, but a win may be found anywhere.
            let (mut untried, mut seeks_loss) = (open.clone(), true);
            while let Some(index) = if seeks_loss { untried.next_back() } else { untried.next() } {
                match self.rules[index].verdict(round, listener.clone())? {
                    Verdict::Won => open.start = index + 1,
                    Verdict::Lost => open.end = index,
                    Verdict::Undecided(cause) => (limit, seeks_loss) = (cause, false),
                }
                untried = untried.start.max(open.start)..untried.end.min(open.end);
            }
        }
        if Range::is_empty(open) { Ok(()) } else { Err(gave_up(limit)) }
    }

    /// Plays on by one of the [`strategies`](Self::strategies), or else by any line that wins. A
    /// lost game is played to its best finish, if that is soon found.
    pub fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        let expected = self.strategies();
        if strategy.is_some_and(|name| !expected.contains(&name)) {
            return Err(Error::input(format_args!("the strategies are {}", expected.join(", "))));
        }
        self.now().solution(strategy, seed, listener)
    }

    pub(super) fn now(&self) -> &dyn Rules {
        &*self.rules[self.moves.len()]
    }
}
