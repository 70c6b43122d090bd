//! A search that keeps only its counts. A long one saves a layer now and then, to resume from.

use std::time::{Duration, Instant};

use super::forecast::Forecast;
use super::meter::Meter;
use super::summary::Summary;
use super::sweep::Sweep;
use super::{Explore, ExploreFault};
use crate::bitset::Layer;
use crate::store::{FileKind, Table, TableInfo, Writer};
use crate::{ErrorKind, Reporter, Result};

pub fn run(explore: &Explore, reporter: &dyn Reporter) -> Result<Summary> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    forecast.admit(&sweep, reporter)?;
    let mut checkpoint = Checkpoint { explore, writer: None, saved: Some(Instant::now()) };
    let earlier = checkpoint.find(reporter);
    let earlier = checkpoint.unless_failed(earlier, reporter)?.flatten();
    let sweep = sweep.following(earlier.as_ref().map(|table| &table.info))?;
    let (mut info, mut before) = match earlier {
        Some(table) => {
            let depth = table.info.depths.len() - 1;
            reporter.note(&format!("resuming from the checkpoint at depth {depth}"));
            let layer = table.load(&sweep.engine, FileKind::Layer, depth)?;
            (table.info, Some(layer))
        }
        None => (sweep.new_info(), None),
    };
    let meter = Meter::new(reporter, forecast.work_left(&info));
    while !info.complete && info.depths.len() <= explore.max_depth {
        if let Some(layer) = &before {
            checkpoint.consider(&sweep, layer, &mut info, reporter)?;
        }
        let depth = info.depths.len();
        let tick = meter.stage(format!("depth {depth}"), forecast.work(depth).expand);
        let (layer, facts) = sweep.next(before.as_ref(), false, &tick)?;
        info.depths.push(facts);
        sweep.observe(&layer, &mut info)?;
        before = Some(layer);
    }
    checkpoint.discard(reporter);
    Ok(Summary::of_info(&explore.identity, explore.direction, &info, explore.max_depth))
}

struct Checkpoint<'a> {
    explore: &'a Explore,
    writer: Option<Writer>,
    /// When the work at risk began; `None` once saving has failed.
    saved: Option<Instant>,
}

impl Checkpoint<'_> {
    /// What an earlier run left, if its last layer is intact.
    fn find(&mut self, reporter: &dyn Reporter) -> Result<Option<Table>> {
        let direction = self.explore.direction;
        if self.explore.folder().is_none_or(|folder| !folder.exists()) {
            return Ok(None);
        }
        let writer = self.writer.insert(self.explore.open_writer(reporter)?);
        let usable = |info: &TableInfo| info.depths.last().is_some_and(|d| d.layer_file.is_some());
        let info = writer.intact(direction, reporter)?.filter(usable);
        let open = |info| Table::open(&writer.files, &writer.manifest.identity, direction, &info);
        info.map(open).transpose()
    }

    /// Saves `layer` after the first second, and then if the work at risk is some eight times what
    /// saving costs.
    fn consider(
        &mut self,
        sweep: &Sweep,
        layer: &Layer,
        info: &mut TableInfo,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        const NANOSECONDS_A_BLOCK: u64 = 100;
        let blocks = if self.writer.is_some() { layer.blocks() } else { 0 };
        let due = Duration::from_secs(1) + 8 * Duration::from_nanos(NANOSECONDS_A_BLOCK * blocks);
        let forced = self.explore.overrides.always_checkpoint;
        if !self.saved.is_some_and(|saved| forced || saved.elapsed() > due) {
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
        layer: &Layer,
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
        let file = writer.write_layer(&name, &sweep.engine, layer, &|_| Ok(()))?;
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
