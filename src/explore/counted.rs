//! A search that keeps only its counts. A long one saves a layer now and then, to resume from.

use std::time::Instant;

use super::forecast::Forecast;
use super::meter::Meter;
use super::summary::Summary;
use super::sweep::Sweep;
use super::{Explore, ExploreFault};
use crate::search::Frontier;
use crate::store::{FileKind, Packing, Table, TableInfo, Writer};
use crate::{ErrorKind, Reporter, Result};

pub fn run(explore: &Explore, reporter: &dyn Reporter) -> Result<Summary> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    forecast.admit(&sweep, reporter)?;
    // A checkpoint is a store, which a board too large for tiles can't have.
    let saved = sweep.search.engine().map(|_| Instant::now());
    let mut checkpoint = Checkpoint { explore, writer: None, saved };
    let earlier = checkpoint.find(reporter);
    let earlier = checkpoint.unless_failed(earlier, reporter)?.flatten();
    let sweep = sweep.following(earlier.as_ref().map(|table| &table.info))?;
    let (mut info, mut before) = match earlier {
        Some(table) => {
            let depth = table.info.depths.len() - 1;
            reporter.note(&format!("resuming from the checkpoint at depth {depth}"));
            let layer = table.load(sweep.engine()?, FileKind::Layer, depth)?.into();
            (table.info, Some(layer))
        }
        None => (sweep.new_info(), None),
    };
    let meter = Meter::new(reporter, forecast.work_left(&info));
    // Whether the goal may be among the positions. A checkpoint from past its depth doesn't say.
    let goal = explore.puzzle().goal();
    let mut may_win = before.as_ref().is_some_and(|layer: &Frontier| layer.pegs() <= goal.pegs());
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
        let usable = |info: &TableInfo| info.depths.last().is_some_and(|d| d.layer_file.is_some());
        let info = writer.intact(direction, reporter)?.filter(usable);
        let open = |info| Table::open(&writer.files, &writer.manifest.identity, direction, &info);
        info.map(open).transpose()
    }

    /// A checkpoint is due after the first second, and then when the work at risk is some eight times
    /// what saving costs. Numbers must first become tiles, whose index must fit in memory.
    fn is_due(&self, sweep: &Sweep, layer: &Frontier) -> Result<bool> {
        const SECONDS_A_BLOCK: f64 = 1e-7;
        const INDEX_BYTES_A_TILE: f64 = 100.0;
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
            _ if INDEX_BYTES_A_TILE * size.tiles > sweep.memory.0 as f64 / 8.0 => return Ok(false),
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
        let file = writer.write_layer(
            &name,
            Packing::for_positions(tiles, sweep.engine()?.slicing()),
            sweep.engine()?,
            tiles,
            &|_| Ok(()),
        )?;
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
