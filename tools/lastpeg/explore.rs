//! `lastpeg explore`.

use std::path::PathBuf;

use crate::common::console::Console;
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::LimitArgs;
use crate::common::summary;
use lastpeg::explore::Keep;
use lastpeg::{Explore, Reporter};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg explore                                    the English central game
  lastpeg explore --board european --vacate d4 --count-only
  lastpeg explore --board diamond41 --winning-only   every solution, in a fraction of the time
  lastpeg explore --backward --goal any              every position that can end with one peg
  lastpeg explore --board wiegleb --width 1000 --store narrow")]
pub struct ExploreArgs {
    /// Store the search in this folder, not in the cache
    #[arg(long, value_name = "DIR", conflicts_with = "count_only")]
    store: Option<PathBuf>,

    /// Count the positions and store nothing
    #[arg(long)]
    count_only: bool,

    /// Write no transition files; every query works without them
    #[arg(long)]
    no_transitions: bool,

    /// Find only the positions that lie on a solution, which is all that queries need
    #[arg(long, conflicts_with_all = ["backward", "max_depth", "width"])]
    winning_only: bool,

    /// Keep which positions win, but not in how many ways
    #[arg(long)]
    no_counts: bool,

    /// Count positions up to the symmetries of the start too
    #[arg(long, conflicts_with = "width")]
    distinct: bool,

    /// Have the two ends meet at this depth, as a check: the result is the same
    #[arg(long, value_name = "DEPTH", requires = "winning_only", allow_negative_numbers = true)]
    meet: Option<usize>,

    /// Search from the goal: depth is the number of jumps left
    #[arg(long)]
    backward: bool,

    /// Stop after this depth
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_depth: Option<usize>,

    /// Carry only N positions on from each depth; `inf` is exhaustive
    #[arg(long, value_name = "N", value_parser = width, allow_negative_numbers = true)]
    width: Option<Width>,

    /// Which to carry on: compact (the default), fewest-duplicates or most-duplicates
    #[arg(long, value_name = "RULE", requires = "width")]
    keep: Option<Keep>,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy)]
struct Width(Option<u64>);

fn width(text: &str) -> Result<Width, &'static str> {
    match text.parse() {
        Ok(positions @ 1..) => Ok(Width(Some(positions))),
        _ if text.eq_ignore_ascii_case("inf") => Ok(Width(None)),
        _ => Err("give a whole number from 1 up, or inf"),
    }
}

pub fn run(args: ExploreArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let puzzle = args.puzzle.resolve(None, &console)?;
    let mut explore = Explore::new(puzzle.clone()).transitions(!args.no_transitions);
    explore =
        explore.winning_only(args.winning_only).counts(!args.no_counts).distinct(args.distinct);
    if let Some(depth) = args.meet {
        explore = explore.meeting_at(depth);
    }
    if let Some(folder) = args.store {
        explore = explore.store(folder);
    }
    if args.count_only {
        explore = explore.count_only();
    }
    if args.backward {
        explore = explore.backward();
    }
    if let Some(depth) = args.max_depth {
        explore = explore.max_depth(depth);
    }
    if let Some(Width(Some(positions))) = args.width {
        explore = explore.width(positions, args.keep.unwrap_or_default());
    }
    if let Some(memory) = args.limits.memory {
        explore = explore.memory(memory);
    }
    let found = explore.run(args.limits.begin(&console))?;
    if found.missed_goal && args.json {
        console.note(summary::MISSED_GOAL);
    }
    Ok(summary::print(found, puzzle.board(), args.json)?)
}
