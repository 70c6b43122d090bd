//! `lastpeg explore`.

use std::path::PathBuf;

use crate::common::console::Console;
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::LimitArgs;
use crate::common::summary;
use lastpeg::explore::Keep;
use lastpeg::peg::Puzzle;
use lastpeg::{Explore, Reporter};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg explore                                    the English central game
  lastpeg explore --board european --vacate d4 --count-only
  lastpeg explore --board diamond41 --winning-only   every solution, in a fraction of the time
  lastpeg explore --backward --goal any              every position that can end with one peg
  lastpeg explore --table                            one bit for each position, for millions of lookups
  lastpeg explore --board wiegleb --width 1000 --store narrow
  lastpeg explore --store narrow                     go on with it, if it was stopped")]
pub struct ExploreArgs {
    /// Store the search in this folder, not in the cache; by itself, resume the search that is unfinished there
    #[arg(long, value_name = "DIR", conflicts_with = "count_only")]
    store: Option<PathBuf>,

    /// Count the positions and store nothing
    #[arg(long)]
    count_only: bool,

    #[command(flatten)]
    kind: Option<Kind>,

    /// Count positions up to the symmetries of the start too
    #[arg(long, conflicts_with = "width")]
    distinct: bool,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: Option<PuzzleArgs>,
}

// The flags that say which search of a puzzle is meant.
#[derive(clap::Args, Default)]
struct Kind {
    /// Write no transition files; every query works without them
    #[arg(long)]
    no_transitions: bool,

    /// Find only the positions that lie on a solution, which is all that queries need
    #[arg(long, conflicts_with_all = ["backward", "max_depth", "width"])]
    winning_only: bool,

    /// Keep which positions win, but not in how many ways
    #[arg(long)]
    no_counts: bool,

    /// Have the two ends meet at this depth, as a check: the result is the same
    #[arg(long, value_name = "DEPTH", requires = "winning_only", allow_negative_numbers = true)]
    meet: Option<usize>,

    /// Search from the goal: depth is the number of jumps left
    #[arg(long)]
    backward: bool,

    /// Search from the goal, and store every position's verdict unpacked, for quick lookups
    #[arg(long, conflicts_with_all = ["count_only", "winning_only", "max_depth", "width"])]
    table: bool,

    /// Stop after this depth
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_depth: Option<usize>,

    /// Carry only N positions on from each depth; `inf` is exhaustive
    #[arg(long, value_name = "N", value_parser = width, allow_negative_numbers = true)]
    width: Option<Width>,

    /// Which to carry on: compact (the default), fewest-duplicates or most-duplicates
    #[arg(long, value_name = "RULE", requires = "width")]
    keep: Option<Keep>,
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

impl Kind {
    fn search(self, puzzle: Puzzle) -> Explore {
        let search = Explore::new(puzzle).transitions(!self.no_transitions);
        let search = search.winning_only(self.winning_only).counts(!self.no_counts);
        let search = self.meet.into_iter().fold(search, Explore::meeting_at);
        let search = self.max_depth.into_iter().fold(search, Explore::max_depth);
        let search = if self.backward { search.backward() } else { search };
        let search = if self.table { search.table() } else { search };
        match self.width {
            Some(Width(Some(positions))) => search.width(positions, self.keep.unwrap_or_default()),
            _ => search,
        }
    }
}

pub fn run(args: ExploreArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let limits = args.limits.begin(&console);
    let says_nothing_else = args.kind.is_none() && args.puzzle.is_none();
    let resumed = args.store.as_ref().filter(|_| says_nothing_else).and_then(Explore::resuming);
    let search = match resumed {
        Some(search) => search,
        None => {
            let puzzle = args.puzzle.unwrap_or_default().resolve(None, &console)?;
            let search = args.kind.unwrap_or_default().search(puzzle);
            let search = args.store.into_iter().fold(search, Explore::store);
            if args.count_only { search.count_only() } else { search }
        }
    };
    let search = search.distinct(args.distinct);
    let found = search.run(limits)?;
    if found.missed_goal && args.json {
        console.note(summary::MISSED_GOAL);
    }
    Ok(summary::print(found, search.puzzle().board(), args.json)?)
}
