//! What the coach needs of each kind of game.

use std::sync::Arc;

use super::answer::{Continuation, Mark, Prospect, State};
use super::reason::Reason;
use super::watch::Listener;
use crate::base::{Result, Verdict};
use crate::solver::Effort;

/// One moment of one kind of game. [`Game`](super::Game) documents the questions.
///
/// This is a trait and not an enum so that each game's WebAssembly links none of the other's code.
pub(super) trait Rules: Send + Sync {
    fn strategies(&self) -> Vec<&'static str>;

    fn state(&self) -> State;

    /// A position's number, or a row.
    fn written(&self) -> String;

    /// The move in its usual spelling, and what it leads to.
    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)>;

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect>;

    /// Whether it can be won, if the effort of that one of the solver's `ROUNDS` tells.
    fn verdict(&self, round: usize, listener: Arc<dyn Listener>) -> Result<Verdict>;

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>>;

    /// `counts` says how much the numbers of ways to win are wanted, if at all.
    fn marks(&self, counts: Option<Effort>, listener: Arc<dyn Listener>) -> Result<Vec<Mark>>;

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation>;
}
