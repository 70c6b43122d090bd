//! Where a verdict can come from, in the order in which those are tried.

use std::time::Duration;

use crate::catalog::{Catalog, IF_QUICK};
use crate::peg::Position;
use crate::query::Obstacles;
use crate::query::lookup::{self, Verdict};
use crate::store::FileKind;
use crate::{Reporter, Result};

/// Whether one position can be won, with all that a rung may use to tell.
pub struct Question<'a> {
    pub position: Position,
    pub obstacles: &'a Obstacles,
    pub catalog: &'a Catalog,
    /// How long a table may be expected to take.
    pub patience: Duration,
    pub reporter: &'a dyn Reporter,
}

/// A source of answers. `None` passes the question on.
pub type Rung = fn(&Question) -> Result<Option<Verdict>>;

/// For the puzzle's own goal.
pub const ALL: &[Rung] = &[evident, partial_store, forward_table, worked_out];
/// For a goal whose forward table is not worth building.
pub const WITHOUT_START: &[Rung] = &[evident, worked_out];

impl Question<'_> {
    pub fn climb(&self, rungs: &[Rung]) -> Result<Option<Verdict>> {
        rungs.iter().find_map(|rung| rung(self).transpose()).transpose()
    }
}

fn evident(&Question { position, obstacles, catalog, .. }: &Question) -> Result<Option<Verdict>> {
    if catalog.puzzle.goal().is_met_by(catalog.puzzle.board().wide_position(position.0)?) {
        return Ok(Some(Verdict::AtGoal));
    }
    Ok(obstacles.of(position).map(|_| Verdict::Lost))
}

fn partial_store(question: &Question) -> Result<Option<Verdict>> {
    match question.catalog.given_forward().filter(|table| !table.info.is_exhaustive()) {
        Some(table) if table.view().contains(FileKind::Winning, question.position)? => {
            Ok(Some(Verdict::Winnable(table.clone())))
        }
        _ => Ok(None),
    }
}

fn forward_table(question: &Question) -> Result<Option<Verdict>> {
    let &Question { position, obstacles, catalog, reporter, .. } = question;
    let table = catalog.with(position, obstacles.may_be_reached(position), reporter)?;
    table.map(|table| lookup::verdict(&table, position)).transpose()
}

/// The backward table, or a search from the position, whichever is sooner had.
fn worked_out(question: &Question) -> Result<Option<Verdict>> {
    let &Question { position, catalog, reporter, patience, .. } = question;
    let mut searching = None;
    for patience in [IF_QUICK, patience] {
        if let Some(table) = catalog.backward.get(patience, reporter)? {
            return lookup::verdict(table, position).map(Some);
        }
        if searching.is_none() {
            searching = Some(catalog.time_from(position)?);
        }
        if searching <= Some(patience) {
            return lookup::verdict(&catalog.search_from(position, reporter)?, position).map(Some);
        }
    }
    Ok(None)
}
