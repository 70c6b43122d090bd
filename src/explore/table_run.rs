//! A table that is being made, and the writing of its layers.

use std::sync::Arc;

use super::backlog::{self, TableWriter, Unwritten};
use super::meter::Meter;
use super::outlook::Outlook;
use super::sweep::Sweep;
use crate::base::{Result, Tick};
use crate::engine::bitset::Layer;
use crate::engine::search::{Engine, Frontier};
use crate::peg::Direction;
use crate::store::{Depth, FileKind, Table, TableInfo, Writer};

pub struct Run<'a> {
    pub sweep: &'a Sweep<'a>,
    pub engine: &'a Engine,
    pub meter: &'a Meter<'a>,
    pub outlook: Outlook<'a>,
    pub writer: Writer,
    pub info: TableInfo,
    pub backlog: Vec<Unwritten>,
}

impl Run<'_> {
    /// Writes the backlog, and then has the manifest say what `info` does. A backlog that is soon written is
    /// not stopped, so that a run keeps what it has made.
    pub fn commit(&mut self, tick: Tick) -> Result<()> {
        let is_short = self.backlog_bytes() <= 2 * self.spare_memory();
        let during = &|share| if is_short { Ok(()) } else { tick(share) };
        let (writer, direction) = (&self.writer, self.sweep.explore.direction);
        let into = TableWriter { writer, engine: self.engine, direction };
        backlog::write(&std::mem::take(&mut self.backlog), into, &mut self.info, during)?;
        if self.writer.files.folder().is_none() {
            self.sweep.pool.hold_table(self.info.bytes())?;
        }
        self.writer.commit(direction, &self.info)?;
        tick(f64::from(is_short))
    }

    /// Adds a set to the backlog, with the layer `before` it if the transitions from that are still to be found.
    pub fn postpone(
        &mut self,
        set: (FileKind, usize),
        layer: Arc<Layer>,
        before: Option<Arc<Layer>>,
    ) {
        self.backlog.push(Unwritten { kind: set.0, depth: set.1, layer, before });
    }

    /// Commits the backlog, and waits until all files can be read.
    pub fn flush(&mut self) -> Result<()> {
        if !self.backlog.is_empty() {
            self.commit(&|_| Ok(()))?;
        }
        self.writer.flush()
    }

    fn backlog_bytes(&self) -> u64 {
        self.backlog.iter().map(Unwritten::bytes).sum()
    }

    /// Whether the backlog may grow by so many bytes and still wait.
    pub fn has_room_for(&self, bytes: u64) -> bool {
        self.backlog_bytes() + bytes <= self.spare_memory()
    }

    /// Reads what has been committed and flushed.
    pub fn table(&self) -> Result<Table> {
        self.sweep.table(&self.writer, &self.info)
    }

    /// How many bytes of small layers stay in memory, so that a short run need not read its own files.
    pub fn spare_memory(&self) -> u64 {
        (self.sweep.pool.limit() as u64 / 8).min(32 << 20)
    }

    /// Returns by depth some layers for the winning set to be sought in: the small ones, and those of
    /// the second half, which it needs first.
    pub fn write_layers(&mut self) -> Result<Vec<(usize, Arc<Layer>)>> {
        let (explore, mut kept, mut room) = (self.sweep.explore, Vec::new(), self.spare_memory());
        let (search, meter) = (&self.sweep.search, self.meter);
        let half = explore.puzzle().start().pegs() as usize / 2;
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
                self.flush()?;
                let tick = self.meter.stage(format!("depth {depth}"), 0.0);
                let layer = self.table()?.load(self.engine, FileKind::Layer, depth - 1, &tick)?;
                before = Some(layer.into());
            }
            self.outlook.begin_depth(true);
            let (mut layer, mut facts, source) = self.make_layer(depth, before.take())?;
            match self.info.depths.get_mut(depth) {
                Some(known) => {
                    (facts.winning, facts.counts_file) = (known.winning, known.counts_file);
                    *known = facts;
                }
                None => self.info.depths.push(facts),
            }
            let is_last = depth + 1 == self.info.depths.len();
            if is_last {
                self.sweep.observe(&layer, &mut self.info)?;
            }

            let work = self.outlook.forecast.work(depth);
            let tick = &meter.stage(format!("depth {depth}"), work.write + work.transitions);
            // A layer that the next step uses up can't be shared.
            let bytes = layer.as_tiles().filter(|_| !search.outgrows_memory(&layer));
            let bytes = bytes.map(Layer::bytes);
            let most = if depth >= half { room } else { room / 64 };
            let stays =
                bytes.filter(|&bytes| bytes <= most && explore.direction == Direction::Forward);
            let held = source.as_ref().map_or(0, |source| source.bytes());
            // The forecast learns from the sizes of the files.
            let waits = bytes.is_some_and(|bytes| self.has_room_for(bytes + held))
                && !self.outlook.is_worth_learning_from();
            if waits || stays.is_some() {
                layer.shrink();
            }
            let tiles = search.tiles(&layer, tick)?.clone();
            if let Some(bytes) = stays {
                room -= bytes;
                kept.push((depth, tiles.clone()));
            }
            self.postpone((FileKind::Layer, depth), tiles, source);
            if waits { tick(1.0) } else { self.commit(tick) }?;
            if is_last {
                self.outlook.learn_from_last(&self.info, &layer)?;
            }
            before = Some(layer);
        }
        Ok(kept)
    }

    /// The layer at `depth`, and the one `before` if the transitions from that are still to be found.
    fn make_layer(
        &self,
        depth: usize,
        mut before: Option<Frontier>,
    ) -> Result<(Frontier, Depth, Option<Arc<Layer>>)> {
        let tick =
            &self.meter.stage(format!("depth {depth}"), self.outlook.forecast.work(depth).expand);
        let forward = self.sweep.explore.direction == Direction::Forward;
        let count = forward && !(self.info.transitions && depth > 0);
        // Transitions that are not counted on the way need both layers.
        let (frontier, facts) = match forward && !count {
            true => self.sweep.next(before.as_ref(), count, tick)?,
            false => self.sweep.advance(&mut before, count, tick)?,
        };
        let tiles = |layer| self.sweep.search.tiles(layer, tick);
        tiles(&frontier)?;
        let before = before.as_ref().filter(|_| forward && facts.transitions.is_none());
        let before = before.map(tiles).transpose()?.cloned();
        Ok((frontier, facts, before))
    }
}
