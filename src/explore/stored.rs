//! A search that is written to a store, going on from whatever is there.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::meter::Meter;
use super::sweep::Sweep;
use super::{Destination, Explore};
use crate::bitset::{Layer, Tile};
use crate::peg::Direction;
use crate::search::{Engine, Frontier};
use crate::store::{Depth, FileKind, Table, TableInfo, Winning, Writer};
use crate::{Count, Reporter, Result};

pub fn run(explore: &Explore, reporter: &dyn Reporter) -> Result<Table> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    // A new store is weighed before its folder is made; an old one may have nothing left to do.
    let is_new = !explore.has_begun();
    if is_new {
        forecast.admit(&sweep, reporter)?;
    }
    let writer = explore.open_writer(reporter)?;
    let earlier = writer.intact(explore.direction, reporter)?;
    let sweep = sweep.following(earlier.as_ref())?;
    let mut info = earlier.unwrap_or_else(|| sweep.new_info());
    info.finished &= (info.complete || info.depths.len() > explore.max_depth)
        && (info.transitions || !explore.writes_transitions());
    info.transitions |= explore.writes_transitions();

    let mut run = Run { sweep: &sweep, engine: sweep.engine()?, forecast: &forecast, writer, info };
    if !run.info.finished {
        if !is_new {
            forecast.admit(&sweep, reporter)?;
        }
        if let (Some(folder), len @ 1..) = (explore.folder(), run.info.depths.len()) {
            reporter.note(&format!(
                "resuming {}, which has depths 0 to {}",
                folder.display(),
                len - 1
            ));
        }
        let meter = Meter::new(reporter, forecast.work_left(&run.info));
        run.write_layers(&meter)?;
        if explore.direction == Direction::Forward {
            run.write_winning(&meter)?;
        }
        run.info.finished = true;
        run.commit()?;
        run.writer.flush()?;
    }
    // The lock still keeps the files in place. After it, the cache may lose them at any moment.
    match explore.destination {
        Destination::Cache => run.table().pinned(),
        _ => Ok(run.table()),
    }
}

struct Run<'a> {
    sweep: &'a Sweep<'a>,
    engine: &'a Engine,
    forecast: &'a Forecast,
    writer: Writer,
    info: TableInfo,
}

impl Run<'_> {
    fn commit(&mut self) -> Result<()> {
        self.writer.commit(self.sweep.explore.direction, &self.info)
    }

    /// Reads what has been committed and flushed.
    fn table(&self) -> Table {
        let (Writer { files, manifest, .. }, sweep) = (&self.writer, self.sweep);
        let slicing = self.engine.slicing().clone();
        Table::with_slicing(files, &manifest.identity, sweep.explore.direction, &self.info, slicing)
    }

    fn write_layers(&mut self, meter: &Meter) -> Result<()> {
        let explore = self.sweep.explore;
        let mut before: Option<Frontier> = None;
        for depth in 0.. {
            match self.info.depths.get(depth) {
                Some(known) if self.info.has_files(depth, known) => {
                    before = None;
                    continue;
                }
                None if self.info.complete || depth > explore.max_depth => break,
                _ => {}
            }
            if depth > 0 && before.is_none() {
                before = Some(self.table().load(self.engine, FileKind::Layer, depth - 1)?.into());
            }
            let (layer, mut facts) = self.write_layer(depth, before.as_ref(), meter)?;
            match self.info.depths.get_mut(depth) {
                Some(known) => {
                    facts.winning = known.winning;
                    *known = facts;
                }
                None => {
                    self.info.depths.push(facts);
                    self.sweep.observe(&layer, &mut self.info)?;
                }
            }
            self.commit()?;
            before = Some(layer);
        }
        self.writer.flush()
    }

    fn write_layer(
        &mut self,
        depth: usize,
        before: Option<&Frontier>,
        meter: &Meter,
    ) -> Result<(Frontier, Depth)> {
        let (engine, direction) = (self.engine, self.sweep.explore.direction);
        let work = self.forecast.work(depth);
        let stage = |work| meter.stage(format!("depth {depth}"), work);
        let name = |kind: FileKind| kind.file_name(direction, depth);
        let forward = direction == Direction::Forward;
        let count = forward && !(self.info.transitions && depth > 0);
        let (frontier, mut facts) = self.sweep.next(before, count, &stage(work.expand))?;
        let layer = self.sweep.search.tiles(&frontier, &stage(0.0))?;
        let file =
            self.writer.write_layer(&name(FileKind::Layer), engine, layer, &stage(work.write))?;
        facts.layer_file = Some(file);
        if let Some(before) = before.filter(|_| forward && facts.transitions.is_none()) {
            let (before, total) =
                (self.sweep.search.tiles(before, &stage(0.0))?, AtomicU64::new(0));
            let body = |tile: &Tile, out: &mut Vec<u8>| {
                total.fetch_add(engine.append_transitions(before, tile, out)?, Relaxed);
                Ok(())
            };
            if self.info.transitions {
                let (name, tick) = (name(FileKind::Transitions), stage(work.transitions));
                let file =
                    self.writer.write_tiles(&name, layer, &tick, |_, t, out| body(t, out))?;
                facts.transition_file = Some(file);
            } else {
                for entry in layer.entries() {
                    body(&layer.hold(entry)?.tile(), &mut Vec::new())?;
                }
            }
            facts.transitions = Some(total.into_inner());
        }
        Ok((frontier, facts))
    }

    /// Works back from the goal, through the layers on disk.
    fn write_winning(&mut self, meter: &Meter) -> Result<()> {
        let (table, engine) = (self.table(), self.sweep.reversed()?);
        let (puzzle, goals) = (table.puzzle(), table.view().goals(FileKind::Layer)?);
        let last = table.depth_with(puzzle.goal().pegs());
        let Some(last) = last.filter(|_| !goals.is_empty()) else {
            let settled = self.info.complete || last.is_none_or(|d| d < self.info.depths.len());
            self.info.solutions = settled.then(|| Count::default().to_string());
            return Ok(());
        };
        let mut after: Option<Layer> = None;
        for depth in (0..=last).rev() {
            if self.info.depths[depth].winning.is_some() {
                after = None;
                continue;
            }
            let tick = meter
                .stage(format!("winning set, depth {depth}"), self.forecast.work(depth).winning);
            let layer = if depth == last {
                engine.won(&engine.layer_of(puzzle.goal().pegs(), &goals)?)?
            } else {
                let load = || table.load(&engine, FileKind::Winning, depth + 1);
                let after = after.take().map_or_else(load, Ok)?;
                let builder = engine.builder(table.pegs_at(depth), 0);
                table.each_tile(FileKind::Layer, depth, |tile, share| {
                    engine.add_winning(&after, &tile.tile(), &builder)?;
                    tick(share)
                })?;
                builder.finish()
            };
            let name = FileKind::Winning.file_name(Direction::Forward, depth);
            let file = self.writer.write_layer(&name, &engine, &layer, &|_| tick(0.0))?;
            self.info.depths[depth].winning = Some(Winning { positions: layer.positions(), file });
            self.commit()?;
            after = Some(layer);
        }
        self.writer.flush()?;
        self.info.solutions = Some(self.table().view().paths(puzzle.start())?.to_string());
        Ok(())
    }
}
