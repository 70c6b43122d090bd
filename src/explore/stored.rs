//! A search that is written to a store, going on from whatever is there.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::forecast::Forecast;
use super::meter::Meter;
use super::outlook::{Newest, Outlook};
use super::sweep::Sweep;
use super::{Destination, Explore, winning};
use crate::base::{Limits, Result};
use crate::engine::bitset::{Layer, Tile};
use crate::engine::search::{Engine, Frontier};
use crate::peg::Direction;
use crate::store::{Counts, Depth, FileKind, StoreFault, Table, TableInfo, Writer};

pub fn run(explore: &Explore, limits: &Limits) -> Result<Table> {
    let sweep = Sweep::new(explore, None)?;
    let forecast = Forecast::of(&sweep)?;
    sweep.pool.expect(forecast.core_seconds());
    // A new store is weighed before its folder is made; an old one may have nothing left to do.
    let is_new = !explore.has_begun();
    if is_new {
        forecast.admit(&sweep, limits)?;
    }
    let writer = explore.open_writer(limits)?;
    let earlier = writer.intact(explore.direction, limits)?;
    let earlier = earlier.map(|info| usable(explore, info)).transpose()?.flatten();
    let sweep = sweep.following(earlier.as_ref())?;
    let info = earlier.unwrap_or_else(|| sweep.new_info());

    let outlook = Outlook::new(forecast, limits);
    let mut run = Run { sweep: &sweep, engine: sweep.engine()?, outlook, writer, info };
    if !run.info.finished {
        if !is_new {
            run.outlook.forecast.admit(&sweep, limits)?;
        }
        if let (Some(folder), len @ 1..) = (explore.folder(), run.info.depths.len()) {
            limits.reporter().note(&match run.info.winning_only {
                true => format!("resuming {}", folder.display()),
                false => {
                    format!("resuming {}, which has depths 0 to {}", folder.display(), len - 1)
                }
            });
        }
        let meter = Meter::new(limits, run.outlook.forecast.work_left(&run.info));
        if run.writer.manifest.table(explore.direction).is_some() {
            // The manifest must stop listing a file before another takes its name.
            run.commit()?;
            run.writer.flush()?;
            run.writer.remove_unlisted()?;
        }
        let layers = if run.info.winning_only { Vec::new() } else { run.write_layers(&meter)? };
        if explore.direction == Direction::Forward {
            winning::write(&mut run, layers, &meter)?;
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

/// What `explore` can go on from in the table that a store has, if anything, marked as unfinished
/// unless it has all that is asked for.
fn usable(explore: &Explore, mut info: TableInfo) -> Result<Option<TableInfo>> {
    let other_kind = |winning_only| {
        Err(StoreFault::OtherKind { folder: explore.folder().unwrap_or_default(), winning_only }
            .into())
    };
    match (info.winning_only, explore.winning_only) {
        (false, true) if !info.complete => return other_kind(false),
        (true, false) if explore.depth_limit().is_some() => return other_kind(true),
        (true, false) if !info.finished => return Ok(None),
        // The layers are added to it.
        (true, false) => (info.winning_only, info.finished) = (false, false),
        _ => {}
    }
    info.finished &= (info.is_whole() || info.depths.len() > explore.max_depth)
        && (info.transitions || !explore.writes_transitions());
    info.transitions |= explore.writes_transitions();
    if explore.writes_counts() && !info.has_counts() {
        (info.counts, info.finished) = (Counts::Apart, false);
    }
    // Winning files of version 1 are kept while they are all there, and else all written anew.
    if info.counts == Counts::Joined && !info.finished && explore.direction == Direction::Forward {
        let known = info.depths.iter().take_while(|depth| depth.winning.is_some()).count() as u32;
        if known + explore.puzzle().goal().pegs() <= explore.puzzle().start().pegs() {
            info.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Winning));
            info.counts = Counts::Apart;
        }
    }
    Ok(Some(info))
}

pub struct Run<'a> {
    pub sweep: &'a Sweep<'a>,
    pub engine: &'a Engine,
    pub outlook: Outlook<'a>,
    pub writer: Writer,
    pub info: TableInfo,
}

impl Run<'_> {
    pub fn commit(&mut self) -> Result<()> {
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
    fn write_layers(&mut self, meter: &Meter) -> Result<Vec<(usize, Layer)>> {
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
                before = Some(self.table().load(self.engine, FileKind::Layer, depth - 1)?.into());
            }
            self.outlook.begin_depth();
            let (layer, mut facts) = self.write_layer(depth, &mut before, meter)?;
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
            if depth + 1 == self.info.depths.len() && self.outlook.has_news(self.sweep) {
                let newest = Newest::of(self.sweep, depth, &layer)?;
                self.outlook.learn(self.sweep, &self.info, newest, meter)?;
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
        meter: &Meter,
    ) -> Result<(Frontier, Depth)> {
        let (engine, direction) = (self.engine, self.sweep.explore.direction);
        let work = self.outlook.forecast.work(depth);
        let stage = |work| meter.stage(format!("depth {depth}"), work);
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
                let count = |entry| body(&layer.hold(entry)?.tile(), &mut Vec::new());
                return layer.entries().iter().try_for_each(count).map(|()| None);
            }
            let (name, tick) = (name(FileKind::Transitions), stage(work.transitions));
            writer.write_transitions(&name, layer, &tick, body).map(Some)
        };
        // Each fills the time that the other would leave threads idle.
        let (transitions, positions) = rayon::join(transitions, positions);
        (facts.layer_file, facts.transition_file) = (Some(positions?), transitions?);
        facts.transitions = Some(total.into_inner());
        Ok((frontier, facts))
    }
}
