//! `plot`.

use std::path::PathBuf;

use super::context::{Context, Which};
use crate::common::output::{Inputs, PictureFile};
use lastpeg::Reporter;
use lastpeg::render::chart;
use lastpeg::store::DepthSummary;

#[derive(clap::Args)]
pub struct PlotArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// The picture to write: a .png or an .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    which: Which,
}

pub fn run(context: &Context, args: &PlotArgs) -> anyhow::Result<()> {
    let file = PictureFile::new(&args.out, &args.inputs)?;
    let summary = super::info::describe(context, args.which)?;
    let column = |of: fn(&DepthSummary) -> Option<u64>| summary.layers.iter().map(of).collect();
    let mut series: Vec<(&str, Vec<_>)> = vec![
        ("transitions", column(|layer| layer.transitions)),
        ("positions", column(|layer| Some(layer.positions))),
        ("winning positions", column(|layer| layer.winning)),
    ];
    series.retain(|(name, _)| *name != "positions" || !summary.winning_only);
    series.retain(|(_, counts)| counts.iter().any(Option::is_some));
    let backward = if summary.backward { ", backward" } else { "" };
    let partial = if summary.exhaustive { "" } else { " (not exhaustive)" };
    file.save(&chart(&format!("{}{backward}{partial}", summary.puzzle), &series))?;
    context.console.note(&format!("wrote {}", args.out.display()));
    Ok(())
}
