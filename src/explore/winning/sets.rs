//! The sets of positions that a run has found: in its store, in memory, or in both.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::span::join;
use crate::base::{Result, Tick};
use crate::engine::bitset::{Layer, Tile};
use crate::explore::table_run::Run;
use crate::store::{FileKind, StoredTile, Table};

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
    pub fn new(run: &'a mut Run<'b>, layers: Vec<(usize, Arc<Layer>)>) -> Self {
        let waiting = run.backlog.iter().map(|set| (set.kind, set.depth));
        let pending =
            run.info.files().map(|(depth, kind, _)| (kind, depth)).chain(waiting).collect();
        let hold =
            |(depth, layer)| ((FileKind::Layer, depth), InMemory { layer, is_evictable: false });
        Self { run, held: layers.into_iter().map(hold).collect(), pending }
    }

    pub fn has(&self, kind: FileKind, depth: usize) -> bool {
        let waits = self.run.backlog.iter().any(|set| (set.kind, set.depth) == (kind, depth));
        waits
            || self.held.contains_key(&(kind, depth))
            || self.run.info.depths[depth].file(kind).is_some()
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

    /// Adds the counts of `depth`. Those that can't wait are written while `meanwhile` runs, so that neither
    /// leaves threads idle.
    pub fn put_counts(
        &mut self,
        depth: usize,
        layer: Layer,
        tick: Tick,
        meanwhile: impl FnOnce(&Layer) -> Result<()> + Send,
    ) -> Result<()> {
        if self.has(FileKind::Counts, depth) {
            return meanwhile(&layer);
        }
        let waits = self.run.has_room_for(layer.bytes());
        let layer = Arc::new(if waits { layer.shrunk() } else { layer });
        self.run.postpone((FileKind::Counts, depth), layer.clone(), None);
        let (made, written) =
            join(|| meanwhile(&layer), || if waits { Ok(()) } else { self.run.commit(tick) });
        written.and(made)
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
        let layer = Arc::new(if stays { layer.shrunk() } else { layer });
        if has_file {
            self.run.postpone((kind, depth), layer.clone(), None);
            self.pending.push((kind, depth));
        }
        self.held.insert((kind, depth), InMemory { layer, is_evictable: has_file && !stays });
        if kind == FileKind::Winning {
            self.drop_sides(depth);
        }
        if has_file && !stays { self.run.commit(tick) } else { Ok(()) }
    }

    /// Adds a set that other programs are to read.
    pub fn put_in_file(&mut self, (kind, depth): (FileKind, usize), layer: Layer) -> Result<()> {
        self.run.postpone((kind, depth), layer.into(), None);
        self.run.flush()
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
            self.run.flush()?;
            self.pending.clear();
        }
        self.run.table()
    }
}
