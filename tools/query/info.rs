//! `info`.

use lastpeg::store::Summary;
use lastpeg::{Explore, Store};

use super::context::{Context, Options, Which};
use crate::common::console::Console;
use crate::common::summary;

/// A `--store` that is unfinished is described as it is. A [`Context`] would wait for it.
pub fn run(options: Options, which: Which) -> anyhow::Result<()> {
    let Some(so_far) = options.store.as_ref().and_then(Store::unfinished) else {
        return in_context(&Context::new(options)?, which);
    };
    let asked = options.puzzle.resolve(Some(&so_far.puzzle), &Console::default())?;
    // Only the numbering of the holes can come from the flags.
    let board = if asked == so_far.puzzle { &asked } else { &so_far.puzzle }.board().clone();
    Ok(summary::print(so_far, &board, options.json)?)
}

fn in_context(context: &Context, which: Which) -> anyhow::Result<()> {
    let summary = match unfinished_in_cache(context, which)? {
        Some(so_far) => so_far,
        None => describe(context, which)?,
    };
    Ok(summary::print(summary, context.board(), context.options.json)?)
}

/// The cache's search of the puzzle that is running or was stopped, unless another has all there is to know.
fn unfinished_in_cache(context: &Context, which: Which) -> lastpeg::Result<Option<Summary>> {
    let search = which.apply(Explore::new(context.puzzle().clone()));
    let Some(mut so_far) = search.unfinished().filter(|_| context.given.is_none()) else {
        return Ok(None);
    };
    so_far.puzzle = context.puzzle().clone();
    let finished = search.cached()?.map(|store| store.summary()).transpose()?;
    Ok(finished.is_none_or(|finished| !finished.exhaustive).then_some(so_far))
}

pub fn describe(context: &Context, which: Which) -> anyhow::Result<Summary> {
    let mut summary = context.whole_store(which)?.summary()?;
    // The cache shares a backward search among all starts.
    summary.puzzle = context.puzzle().clone();
    Ok(summary)
}
