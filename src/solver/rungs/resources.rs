//! A resource count for each goal that is left.

use crate::base::Result;
use crate::solver::direct::Hunt;
use crate::solver::question::Question;
use crate::store::lookup::Verdict;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    question.hunt(Hunt::count_resources)
}
