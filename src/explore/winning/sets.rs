//! The sets of positions that a run has found: in its store, in memory, or in both.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::span::join;
use crate::base::{Result, Tick};
use crate::engine::bitset::{Layer, Tile};
use crate::explore::table_run::Run;
use crate::peg::Direction;
use crate::store::{FileKind, StoredTile, Table, Winning};

struct InMemory {
    layer: Arc<Layer>,
    /// If so, it has a file, and leaves memory when the next of its kind comes.
    is_evictable: bool,
}

/// A set's tiles, wherever they are.
pub enum Tiles {
    Layer(Arc<Layer>),
    File(Box<Table>, FileKind, usize),
}

impl Tiles {
    /// Calls `visit` on each, from all threads.
    pub fn each(&self, tick: Tick, visit: impl Fn(&Tile) -> Result<()> + Sync) -> Result<()> {
        match self {
            Self::Layer(layer) => layer.each_tile(tick, visit),
            Self::File(table, kind, depth) => {
                let visit =
                    |tile: &StoredTile, share| visit(&tile.tile()).and_then(|()| tick(share));
                table.each_tile(*kind, *depth, visit)
            }
        }
    }
}

pub struct Sets<'a, 'b> {
    pub run: &'a mut Run<'b>,
    held: FxHashMap<(FileKind, usize), InMemory>,
    /// The files that have been written and may not yet have their names.
    pending: Vec<(FileKind, usize)>,
}

impl<'a, 'b> Sets<'a, 'b> {
    pub fn new(run: &'a mut Run<'b>, layers: Vec<(usize, Layer)>) -> Self {
        let pending = run.info.files().map(|(depth, kind, _)| (kind, depth)).collect();
        let hold = |(depth, layer): (_, Layer)| {
            ((FileKind::Layer, depth), InMemory { layer: layer.into(), is_evictable: false })
        };
        Self { run, held: layers.into_iter().map(hold).collect(), pending }
    }

    pub fn has(&self, kind: FileKind, depth: usize) -> bool {
        self.held.contains_key(&(kind, depth)) || self.run.info.depths[depth].file(kind).is_some()
    }

    /// The set, which is loaded if need be.
    pub fn get(&mut self, kind: FileKind, depth: usize) -> Result<Arc<Layer>> {
        if let Some(held) = self.held.get(&(kind, depth)) {
            return Ok(held.layer.clone());
        }
        self.evict(kind);
        let layer = Arc::new(self.load(kind, depth)?);
        self.held.insert((kind, depth), InMemory { layer: layer.clone(), is_evictable: true });
        Ok(layer)
    }

    /// The set from its file, whether or not it is in memory.
    pub fn load(&mut self, kind: FileKind, depth: usize) -> Result<Layer> {
        let tick = self.run.meter.stage(format!("depth {depth}"), 0.0);
        self.table_with(kind, depth)?.load(self.run.engine, kind, depth, &tick)
    }

    /// The set, to be gone through without loading it.
    pub fn tiles(&mut self, kind: FileKind, depth: usize) -> Result<Tiles> {
        Ok(match self.held.get(&(kind, depth)) {
            Some(held) => Tiles::Layer(held.layer.clone()),
            None => Tiles::File(self.table_with(kind, depth)?.into(), kind, depth),
        })
    }

    /// Writes the counts of `depth` while `meanwhile` runs, so that neither leaves threads idle.
    pub fn put_counts(
        &mut self,
        depth: usize,
        layer: &Layer,
        tick: Tick,
        meanwhile: impl FnOnce() -> Result<()> + Send,
    ) -> Result<()> {
        if self.has(FileKind::Counts, depth) {
            return meanwhile();
        }
        let (writer, name) =
            (&self.run.writer, FileKind::Counts.file_name(Direction::Forward, depth));
        let (made, file) = join(meanwhile, || writer.write_counts(&name, layer, tick));
        self.run.info.depths[depth].counts_file = Some(file?);
        self.run.commit()?;
        made
    }

    /// Adds a set that is not empty. One of a side gets no file if it is small, or if it `is_used_up_next`.
    pub fn put(
        &mut self,
        (kind, depth): (FileKind, usize),
        layer: Layer,
        is_used_up_next: bool,
        tick: Tick,
    ) -> Result<()> {
        self.evict(kind);
        let is_side = [FileKind::Ahead, FileKind::Behind].contains(&kind);
        let held: u64 = self.held.values().map(|held| held.layer.bytes()).sum();
        let stays = held + layer.bytes() <= self.run.spare_memory();
        let has_file = !(is_side && (stays || is_used_up_next));
        if has_file {
            let (Run { writer, info, engine, .. }, name) =
                (&mut *self.run, kind.file_name(Direction::Forward, depth));
            let (facts, positions) = (&mut info.depths[depth], layer.positions());
            let file = writer.write_layer(&name, engine, &layer, tick)?;
            match kind {
                FileKind::Ahead => facts.ahead_file = Some(file),
                FileKind::Behind => facts.behind_file = Some(file),
                _ => facts.winning = Some(Winning { positions, file }),
            }
            self.pending.push((kind, depth));
        }
        let layer = if stays { layer.shrunk() } else { layer }.into();
        self.held.insert((kind, depth), InMemory { layer, is_evictable: has_file && !stays });
        if kind == FileKind::Winning {
            self.drop_sides(depth);
        }
        if has_file { self.run.commit() } else { Ok(()) }
    }

    /// Lets go of the sets that `depth` has of the two sides. Their files go with the next commit.
    pub fn drop_sides(&mut self, depth: usize) {
        self.held.remove(&(FileKind::Layer, depth));
        for kind in [FileKind::Ahead, FileKind::Behind] {
            self.held.remove(&(kind, depth));
            self.run.info.depths[depth].forget(kind);
        }
    }

    /// Frees the memory of the sets of that kind that can be loaded again.
    pub fn evict(&mut self, kind: FileKind) {
        self.held.retain(|&(other, _), held| other != kind || !held.is_evictable);
    }

    fn table_with(&mut self, kind: FileKind, depth: usize) -> Result<Table> {
        let is_read = |&(other, at): &(FileKind, usize)| {
            at == depth && (other == kind || kind == FileKind::Counts && other == FileKind::Winning)
        };
        if self.pending.iter().any(is_read) {
            self.run.writer.flush()?;
            self.pending.clear();
        }
        Ok(self.run.table())
    }
}
