//! Counts up to symmetry.
//!
//! A search that is folded by all the symmetries has these counts almost for nothing. On a board with more
//! symmetries than a search folds by, the canonical positions are counted one by one.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::meter::Meter;
use super::sweep::Sweep;
use super::{Explore, Summary};
use crate::base::{Limits, Result};
use crate::engine::bitset::{Layer, Tile};
use crate::engine::search::{Engine, Frontier, Search};
use crate::peg::{Direction, Orbits};
use crate::store::{FileKind, Table};

/// Fills in the counts that `summary` lacks. A store may be folded by fewer symmetries than its start
/// has, and counting its layers again takes no longer than reading them.
pub fn complete(
    explore: &Explore,
    summary: &mut Summary,
    table: Option<&Table>,
    limits: &Limits,
) -> Result<()> {
    let puzzle = explore.puzzle();
    let (start, goal) = (&[puzzle.start()][..], &puzzle.goal().fixed()[..]);
    let keeping = |fixed: &[&[_]]| Orbits::new(puzzle.board(), &fixed.concat());
    let orbits = keeping(&[if explore.direction == Direction::Forward { start } else { goal }]);
    // What the search itself counted is only up to the symmetries that it was folded by.
    if !orbits.is_folded() {
        summary.layers.iter_mut().for_each(|layer| layer.distinct = None);
    }
    if let Some(table) = table.filter(|_| summary.winning.is_some()) {
        let (orbits, meter) = (keeping(&[start, goal]), Meter::new(limits, 1.0));
        let (engine, total) = (table.engine()?, summary.winning.unwrap_or(0).max(1) as f64);
        for (depth, layer) in summary.layers.iter_mut().enumerate() {
            let (task, found) = (format!("depth {depth}, up to symmetry"), AtomicU64::new(0));
            let tick = meter.stage(task, layer.winning.unwrap_or(0) as f64 / total);
            if layer.winning != Some(0) {
                table.each_tile(FileKind::Winning, depth, |tile, share| {
                    found.fetch_add(in_tile(engine, &tile.tile(), &orbits, limits)?, Relaxed);
                    tick(share)
                })?;
            }
            layer.winning_distinct = Some(found.into_inner());
            layer.distinct = layer.winning_distinct.filter(|_| summary.winning_only);
        }
    }
    if let Some(last) = summary.layers.iter().rposition(|layer| layer.distinct.is_none()) {
        let count = explore.clone().winning_only(false).count_only().max_depth(last);
        let sweep = Sweep::new(&count, None)?;
        // Matrices don't list each position just once.
        let sweep = if orbits.is_folded() { sweep } else { sweep.without_matrices() };
        let forecast = Forecast::whole(&sweep, limits)?;
        let (meter, mut before) = (Meter::new(limits, forecast.core_seconds()), None);
        for (depth, facts) in summary.layers[..=last].iter_mut().enumerate() {
            let task = format!("depth {depth}, up to symmetry");
            let tick = meter.stage(task, forecast.work(depth).expand);
            let layer = sweep.advance(&mut before, false, &tick)?.0;
            facts.distinct = Some(in_frontier(&sweep.search, &layer, &orbits, limits)?);
            before = Some(sweep.reformed(layer, forecast.turns_to_matrices(depth), &tick)?);
        }
    }
    summary.distinct = summary.layers.iter().map(|layer| layer.distinct).sum();
    summary.winning_distinct = summary.layers.iter().map(|layer| layer.winning_distinct).sum();
    Ok(())
}

/// How many of the `orbits` lie in `frontier`, which has all of each or none of it.
pub fn in_frontier(
    search: &Search,
    frontier: &Frontier,
    orbits: &Orbits,
    limits: &Limits,
) -> Result<u64> {
    if search.symmetries() as u128 == orbits.order() {
        return search.distinct(frontier);
    } else if let Some((engine, layer)) = search.engine().zip(frontier.as_tiles()) {
        return in_layer(engine, layer, orbits, limits);
    }
    // The images of each number come together, so a symmetric position comes several times in a row.
    let (found, last) = (Cell::new(0), Cell::new(None));
    search.find(frontier, |position| {
        let is_new = limits.check().is_ok()
            && orbits.is_canonical(position)
            && last.replace(Some(position)) != Some(position);
        found.update(|found| found + u64::from(is_new));
        false
    })?;
    limits.check().map(|()| found.get())
}

/// The same for a layer of tiles.
pub fn in_layer(engine: &Engine, layer: &Layer, orbits: &Orbits, limits: &Limits) -> Result<u64> {
    if engine.slicing().group().len() as u128 == orbits.order() {
        return engine.distinct(layer);
    }
    let found = AtomicU64::new(0);
    let count = |tile: &Tile| in_tile(engine, tile, orbits, limits);
    layer
        .each_tile(|_| Ok(()), |tile| count(tile).map(|more| _ = found.fetch_add(more, Relaxed)))?;
    Ok(found.into_inner())
}

/// The share of that count of one tile and its images.
fn in_tile(engine: &Engine, tile: &Tile, orbits: &Orbits, limits: &Limits) -> Result<u64> {
    let (slicing, mut found) = (engine.slicing(), 0);
    if slicing.group().len() as u128 == orbits.order() {
        return engine.distinct_in(tile);
    }
    let positions = engine.positions(tile)?;
    for symmetry in slicing.unfoldings(tile.key).map(|index| &slicing.group()[index]) {
        for some in positions.chunks(16) {
            limits.check()?;
            let images = some.iter().map(|&position| symmetry.position(position));
            found += images.filter(|&image| orbits.is_canonical(image)).count() as u64;
        }
    }
    Ok(found)
}
