//! Tables that are there already, or that many questions have paid for.

use web_time::Instant;

use crate::base::Result;
use crate::solver::catalog::{Entry, IF_NEEDED, having};
use crate::solver::question::Question;
use crate::store::Table;
use crate::store::lookup::{self, Verdict};

/// A game of so few jumps is searched sooner than the cache is looked at.
const BRIEF_GAME: u32 = 5;

/// Those that are open. A question that they leave pays rent for the backward table.
pub fn open(question: &mut Question) -> Result<Option<Verdict>> {
    let &mut Question { aim, position, clock, .. } = question;
    let catalog = &aim.catalog;
    if catalog.backward.open().is_none()
        && let Some((entry, table)) = catalog.of_start()
        && lookup::covers(table, position)?
    {
        return read(question, table, entry);
    }
    // What the rent has bought must not be cut off by the limit of one question.
    let patience = clock.time().map_or(IF_NEEDED, |limit| limit / 4);
    if let Some(table) = catalog.backward.shared(patience, clock)? {
        return read(question, table, &catalog.backward);
    }
    question.renting_since = Some(Instant::now());
    if let Some(table) = catalog.given_forward().filter(|table| !table.info.is_exhaustive())
        && let won @ Verdict::Won(_) = lookup::verdict(table, position, question.needs_line)?
    {
        return Ok(Some(won));
    }
    match question.effort.recalls.then(|| catalog.latest_with(position)).transpose()?.flatten() {
        Some(table) => Ok(question.if_enough(lookup::verdict(&table, position, false)?)),
        None => Ok(None),
    }
}

/// Those that the cache has. It is looked at for each question, since the user may have filled it.
pub fn cached(question: &mut Question) -> Result<Option<Verdict>> {
    if question.jumps() <= BRIEF_GAME {
        return Ok(None);
    }
    let &mut Question { aim, position, .. } = question;
    let catalog = &aim.catalog;
    if aim.obstacles.may_be_reached(position)
        && let Some(table) = having(catalog.winning.find()?, position)?
    {
        return read(question, table, &catalog.winning);
    }
    for entry in [&catalog.backward, catalog.from(position).entry()] {
        if let Some(table) = entry.find()? {
            return read(question, table, entry);
        }
    }
    Ok(None)
}

/// A table that earlier questions have built gives no line, or the line would depend on them.
fn read(question: &Question, table: &Table, entry: &Entry) -> Result<Option<Verdict>> {
    let with_line = question.needs_line && !entry.is_built_here();
    Ok(question.if_enough(lookup::verdict(table, question.position, with_line)?))
}
