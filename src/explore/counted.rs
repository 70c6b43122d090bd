//! A search that keeps only its counts. A long one saves a layer now and then, to resume from.

use std::time::Instant;

use super::forecast::Forecast;
use super::meter::Meter;
use super::summary::Summary;
use super::sweep::Sweep;
use super::{Explore, ExploreFault};
use crate::bitset::Layer;
use crate::search::Frontier;
use crate::store::{FileKind, Manifest, Table, TableInfo, Writer};
use crate::{ErrorKind, Reporter, Result};

pub fn run(explore: &Explore, reporter: &dyn Reporter) -> Result<Summary> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    forecast.admit(&sweep, reporter)?;
    // A checkpoint is a store, which a board too large for tiles can't have.
    let saved = sweep.search.engine().map(|_| Instant::now());
    let mut checkpoint = Checkpoint { explore, writer: None, saved };
    let own = checkpoint.find(reporter);
    let own = checkpoint.unless_failed(own, reporter)?.flatten();
    let resumed = match own {
        Some(table) => Some(resume(explore, table)?),
        // It may move on or end at any moment, and then there is nothing to be had from it.
        None => of_whole_run(explore).and_then(|table| resume(explore, table).ok()),
    };
    let (sweep, mut info, mut before) = match resumed {
        Some((sweep, info, layer)) => {
            reporter
                .note(&format!("resuming from the checkpoint at depth {}", info.depths.len() - 1));
            (sweep, info, layer)
        }
        None => {
            let info = sweep.new_info();
            (sweep, info, None)
        }
    };
    let meter = Meter::new(reporter, forecast.work_left(&info));
    // Whether the goal may be among the positions. A checkpoint from past its depth doesn't say.
    let goal = explore.puzzle().goal();
    let mut may_win = info.depths.len() as u32 + goal.pegs() > explore.puzzle().start().pegs();
    let mut distinct = vec![None; info.depths.len()];
    while !info.complete && info.depths.len() <= explore.max_depth {
        if let Some(layer) = &before {
            checkpoint.consider(&sweep, layer, &mut info, reporter)?;
        }
        let depth = info.depths.len();
        let tick = meter.stage(format!("depth {depth}"), forecast.work(depth).expand);
        let (layer, facts) = sweep.next(before.as_ref(), false, &tick)?;
        info.depths.push(facts);
        distinct
            .push(explore.counts_distinct().then(|| sweep.search.distinct(&layer)).transpose()?);
        sweep.observe(&layer, &mut info)?;
        if layer.pegs() == goal.pegs() && explore.identity.width.is_some() {
            may_win = !sweep.search.find(&layer, |position| goal.is_met_by(position))?.is_empty();
        }
        before = Some(layer);
    }
    checkpoint.discard(reporter);
    let mut summary =
        Summary::of_info(&explore.identity, explore.direction, &info, explore.max_depth, may_win);
    summary.layers.iter_mut().zip(distinct).for_each(|(layer, count)| layer.distinct = count);
    Ok(summary)
}

/// Goes on from a checkpoint. Its layer is not needed if that is deep enough already.
fn resume(explore: &Explore, table: Table) -> Result<(Sweep<'_>, TableInfo, Option<Frontier>)> {
    let (sweep, depth) = (Sweep::new(explore, Some(&table.info))?, table.info.depths.len() - 1);
    let load = || table.load(sweep.engine()?, FileKind::Layer, depth).map(Frontier::from);
    let layer = (depth < explore.max_depth).then(load).transpose()?;
    Ok((sweep, table.info, layer))
}

/// For a count to some depth, the checkpoint of the whole count. It is only read.
fn of_whole_run(explore: &Explore) -> Option<Table> {
    let files = explore.depth_limit().map(|_| explore.clone().max_depth(usize::MAX).files())?;
    let manifest = Manifest::read(&files).ok()??;
    let info = manifest.table(explore.direction).filter(|info| has_last_layer(info))?;
    let is_ours = manifest.identity == explore.stored_identity();
    Table::open(&files, &manifest.identity, explore.direction, info).ok().filter(|_| is_ours)
}

fn has_last_layer(info: &TableInfo) -> bool {
    info.depths.last().is_some_and(|depth| depth.layer_file.is_some())
}

struct Checkpoint<'a> {
    explore: &'a Explore,
    writer: Option<Writer>,
    /// When the work at risk began; `None` if there can be no checkpoints.
    saved: Option<Instant>,
}

impl Checkpoint<'_> {
    /// What an earlier run left, if its last layer is intact.
    fn find(&mut self, reporter: &dyn Reporter) -> Result<Option<Table>> {
        let direction = self.explore.direction;
        if self.saved.is_none() || self.explore.folder().is_none_or(|folder| !folder.exists()) {
            return Ok(None);
        }
        let writer = self.writer.insert(self.explore.open_writer(reporter)?);
        let info = writer.intact(direction, reporter)?.filter(has_last_layer);
        let open = |info| Table::open(&writer.files, &writer.manifest.identity, direction, &info);
        info.map(open).transpose()
    }

    /// A checkpoint is due after the first second, and then when the work at risk is some eight times
    /// what saving costs. Numbers must first become tiles, whose index must fit in memory.
    fn is_due(&self, sweep: &Sweep, layer: &Frontier) -> Result<bool> {
        const SECONDS_A_BLOCK: f64 = 1e-7;
        let Some(at_risk) = self.saved.map(|saved| saved.elapsed().as_secs_f64()) else {
            return Ok(false);
        };
        if self.explore.overrides.always_checkpoint || at_risk <= 1.0 {
            return Ok(self.explore.overrides.always_checkpoint);
        }
        let size = sweep.search.size(layer)?;
        let cost = match (layer.has_tiles(), &self.writer) {
            (true, None) => 0.0,
            (true, Some(_)) => SECONDS_A_BLOCK * size.blocks,
            _ if Layer::INDEX_BYTES as f64 * size.tiles > sweep.memory.0 as f64 / 8.0 => {
                return Ok(false);
            }
            _ => SECONDS_A_BLOCK * size.blocks + sweep.search.costs().conversion(size),
        };
        Ok(at_risk > 1.0 + 8.0 * cost)
    }

    /// Saves `layer` if a checkpoint is due.
    fn consider(
        &mut self,
        sweep: &Sweep,
        layer: &Frontier,
        info: &mut TableInfo,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        if !self.is_due(sweep, layer)? {
            return Ok(());
        }
        let saved = self.save(sweep, layer, info, reporter);
        self.saved = self.unless_failed(saved, reporter)?.map(|()| Instant::now());
        Ok(())
    }

    /// The counts are right without checkpoints, so trouble with them only ends them.
    fn unless_failed<T>(
        &mut self,
        result: Result<T>,
        reporter: &dyn Reporter,
    ) -> Result<Option<T>> {
        match result {
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                reporter.note(&format!("{error}; going on without checkpoints"));
                self.saved = None;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn save(
        &mut self,
        sweep: &Sweep,
        layer: &Frontier,
        info: &mut TableInfo,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        let direction = self.explore.direction;
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => self.writer.insert(self.explore.open_writer(reporter)?),
        };
        // The checkpoint before last can go once the last is surely on disk.
        writer.flush()?;
        writer.remove_unlisted()?;
        let depth = info.depths.len() - 1;
        let name = FileKind::Layer.file_name(direction, depth);
        let tiles = sweep.search.tiles(layer, &|_| Ok(()))?;
        let file = writer.write_layer(&name, sweep.engine()?, tiles, &|_| Ok(()))?;
        info.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Layer));
        info.depths[depth].layer_file = Some(file);
        writer.commit(direction, info)
    }

    /// The counts are right whether or not this works.
    fn discard(self, reporter: &dyn Reporter) {
        if let Some(Err(source)) = self.writer.map(Writer::discard) {
            reporter.warning(&ExploreFault::CheckpointLeft { source }.into());
        }
    }
}
