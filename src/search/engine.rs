//! From one layer of tiles to the next.
//!
//! Each tile of the new layer is the OR of what the jumps into it pull from the old one, so threads
//! share nothing that they write, and the result is the same for any number of them.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::share::share;
use crate::bitset::{
    self, ArenaWriter, BitBuffer, Block, Entry, Layer, Loops, PackedRows, Pool, Rows, Slicing,
    Slot, Step, Sum, Tile, TileSymmetry, WholeTile,
};
use crate::kernel::Kernel;
use crate::peg::{Direction, Position};
use crate::{Result, lock};

/// Told, from any thread, that a share of some work is done. An error stops the work.
pub type Tick<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

/// A search in one direction.
pub struct Engine {
    pub(super) slicing: Arc<Slicing>,
    pub(super) loops: Box<dyn Loops>,
    pub(super) steps: Vec<Step>,
    pub(super) symmetries: Vec<TileSymmetry>,
    pub(super) direction: Direction,
    pool: Arc<Pool>,
    workspaces: Mutex<Vec<Workspace>>,
}

/// What one thread needs to work on a tile.
pub(super) struct Workspace {
    pub sum: Sum,
    /// Sums the pulls from tiles that are kept as images, so that they are mapped back together.
    pub image: Sum,
    pub whole: WholeTile,
    pub packed: PackedRows,
    pub bits: BitBuffer,
    pub arrivals: Vec<Arrival>,
}

/// A jump into a tile, from a tile that the layer before has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    /// Takes the jump's origin to the tile that is kept for it.
    pub symmetry: usize,
    pub source: usize,
    pub jump: usize,
}

/// A layer in the making.
pub struct LayerBuilder<'a> {
    engine: &'a Engine,
    pegs: u32,
    pack: bool,
    arena: ArenaWriter,
    entries: Mutex<Vec<Entry>>,
}

impl Engine {
    pub fn new(
        slicing: Arc<Slicing>,
        direction: Direction,
        kernel: Kernel,
        pool: Arc<Pool>,
    ) -> Self {
        Self {
            loops: bitset::loops(kernel),
            steps: Step::all(&slicing, direction),
            symmetries: TileSymmetry::all(&slicing),
            slicing,
            direction,
            pool,
            workspaces: Mutex::default(),
        }
    }

    pub fn slicing(&self) -> &Arc<Slicing> {
        &self.slicing
    }

    /// Lends a workspace. Its sums are empty, and `work` leaves them so unless it fails.
    pub(super) fn with_workspace<R>(
        &self,
        work: impl FnOnce(&mut Workspace) -> Result<R>,
    ) -> Result<R> {
        let spare = lock(&self.workspaces).pop();
        let words = self.slicing.words();
        let mut workspace = spare.unwrap_or_else(|| Workspace {
            sum: Sum::new(words),
            image: Sum::new(words),
            whole: WholeTile::new(words),
            packed: PackedRows::default(),
            bits: BitBuffer::default(),
            arrivals: Vec::new(),
        });
        let result = work(&mut workspace)?;
        lock(&self.workspaces).push(workspace);
        Ok(result)
    }

    /// Starts a layer of about `blocks` blocks. Packed rows are slower to pull from, so they are
    /// used only where two layers of whole blocks might not fit in memory.
    pub fn builder(&self, pegs: u32, blocks: u64) -> LayerBuilder<'_> {
        let pack = 4 * blocks * size_of::<Block>() as u64 > self.pool.limit() as u64;
        let arena = ArenaWriter::new(&self.pool);
        LayerBuilder { engine: self, pegs, pack, arena, entries: Mutex::default() }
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

    /// The layer one step on from `source`, and the number of transitions into it if `count`.
    pub fn expand(&self, source: &Layer, count: bool, tick: Tick) -> Result<(Layer, u64)> {
        let keys = self.next_keys(source)?;
        let pegs = self.direction.pegs_after(source.pegs(), 1).unwrap_or(0);
        let builder = self.builder(pegs, source.blocks());
        // Neighbouring tiles read the same sources, so they are worked on at about the same time.
        let threads = rayon::current_num_threads().min(1 + source.blocks() as usize / 256);
        let runs: Vec<_> = keys.chunks((keys.len() / (64 * threads)).clamp(1, 16)).collect();
        let made = share(&runs, threads, |runs| {
            self.with_workspace(|workspace| {
                let mut transitions = 0;
                for run in runs {
                    for &key in *run {
                        let made = self.sum_arrivals(source, key, count, workspace)?;
                        transitions += made * builder.add_sum(key, workspace)?;
                    }
                    tick(run.len() as f64 / keys.len() as f64)?;
                }
                Ok(transitions)
            })
        })?;
        Ok((builder.finish(), made.iter().sum()))
    }

    /// Whether any step can be made from `layer`.
    pub fn can_go_on(&self, layer: &Layer) -> Result<bool> {
        for entry in layer.entries() {
            let held = layer.hold(entry)?;
            let mut open = self.steps.iter().filter(|step| step.leaves(entry.key));
            if open.any(|step| self.loops.can_step(&self.slicing, &held.tile(), step)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// In rising order, the keys of all tiles that a step from `source` may reach.
    fn next_keys(&self, source: &Layer) -> Result<Vec<u64>> {
        // A tile this small is worth reading to see which steps it really has.
        const FEW_BLOCKS: u32 = 16;
        let of_share = |entries: &[Entry]| -> Result<Vec<u64>> {
            let mut keys = Vec::new();
            for entry in entries {
                let images = self.slicing.key_images(entry.key);
                let held = (entry.blocks <= FEW_BLOCKS).then(|| source.hold(entry)).transpose()?;
                let tile = held.as_ref().map(|held| held.tile());
                for (jump, step) in self.steps.iter().enumerate() {
                    if step.leaves(entry.key)
                        && tile.as_ref().is_none_or(|t| self.loops.can_step(&self.slicing, t, step))
                    {
                        keys.push(
                            self.slicing.least(&images, self.slicing.jump_images(jump)).1.key,
                        );
                    }
                }
            }
            keys.sort_unstable();
            keys.dedup();
            Ok(keys)
        };
        source.entries().par_chunks(32).map(of_share).try_reduce(Vec::new, |mut all, more| {
            all.extend(more);
            all.sort(); // Merges the two sorted runs.
            all.dedup();
            Ok(all)
        })
    }

    /// Lists the jumps into tile `key` by rising index.
    pub(super) fn list_arrivals(&self, source: &Layer, key: u64, arrivals: &mut Vec<Arrival>) {
        let images = self.slicing.key_images(key);
        arrivals.clear();
        for (jump, _) in self.steps.iter().enumerate().filter(|(_, step)| step.reaches(key)) {
            let (symmetry, slot) = self.slicing.least(&images, self.slicing.jump_images(jump));
            arrivals.extend(source.find(slot.key).map(|source| Arrival { symmetry, source, jump }));
        }
    }

    /// Sums all that reaches tile `key`; if `count`, tells by how many transitions.
    pub(super) fn sum_arrivals(
        &self,
        source: &Layer,
        key: u64,
        count: bool,
        workspace: &mut Workspace,
    ) -> Result<u64> {
        // From this many pulls on, unpacking a tile once beats unpacking each block as it is met.
        const MANY_PULLS: usize = 6;
        self.list_arrivals(source, key, &mut workspace.arrivals);
        workspace.arrivals.sort_unstable();
        let mut made = 0;
        for alike in workspace.arrivals.chunk_by(|a, b| a.symmetry == b.symmetry) {
            let (kept, symmetry) = (alike[0].symmetry == 0, &self.symmetries[alike[0].symmetry]);
            let sum = if kept { &mut workspace.sum } else { &mut workspace.image };
            for pulls in alike.chunk_by(|a, b| a.source == b.source) {
                let held = source.hold(&source.entries()[pulls[0].source])?;
                let mut tile = held.tile();
                if pulls.len() >= MANY_PULLS {
                    tile = self.whole(tile, &mut workspace.whole);
                }
                for step in pulls.iter().map(|pull| &self.steps[symmetry.jumps[pull.jump]]) {
                    match count {
                        true => made += self.loops.pull_counted(&self.slicing, &tile, step, sum),
                        false => self.loops.pull(&self.slicing, &tile, step, sum),
                    }
                }
            }
            if !kept {
                self.loops.add_image(
                    &self.symmetries[symmetry.inverse],
                    &mut workspace.image,
                    &mut workspace.sum,
                );
            }
        }
        Ok(made)
    }

    /// Puts what one arrival brings from `source` into `sum`.
    pub(super) fn sum_one(&self, source: &Tile, arrival: Arrival, sum: &mut Sum, image: &mut Sum) {
        let symmetry = &self.symmetries[arrival.symmetry];
        let step = &self.steps[symmetry.jumps[arrival.jump]];
        if arrival.symmetry == 0 {
            self.loops.pull(&self.slicing, source, step, sum);
        } else {
            self.loops.pull(&self.slicing, source, step, image);
            self.loops.add_image(&self.symmetries[symmetry.inverse], image, sum);
        }
    }

    /// `tile` with whole blocks, unpacked into `room` if need be.
    pub(super) fn whole<'a>(&self, tile: Tile<'a>, room: &'a mut WholeTile) -> Tile<'a> {
        if let Rows::Whole(_) = tile.rows {
            return tile;
        }
        self.loops.unpack(&self.slicing, &tile, room);
        room.tile(tile.key, tile.remainder)
    }

    /// The blocks of `tile`, whole.
    pub fn blocks(&self, tile: &Tile) -> Result<Vec<Block>> {
        self.with_workspace(|workspace| {
            self.loops.unpack(&self.slicing, tile, &mut workspace.whole);
            Ok(workspace.whole.blocks[..workspace.whole.len].to_vec())
        })
    }

    /// The positions of `tile` in order, without their images.
    pub fn positions(&self, tile: &Tile) -> Result<Vec<Position>> {
        let blocks = tile.middles().zip(self.blocks(tile)?);
        let each =
            |(middle, block)| self.slicing.positions(tile.key, tile.remainder, middle, block);
        Ok(blocks.flat_map(each).collect())
    }

    /// Appends the packed rows of `tile`.
    pub fn append_rows(&self, tile: &Tile, out: &mut Vec<u8>) -> Result<()> {
        self.with_workspace(|workspace| {
            self.loops.pack(&self.slicing, tile, &mut workspace.packed);
            out.extend_from_slice(&workspace.packed.bytes[..workspace.packed.len]);
            Ok(())
        })
    }
}

impl LayerBuilder<'_> {
    /// Empties the workspace's sum into the tile `key`, and tells how many tiles that stands for.
    fn add_sum(&self, key: u64, workspace: &mut Workspace) -> Result<u64> {
        let Engine { slicing, loops, .. } = self.engine;
        let positions = loops.collect(&mut workspace.sum, &mut workspace.whole);
        let Some(remainder) = slicing.remainder(key, self.pegs).filter(|_| positions > 0) else {
            return Ok(0);
        };
        let mut tile = workspace.whole.tile(key, remainder);
        if self.pack {
            loops.pack(slicing, &tile, &mut workspace.packed);
            tile.rows = workspace.packed.rows();
        }
        self.put(&tile, positions, 0)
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
        lock(&self.entries).push(entry);
        Ok(images)
    }

    pub fn finish(self) -> Layer {
        Layer::new(self.pegs, std::mem::take(&mut lock(&self.entries)), self.arena)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::samples::{engines, plain_layers, plain_step, puzzles};
    use crate::{Error, ErrorKind};

    #[test]
    fn expanding_makes_every_step_from_every_position() {
        for (puzzle, direction) in puzzles().iter().flat_map(|p| Direction::BOTH.map(|d| (p, d))) {
            for engine in engines(puzzle, direction, true) {
                for plain in plain_layers(puzzle) {
                    let (layer, next) = (
                        engine.plain_to_layer(&plain),
                        plain_step(puzzle.board(), &plain, direction),
                    );
                    engine.assert_holds(&layer, plain.keys());
                    assert_eq!(engine.can_go_on(&layer).unwrap(), !next.is_empty());
                    let (found, transitions) = engine.expand(&layer, true, &|_| Ok(())).unwrap();
                    engine.assert_holds(&found, next.keys());
                    assert_eq!(u128::from(transitions), next.values().sum());
                }
            }
        }
    }

    #[test]
    fn a_failing_tick_stops_the_work() {
        let puzzle = &puzzles()[0];
        let engine = &engines(puzzle, Direction::Forward, true)[0];
        let layer = engine.layer_of(puzzle.start().pegs(), &[puzzle.start()]).unwrap();
        let stopped = engine.expand(&layer, false, &|_| Err(Error::interrupted()));
        assert_eq!(stopped.err().unwrap().kind(), ErrorKind::Interrupted);
    }
}
