//! Ever wider searches that drop what they learn to be lost, until one wins or cuts nothing off.
//! Where the bitset engine would be done sooner than the next of them, it takes over.

use std::time::Duration;

use crate::base::Result;
use crate::solver::direct::{Hunt, work_of_pass};
use crate::solver::question::Question;
use crate::store::lookup::{self, Verdict};

/// At these widths, searches that learn nothing are tried too, and each kind from both ends.
const NARROW: [usize; 2] = [128, 1024];

/// From this width on, a pass takes longer than pricing a table or asking for the memory does.
const WIDE: usize = 8192;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let allowed = question.effort.widest;
    for width in NARROW.into_iter().filter(|&width| width <= allowed) {
        let verdict = question.hunt(|hunt| {
            let tries = [
                (Hunt::narrow as fn(&mut _, _, _) -> _, width, false),
                (Hunt::narrow, width / 2, true),
                (Hunt::sift, width, true),
                (Hunt::sift, width, false),
            ];
            let tried = tries.into_iter().map(|(search, width, other)| search(hunt, width, other));
            tried.filter_map(Result::transpose).next().transpose()
        })?;
        if verdict.is_some() {
            return Ok(verdict);
        }
    }
    if allowed < WIDE { Ok(None) } else { wide(question) }
}

fn wide(question: &mut Question) -> Result<Option<Verdict>> {
    let (search, jumps) = (question.aim.catalog.from(question.position), question.jumps());
    let widest =
        question.effort.widest.min(question.aims.searcher()?.widest(jumps, question.aims.memory()));
    let (mut width, mut tried) = (WIDE, 0);
    while tried < widest {
        let hunt = question.hunt.as_ref();
        let (goals, is_near) =
            hunt.map_or((1, false), |hunt| (hunt.goals_left(), hunt.is_nearly_whole));
        if search.entry().price()? <= 2.0 * goals as f64 * work_of_pass(width, jumps)
            && let Some(table) = search.get(Duration::MAX, question.clock)?
        {
            return lookup::verdict(&table, question.position, question.needs_line).map(Some);
        }
        // The other end settles a game soon or not at all, so it gets less and less of the time.
        let other = WIDE * (width / WIDE).isqrt();
        if let Some(verdict) = question.hunt(|hunt| hunt.sift(other.min(widest), true))? {
            return Ok(Some(verdict));
        }
        // Room that the layers don't fill costs nothing.
        tried = width.saturating_mul(if is_near { 8 } else { 1 }).min(widest);
        if let Some(verdict) = question.hunt(|hunt| hunt.sift(tried, false))? {
            return Ok(Some(verdict));
        }
        width = tried.saturating_mul(4);
    }
    Ok(None)
}
