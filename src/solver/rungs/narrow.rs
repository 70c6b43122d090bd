//! The narrowest searches, each with another score. They win most of what can be won.

use crate::base::Result;
use crate::solver::question::Question;
use crate::store::lookup::Verdict;

/// Each width, and whether it is tried from the end that is less promising.
const TRIES: [(usize, bool); 4] = [(8, false), (16, false), (32, false), (32, true)];

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let tried = |(width, other_end)| question.hunt(|hunt| hunt.narrow(width, other_end));
    TRIES.into_iter().map(tried).find_map(Result::transpose).transpose()
}
