//! Gathering tiles, from any thread, into a layer.

use std::sync::Mutex;

use super::engine::{Engine, Workspace};
use crate::base::{Result, lock};
use crate::engine::bitset::{ArenaWriter, Block, Entry, Layer, Slot, Tile};
use crate::peg::Position;

/// A layer in the making.
pub struct LayerBuilder<'a> {
    engine: &'a Engine,
    pegs: u32,
    pack: bool,
    arena: ArenaWriter,
    entries: Mutex<Vec<Entry>>,
}

impl Engine {
    /// Starts a layer of about `blocks` blocks. Packed rows are slower to pull from, so they are
    /// used only where two layers of whole blocks might not fit in memory.
    pub fn builder(&self, pegs: u32, blocks: u64) -> LayerBuilder<'_> {
        self.packing_builder(
            pegs,
            4 * blocks * size_of::<Block>() as u64 > self.pool.limit() as u64,
        )
    }

    pub(super) fn packing_builder(&self, pegs: u32, pack: bool) -> LayerBuilder<'_> {
        let arena = ArenaWriter::new(&self.pool);
        LayerBuilder { engine: self, pegs, pack, arena, entries: Mutex::default() }
    }

    /// Fails if the index of a layer with that many tiles does not fit the memory.
    pub(super) fn fit_index(&self, tiles: usize) -> Result<()> {
        self.pool.fit("the index of a layer", tiles as u64 * Layer::INDEX_BYTES as u64)
    }

    /// Empties the workspace's sum into the tile `key`, and tells how many positions that has, if any.
    pub(super) fn collect<'a>(
        &self,
        key: u64,
        pegs: u32,
        pack: bool,
        workspace: &'a mut Workspace,
    ) -> Option<(Tile<'a>, u64)> {
        let positions = self.loops.collect(&mut workspace.sum, &mut workspace.whole);
        let remainder = self.slicing.remainder(key, pegs).filter(|_| positions > 0)?;
        let mut tile = workspace.whole.tile(key, remainder);
        if pack {
            self.loops.pack(&self.slicing, &tile, &mut workspace.packed);
            tile.rows = workspace.packed.rows();
        }
        Some((tile, positions))
    }

    /// The layer of `positions`, which all have `pegs` pegs and include each other's images.
    pub fn layer_of(&self, pegs: u32, positions: &[Position]) -> Result<Layer> {
        let builder = self.builder(pegs, 0);
        builder.add_slots(
            &mut (positions.iter())
                .map(|&position| self.slicing.locate(position))
                .filter_map(|(symmetry, slot)| (symmetry == 0).then_some(slot))
                .collect::<Vec<_>>(),
        )?;
        Ok(builder.finish())
    }
}

impl LayerBuilder<'_> {
    /// Empties the workspace's sum into the tile `key`, and tells how many tiles that stands for.
    pub(super) fn add_sum(&self, key: u64, workspace: &mut Workspace) -> Result<u64> {
        match self.engine.collect(key, self.pegs, self.pack, workspace) {
            Some((tile, positions)) => self.put(&tile, positions, 0),
            None => Ok(0),
        }
    }

    /// Adds the tiles of `slots`, which has all of each.
    pub(super) fn add_slots(&self, slots: &mut [Slot]) -> Result<()> {
        slots.sort_unstable_by_key(|slot| slot.key);
        self.engine.with_workspace(|workspace| {
            for slots in slots.chunk_by(|a, b| a.key == b.key) {
                slots.iter().for_each(|slot| workspace.sum.set(slot.middle(), slot.address()));
                self.add_sum(slots[0].key, workspace)?;
            }
            Ok(())
        })
    }

    pub fn pegs(&self) -> u32 {
        self.pegs
    }

    /// Adds a tile that a store kept.
    pub fn add(&self, tile: &Tile) -> Result<()> {
        self.engine.with_workspace(|workspace| {
            self.engine.loops.unpack(&self.engine.slicing, tile, &mut workspace.whole);
            let whole = workspace.whole.blocks[..workspace.whole.len].iter();
            let positions = whole.map(|block| u64::from(block.count())).sum();
            let tile =
                if self.pack { *tile } else { workspace.whole.tile(tile.key, tile.remainder) };
            self.put(&tile, positions, 0).map(drop)
        })
    }

    pub(super) fn put(&self, tile: &Tile, positions: u64, count_bits: u32) -> Result<u64> {
        let images = self.engine.slicing.unfoldings(tile.key).count() as u64;
        let (key, blocks, place) = (tile.key, tile.blocks() as u32, self.arena.put(tile)?);
        let entry = Entry { key, blocks, count_bits, positions: positions * images, place };
        let mut entries = lock(&self.entries);
        entries.push(entry);
        self.engine.fit_index(entries.len()).map(|()| images)
    }

    pub fn finish(self) -> Layer {
        Layer::new(self.pegs, std::mem::take(&mut lock(&self.entries)), self.arena)
    }
}
