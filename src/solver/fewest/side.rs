//! One end of the search: the positions at each depth and each waste, as far as they have been needed.

use std::sync::Arc;

use crate::base::{Result, Tick};
use crate::engine::bitset::{Bounds, Layer};
use crate::engine::search::{Approach, Landings, Limit, Mover};
use crate::explore::{BLOCKS_A_TRIAL, Pruning};
use crate::peg::Position;

/// A depth's pagoda functions are chosen again once what leads to it has grown by this factor.
const OUTGROWN: u64 = 8;

/// A step makes three sets, each of which may have twice the tiles that it comes from.
const GROWTH: usize = 6;

fn index_bytes(layer: &Layer) -> usize {
    Layer::INDEX_BYTES * layer.entries().len()
}

/// The positions of one waste.
#[derive(Clone)]
struct WasteRow {
    /// By depth, those at rest that no less waste reaches.
    rests: Vec<Arc<Layer>>,
    /// Those in flight at the last depth.
    landings: Arc<Landings>,
}

/// Rows, none deeper than the one before. Clones share their sets.
#[derive(Clone)]
pub struct Side<'a> {
    mover: &'a Mover,
    /// The positions at depth 0, which have equally many pegs, each with its waste.
    origins: Vec<(Position, usize)>,
    rows: Vec<WasteRow>,
    /// By depth, what has landed late in the last row that is so deep.
    lates: Vec<Arc<Layer>>,
}

/// Pagoda functions for each depth of a side.
pub struct Pruner<'a> {
    pruning: Pruning<'a>,
    /// By depth, with the number of blocks that they were chosen for.
    bounds: Vec<(u64, Bounds)>,
    /// What follows a smaller layer is not worth pruning.
    pub least_blocks: u64,
}

impl<'a> Pruner<'a> {
    pub fn new(pruning: Pruning<'a>) -> Self {
        Self { pruning, bounds: Vec::new(), least_blocks: BLOCKS_A_TRIAL }
    }

    fn after(&mut self, layer: &Layer, depth: usize, tick: Tick) -> Result<&Bounds> {
        if self.bounds.len() <= depth {
            self.bounds.resize_with(depth + 1, Default::default);
        }
        let known = &mut self.bounds[depth];
        if layer.blocks() > OUTGROWN * known.0 && layer.blocks() >= self.least_blocks {
            *known = (layer.blocks(), self.pruning.bounds(layer, tick)?);
        }
        Ok(&known.1)
    }
}

impl<'a> Side<'a> {
    pub fn new(mover: &'a Mover, origins: Vec<(Position, usize)>) -> Self {
        Self { mover, origins, rows: Vec::new(), lates: Vec::new() }
    }

    /// Begins the rows up to that waste.
    pub fn widen(&mut self, waste: usize) -> Result<()> {
        let (engine, pegs) = (&self.mover.engine, self.origins[0].0.pegs());
        for row in self.rows.len()..=waste {
            let origins = self.origins.iter().filter(|origin| origin.1 == row);
            let rest =
                engine.layer_of(pegs, &origins.map(|origin| origin.0).collect::<Vec<_>>())?;
            let landings = self.mover.no_landings().into();
            self.rows.push(WasteRow { rests: vec![rest.shrunk().into()], landings });
        }
        if self.lates.is_empty() {
            self.lates.push(engine.layer_of(pegs, &[])?.into());
        }
        Ok(())
    }

    /// About the memory that the indexes of its layers take, which no scratch file can.
    pub fn index_bytes(&self) -> usize {
        let layers = self.rows.iter().flat_map(|row| &row.rests).chain(&self.lates);
        layers.map(|layer| index_bytes(layer)).sum()
    }

    /// About what that grows by, at its peak, while `row` is deepened.
    pub fn growth(&self, row: usize) -> usize {
        let from = self.approach(row);
        GROWTH
            * [Some(from.same), from.cheaper].into_iter().flatten().map(index_bytes).sum::<usize>()
    }

    /// How many jumps deep that row is.
    pub fn depth(&self, row: usize) -> usize {
        self.rows[row].rests.len() - 1
    }

    /// About how much work it is to deepen `row`; `None` if the row before must go first.
    pub fn price(&self, row: usize) -> Option<u64> {
        (row == 0 || self.depth(row - 1) > self.depth(row)).then(|| {
            let from = self.approach(row);
            let layers = [Some(from.same), from.cheaper, from.late].into_iter().flatten();
            layers.map(Layer::blocks).sum::<u64>() + from.landings.bytes() / 64
        })
    }

    /// Deepens `row` by a jump, less what `pruner` shows to be lost.
    pub fn deepen(&mut self, row: usize, pruner: &mut Pruner, tick: Tick) -> Result<()> {
        let from = self.approach(row);
        let larger = from.cheaper.filter(|layer| layer.blocks() > from.same.blocks());
        let bounds = pruner.after(larger.unwrap_or(from.same), self.depth(row), tick)?;
        self.deepen_within(row, &Limit::Keeping(bounds), tick)
    }

    pub fn deepen_within(&mut self, row: usize, limit: &Limit, tick: Tick) -> Result<()> {
        let (rest, late, landings) = self.mover.advance(&self.approach(row), limit, tick)?;
        let (row, late) = (&mut self.rows[row], Arc::new(late));
        match self.lates.get_mut(row.rests.len()) {
            Some(before) => *before = late,
            None => self.lates.push(late),
        }
        row.rests.push(rest.into());
        row.landings = landings.into();
        Ok(())
    }

    fn approach(&self, row: usize) -> Approach<'_> {
        let (depth, before) = (self.depth(row), &self.rows[..row]);
        Approach {
            same: &self.rows[row].rests[depth],
            cheaper: before.last().map(|row| &*row.rests[depth]),
            landings: &self.rows[row].landings,
            late: self.lates.get(depth + 1).map(|late| &**late),
            known: before.iter().map(|row| &*row.rests[depth + 1]).collect(),
        }
    }

    /// What is at rest at `depth`, by waste. The last has only what has landed late.
    pub fn at_depth(&self, depth: usize) -> impl Iterator<Item = &Layer> {
        let rests = self.rows.iter().map_while(move |row| row.rests.get(depth));
        rests.chain(self.lates.get(depth)).map(|layer| &**layer)
    }

    /// The least waste with which `position` is at rest at `depth`, if the rows have it.
    pub fn waste_of(&self, position: Position, depth: usize) -> Result<Option<usize>> {
        for (waste, layer) in self.at_depth(depth).enumerate() {
            if self.mover.engine.contains(layer, position)? {
                return Ok(Some(waste));
            }
        }
        Ok(None)
    }
}
