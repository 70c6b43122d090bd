//! A resource count for each goal that is left.

use crate::Result;
use crate::direct::Hunt;
use crate::query::lookup::Verdict;
use crate::solver::question::Question;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    question.hunt(Hunt::count_resources)
}
