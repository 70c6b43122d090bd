//! The driver of a count.
//!
//! It keeps the checkpoint of a count on tiles, in the shared folder. Once it has turned to matrices, its layer is the
//! files of the last round, and a small file beside them says how far it has come.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::executor::Cluster;
use super::rounds::Rounds;
use super::task::{self, Assignment, Outcome, SlabTask};
use super::tiles::SharedTiles;
use crate::base::{Error, Limits, Result, Tick};
use crate::engine::bitset::Block;
use crate::engine::matrix::{Matrices, MatrixLayer, Submatrix, Sums};
use crate::engine::search::Frontier;
use crate::explore::forecast::Forecast;
use crate::explore::meter::Meter;
use crate::explore::outlook::Outlook;
use crate::explore::search::Explore;
use crate::explore::sweep::Sweep;
use crate::explore::tile_task::TileTask;
use crate::store::{Cache, Depth, FileKind, Piece, SPARE, Summary, TableInfo, Writer};

/// The name of that small file, and that of the first layer of matrices.
const STATE: &str = "state";
const FIRST: &str = "submatrices";

/// No task has much more of a layer, so that a worker's death costs minutes at most.
const MOST_BYTES: u64 = 4 << 30;

/// A count on matrices.
#[derive(Serialize, Deserialize)]
struct OnMatrices {
    /// The depths before that of `layer`, which is not yet wholly counted.
    info: TableInfo,
    layer: SlabTask,
    sums: Sums,
}

struct Driver<'a> {
    sweep: &'a Sweep<'a>,
    tiles: SharedTiles<'a>,
    writer: Writer,
    info: TableInfo,
}

pub fn count(explore: &Explore, cluster: Cluster, limits: &Limits) -> Result<Summary> {
    let scratch = cluster.scratch.ok_or_else(|| {
        Error::input("a count on an executor needs a scratch folder that all its workers see")
    })?;
    let explore = &explore.clone().cache(Cache::at(scratch));
    let sweep = &Sweep::new(explore, None)?;
    let (fresh, writer) = (sweep.engine().map(|_| sweep.new_info())?, explore.open_writer(limits)?);
    let is_of_use = |info: &TableInfo| {
        (&info.fold, info.layout) == (&fresh.fold, fresh.layout)
            && info.parts.is_empty()
            && info.depths.last().is_some_and(|depth| depth.layer_file.is_some())
            && info.depths.iter().all(|depth| depth.distinct.is_some())
    };
    let info = writer.intact(explore.direction, limits)?.filter(is_of_use).unwrap_or(fresh);
    let tiles = match SharedTiles::open(cluster, &writer) {
        Err(error) if info.depths.is_empty() => return writer.discard().and(Err(error)),
        tiles => tiles?,
    };
    let mut driver = Driver { sweep, tiles, writer, info };
    let outcome = driver.run(limits);
    driver.tiles.close(outcome)?;
    driver.writer.discard()?;
    Ok(explore.summary_of_count(&driver.info, true))
}

impl Driver<'_> {
    fn run(&mut self, limits: &Limits) -> Result<()> {
        let (sweep, state) = (self.sweep, self.tiles.rounds.files.path(STATE));
        let mut on_matrices = task::get::<OnMatrices>(&state)?;
        on_matrices.iter().for_each(|it| self.info = it.info.clone());
        if let Some(depth) = self.info.depths.len().checked_sub(1) {
            limits.reporter().note(&format!("resuming from the checkpoint at depth {depth}"));
        }
        let forecast = Forecast::admitted(sweep, &self.info, limits)?;
        let meter = Meter::new(limits, forecast.work_left);
        let (mut outlook, mut matrices) = (Outlook::new(sweep, forecast, &meter), None);
        while !self.info.complete && self.info.depths.len() <= sweep.explore.max_depth {
            let depth = self.info.depths.len();
            let tick = &meter.stage(format!("depth {depth}"), outlook.forecast.work(depth).expand);
            outlook.begin_depth(true);
            if let Some(before) = on_matrices.take() {
                let laid_out = || sweep.matrices_of(before.layer.layout, &self.tiles.rounds.files);
                let matrices = matrices.insert(matrices.clone().map_or_else(laid_out, Ok)?).clone();
                let (pegs, next) =
                    (before.layer.pegs, self.step_on_matrices(&matrices, &before, tick)?);
                task::put(&state, &next)?;
                Piece::retire(&self.tiles.rounds.files, &before.layer.pieces);
                let is_needed = |name: &str| {
                    [STATE, SPARE].contains(&name)
                        || next.layer.pieces.first().is_some_and(|it| it.name.starts_with(name))
                };
                self.tiles.rounds.clear(is_needed)?;
                let layer = MatrixLayer {
                    pegs,
                    positions: self.info.depths[depth].positions,
                    ..MatrixLayer::default()
                };
                outlook.learn_from_last(&self.info, &Frontier::of_matrices(matrices, layer))?;
                on_matrices = Some(next);
            } else if depth == 0 {
                self.begin(tick)?;
            } else if let Some((first, laid_out)) =
                self.turned(outlook.forecast.turns_to_matrices(depth - 1), tick)?
            {
                task::put(&state, &first)?;
                (self.info, matrices) = (first.info.clone(), Some(laid_out));
                on_matrices = Some(first);
            } else {
                self.step_on_tiles(&mut outlook, tick)?;
            }
        }
        Ok(())
    }

    /// Makes the last depth the checkpoint.
    fn commit(&mut self) -> Result<()> {
        self.info.depths.iter_mut().rev().skip(1).for_each(|depth| depth.forget(FileKind::Layer));
        self.writer.commit(self.sweep.explore.direction, &self.info)?;
        self.writer.flush()?;
        self.tiles.clear()
    }

    fn begin(&mut self, tick: Tick) -> Result<()> {
        let (Sweep { search, explore, .. }, engine) = (self.sweep, self.sweep.engine()?);
        // This frees the names of whatever could not be resumed from.
        self.commit()?;
        let ((layer, facts), name) =
            (self.sweep.next(None, false, tick)?, FileKind::Layer.file_name(explore.direction, 0));
        let layer_file =
            Some(self.writer.write_layer(&name, engine, search.tiles(&layer, tick)?, tick)?);
        self.info.depths.push(Depth {
            layer_file,
            distinct: Some(search.distinct(&layer)?),
            ..facts
        });
        self.sweep.observe(&layer, &mut self.info)?;
        self.commit()
    }

    /// Notes the counts of the next depth, and what its tasks have seen of it.
    fn note(&mut self, depth: usize, (positions, distinct): (u64, u64), outcomes: &[Outcome]) {
        self.info.depths.resize_with(depth + 1, Depth::default);
        (self.info.depths[depth].positions, self.info.depths[depth].distinct) =
            (positions, Some(distinct));
        self.info.complete = !outcomes.iter().any(|it| it.can_go_on);
        self.info.finals = outcomes.iter().flat_map(|it| it.finals.iter().copied()).collect();
        self.info.finals.sort_unstable();
        self.info.finals.dedup();
    }

    fn step_on_tiles(&mut self, outlook: &mut Outlook, tick: Tick) -> Result<()> {
        let (depth, direction) = (self.info.depths.len(), self.sweep.explore.direction);
        let task = TileTask {
            source: Some((FileKind::Layer, depth - 1)),
            ..TileTask::new((FileKind::Layer, depth), direction)
        };
        let from = (&self.sweep.table(&self.writer, &self.info)?, self.sweep.engine()?);
        let made = self.tiles.make(task, from, (&self.writer, &mut self.info), None, tick)?;
        self.note(
            depth,
            (made.positions, made.outcomes.iter().map(|it| it.distinct).sum()),
            &made.outcomes,
        );
        self.commit()?;
        outlook.learn(&self.info, depth, made.positions, made.size, None)
    }

    /// The last depth as matrices, if those are `wanted` and can be had. It is small enough for the driver.
    fn turned(&mut self, wanted: bool, tick: Tick) -> Result<Option<(OnMatrices, Arc<Matrices>)>> {
        let depth = self.info.depths.len() - 1;
        let Some(matrices) = wanted.then(|| self.sweep.matrices(self.sweep.split()?)).flatten()
        else {
            return Ok(None);
        };
        let table = self.sweep.table(&self.writer, &self.info)?;
        let tiles = table.load(self.sweep.engine()?, FileKind::Layer, depth, tick)?;
        let turned = self.sweep.search.to_matrices(tiles.into(), matrices.clone(), tick)?;
        let MatrixLayer { pegs, mut submatrices, .. } =
            turned.as_matrices().map(|it| it.1.clone()).unwrap_or_default();
        // As halves, they are counted by the first round, like any others.
        submatrices.iter_mut().for_each(|it| it.is_partial = true);
        let (rounds, mut info) = (&self.tiles.rounds, self.info.clone());
        rounds.clear(|_| false)?;
        let first = Piece::of_submatrices(
            &rounds.files,
            FIRST.to_owned(),
            matrices.records(submatrices, false),
        )?;
        info.depths.pop();
        let layer = SlabTask {
            layout: matrices.layout(),
            pegs,
            pieces: vec![first],
            makes: true,
            is_compressed: false,
        };
        Ok(Some((OnMatrices { info, layer, sums: Sums::default() }, matrices)))
    }

    /// Counts the layer that `before` has, and makes the next.
    fn step_on_matrices(
        &mut self,
        matrices: &Matrices,
        before: &OnMatrices,
        tick: Tick,
    ) -> Result<OnMatrices> {
        let (depth, Explore { direction, max_depth, .. }) =
            (self.info.depths.len(), self.sweep.explore);
        let rounds = &mut self.tiles.rounds;
        let task = SlabTask {
            makes: depth < *max_depth,
            is_compressed: rounds.cluster.is_compressed,
            ..before.layer.clone()
        };
        let pegs = direction.pegs_after(task.pegs, 1).unwrap_or(0);
        let shares = |rounds: &mut Rounds, _: &mut Assignment| {
            let old = task.pieces.iter().map(|piece| piece.submatrices(&rounds.files));
            let old: Vec<Submatrix> = old.collect::<Result<Vec<_>>>()?.concat();
            let bytes = old.iter().map(|it| it.len * size_of::<Block>()).sum::<usize>();
            let dealt =
                matrices.deal(&old, pegs, rounds.tasks((bytes as u64 / MOST_BYTES) as usize)?);
            Ok(dealt
                .iter()
                .map(|share| share.iter().map(|&chunk| chunk as u64).collect())
                .collect())
        };
        let outcomes = rounds.run(
            (&self.writer, *direction, &self.info),
            Assignment::Slabs(task.clone()),
            shares,
            tick,
        )?;
        let sum =
            |first, which: usize| outcomes.iter().fold(first, |sum: Sums, it| sum + it.sums[which]);
        self.note(depth, matrices.counts(sum(before.sums, 0)), &outcomes);
        let pieces = outcomes.iter().flat_map(|it| &it.pieces).cloned().collect();
        Ok(OnMatrices {
            info: self.info.clone(),
            layer: SlabTask { pegs, pieces, ..task },
            sums: sum(Sums::default(), 1),
        })
    }
}
