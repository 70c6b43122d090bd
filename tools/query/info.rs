//! `info`.

use super::context::{Context, Which};
use crate::common::summary;
use lastpeg::store::Summary;

pub fn run(context: &Context, which: Which) -> anyhow::Result<()> {
    Ok(summary::print(describe(context, which)?, context.board(), context.json)?)
}

pub fn describe(context: &Context, which: Which) -> anyhow::Result<Summary> {
    let mut summary = context.whole_store(which)?.summary()?;
    // The cache shares a backward search among all starts.
    summary.puzzle = context.puzzle().clone();
    Ok(summary)
}
