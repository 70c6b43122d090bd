//! Counts up to symmetry.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::meter::Meter;
use super::sweep::Sweep;
use super::{Explore, Summary};
use crate::base::{Limits, Result};
use crate::store::{FileKind, Table};

/// Fills in the counts that `summary` lacks. A store may be folded by fewer symmetries than its start
/// has, and counting its layers again takes no longer than reading them.
pub fn complete(
    explore: &Explore,
    summary: &mut Summary,
    table: Option<&Table>,
    limits: &Limits,
) -> Result<()> {
    if let Some(table) = table.filter(|_| summary.winning.is_some()) {
        for (depth, layer) in summary.layers.iter_mut().enumerate() {
            let (engine, found) = (table.engine()?, AtomicU64::new(0));
            if layer.winning != Some(0) {
                table.each_tile(FileKind::Winning, depth, |tile, _| {
                    engine
                        .distinct_in(&tile.tile())
                        .map(|count| _ = found.fetch_add(count, Relaxed))
                })?;
            }
            layer.winning_distinct = Some(found.into_inner());
            layer.distinct = layer.winning_distinct.filter(|_| summary.winning_only);
        }
    }
    if let Some(last) = summary.layers.iter().rposition(|layer| layer.distinct.is_none()) {
        let count = explore.clone().winning_only(false).count_only().max_depth(last);
        let sweep = Sweep::new(&count, None)?;
        let forecast = Forecast::of(&sweep)?;
        let (meter, mut before) = (Meter::new(limits, forecast.core_seconds()), None);
        for (depth, facts) in summary.layers[..=last].iter_mut().enumerate() {
            let task = format!("depth {depth}, up to symmetry");
            let tick = meter.stage(task, forecast.work(depth).expand);
            let layer = sweep.advance(&mut before, false, &tick)?.0;
            facts.distinct = Some(sweep.search.distinct(&layer)?);
            before = Some(layer);
        }
    }
    summary.distinct = summary.layers.iter().map(|layer| layer.distinct).sum();
    summary.winning_distinct = summary.layers.iter().map(|layer| layer.winning_distinct).sum();
    Ok(())
}
