//! `plot`.

use std::path::PathBuf;

use super::context::{Context, Which};
use crate::common::output::{Inputs, PictureFile};
use lastpeg::render::{Scale, chart};
use lastpeg::store::DepthSummary;
use lastpeg::{Error, Reporter};

#[derive(clap::Args)]
pub struct PlotArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// The picture to write: a .png or an .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// What to chart [default: all that the store has]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    series: Vec<Series>,

    /// Give the counts a linear scale, not a logarithmic one
    #[arg(long)]
    linear: bool,

    #[command(flatten)]
    which: Which,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Series {
    Transitions,
    Positions,
    Winning,
}

pub fn run(context: &Context, args: &PlotArgs) -> anyhow::Result<()> {
    let file = PictureFile::new(&args.out, &args.inputs)?;
    let summary = super::info::describe(context, args.which)?;
    let column =
        |of: fn(&DepthSummary) -> Option<u64>| Vec::from_iter(summary.layers.iter().map(of));
    let mut series = Vec::new();
    for (which, name, counts) in [
        (Series::Transitions, "transitions", column(|layer| layer.transitions)),
        (Series::Positions, "positions", column(|layer| Some(layer.positions))),
        (Series::Winning, "winning positions", column(|layer| layer.winning)),
    ] {
        let is_known = counts.iter().any(Option::is_some)
            && !(which == Series::Positions && summary.winning_only);
        match (is_known, args.series.contains(&which)) {
            (false, true) => {
                anyhow::bail!(Error::input(format_args!("this search has not counted its {name}")))
            }
            (true, is_named) if is_named || args.series.is_empty() => series.push((name, counts)),
            _ => {}
        }
    }
    let scale = if args.linear { Scale::Linear } else { Scale::Logarithmic };
    let backward = if summary.backward { ", backward" } else { "" };
    let partial = if summary.exhaustive { "" } else { " (not exhaustive)" };
    file.save(&chart(&format!("{}{backward}{partial}", summary.puzzle), &series, scale))?;
    context.console.note(&format!("wrote {}", args.out.display()));
    Ok(())
}
