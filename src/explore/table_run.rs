//! A table that is being made, and the writing of its layers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::meter::Meter;
use super::outlook::Outlook;
use super::sweep::Sweep;
use crate::base::Result;
use crate::base::span::join;
use crate::engine::bitset::{Layer, Tile};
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
}

impl Run<'_> {
    pub fn commit(&mut self) -> Result<()> {
        if self.writer.files.folder().is_none() {
            self.sweep.pool.hold_table(self.info.bytes())?;
        }
        self.writer.commit(self.sweep.explore.direction, &self.info)
    }

    /// Reads what has been committed and flushed.
    pub fn table(&self) -> Table {
        let (Writer { files, manifest, .. }, sweep) = (&self.writer, self.sweep);
        let slicing = self.engine.slicing().clone();
        Table::with_slicing(files, &manifest.identity, sweep.explore.direction, &self.info, slicing)
    }

    /// How many bytes of small layers stay in memory, so that a short run need not read its own files.
    pub fn spare_memory(&self) -> u64 {
        (self.sweep.pool.limit() as u64 / 8).min(32 << 20)
    }

    /// Returns by depth some layers for the winning set to be sought in: the small ones, and those of
    /// the second half, which it needs first.
    pub fn write_layers(&mut self) -> Result<Vec<(usize, Layer)>> {
        let (explore, mut kept, mut room) = (self.sweep.explore, Vec::new(), self.spare_memory());
        let half = explore.puzzle().start().pegs() as usize / 2;
        let mut keep = |depth: usize, passed: Option<Frontier>| {
            let most = if depth >= half { room } else { room / 64 };
            let passed = passed.filter(|_| explore.direction == Direction::Forward);
            if let Some(layer) = passed.and_then(Frontier::into_tiles).filter(|l| l.bytes() <= most)
            {
                room -= layer.bytes();
                kept.push((depth, layer.shrunk()));
            }
        };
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
                self.writer.flush()?;
                let tick = self.meter.stage(format!("depth {depth}"), 0.0);
                let layer = self.table().load(self.engine, FileKind::Layer, depth - 1, &tick)?;
                before = Some(layer.into());
            }
            self.outlook.begin_depth(true);
            let (layer, mut facts) = self.write_layer(depth, &mut before)?;
            match self.info.depths.get_mut(depth) {
                Some(known) => {
                    (facts.winning, facts.counts_file) = (known.winning, known.counts_file);
                    *known = facts;
                }
                None => self.info.depths.push(facts),
            }
            if depth + 1 == self.info.depths.len() {
                self.sweep.observe(&layer, &mut self.info)?;
            }
            self.commit()?;
            if depth + 1 == self.info.depths.len() {
                self.outlook.learn_from_last(&self.info, &layer)?;
            }
            keep(depth.saturating_sub(1), before.replace(layer));
        }
        keep(self.info.depths.len().saturating_sub(1), before);
        Ok(kept)
    }

    fn write_layer(
        &self,
        depth: usize,
        before: &mut Option<Frontier>,
    ) -> Result<(Frontier, Depth)> {
        let (engine, direction) = (self.engine, self.sweep.explore.direction);
        let work = self.outlook.forecast.work(depth);
        let stage = |work| self.meter.stage(format!("depth {depth}"), work);
        let name = |kind: FileKind| kind.file_name(direction, depth);
        let forward = direction == Direction::Forward;
        let count = forward && !(self.info.transitions && depth > 0);
        // Transitions that are not counted on the way need both layers.
        let (frontier, mut facts) = match forward && !count {
            true => self.sweep.next(before.as_ref(), count, &stage(work.expand))?,
            false => self.sweep.advance(before, count, &stage(work.expand))?,
        };
        let layer = self.sweep.search.tiles(&frontier, &stage(0.0))?;
        let Self { writer, info, .. } = self;
        let positions = || {
            let (name, tick) = (name(FileKind::Layer), stage(work.write));
            writer.write_layer(&name, engine, layer, &tick)
        };
        let Some(before) = before.as_ref().filter(|_| forward && facts.transitions.is_none())
        else {
            facts.layer_file = Some(positions()?);
            return Ok((frontier, facts));
        };
        let (before, total) = (self.sweep.search.tiles(before, &stage(0.0))?, AtomicU64::new(0));
        let body = |tile: &Tile, out: &mut Vec<u8>| {
            let found = engine.append_transitions(before, (tile, info.folded_transitions), out)?;
            total.fetch_add(found, Relaxed);
            Ok(())
        };
        let transitions = || {
            if !info.transitions {
                let count = |tile: &Tile| body(tile, &mut Vec::new());
                return layer.each_tile(stage(0.0), count).map(|()| None);
            }
            let (name, tick) = (name(FileKind::Transitions), stage(work.transitions));
            writer.write_tiles(&name, layer, &tick, |_, tile, out| body(tile, out)).map(Some)
        };
        // Each fills the time that the other would leave threads idle.
        let (transitions, positions) = join(transitions, positions);
        (facts.layer_file, facts.transition_file) = (Some(positions?), transitions?);
        facts.transitions = Some(total.into_inner());
        Ok((frontier, facts))
    }
}
