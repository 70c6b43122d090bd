//! `info`.

use lastpeg::peg::Board;
use lastpeg::record::SummaryRecord;
use lastpeg::store::Summary;
use lastpeg::{Explore, Reporter, Store};

use super::context::{Context, Options, Which};
use crate::common::console::{Console, print_csv};
use crate::common::summary;

#[derive(clap::Args, Clone, Copy)]
pub struct InfoArgs {
    #[command(flatten)]
    which: Which,

    /// Print CSV: a header, and a row for each depth
    #[arg(long)]
    csv: bool,
}

/// A `--store` that is unfinished is described as it is. A [`Context`] would wait for it.
pub fn run(options: Options, args: InfoArgs) -> anyhow::Result<()> {
    options.check_csv(args.csv)?;
    let Some(so_far) = options.store.as_ref().and_then(Store::unfinished) else {
        return in_context(&Context::new(options)?, args);
    };
    let asked = options.puzzle.resolve(Some(&so_far.puzzle), &Console::default())?;
    // Only the numbering of the holes can come from the flags.
    let board = if asked == so_far.puzzle { &asked } else { &so_far.puzzle }.board().clone();
    print(so_far, &board, &options, args)
}

fn in_context(context: &Context, args @ InfoArgs { which, .. }: InfoArgs) -> anyhow::Result<()> {
    let summary = match unfinished_in_cache(context, which)? {
        Some(so_far) => so_far,
        None => describe(context, which)?,
    };
    print(summary, context.board(), &context.options, args)
}

fn print(summary: Summary, board: &Board, options: &Options, args: InfoArgs) -> anyhow::Result<()> {
    if !args.csv {
        return Ok(summary::print(summary, board, options.json)?);
    } else if !summary.exhaustive {
        Console::default()
            .note("the search is unfinished or limited, so these are not all of the game");
    }
    Ok(print_csv(&SummaryRecord::from(&summary).layers)?)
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
