//! [`Coach::answer`] for one game at a time, so that a program for one is linked without the other's searches.

use std::sync::Arc;

use crate::Result;
use crate::coach::{self, Answer, Coach, Deal, Listener, Question};
use crate::peg::Setup;

/// Answers a question about peg solitaire.
pub fn answer_pegs(
    coach: &Coach,
    question: &Question<Setup>,
    listener: Arc<dyn Listener>,
) -> Result<Answer> {
    coach::answer_pegs(coach, question, listener)
}

/// Answers a question about Accordion.
pub fn answer_cards(question: &Question<Deal>, listener: Arc<dyn Listener>) -> Result<Answer> {
    coach::answer_cards(question, listener)
}
