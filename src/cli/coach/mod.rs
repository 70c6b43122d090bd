//! Both games as a player sees them, with a coach. The terminal and the browser share all of it.

mod accordion;
mod peg;
mod tables;
mod watch;

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use peg::Pegs;
pub use tables::Tables;
pub use watch::{Progress, Watch};

use crate::{Count, ErrorKind, Reporter};

/// Who waits for the coach's answer: it hears of progress, and can call the question off.
pub type Asker = Arc<dyn Reporter + Send>;

/// One state of a one-player game. A question that the coach can't settle fails with an error that
/// [`is_unknown`].
pub trait Game: Clone + Send + Sync + 'static {
    type Move: Copy + Display + Send + Sync;

    /// The names of the ways in which the program can play on.
    fn strategies() -> Vec<&'static str>;

    /// The legal moves.
    fn moves(&self) -> Vec<Self::Move>;

    /// The state after a move, or why the move is not legal.
    fn play(&self, played: Self::Move) -> anyhow::Result<Self>;

    fn is_won(&self) -> bool;

    /// Whether the game can still be won.
    fn solvable(&self, asker: &Asker) -> anyhow::Result<bool>;

    /// Why the game is lost, where that takes no search.
    fn obstacle(&self) -> Option<String>;

    /// What comes of each legal move.
    fn hints(&self, asker: &Asker) -> anyhow::Result<Vec<Hint<Self::Move>>>;

    /// Plays on by one of the [`strategies`](Self::strategies), or else by any line that wins. A
    /// lost game is played to its best finish, if that is soon found.
    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        asker: &Asker,
    ) -> anyhow::Result<Solution<Self::Move>>;
}

/// A legal move, and what is known of it.
pub struct Hint<M> {
    pub played: M,
    pub solvable: Option<bool>,
    /// The ways to win after it, in a game where they are counted.
    pub solutions: Option<Count>,
}

/// A line that the program played.
pub struct Solution<M> {
    pub moves: Vec<M>,
    /// True if the line wins, false if no line does, and `None` if only the strategy has failed.
    pub solvable: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
enum GaveUp {
    #[error("the search gave up at its {0} limit")]
    Limit(crate::accordion::Limit),
    #[error("interrupted")]
    Waiting,
}

fn kind_of(error: &anyhow::Error) -> Option<ErrorKind> {
    error.downcast_ref().map(crate::Error::kind)
}

/// Whether `error` only says that the coach can't tell, so that play may go on without it.
pub fn is_unknown(error: &anyhow::Error) -> bool {
    use ErrorKind::{Interrupted, NotBuilt, TooLarge};
    error.is::<GaveUp>() || matches!(kind_of(error), Some(NotBuilt | TooLarge | Interrupted))
}

/// Whether `error` only says that the [`Asker`] called the question off.
pub fn is_interrupted(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(GaveUp::Waiting))
        || kind_of(error) == Some(ErrorKind::Interrupted)
}

/// The index of the last of a game's `states` that could still be won.
pub fn last_winnable<G: Game>(states: &[G], asker: &Asker) -> anyhow::Result<Option<usize>> {
    // Earlier states are harder to prove lost, so bisection would only add work.
    for (index, state) in states.iter().enumerate().rev() {
        if state.solvable(asker)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Locks `mutex`. What these guard stays whole even if a thread panics with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
