//! One jump on in a search by moves, where it matters which peg has just landed.
//!
//! A move lifts a peg, jumps with it, and sets it down. Each hole has some positions in which it is
//! *late*: there it costs one to set a peg down and nothing to lift it, and in the others it is the
//! other way round. Jumps are free. So a jump that goes on with a move costs nothing, and one that
//! begins a move costs one in all, as it should.

use std::mem::take;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::builder::LayerBuilder;
use super::engine::{Engine, Workspace};
use crate::base::{Result, Tick, lock};
use crate::engine::bitset::{
    Arena, ArenaWriter, Block, Bounds, Landing, Layer, Pattern, PieceList, PiecePage, Place, Sum,
    Tally,
};
use crate::peg::{Direction, Hole, Position};

/// The positions of one depth in which a peg has landed and can jump again, by where it is.
pub struct Landings {
    /// By key, a page and the tile's signature.
    pages: FxHashMap<u64, (Place, u8)>,
    arena: Arena,
}

/// What leads to the positions of one depth that have cost so much.
pub struct Approach<'a> {
    /// One depth before: what is at rest at this cost and at one less, and in flight at this cost.
    pub same: &'a Layer,
    pub cheaper: Option<&'a Layer>,
    pub landings: &'a Landings,
    /// At this depth: what has landed late at one less, and all that is at rest at less.
    pub late: Option<&'a Layer>,
    pub known: Vec<&'a Layer>,
}

/// Which of the positions that are reached are wanted.
pub enum Limit<'a> {
    Keeping(&'a Bounds),
    /// Those that one of the layers has.
    Within(Vec<&'a Layer>),
}

/// The tests of positions that depend on which hole a peg is in.
struct HoleFilters {
    /// The positions in which it is late, if any, and the others.
    late: Option<Pattern>,
    prompt: Option<Pattern>,
    /// For each step from it, the positions that allow that.
    onward: Vec<Pattern>,
}

/// An engine that tells moves apart.
pub struct Mover {
    pub engine: Engine,
    /// By place.
    holes: Vec<HoleFilters>,
    /// For each step, the places that its peg leaves and reaches.
    ends: Vec<(usize, usize)>,
    buffers: Mutex<Vec<Buffers>>,
}

/// What one thread needs besides the engine's workspace.
struct Buffers {
    /// By place, what has landed there.
    lists: Vec<PieceList>,
    spare: PieceList,
    late: Sum,
    seen: Vec<u16>,
    page: Vec<Block>,
}

/// The three sets that a step makes.
struct Outputs<'a> {
    rest: LayerBuilder<'a>,
    late: LayerBuilder<'a>,
    arena: ArenaWriter,
    /// As in [`Landings`].
    pages: Mutex<FxHashMap<u64, (Place, u8)>>,
}

impl Landings {
    pub fn bytes(&self) -> u64 {
        self.arena.bytes()
    }
}

impl Mover {
    /// Forwards a hole is late where its `region` is full, and backwards everywhere else. The engine's
    /// symmetries map regions to regions.
    pub fn new(engine: Engine, region: impl Fn(Hole) -> Option<Position>) -> Self {
        let (slicing, is_forward) = (&*engine.slicing, engine.direction == Direction::Forward);
        let jumps = slicing.board().jumps();
        let ends: Vec<_> = (jumps.iter().map(|jump| (jump.from().place(), jump.to().place())))
            .map(|(from, to)| if is_forward { (from, to) } else { (to, from) })
            .collect();
        let filters = |&hole: &Hole| {
            let full = region(hole).map(|region| Pattern::new(slicing, region.0, region.0));
            let other =
                full.as_ref().map_or_else(|| Pattern::new(slicing, 0, 0), Pattern::inverted);
            let (late, prompt) = if is_forward { (full, Some(other)) } else { (Some(other), full) };
            let from_here = jumps.iter().zip(&ends).filter(|(_, ends)| ends.0 == hole.place());
            let onward = from_here.map(|(&jump, _)| engine.allowing(jump));
            HoleFilters { late, prompt, onward: onward.collect() }
        };
        let holes = slicing.board().holes().iter().rev().map(filters).collect();
        Self { engine, holes, ends, buffers: Mutex::default() }
    }

    pub fn no_landings(&self) -> Landings {
        Landings {
            pages: FxHashMap::default(),
            arena: ArenaWriter::new(&self.engine.pool).finish(),
        }
    }

    /// Of the positions that `from` leads to and that are not known: those at rest, those that have
    /// landed late, and those in flight.
    pub fn advance(
        &self,
        from: &Approach,
        limit: &Limit,
        tick: Tick,
    ) -> Result<(Layer, Layer, Landings)> {
        let engine = &self.engine;
        let pegs = engine.pegs_after(from.same);
        // A search keeps all its sets, so they are packed once they have taken half of the memory.
        let builder = || engine.packing_builder(pegs, engine.pool.is_half_used());
        let arena = ArenaWriter::new(&engine.pool);
        let outputs = Outputs { rest: builder(), late: builder(), arena, pages: Mutex::default() };
        let keys = self.keys(from, limit)?;
        let bytes = from.same.bytes() + from.cheaper.map_or(0, Layer::bytes);
        let make = |key, workspace: &mut Workspace, buffers: &mut Buffers| {
            let Some(remainder) = engine.slicing.remainder(key, pegs) else { return Ok(()) };
            self.make_tile((key, remainder), from, limit, (buffers, workspace), &outputs)
        };
        let buffers =
            engine.make_tiles(&keys, 1 + bytes as usize / 8192, tick, || self.buffers(), make)?;
        lock(&self.buffers).extend(buffers);
        let Outputs { rest, late, arena, pages } = outputs;
        let mut landings = Landings { pages: take(&mut lock(&pages)), arena: arena.finish() };
        landings.arena.shrink();
        Ok((rest.finish().shrunk(), late.finish().shrunk(), landings))
    }

    fn buffers(&self) -> Buffers {
        let slicing = &self.engine.slicing;
        lock(&self.buffers).pop().unwrap_or_else(|| Buffers {
            lists: self.holes.iter().map(|_| PieceList::default()).collect(),
            spare: PieceList::default(),
            late: Sum::new(slicing.words()),
            seen: vec![0; slicing.middles().len()],
            page: Vec::new(),
        })
    }

    /// In rising order, the keys of all tiles that may get anything.
    fn keys(&self, from: &Approach, limit: &Limit) -> Result<Vec<u64>> {
        let keys_of =
            |layer: &Layer| layer.entries().iter().map(|entry| entry.key).collect::<Vec<_>>();
        let mut sources = keys_of(from.same);
        sources.extend(from.cheaper.into_iter().flat_map(keys_of));
        sources.extend(from.landings.pages.keys());
        let distinct = |mut keys: Vec<u64>| {
            keys.par_sort_unstable();
            keys.dedup();
            keys
        };
        let sources = distinct(sources);
        let wanted = |&key: &u64| match limit {
            Limit::Keeping(_) => true,
            Limit::Within(layers) => layers.iter().any(|layer| layer.find(key).is_some()),
        };
        let reached = sources.par_chunks(256).flat_map_iter(|sources| {
            let ways = sources.iter().flat_map(|&key| self.engine.departures(key));
            let mut keys: Vec<_> = ways.map(|(_, key)| key).collect();
            keys.sort_unstable();
            keys.dedup();
            keys.retain(wanted);
            keys
        });
        let mut keys: Vec<_> = reached.collect();
        keys.extend(from.late.into_iter().flat_map(keys_of).filter(wanted));
        Ok(distinct(keys))
    }

    /// Makes one tile of each of `outputs`.
    fn make_tile(
        &self,
        (key, remainder): (u64, Tally),
        from: &Approach,
        limit: &Limit,
        (buffers, workspace): (&mut Buffers, &mut Workspace),
        outputs: &Outputs,
    ) -> Result<()> {
        let Engine { slicing, loops, .. } = &self.engine;
        let cuts = match limit {
            Limit::Keeping(bounds) => bounds.cuts(key, remainder),
            Limit::Within(_) => None,
        };
        if cuts.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        self.arrive(key, from, &mut buffers.lists)?;
        let late = from.late.map(|late| late.tile(key)).transpose()?.flatten();
        if late.is_none() && buffers.lists.iter().all(|list| list.len == 0) {
            return Ok(());
        }

        let (allowed, spare) = (&mut workspace.image, &mut buffers.spare);
        if let Limit::Within(layers) = limit {
            spare.len = 0;
            for layer in layers {
                layer.tile(key)?.inspect(|held| loops.list(slicing, &held.tile(), spare));
            }
            loops.gather(spare.pieces(), allowed);
        }
        spare.len = 0;
        late.inspect(|held| loops.list(slicing, &held.tile(), spare));
        if let Limit::Keeping(_) = limit {
            buffers
                .lists
                .iter()
                .chain([&*spare])
                .for_each(|list| loops.gather(list.pieces(), allowed));
        }
        for layer in &from.known {
            layer.tile(key)?.inspect(|held| loops.remove(slicing, &held.tile(), allowed));
        }
        cuts.inspect(|cuts| loops.prune(slicing, remainder.signature, cuts, allowed));

        loops.keep(allowed, spare);
        loops.gather(spare.pieces(), &mut workspace.sum);
        let mut onward = Vec::new();
        for (list, filters) in
            buffers.lists.iter_mut().zip(&self.holes).filter(|(list, _)| list.len > 0)
        {
            loops.keep(allowed, list);
            onward.clear();
            onward.extend(filters.onward.iter().filter_map(|pattern| pattern.in_tile(key)));
            let late = filters.late.as_ref().and_then(|pattern| pattern.in_tile(key));
            let landing = Landing { signature: remainder.signature, late, onward: &onward };
            let sums = [&mut workspace.sum, &mut buffers.late];
            loops.land(slicing, &landing, list, sums, &mut buffers.seen);
        }
        allowed.clear();

        outputs.rest.add_sum(key, workspace)?;
        loops.remove(slicing, &workspace.whole.tile(key, remainder), &mut buffers.late);
        std::mem::swap(&mut workspace.sum, &mut buffers.late);
        outputs.late.add_sum(key, workspace)?;
        if buffers.lists.iter().any(|list| list.len > 0) {
            PiecePage::write(&buffers.lists, &mut buffers.page);
            let place = outputs.arena.put_page(&buffers.page)?;
            lock(&outputs.pages).insert(key, (place, remainder.signature));
        }
        Ok(())
    }

    /// Lists, by where its peg lands, what each step into tile `key` brings.
    fn arrive(&self, key: u64, from: &Approach, lists: &mut [PieceList]) -> Result<()> {
        let Engine { slicing, loops, routes, steps, symmetries, .. } = &self.engine;
        lists.iter_mut().for_each(|list| list.len = 0);
        let images = slicing.key_images(key);
        for jumps in routes.jumps.iter().filter(|jumps| steps[jumps[0]].reaches(key)) {
            let (turn, origin) = slicing.least(&images, slicing.jump_images(jumps[0]));
            let same = from.same.tile(origin.key)?;
            let cheaper = from.cheaper.map(|layer| layer.tile(origin.key)).transpose()?.flatten();
            let page = from.landings.pages.get(&origin.key);
            let held = page.map(|&(place, _)| from.landings.arena.hold(place)).transpose()?;
            if same.is_none() && cheaper.is_none() && held.is_none() {
                continue;
            }
            let [same, cheaper] =
                [&same, &cheaper].map(|held| held.as_ref().map(|held| held.tile()));
            let flying = (held.as_ref().zip(page))
                .map(|(held, page)| (PiecePage::read(held.blocks(), lists.len()), page.1));
            for &jump in jumps {
                let (list, image) = (&mut lists[self.ends[jump].1], symmetries[turn].jumps[jump]);
                let (first, step, lifted) = (list.len, &steps[image], self.ends[image].0);
                let HoleFilters { late, prompt, .. } = &self.holes[lifted];
                for (tile, pattern) in [(&same, late), (&cheaper, prompt)] {
                    if let (Some(tile), Some(pattern)) = (tile, pattern)
                        && let Some(filter) = pattern.in_tile(origin.key)
                    {
                        loops.lift(slicing, tile, (step, filter), list);
                    }
                }
                if let Some((page, signature)) = flying
                    && let pieces = page.of_hole(lifted)
                    && !pieces.blocks.is_empty()
                {
                    loops.carry(slicing, (pieces, signature), step, list);
                }
                if turn != 0 && list.len > first {
                    loops.turn(&symmetries[symmetries[turn].inverse], list, first);
                }
            }
        }
        Ok(())
    }
}
