//! From numbers to tiles, and back.

use super::bins::BinWriter;
use super::sketch::Sketch;
use super::word::Word;
use super::{A_THREAD, Numbers, SparseLayer};
use crate::base::Result;
use crate::engine::bitset::{Layer, Slicing};
use crate::engine::search::cost::LayerSize;
use crate::engine::search::share::share;
use crate::engine::search::{Engine, Tick};

impl<W: Word> Numbers<W> {
    /// The holes that name a block, or a tile, are symmetric, so folding their pegs folds those.
    pub(super) fn size_as_tiles(
        &self,
        layer: &SparseLayer,
        slicing: &Slicing,
        tick: Tick,
    ) -> Result<LayerSize> {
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
    pub(super) fn tiles_of(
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
    pub(super) fn numbers_of(
        &self,
        layer: &Layer,
        engine: &Engine,
        tick: Tick,
    ) -> Result<SparseLayer> {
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
