//! Layers as plain numbers, for positions too scattered to fill blocks.
//!
//! A step deals every successor into a bin by its hash, and then removes each bin's duplicates
//! within the cache. The numbers' order depends on the threads; which numbers there are does not.

mod bins;
mod distinct;
mod pages;
mod select;
mod sketch;
mod steps;
mod word;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bins::{BinWriter, Dealer};
use distinct::Distinct;
use pages::{PageWriter, Pages};
use select::Ranked;
use sketch::Sketch;
use steps::Steps;
use word::Word;

use super::Engine;
use super::cost::LayerSize;
use super::share::share;
use super::width::{Scorer, Width};
use crate::base::kernel::Kernel;
use crate::base::{Result, Tick};
use crate::engine::bitset::{Layer, Pool, Slicing};
use crate::peg::{Board, Direction, Position, Symmetry};

/// The least number of each position's images.
pub struct SparseLayer {
    numbers: Pages,
    /// How many numbers there are.
    pub kept: u64,
    /// With their images.
    pub positions: u64,
    /// Whether a limited width left some out.
    pub narrowed: bool,
}

/// A search in one direction, on words of any size.
pub trait Sparse: Send + Sync {
    /// The layer of `positions` and their images, or the best of them.
    fn layer_of(&self, positions: &[Position]) -> Result<SparseLayer>;

    /// The layer one step on, or the best of it, and the number of steps that were made: about
    /// `expected`, without their images.
    fn expand(
        &self,
        source: &SparseLayer,
        expected: usize,
        tick: Tick,
    ) -> Result<(SparseLayer, u64)>;

    /// Whether any step can be made from `layer`.
    fn can_go_on(&self, layer: &SparseLayer) -> Result<bool>;

    /// Calls `visit` on each kept position, in no particular order.
    fn each(&self, layer: &SparseLayer, visit: &mut dyn FnMut(Position)) -> Result<()>;

    /// About how large `layer` would be as tiles.
    fn size(&self, layer: &SparseLayer, slicing: &Slicing, tick: Tick) -> Result<LayerSize>;

    /// The same positions, which have `pegs` pegs, as tiles.
    fn to_tiles(
        &self,
        layer: &SparseLayer,
        engine: &Engine,
        pegs: u32,
        tick: Tick,
    ) -> Result<Layer>;

    fn of_tiles(&self, layer: &Layer, engine: &Engine, tick: Tick) -> Result<SparseLayer>;
}

/// A search of limited `width` must have no symmetry but the identity, since ties break it.
pub fn sparse(
    board: &Board,
    group: &[Symmetry],
    direction: Direction,
    width: Option<Width>,
    kernel: Kernel,
    pool: Arc<Pool>,
) -> Box<dyn Sparse> {
    let width = width.map(|width| (width.positions, Scorer::new(board, width.keep)));
    match board.holes().len() <= u64::BITS as usize {
        true => Box::new(Numbers::<u64> {
            steps: steps::steps(board, group, direction, kernel),
            width,
            pool,
        }),
        false => Box::new(Numbers::<u128> {
            steps: steps::steps(board, group, direction, kernel),
            width,
            pool,
        }),
    }
}

struct Numbers<W> {
    steps: Box<dyn Steps<W>>,
    width: Option<(u64, Scorer)>,
    pool: Arc<Pool>,
}

/// Another thread is worth waking for this many numbers.
const A_THREAD: usize = 16 << 10;

impl<W: Word> Numbers<W> {
    /// The layer that has each number of `bins` once.
    fn all_of(&self, bins: BinWriter<W>, tick: Tick) -> Result<SparseLayer> {
        let (writer, positions) = (PageWriter::new(&self.pool), AtomicU64::new(0));
        bins.drain(tick, |(distinct, room): &mut (Distinct<W>, Vec<W>), bin| {
            room.clear();
            room.extend(distinct.of(bin)?.map(|(number, _)| number));
            positions.fetch_add(self.steps.unfolded(room), Relaxed);
            writer.put(room)
        })?;
        let (numbers, positions) = (writer.finish(), positions.into_inner());
        Ok(SparseLayer { kept: numbers.count::<W>() as u64, numbers, positions, narrowed: false })
    }

    /// The same, within the width. A number is in `bins` once for each step into it.
    fn best_of(&self, bins: BinWriter<W>, tick: Tick) -> Result<SparseLayer> {
        let Some((width, scorer)) = &self.width else { return self.all_of(bins, tick) };
        let ranked = PageWriter::new(&self.pool);
        bins.drain(tick, |(distinct, room): &mut (Distinct<W>, Vec<Ranked<W>>), bin| {
            let scored = |(number, copies): (W, _)| [scorer.score(number, copies).into(), number];
            room.clear();
            room.extend(distinct.of(bin)?.map(scored));
            ranked.put(room)
        })?;
        let ranked = ranked.finish();
        let count = ranked.count::<Ranked<W>>();
        let narrowed = count as u64 > *width;
        let first_out =
            if narrowed { select::nth(&ranked, *width as usize, tick)? } else { [W::MAX; 2] };
        let writer = PageWriter::new(&self.pool);
        let keep = |room: &mut Vec<W>, items: &[Ranked<W>]| {
            room.resize(items.len(), W::ZERO);
            // A number that is left out is written too, to spare a branch: the next overwrites it.
            let kept = items.iter().fold(0, |kept, item| {
                room[kept] = item[1];
                kept + usize::from(select::precedes(item, &first_out))
            });
            writer.put(&room[..kept]).and_then(|()| tick(0.0))
        };
        ranked.fold(count / A_THREAD, Vec::new, keep, Ok)?;
        // A search of limited width has no symmetries, so each number is one position.
        let kept = (count as u64).min(*width);
        Ok(SparseLayer { numbers: writer.finish(), kept, positions: kept, narrowed })
    }

    /// Deals what `derive` makes of each run of `source` into `bins`; sums what it tells.
    fn deal(
        source: &SparseLayer,
        bins: &BinWriter<W>,
        threads: usize,
        tick: Tick,
        derive: &(dyn Fn(&[W], &mut Vec<W>) -> u64 + Sync),
    ) -> Result<u64> {
        // What a run leads to stays in the first-level cache.
        const RUN: usize = 64;
        let read = |(dealer, room, sum): &mut (Dealer<W>, Vec<W>, u64), numbers: &[W]| {
            for run in numbers.chunks(RUN) {
                room.clear();
                *sum += derive(run, room);
                dealer.deal(room)?;
            }
            tick(numbers.len() as f64 / source.kept as f64)
        };
        let end = |(dealer, _, sum): (Dealer<W>, _, _)| dealer.finish().map(|()| sum);
        Ok(source.numbers.fold(threads, || (bins.dealer(), Vec::new(), 0), read, end)?.iter().sum())
    }
}

impl<W: Word> Sparse for Numbers<W> {
    fn layer_of(&self, positions: &[Position]) -> Result<SparseLayer> {
        let mut numbers: Vec<_> = positions.iter().map(|&at| W::of(at)).collect();
        self.steps.fold(&mut numbers);
        let bins = BinWriter::new(&self.pool, W::MAX, numbers.len());
        let mut dealer = bins.dealer();
        dealer.deal(&numbers).and_then(|()| dealer.finish())?;
        self.best_of(bins, &|_| Ok(()))
    }

    fn expand(
        &self,
        source: &SparseLayer,
        expected: usize,
        tick: Tick,
    ) -> Result<(SparseLayer, u64)> {
        let (bins, half) =
            (BinWriter::new(&self.pool, W::MAX, expected), |share| tick(share / 2.0));
        let step = |numbers: &[W], out: &mut _| self.steps.append_successors(numbers, out);
        let made = Self::deal(source, &bins, expected / A_THREAD, &half, &step)?;
        Ok((self.best_of(bins, &half)?, made))
    }

    fn can_go_on(&self, layer: &SparseLayer) -> Result<bool> {
        layer.numbers.any(|numbers| numbers.iter().any(|&number| self.steps.can_step(number)))
    }

    fn each(&self, layer: &SparseLayer, visit: &mut dyn FnMut(Position)) -> Result<()> {
        layer.numbers.each(|numbers: &[W]| {
            numbers.iter().for_each(|number| visit(number.position()));
            Ok(())
        })
    }

    /// The holes that name a block, or a tile, are symmetric, so folding their pegs folds those.
    fn size(&self, layer: &SparseLayer, slicing: &Slicing, tick: Tick) -> Result<LayerSize> {
        let count = |holes: u64| -> Result<f64> {
            let read = |(sketch, names): &mut (Sketch, Vec<W>), numbers: &[W]| {
                names.clear();
                names.extend(numbers.iter().map(|&number| number & holes.into()));
                self.steps.fold(names);
                // Hashed twice, since the estimate rests on the very lowest hashes.
                sketch.extend(names.iter().map(|name| (!name.hash()).hash()));
                tick(0.0)
            };
            let threads = layer.kept as usize / A_THREAD;
            let parts =
                layer.numbers.fold(threads, Default::default, read, |(part, _)| Ok(part))?;
            Ok(parts.into_iter().fold(Sketch::default(), Sketch::merged).count())
        };
        let (blocks, tiles) = (count(!slicing.layout().inner())?, count(slicing.top())?);
        Ok(LayerSize { kept: layer.kept as f64, blocks, tiles })
    }

    /// Deals the images that tiles keep into bins by their top holes, so that a bin has whole tiles.
    fn to_tiles(
        &self,
        layer: &SparseLayer,
        engine: &Engine,
        pegs: u32,
        tick: Tick,
    ) -> Result<Layer> {
        let (slicing, kept) = (&**engine.slicing(), layer.kept as usize);
        let bins = BinWriter::new(&self.pool, W::from(slicing.top()), 4 * kept);
        let in_kept_tiles = |numbers: &[W], out: &mut Vec<W>| {
            if slicing.group().len() == 1 {
                out.extend_from_slice(numbers);
                return 0;
            }
            for position in numbers.iter().map(|number| number.position()) {
                let (images, group) =
                    (slicing.images(position), slicing.group().iter().enumerate());
                let least = slicing.least(&images, &Default::default()).1.key;
                let kept = group.filter(|&(index, _)| images.slot(index).key == least);
                out.extend(kept.map(|(_, symmetry)| W::of(symmetry.position(position))));
            }
            0
        };
        Self::deal(layer, &bins, 4 * kept / A_THREAD, &|share| tick(share / 4.0), &in_kept_tiles)?;
        let builder = engine.builder(pegs, layer.kept / 2);
        bins.drain(&|share| tick(0.75 * share), |slots: &mut Vec<_>, bin| {
            slots.clear();
            bin.each(|numbers: &[W]| {
                slots
                    .extend(numbers.iter().map(|number| slicing.images(number.position()).slot(0)));
                Ok(())
            })?;
            builder.add_slots(slots)
        })?;
        Ok(builder.finish())
    }

    /// A tile that is its own image has several images of a position, so duplicates must go.
    fn of_tiles(&self, layer: &Layer, engine: &Engine, tick: Tick) -> Result<SparseLayer> {
        let expected = layer.positions() as usize / engine.slicing().group().len();
        let bins = BinWriter::new(&self.pool, W::MAX, expected);
        share(layer.entries(), expected / A_THREAD, |entries| {
            let (mut dealer, mut numbers) = (bins.dealer(), Vec::new());
            for entry in entries {
                let held = layer.hold(entry)?;
                let tile = held.tile();
                for (middle, block) in tile.middles().zip(engine.blocks(&tile)?) {
                    let positions =
                        engine.slicing().positions(tile.key, tile.remainder, middle, block);
                    numbers.clear();
                    numbers.extend(positions.map(W::of));
                    self.steps.fold(&mut numbers);
                    dealer.deal(&numbers)?;
                }
                tick(0.5 / layer.entries().len() as f64)?;
            }
            dealer.finish()
        })?;
        self.all_of(bins, &|share| tick(share / 2.0))
    }
}
