//! From one layer of tiles to the next.
//!
//! Each tile of the new layer is the OR of what the jumps into it pull from the old one, so threads
//! share nothing that they write, and the result is the same for any number of them.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::share::share;
use crate::base::kernel::Kernel;
use crate::base::span::tasks;
use crate::base::{Result, Tick, lock};
use crate::engine::bitset::{
    self, Block, Bounds, Entry, Layer, Loops, PackedRows, PathAdder, Pattern, Pool, Recorder,
    Routes, Rows, Slicing, Step, Sum, Tile, TileSymmetry, WholeTile, word_of,
};
use crate::peg::{Direction, Jump, Position, places};

/// A search in one direction.
pub struct Engine {
    pub(super) slicing: Arc<Slicing>,
    pub(super) loops: Box<dyn Loops>,
    pub(super) steps: Vec<Step>,
    pub(super) routes: Routes,
    pub(super) kernel: Kernel,
    pub(super) symmetries: Vec<TileSymmetry>,
    pub(super) direction: Direction,
    pub(super) pool: Arc<Pool>,
    workspaces: Mutex<Vec<Workspace>>,
}

/// What one thread needs to work on a tile.
pub(super) struct Workspace {
    pub sum: Sum,
    /// Sums the pulls from tiles that are kept as images, so that they are mapped back together; and
    /// before that, packed rows.
    pub image: Sum,
    pub adder: PathAdder,
    pub whole: WholeTile,
    pub other: WholeTile,
    pub packed: PackedRows,
    pub recorder: Recorder,
    pub arrivals: Vec<Arrival>,
}

/// A route into a tile, from a tile that the layer before has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    /// Takes the route's origin to the tile that is kept for it.
    pub symmetry: usize,
    pub source: usize,
    pub route: usize,
}

impl Engine {
    pub fn new(
        slicing: Arc<Slicing>,
        direction: Direction,
        kernel: Kernel,
        pool: Arc<Pool>,
    ) -> Self {
        let steps = Step::all(&slicing, direction);
        Self {
            loops: bitset::loops(kernel),
            routes: Routes::new(&slicing, &steps),
            kernel,
            steps,
            symmetries: TileSymmetry::all(&slicing, slicing.group()),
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
            adder: PathAdder::default(),
            whole: WholeTile::new(words),
            other: WholeTile::new(words),
            packed: PackedRows::default(),
            recorder: Recorder::default(),
            arrivals: Vec::new(),
        });
        let result = work(&mut workspace)?;
        lock(&self.workspaces).push(workspace);
        Ok(result)
    }

    /// Calls `make` for each of `keys` on up to that many threads, each with a state of its own from
    /// `begin`. Returns those states.
    pub(super) fn make_tiles<S: Send>(
        &self,
        keys: &[u64],
        threads: usize,
        tick: Tick,
        begin: impl Fn() -> S + Sync,
        make: impl Fn(u64, &mut Workspace, &mut S) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        // Neighbouring tiles read the same sources, so they are worked on at about the same time.
        let runs: Vec<_> = keys.chunks(Layer::run_of(keys.len())).collect();
        share(&runs, threads, |runs| {
            self.with_workspace(|workspace| {
                let mut state = begin();
                for run in runs {
                    run.iter().try_for_each(|&key| make(key, workspace, &mut state))?;
                    tick(run.len() as f64 / keys.len() as f64)?;
                }
                Ok(state)
            })
        })
    }

    /// The layer one step on from `source`, less what breaks `bounds`, and the number of transitions into
    /// it if `count`. Transitions to what breaks the bounds may or may not be counted.
    pub fn expand_within(
        &self,
        source: &Layer,
        count: bool,
        bounds: &Bounds,
        tick: Tick,
    ) -> Result<(Layer, u64)> {
        if source.parts().is_some() {
            let builder = self.builder(source.pegs(), source.blocks());
            source.each_tile(|_| tick(0.0), |tile| builder.add(tile))?;
            return self.expand_within(&builder.finish(), count, bounds, tick);
        }
        self.expand_to(&self.next_keys(source, tick)?, source, (count, bounds), tick)
    }

    /// The same for the tiles `keys` alone. `source` has all that they pull from.
    pub fn expand_to(
        &self,
        keys: &[u64],
        source: &Layer,
        (count, bounds): (bool, &Bounds),
        tick: Tick,
    ) -> Result<(Layer, u64)> {
        let pegs = self.pegs_after(source);
        let builder = self.builder(pegs, source.blocks());
        let make = |key, workspace: &mut Workspace, transitions: &mut u64| {
            if let Some(made) = self.sum_within(source, key, count, bounds, workspace)? {
                *transitions += made * builder.add_sum(key, workspace)?;
            }
            Ok(())
        };
        let made = self.make_tiles(keys, 1 + source.blocks() as usize / 256, tick, || 0, make)?;
        Ok((builder.finish(), made.iter().sum()))
    }

    pub(super) fn pegs_after(&self, source: &Layer) -> u32 {
        self.direction.pegs_after(source.pegs(), 1).unwrap_or(0)
    }

    /// As [`sum_arrivals`](Self::sum_arrivals), less what breaks `bounds`. `None` if the key alone shows
    /// that the tile is empty.
    pub(super) fn sum_within(
        &self,
        source: &Layer,
        key: u64,
        count: bool,
        bounds: &Bounds,
        workspace: &mut Workspace,
    ) -> Result<Option<u64>> {
        let Some(remainder) = self.slicing.remainder(key, self.pegs_after(source)) else {
            return Ok(None);
        };
        let cuts = bounds.cuts(key, remainder);
        if cuts.as_ref().is_some_and(Vec::is_empty) {
            return Ok(None);
        }
        let made = self.sum_arrivals(source, key, count, workspace)?;
        if let Some(cuts) = &cuts {
            self.loops.prune(&self.slicing, remainder.signature, cuts, &mut workspace.sum);
        }
        Ok(Some(made))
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

    /// The routes that tile `key` has, each with the key that it leads to.
    pub fn departures(&self, key: u64) -> impl Iterator<Item = (&[usize], u64)> {
        let images = self.slicing.key_images(key);
        let open = self.routes.jumps.iter().filter(move |jumps| self.steps[jumps[0]].leaves(key));
        open.map(move |jumps| {
            (&jumps[..], self.slicing.least(&images, self.slicing.jump_images(jumps[0])).1.key)
        })
    }

    /// In rising order, the keys of all tiles that a step from `source` may reach. Keeps room in the
    /// pool for the indexes of both layers.
    pub(super) fn next_keys(&self, source: &Layer, tick: Tick) -> Result<Vec<u64>> {
        // A tile this small is worth reading to see which steps it really has.
        const FEW_BLOCKS: u32 = 16;
        let tidy = |keys: &mut Vec<u64>| {
            keys.sort(); // Merges the sorted runs.
            keys.dedup();
            keys.len()
        };
        // With how many there were when they were last tidied.
        let all = Mutex::new((Vec::new(), 0));
        let chunk = (source.entries().len() / 64).clamp(32, 512);
        source.entries().par_chunks(chunk).try_for_each(tasks(|entries: &[Entry]| {
            let mut keys = Vec::new();
            for entry in entries {
                let held = (entry.blocks <= FEW_BLOCKS).then(|| source.hold(entry)).transpose()?;
                let tile = held.as_ref().map(|held| held.tile());
                let can_step =
                    |tile, jump| self.loops.can_step(&self.slicing, tile, &self.steps[jump]);
                let is_open = |jumps: &[usize]| {
                    tile.as_ref().is_none_or(|tile| jumps.iter().any(|&jump| can_step(tile, jump)))
                };
                keys.extend(
                    self.departures(entry.key).filter(|way| is_open(way.0)).map(|way| way.1),
                );
            }
            keys.sort_unstable();
            keys.dedup();
            let (all, tidied) = &mut *lock(&all);
            all.extend(keys);
            if all.len() > 2 * *tidied {
                *tidied = tidy(all);
            }
            tick(0.0)
        }))?;
        let mut keys = std::mem::take(&mut lock(&all).0);
        tidy(&mut keys);
        keys.shrink_to_fit();
        // This layer's index stays while the next one's grows, perhaps to twice the room that it needs.
        let indexed = keys.len() + source.entries().len().max(2 * keys.len());
        self.pool.reserve(Layer::INDEX_BYTES * indexed);
        Ok(keys)
    }

    /// Each route into tile `key`, with the symmetry that takes its origin to a tile that is kept, and that tile's key.
    pub fn origins(&self, key: u64) -> impl Iterator<Item = (usize, usize, u64)> {
        let images = self.slicing.key_images(key);
        let firsts = self.routes.jumps.iter().map(|jumps| jumps[0]).enumerate();
        firsts.filter(move |&(_, jump)| self.steps[jump].reaches(key)).map(move |(route, jump)| {
            let (symmetry, slot) = self.slicing.least(&images, self.slicing.jump_images(jump));
            (route, symmetry, slot.key)
        })
    }

    /// Lists the routes into tile `key` from `source`, by rising index.
    pub(super) fn list_arrivals(&self, source: &Layer, key: u64, arrivals: &mut Vec<Arrival>) {
        arrivals.clear();
        self.origins(key).for_each(|(route, symmetry, origin)| {
            arrivals.extend(source.find(origin).map(|source| Arrival { symmetry, source, route }));
        });
    }

    /// Whether none of the symmetries that have a bit in `own` takes `jump` to an earlier one.
    pub(super) fn is_first_image(&self, own: u64, jump: usize) -> bool {
        places(own & !1).all(|symmetry| self.symmetries[symmetry].jumps[jump] >= jump)
    }

    /// Sums all that reaches tile `key`; if `count`, tells by how many transitions.
    pub(super) fn sum_arrivals(
        &self,
        source: &Layer,
        key: u64,
        count: bool,
        workspace: &mut Workspace,
    ) -> Result<u64> {
        self.list_arrivals(source, key, &mut workspace.arrivals);
        workspace.arrivals.sort_unstable();
        // In a tile that is its own image, what a jump's image brings is the image of what it brings.
        let (mut made, own) = (0, if count { 1 } else { self.slicing.own_symmetries(key) });
        let is_made = |&&jump: &&usize| self.is_first_image(own, jump);
        for alike in workspace.arrivals.chunk_by(|a, b| a.symmetry == b.symmetry) {
            let (kept, symmetry) = (alike[0].symmetry == 0, &self.symmetries[alike[0].symmetry]);
            // The sources that are kept as they are come first, while `image` is free for their rows.
            let (sum, mut rows) = match kept {
                true => (&mut workspace.sum, (!count).then_some(&mut workspace.image)),
                false => (&mut workspace.image, None),
            };
            let mut has_rows = false;
            for arrival in alike {
                let held = source.hold(&source.entries()[arrival.source])?;
                let (tile, jumps) = (held.tile(), &self.routes.jumps[arrival.route]);
                if self.steps[jumps[0]].stays() {
                    for (fan, jumps) in self.routes.fans.iter().zip(jumps.chunks(64)) {
                        let chosen = if own == 1 {
                            u64::MAX
                        } else {
                            word_of(|bit| jumps.get(bit).is_some_and(|jump| is_made(&jump)))
                        };
                        made += self.loops.fan_out(&self.slicing, &tile, (fan, chosen), count, sum);
                    }
                    continue;
                }
                for step in
                    jumps.iter().filter(is_made).map(|&jump| &self.steps[symmetry.jumps[jump]])
                {
                    let pull_rows = |rows| self.loops.pull_rows(&self.slicing, &tile, step, rows);
                    if count {
                        made += self.loops.pull_counted(&self.slicing, &tile, step, sum);
                    } else if rows.as_deref_mut().is_some_and(pull_rows) {
                        has_rows = true;
                    } else {
                        self.loops.pull(&self.slicing, &tile, step, sum);
                    }
                }
            }
            if let Some(rows) = rows.filter(|_| has_rows)
                && let Some(remainder) = self.slicing.remainder(key, self.pegs_after(source))
            {
                self.loops.add_rows(&self.slicing, remainder, rows, sum);
            }
            if !kept {
                self.loops.add_image(
                    &self.symmetries[symmetry.inverse],
                    &mut workspace.image,
                    &mut workspace.sum,
                );
            }
        }
        let mut done = 1u64;
        while let Some(symmetry) = places(own & !done).next() {
            self.loops.add_own_image(&self.symmetries[symmetry], &mut workspace.sum);
            done |= places(done)
                .fold(0, |all, before| all | 1 << self.symmetries[symmetry].after[before]);
        }
        Ok(made)
    }

    /// `tile` with whole blocks, unpacked into `room` if need be.
    pub(super) fn whole<'a>(&self, tile: Tile<'a>, room: &'a mut WholeTile) -> Tile<'a> {
        if let Rows::Whole(_) = tile.rows {
            return tile;
        }
        self.loops.unpack(&self.slicing, &tile, room);
        room.tile(tile.key, tile.remainder)
    }

    /// The positions from which the step of `jump` can be made.
    pub(super) fn allowing(&self, jump: Jump) -> Pattern {
        Pattern::new(&self.slicing, jump.holes(), self.direction.pegs_before(jump))
    }

    /// Whether `layer` has `position`, whose pegs are as many as the layer's.
    pub fn contains(&self, layer: &Layer, position: Position) -> Result<bool> {
        let slot = self.slicing.locate(position).1;
        Ok(layer
            .tile(slot.key)?
            .is_some_and(|held| held.tile().block_with(&self.slicing, slot).is_some()))
    }

    /// The blocks of `tile`, whole.
    pub fn blocks(&self, tile: &Tile) -> Result<Vec<Block>> {
        self.with_workspace(|workspace| {
            self.loops.unpack(&self.slicing, tile, &mut workspace.whole);
            Ok(workspace.whole.blocks[..workspace.whole.len].to_vec())
        })
    }

    /// Shows `visit` every block of the tile that `symmetry` takes to all of `tiles` together, which have one key.
    pub fn unfold<R>(
        &self,
        tiles: &[Tile],
        symmetry: usize,
        visit: impl FnOnce(&[Block]) -> R,
    ) -> Result<R> {
        self.with_workspace(|Workspace { sum, image, .. }| {
            tiles.iter().for_each(|tile| self.loops.spread(&self.slicing, tile, false, image));
            self.loops.add_image(&self.symmetries[self.symmetries[symmetry].inverse], image, sum);
            let result = visit(sum.blocks.as_flattened());
            sum.clear();
            Ok(result)
        })
    }

    /// The positions of `tile` in order, without their images.
    pub fn positions(&self, tile: &Tile) -> Result<Vec<Position>> {
        let blocks = tile.middles().zip(self.blocks(tile)?);
        let each =
            |(middle, block)| self.slicing.positions(tile.key, tile.remainder, middle, block);
        Ok(blocks.flat_map(each).collect())
    }

    /// The positions of a small layer, with their images, by rising number.
    pub fn all_positions(&self, layer: &Layer) -> Result<Vec<Position>> {
        let mut all = Vec::new();
        for entry in layer.entries() {
            let kept = self.positions(&layer.hold(entry)?.tile())?;
            for symmetry in
                self.slicing.unfoldings(entry.key).map(|index| &self.slicing.group()[index])
            {
                all.extend(kept.iter().map(|&position| symmetry.position(position)));
            }
        }
        all.sort_unstable();
        Ok(all)
    }

    /// Appends the body that a file has for `tile`.
    pub fn append_body(&self, tile: &Tile, out: &mut Vec<u8>) -> Result<()> {
        self.with_workspace(|workspace| {
            self.loops.pack(&self.slicing, tile, &mut workspace.packed);
            Tile { rows: workspace.packed.rows(), ..*tile }.append_body(out);
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Error, ErrorKind};
    use crate::engine::search::testing::{engines, plain_layers, plain_step, puzzles};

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
