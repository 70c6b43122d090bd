//! A table for this question alone, where nothing else has settled it.

use crate::base::Result;
use crate::solver::catalog::IF_NEEDED;
use crate::solver::question::{Effort, Question};
use crate::store::lookup::{self, Verdict};

pub fn rung(question: &mut Question) -> Result<Option<Verdict>> {
    let &mut Question { aim, position, clock, needs_line, effort, .. } = question;
    let patience = clock.patience(IF_NEEDED);
    if effort != Effort::FULL || patience.is_zero() {
        return Ok(None);
    }
    let table = match aim.catalog.from(position).get(patience, clock)? {
        None => aim.catalog.backward.get(patience, clock)?.cloned(),
        found => found,
    };
    table.map(|table| lookup::verdict(&table, position, needs_line)).transpose()
}
