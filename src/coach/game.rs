//! A game of either kind, and the questions that can be asked about it.

use std::sync::Arc;
use std::time::Duration;

use super::accordion::CardRow;
use super::peg::Pegs;
use super::{CoachFault, Continuation, LayerSize, Mark, NewLevel, Prospect, Reason, State, Wanted};
use crate::accordion::Row;
use crate::base::{Reporter, Result, Silent};
use crate::peg::Puzzle;
use crate::store::Cache;

/// Whoever waits for the coach: it hears of progress, and can call the question off.
pub trait Listener: Reporter + Send {
    /// One of the [`marks`](Game::marks) has been found. They come in no fixed order.
    fn mark(&self, _mark: &Mark) {}
}

impl Listener for Silent {}

/// How long all the marks of [`Effort::Verdicts`] may take.
pub(super) const FEW_SECONDS: Duration = Duration::from_secs(2);

/// What may be done to have exact counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Nothing; and a verdict that takes more than a few seconds stays unknown.
    Verdicts,
    /// Only what takes a moment.
    AtHand,
    /// A table may be built.
    Build,
}

/// One moment of one kind of game. [`Game`] documents the questions.
pub(super) trait Rules: Send + Sync {
    fn strategies(&self) -> Vec<&'static str>;

    fn state(&self) -> State;

    /// A position's number, or a row.
    fn written(&self) -> String;

    /// The move in its usual spelling, and what it leads to.
    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)>;

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect>;

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>>;

    fn marks(&self, effort: Effort, listener: Arc<dyn Listener>) -> Result<Vec<Mark>>;

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation>;

    fn level(&self, _: &Wanted, _seed: u64, _: Arc<dyn Listener>) -> Result<NewLevel> {
        Err(CoachFault::NoLevels.into())
    }

    fn layers(&self, _: Effort, _: Arc<dyn Listener>) -> Result<Vec<LayerSize>> {
        Err(CoachFault::NoLayers.into())
    }
}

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
        Self::new(Pegs::start(puzzle, cache))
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
        self.now().marks(Effort::AtHand, listener)
    }

    /// The most moves of this game after which it could still be won; `None` if it never could.
    pub fn last_winnable(&self, listener: Arc<dyn Listener>) -> Result<Option<usize>> {
        // Earlier states are harder to prove lost, so bisection would only add work.
        for (moves, rules) in self.rules.iter().enumerate().rev() {
            if rules.prospect(listener.clone())?.solvable {
                return Ok(Some(moves));
            }
        }
        Ok(None)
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
        if let Some(found) = strategy.filter(|name| !expected.contains(name)) {
            return Err(CoachFault::Strategy { expected, found: found.to_owned() }.into());
        }
        self.now().solution(strategy, seed, listener)
    }

    pub(super) fn now(&self) -> &dyn Rules {
        &*self.rules[self.moves.len()]
    }
}

/// Moves, holes or cards as text.
pub(super) fn names<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
