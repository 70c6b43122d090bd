//! What to do about a search that was not run.

use std::time::Duration;

use super::solver::WITHOUT_COUNTS;
use crate::fault::{ExploreFault, StoreFault};
use crate::peg::Lattice;
use crate::{Explore, Forecast, Size};

/// A search that takes more than a workstation has to give is never advised.
fn can_finish(forecast: &Forecast) -> bool {
    forecast.time <= Duration::from_secs(48 * 3600) && forecast.disk <= Size(4 << 40)
}

/// The remedy for a player: the table if it can be had.
pub fn remedy_in_play(fault: &ExploreFault) -> Option<String> {
    match fault {
        ExploreFault::NotBuilt { search, forecast, .. } if can_finish(forecast) => {
            Some(format!("run `{}`", command(search)))
        }
        ExploreFault::NotBuilt { .. } => {
            Some("a position with fewer pegs needs a smaller one".into())
        }
        _ => None,
    }
}

pub fn remedy(fault: &ExploreFault) -> Option<String> {
    Some(match fault {
        ExploreFault::NotBuilt { search, forecast, .. } if can_finish(forecast) => {
            format!("run `{}`; {WITHOUT_COUNTS}", command(search))
        }
        ExploreFault::NotBuilt { .. } => format!("that is out of reach, but {WITHOUT_COUNTS}"),
        ExploreFault::Unstored { search, .. } => {
            format!("`{}` would keep it for later questions", command(search))
        }
        ExploreFault::TooLittleMemory { least, .. } => {
            format!("--memory {}M is the least", least.0 >> 20)
        }
        ExploreFault::PastDisk { winning_only: true, .. } => {
            "--store can name a folder on another disk, and --no-counts takes less".into()
        }
        ExploreFault::PastDisk { fitting_depth, count_fits, .. } => {
            let count = if *count_fits { "--count-only, " } else { "" };
            format!("{count}--max-depth {fitting_depth} or --width 100000 would fit")
        }
        ExploreFault::TooManyGames { .. } => "a --start with fewer pegs has a smaller one".into(),
        ExploreFault::TooManyHoles { .. } => {
            "`explore --count-only` and `solve` need no table".into()
        }
        ExploreFault::CheckpointLeft { .. } => "`lastpeg cache` can remove the checkpoint".into(),
        ExploreFault::KeptInMemory { source, .. }
            if matches!(source.fault(), Some(StoreFault::PastLimit { .. })) =>
        {
            "`lastpeg cache limit SIZE` sets another limit".into()
        }
        _ => return None,
    })
}

/// The command that runs `search` into the cache.
fn command(search: &Explore) -> String {
    let puzzle = &search.puzzle().numbered(None);
    let board = puzzle.board();
    // A drawn board's file may be anywhere, or nowhere, and its grid needs no quotes.
    let setup = puzzle.setup();
    let mut command = format!("lastpeg explore --board {}", setup.board.unwrap_or_default());
    if board.lattice() == Lattice::Triangular && setup.lattice.is_some() {
        command += " --lattice triangular";
    }
    command += &match puzzle.vacancy() {
        _ if search.is_backward() => " --backward".to_owned(),
        Some(hole) => format!(" --vacate {hole}"),
        None => format!(" --start {}", puzzle.start()),
    };
    command += &format!(" --goal {}", puzzle.goal_name());
    if search.is_winning_only() {
        command += " --winning-only";
    } else if !search.is_backward() && !search.writes_transitions() {
        command += " --no-transitions";
    }
    if let Some(depth) = search.depth_limit() {
        command += &format!(" --max-depth {depth}");
    }
    command
}
