//! Finding the winning set, and then its counts: within a store's layers, or without any.

mod meeting;
mod plan;
mod pruning;
mod sets;

use std::sync::{Arc, OnceLock};

use meeting::Meeting;
pub use pruning::{BLOCKS_A_TRIAL, Pruning};
use sets::Sets;

use super::cluster::{Cluster, SharedTiles};
use super::table_run::Run;
use crate::base::{Count, Result};
use crate::engine::bitset::{Layer, Pattern};
use crate::engine::search::Mirror;
use crate::peg::Classes;
use crate::store::{Counts, Depth, FileKind};

/// Writes what `run` lacks of the winning set. `layers` are those of its layers that are in memory.
pub fn write(
    run: &mut Run,
    layers: Vec<(usize, Arc<Layer>)>,
    cluster: Option<Cluster>,
) -> Result<()> {
    let Some(cluster) = cluster else { return write_by(run, layers, None) };
    let mut shared = SharedTiles::open(cluster, &run.writer)?;
    let written = write_by(run, layers, Some(&mut shared));
    shared.close(written)
}

fn write_by(
    run: &mut Run,
    layers: Vec<(usize, Arc<Layer>)>,
    mut shared: Option<&mut SharedTiles>,
) -> Result<()> {
    let (sweep, puzzle) = (run.sweep, run.sweep.explore.puzzle());
    let jumps = puzzle.start().pegs().checked_sub(puzzle.goal().pegs()).map(|jumps| jumps as usize);
    let goals = Classes::new(puzzle.board()).goals_of(puzzle, puzzle.start());
    // A partial goal may be met at any depth, so it needs all the layers that a game can have.
    let (goal, deepest) = (puzzle.goal(), run.info.depths.len().saturating_sub(1));
    let is_short = goal.is_partial() && run.info.complete;
    let jumps = jumps.map(|jumps| if is_short { jumps.min(deepest) } else { jumps });
    let is_deep_enough = |&last: &usize| run.info.winning_only || last < run.info.depths.len();
    let Some(last) = jumps.filter(is_deep_enough).filter(|_| !goals.is_empty()) else {
        let settled = run.info.is_whole() || jumps.is_none_or(|last| last < run.info.depths.len());
        run.info.solutions = settled.then(|| Count::default().to_string());
        run.info.depths.resize(run.info.depths.len().max(1), Depth::default());
        return Ok(());
    };
    run.info.depths.resize(run.info.depths.len().max(last + 1), Depth::default());
    let (forward, backward, rules) = (run.engine, &sweep.reversed()?, &OnceLock::new());
    let mirror = Mirror::new(puzzle, forward.slicing()).filter(|_| !run.info.is_narrowed());
    let ahead = if run.info.winning_only { FileKind::Ahead } else { FileKind::Layer };
    let (sets, prunings) = (Sets::new(run, layers), [None, None]);
    let engines = [forward, backward];
    let holes = puzzle.board().complement(goal.free()).0;
    let pattern =
        goal.is_partial().then(|| Pattern::new(forward.slicing(), holes, goal.required().0));
    let mut meeting =
        Meeting { sets, puzzle, goals, last, engines, ahead, mirror, rules, prunings };
    let is_won = match &pattern {
        Some(pattern) => meeting.find_at_each_depth(pattern)?,
        None => meeting.find(shared.as_deref_mut())?,
    };
    (0..=last).for_each(|depth| meeting.sets.drop_sides(depth));
    let solutions = match is_won {
        true if meeting.sets.run.info.counts == Counts::None => None,
        true => Some(meeting.count(pattern.as_ref(), shared)?),
        false => Some(Count::default()),
    };
    if meeting.sets.run.info.winning_only {
        let ends = is_won.then(|| meeting.ends()).transpose()?.unwrap_or_default();
        run.info.finals = ends.iter().filter(|end| end.pegs() == 1).map(|end| end.0).collect();
        run.info.depths.truncate(if is_won { last + 1 } else { 1 });
    }
    run.info.solutions = solutions.map(|count| count.to_string());
    Ok(())
}
