//! The order in which the sources of a verdict are tried, cheapest first.

use super::question::Question;
use super::rungs::{
    evident, glance, known, last_table, narrow, resources, tables, unlisted, widening,
};
use crate::base::Result;
use crate::store::lookup::Verdict;

/// A source of verdicts. `None` passes the question on.
pub type Rung = fn(&mut Question) -> Result<Option<Verdict>>;

pub const LADDER: &[Rung] = &[
    evident::rung,
    tables::open,
    known::rung,
    tables::cached,
    glance::rung,
    narrow::rung,
    resources::rung,
    unlisted::rung,
    widening::rung,
    last_table::rung,
];
