//! A search that keeps only its counts. A long one saves a layer now and then, to resume from.

use std::time::{Duration, Instant};

use super::Explore;
use super::forecast::Forecast;
use super::meter::Meter;
use super::summary::Summary;
use super::sweep::Sweep;
use crate::bitset::Layer;
use crate::store::{FileKind, Table, TableRecord, Writer};
use crate::{ErrorKind, Reporter, Result};

pub fn run(explore: &Explore, reporter: &dyn Reporter) -> Result<Summary> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    forecast.admit(&sweep, reporter)?;
    let mut checkpoint = Checkpoint { explore, writer: None, saved: Some(Instant::now()) };
    let earlier = checkpoint.find(reporter);
    let earlier = checkpoint.unless_failed(earlier, reporter)?.flatten();
    let sweep = sweep.following(earlier.as_ref().map(|table| &table.record))?;
    let (mut record, mut before) = match earlier {
        Some(table) => {
            let depth = table.record.depths.len() - 1;
            reporter.note(&format!("resuming from the checkpoint at depth {depth}"));
            let layer = table.load(&sweep.engine, FileKind::Layer, depth)?;
            (table.record, Some(layer))
        }
        None => (sweep.new_record(), None),
    };
    let meter = Meter::new(reporter, forecast.work_left(&record));
    while !record.complete && record.depths.len() <= explore.max_depth {
        if let Some(layer) = &before {
            checkpoint.consider(&sweep, layer, &mut record, reporter)?;
        }
        let depth = record.depths.len();
        let tick = meter.stage(format!("depth {depth}"), forecast.work(depth).expand);
        let (layer, facts) = sweep.next(before.as_ref(), false, &tick)?;
        record.depths.push(facts);
        sweep.observe(&layer, &mut record)?;
        before = Some(layer);
    }
    checkpoint.discard(reporter);
    Ok(Summary::of_record(&explore.identity, explore.direction, &record, explore.max_depth))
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
        let usable =
            |record: &TableRecord| record.depths.last().is_some_and(|d| d.layer_file.is_some());
        let record = writer.intact(direction, reporter)?.filter(usable);
        let open =
            |record| Table::open(&writer.volume, &writer.manifest.identity, direction, &record);
        record.map(open).transpose()
    }

    /// Saves `layer` after the first second, and then if the work at risk is some eight times what
    /// saving costs.
    fn consider(
        &mut self,
        sweep: &Sweep,
        layer: &Layer,
        record: &mut TableRecord,
        reporter: &dyn Reporter,
    ) -> Result<()> {
        const NANOSECONDS_A_BLOCK: u64 = 100;
        let blocks = if self.writer.is_some() { layer.blocks() } else { 0 };
        let due = Duration::from_secs(1) + 8 * Duration::from_nanos(NANOSECONDS_A_BLOCK * blocks);
        let forced = self.explore.overrides.always_checkpoint;
        if !self.saved.is_some_and(|saved| forced || saved.elapsed() > due) {
            return Ok(());
        }
        let saved = self.save(sweep, layer, record, reporter);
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
        record: &mut TableRecord,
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
        let depth = record.depths.len() - 1;
        let name = FileKind::Layer.file_name(direction, depth);
        let file = writer.write_layer(&name, &sweep.engine, layer, &|_| Ok(()))?;
        record.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Layer));
        record.depths[depth].layer_file = Some(file);
        writer.commit(direction, record)
    }

    /// The counts are right whether or not this works.
    fn discard(self, reporter: &dyn Reporter) {
        if let Some(Err(error)) = self.writer.map(Writer::discard) {
            reporter.note(&format!("{error}; `lastpeg cache` can remove the checkpoint"));
        }
    }
}
