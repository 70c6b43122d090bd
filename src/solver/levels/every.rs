//! Every position that may be a level, for when drawing finds no more.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Levels;
use super::rules::Unwinding;
use super::unique::Screen;
use crate::base::{Limits, Result};
use crate::peg::Obstacles;
use crate::peg::Position;
use rayon::prelude::*;

/// The most positions of a layer that are grown further, and the most fillings of the board that are tried.
const LAYER: usize = 2_000_000;
const FILLINGS: u128 = 5_000_000;

/// The most positions that are looked at to find those with one solution.
const SCREENING: usize = 400_000_000;

/// Each once, in rising order; `None` if they are too many. Some may be lost.
pub fn candidates(levels: &Levels, limits: &Limits) -> Result<Option<Vec<Position>>> {
    let is_crowded = 2 * levels.pegs as usize > levels.rules.puzzle.board().holes().len();
    let filled = is_crowded.then(|| fillings(&levels.rules, levels.pegs)).flatten();
    // Growing passes through the widest layers, but is much the quicker way to rule out second solutions.
    if filled.is_some() && !levels.unique {
        Ok(filled)
    } else {
        Ok(grown(levels, limits)?.or(filled))
    }
}

/// A layer at a time, back from the goal.
fn grown(levels: &Levels, limits: &Limits) -> Result<Option<Vec<Position>>> {
    let (rules, work) = (&*levels.rules, AtomicUsize::new(0));
    let mut layer = distinct(rules.goals.iter().map(|&goal| rules.likeness.least(goal)).collect());
    for _ in 0..rules.jumps_from(levels.pegs) {
        limits.check()?;
        if layer.len() > LAYER {
            return Ok(None);
        }
        let before = layer.par_iter().flat_map_iter(|&position| rules.predecessors(position));
        layer = distinct(before.map(|position| rules.likeness.least(position)).collect());
        if levels.unique {
            let pieces = layer.par_chunks(1024).map(|piece| screened(rules, piece, &work, limits));
            let pieces: Option<Vec<_>> = pieces.collect();
            limits.check()?;
            let Some(pieces) = pieces else { return Ok(None) };
            layer = pieces.concat();
        }
    }
    Ok(Some(layer))
}

/// Those of `positions` that may have one solution; `None` once all the `work` is past its limit.
fn screened(
    rules: &Unwinding,
    positions: &[Position],
    work: &AtomicUsize,
    limits: &Limits,
) -> Option<Vec<Position>> {
    let (mut screen, mut kept) = (Screen::new(rules), Vec::new());
    for &position in positions {
        kept.extend((screen.passes(position) != Some(false)).then_some(position));
        let more = std::mem::take(&mut screen.work);
        if work.fetch_add(more, Relaxed) + more > SCREENING || limits.check().is_err() {
            return None;
        }
    }
    Some(kept)
}

/// For a board that is nearly full: each way to leave holes empty that the position class allows.
fn fillings(rules: &Unwinding, pegs: u32) -> Option<Vec<Position>> {
    let board = rules.puzzle.board();
    let holes = board.holes().len() as u32;
    let mut steps = 0..u128::from(pegs.min(holes - pegs));
    let more = |ways: u128, chosen| ways * (u128::from(holes) - chosen) / (chosen + 1);
    steps.try_fold(1, |ways, chosen| Some(more(ways, chosen)).filter(|&ways| ways <= FILLINGS))?;

    let (obstacles, mut found) = (Obstacles::new(&rules.puzzle), Vec::new());
    // Each with the place below which holes are still to be emptied.
    let mut waiting = vec![(board.full(), holes)];
    while let Some((position, below)) = waiting.pop() {
        match position.pegs() - pegs {
            0 => found
                .extend(obstacles.of(position).is_none().then(|| rules.likeness.least(position))),
            spare => {
                waiting.extend((spare - 1..below).map(|at| (Position(position.0 ^ 1 << at), at)))
            }
        }
    }
    Some(distinct(found))
}

fn distinct(mut positions: Vec<Position>) -> Vec<Position> {
    positions.par_sort_unstable();
    positions.dedup();
    positions
}
