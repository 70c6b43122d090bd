//! What a long count saves, to resume from: a layer now and then, and every part of the layers that are
//! made on disk.

mod matrices;
mod saver;

use std::time::Duration;

use matrices::{MatrixParts, Shelf};
use saver::Saver;
use web_time::Instant;

use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Limits, Result, Tick};
use crate::engine::bitset::Layer;
use crate::engine::search::{Begun, Costs, Frontier};
use crate::explore::sweep::{Sweep, with_facts};
use crate::store::{Depth, FileKind, Manifest, PartWriter, Table, TableInfo, Writer, open_parts};

/// More work than this is saved whatever that costs.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

pub struct Checkpoint<'a> {
    saver: Saver<'a>,
    matrix_parts: MatrixParts,
    /// The depth that it has.
    depth: Option<usize>,
    /// What an earlier run made of the depth after that.
    begun: Option<Begun>,
}

/// Where a count goes on from.
pub struct Resumed<'a> {
    pub sweep: Sweep<'a>,
    pub info: TableInfo,
    /// The last depth's, unless there is none or that is deep enough already.
    pub layer: Option<Frontier>,
}

fn has_layer_file(info: &TableInfo) -> bool {
    info.depths.last().is_some_and(|depth| depth.layer_file.is_some())
}

impl<'a> Checkpoint<'a> {
    pub fn new(sweep: &Sweep<'a>, limits: &'a Limits<'a>) -> Self {
        // A checkpoint is a store, which a board too large for tiles can't have.
        let saved = sweep.search.engine().map(|_| Instant::now());
        let (explore, writer, failure) = (sweep.explore, None, None);
        let saver = Saver { explore, limits, writer, has_own: false, saved, failure };
        Self { saver, matrix_parts: MatrixParts::default(), depth: None, begun: None }
    }

    /// What an earlier run left, if that is intact.
    pub fn resume(&mut self) -> Result<Option<Resumed<'a>>> {
        let own = self.find();
        let own = match self.saver.unless_failed(own)?.flatten().map(|table| self.load(table)) {
            Some(Err(error)) if error.kind() == ErrorKind::Damaged => {
                self.saver.limits.reporter().note(&format!("{error}; counting from the start"));
                None
            }
            own => own.transpose()?,
        };
        self.depth = own.as_ref().map(|own| own.info.depths.len() - 1);
        self.saver.has_own = own.is_some();
        // It may move on or end at any moment, and then there is nothing to be had from it.
        let resumed = own.or_else(|| self.load(self.of_whole_run()?).ok());
        if let Some(Resumed { info, layer, .. }) = &resumed {
            let more =
                if self.has_begun_a_depth(layer.as_ref()) { " and part of the next" } else { "" };
            let depth = info.depths.len() - 1;
            self.saver
                .limits
                .reporter()
                .note(&format!("resuming from the checkpoint at depth {depth}{more}"));
        }
        Ok(resumed)
    }

    fn find(&mut self) -> Result<Option<Table>> {
        let direction = self.saver.explore.direction;
        if self.saver.saved.is_none()
            || self.saver.explore.folder().is_none_or(|folder| !folder.exists())
        {
            return Ok(None);
        }
        let writer = self.saver.writer.insert(self.saver.explore.open_writer(self.saver.limits)?);
        let is_in_parts = |info: &TableInfo| {
            !has_layer_file(info) && !info.parts.is_empty() && !info.depths.is_empty()
        };
        let info = match writer.manifest.table(direction) {
            Some(info) if is_in_parts(info) => Some(info.clone()),
            _ => writer.intact(direction, self.saver.limits)?.filter(has_layer_file),
        };
        let open = |info| Table::open(&writer.files, &writer.manifest.identity, direction, &info);
        info.map(open).transpose()
    }

    /// For a count to some depth, what it can use of the whole count's checkpoint. That is only read.
    fn of_whole_run(&self) -> Option<Table> {
        let explore = self.saver.explore;
        let files = explore.depth_limit().map(|_| explore.clone().max_depth(usize::MAX).files())?;
        let manifest = Manifest::read(&files).ok()??;
        let is_enough =
            |info: &&TableInfo| has_layer_file(info) || info.depths.len() > explore.max_depth;
        let info = manifest.table(explore.direction).filter(is_enough)?.clone();
        let info = TableInfo { parts: Vec::new(), made_to: None, matrices: None, ..info };
        let is_ours = manifest.identity == explore.stored_identity();
        Table::open(&files, &manifest.identity, explore.direction, &info).ok().filter(|_| is_ours)
    }

    fn load(&mut self, table: Table) -> Result<Resumed<'a>> {
        let (sweep, depths) =
            (Sweep::new(self.saver.explore, Some(&table.info))?, &table.info.depths);
        let depth = depths.len() - 1;
        if depth >= self.saver.explore.max_depth {
            return Ok(Resumed { sweep, info: table.info, layer: None });
        }
        let tick = |_| self.saver.limits.check();
        let growth = depths[depth].positions as f64
            / depths[depth.saturating_sub(1)].positions.max(1) as f64;
        if let Some(matrices) = table.info.matrices {
            let layer = self.matrix_parts.resume(&sweep, &table, matrices, &tick)?.grown(growth);
            return Ok(Resumed { sweep, layer: Some(layer), info: table.info });
        }
        let layer = match has_layer_file(&table.info) {
            true => table.load(sweep.engine()?, FileKind::Layer, depth, &tick)?,
            false => Layer::of_parts(
                table.slicing.clone(),
                table.pegs_at(depth),
                open_parts(&table, depth, &tick)?,
            ),
        };
        if let Some(last_key) = table.info.made_to {
            self.begun = Some(Begun { last_key, parts: open_parts(&table, depth + 1, &tick)? });
        }
        Ok(Resumed { sweep, layer: Some(Frontier::from(layer).grown(growth)), info: table.info })
    }

    /// The layer after `before`, which is the last of `info` and is saved if that is due.
    pub fn advance(
        &mut self,
        sweep: &Sweep,
        mut before: Option<Frontier>,
        info: &mut TableInfo,
        tick: Tick,
    ) -> Result<(Frontier, Depth)> {
        if let Some(source) = before.take_if(|layer| IS_NATIVE && layer.as_matrices().is_some()) {
            let (saver, parts) = (&mut self.saver, &mut self.matrix_parts);
            saver.saved = saver.saved.filter(|_| !saver.is_in_memory());
            let layout = source.as_matrices().map(|(matrices, _)| matrices.layout());
            let disk = &mut Shelf { saver, parts, sweep, layout: layout.unwrap_or_default(), info };
            return Ok(with_facts((source.step_on_matrices(disk, tick)?, None)));
        }
        let Some(layer) = &before else { return sweep.next(None, false, tick) };
        let (depth, direction) = (info.depths.len() - 1, self.saver.explore.direction);
        let is_streamed = self.begun.is_some() || sweep.search.outgrows_memory(layer);
        let has_room = self.begun.is_some() || self.has_room(sweep, layer);
        if self.depth != Some(depth) && has_room && self.is_due(sweep, layer, is_streamed) {
            let saved = self.save(sweep, layer, info);
            self.saver.saved = self.saver.unless_failed(saved)?.map(|()| Instant::now());
            self.depth = self.saver.saved.and(Some(depth));
        }
        let is_in_parts = is_streamed && has_room && self.depth == Some(depth);
        let writer = self.saver.writer.as_mut().filter(|_| is_in_parts);
        let Some((source, writer)) = writer.and_then(|writer| Some((before.take()?, writer)))
        else {
            return sweep.advance(&mut before, false, tick);
        };
        if self.begun.is_none() {
            // Whatever came before the last depth can go before the next takes any room.
            info.parts.retain(|part| part.depth == depth);
            writer.commit(direction, info)?;
            writer.flush()?;
        }
        let onto = (&mut PartWriter::new(writer, direction, info) as _, self.begun.take());
        let (layer, facts) = with_facts(sweep.search.stream(source, false, onto, tick)?);
        (self.depth, self.saver.saved, info.made_to) =
            (Some(depth + 1), Some(Instant::now()), None);
        info.depths[depth].forget(FileKind::Layer);
        Ok((layer.grown(facts.positions as f64 / info.depths[depth].positions as f64), facts))
    }

    /// Whether the depth after the `last` goes on from what an earlier run made of it.
    pub fn has_begun_a_depth(&self, last: Option<&Frontier>) -> bool {
        let matrices = last.and_then(Frontier::as_matrices);
        self.begun.is_some() || matrices.is_some_and(|(_, layer)| layer.begun.0.slabs > 0)
    }

    /// A checkpoint in a folder that is itself in memory counts against the limit, so it must be small.
    fn has_room(&self, sweep: &Sweep, layer: &Frontier) -> bool {
        let Some(engine) = sweep.search.engine() else { return false };
        let bytes = Costs::packed_bytes(sweep.search.size(layer), engine.slicing());
        bytes <= sweep.memory.0 as f64 / 16.0 || !self.saver.is_in_memory()
    }

    /// A checkpoint is due after the first second, and then when the work at risk is some eight times what
    /// saving costs or passes [`LONGEST_INTERVAL`], or when the next layer `is_streamed` and so can be saved
    /// for nothing. Numbers must first become tiles, whose index must fit in memory.
    fn is_due(&self, sweep: &Sweep, layer: &Frontier, is_streamed: bool) -> bool {
        const SECONDS_A_BLOCK: f64 = 1e-7;
        let is_free = self.saver.explore.overrides.always_checkpoint
            || is_streamed && self.saver.writer.is_some();
        let Some(at_risk) = self.saver.at_risk().filter(|_| !is_free) else {
            return is_free && self.saver.saved.is_some();
        };
        let size = sweep.search.size(layer);
        let cost = match (layer.has_tiles(), &self.saver.writer) {
            (true, None) => 0.0,
            (true, Some(_)) => SECONDS_A_BLOCK * size.blocks,
            _ if Layer::INDEX_BYTES as f64 * size.tiles > sweep.memory.0 as f64 / 8.0 => {
                return false;
            }
            _ => SECONDS_A_BLOCK * size.blocks + sweep.search.costs().conversion(size),
        };
        at_risk >= LONGEST_INTERVAL && layer.has_tiles() || at_risk.as_secs_f64() > 8.0 * cost
    }

    fn save(&mut self, sweep: &Sweep, layer: &Frontier, info: &mut TableInfo) -> Result<()> {
        let Saver { explore, limits, .. } = self.saver;
        let (direction, writer) = (explore.direction, self.saver.open(sweep)?);
        // The checkpoint before last goes once the last is surely on disk, and so before the next comes.
        writer.flush()?;
        let depth = info.depths.len() - 1;
        let name = FileKind::Layer.file_name(direction, depth);
        let tick = |_| limits.check();
        let tiles = sweep.search.tiles(layer, &tick)?;
        let file = writer.write_layer(&name, sweep.engine()?, tiles, &tick)?;
        info.depths.iter_mut().for_each(|depth| depth.forget(FileKind::Layer));
        (info.depths[depth].layer_file, info.parts) = (Some(file), Vec::new());
        writer.commit(direction, info)
    }

    /// What lies behind an `error` of the count. A part is read while the disk is still at work on it, and is
    /// removed if that fails. So the count may miss a part before it hears why.
    pub fn cause_of(self, error: Error) -> Error {
        let Saver { failure, writer, .. } = self.saver;
        match error.kind() {
            ErrorKind::Damaged => failure.or_else(|| writer?.flush().err()).unwrap_or(error),
            _ => error,
        }
    }

    /// The counts are right whether or not this works.
    pub fn discard(self) {
        if let Some(Err(error)) = self.saver.writer.map(Writer::discard) {
            self.saver
                .limits
                .reporter()
                .warning(&error.advise("`lastpeg cache` can remove the checkpoint"));
        }
    }
}
