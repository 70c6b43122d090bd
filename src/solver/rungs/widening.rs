//! Ever wider searches that drop what they learn to be lost, until one wins or cuts nothing off.
//! Where the bitset engine would be done sooner than the next of them, it takes over.

use std::time::Duration;

use crate::direct::work_of_pass;
use crate::query::lookup::{self, Verdict};
use crate::solver::question::Question;
use crate::{Result, Size};

const FIRST: usize = 128;

/// Up to these widths, searches that learn nothing are tried too: from the better end, and the other.
const PLAIN: [(usize, bool); 2] = [(2048, false), (512, true)];

/// From this width on, a pass takes longer than pricing a table or asking for the memory does.
const WIDE: usize = 8192;

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let (catalog, jumps) = (&question.aim.catalog, question.jumps());
    let search = catalog.from(question.position);
    let (mut width, mut widest) = (FIRST, question.effort.widest);
    while width <= widest {
        for (_, other_end) in PLAIN.into_iter().filter(|&(most, _)| width <= most) {
            if let Some(verdict) = question.hunt(|hunt| hunt.narrow(width, other_end))? {
                return Ok(Some(verdict));
            }
        }
        let goals = question.hunt.as_ref().map_or(1, |hunt| hunt.goals_left());
        if width >= WIDE
            && search.entry().price()? <= 2.0 * goals as f64 * work_of_pass(width, jumps)
            && let Some(table) = search.get(Duration::MAX, question.clock)?
        {
            return lookup::verdict(&table, question.position, question.needs_line).map(Some);
        }
        if let Some(verdict) = question.hunt(|hunt| hunt.sift(width))? {
            return Ok(Some(verdict));
        }
        if width == WIDE {
            widest = widest.min(question.aims.searcher()?.widest(jumps, Size::safe_share()));
        }
        width = width.saturating_mul(4);
    }
    Ok(None)
}
