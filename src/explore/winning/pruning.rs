//! Pagoda functions for one side of a search, chosen anew for each layer from a sample of it.

use crate::base::random::Random;
use crate::base::{Result, Tick};
use crate::engine::bitset::{BoundLists, Bounds, Layer};
use crate::engine::pagoda::{Chooser, Rules};
use crate::engine::search::Engine;
use crate::explore::sweep::Sweep;
use crate::peg::{Board, Direction, Position, places};

/// How many tiles stand for a layer, and how many positions for each of them.
const TILES: usize = 128;
const IN_A_TILE: usize = 4;

/// A linear program takes as long as expanding some thousands of blocks.
pub const BLOCKS_A_TRIAL: u64 = 20_000;
const MOST_TRIALS: u64 = 12;

/// Work goes by blocks, and a pagoda function seldom empties one that has this many positions.
const FULL_BLOCK: u64 = 8;

/// Whether the layer of `sweep` that comes after `layer` is worth pruning.
pub fn pays(layer: &Layer, sweep: &Sweep) -> bool {
    let is_thin =
        layer.positions() < FULL_BLOCK * sweep.search.symmetries() as u64 * layer.blocks();
    layer.blocks() >= BLOCKS_A_TRIAL && is_thin || sweep.explore.overrides.always_prune
}

/// A backward search is pruned as the forward search of its complement.
pub struct Pruning<'a> {
    engine: &'a Engine,
    direction: Direction,
    /// Where the search is to arrive.
    ends: Vec<Position>,
    chooser: Chooser<'a>,
}

impl<'a> Pruning<'a> {
    pub fn new(
        engine: &'a Engine,
        direction: Direction,
        rules: &'a Rules,
        ends: Vec<Position>,
    ) -> Self {
        let board = engine.slicing().board();
        let goals: Vec<_> = ends.iter().map(|&end| as_forward(board, direction, end)).collect();
        Self { engine, direction, ends, chooser: Chooser::new(rules, &goals) }
    }

    /// Bounds that every position keeps from which an end can be reached, for the layer after `layer`.
    pub fn bounds(&mut self, layer: &Layer, tick: Tick) -> Result<Bounds> {
        Ok(Bounds::of(self.engine.slicing(), &self.weights(layer, layer.blocks(), tick)?))
    }

    /// Those bounds as [`Bounds::of`] takes them, from a `part` of a layer that has so many `blocks`.
    pub fn weights(&mut self, part: &Layer, blocks: u64, tick: Tick) -> Result<BoundLists> {
        let trials = (blocks / BLOCKS_A_TRIAL).min(MOST_TRIALS);
        let sample = self.sample(part)?;
        self.chooser.study(&sample, (trials as usize).max(self.ends.len()), || tick(0.0))?;
        let sign = if self.direction == Direction::Forward { 1 } else { -1 };
        let bound = |weights: Vec<i32>, end: Position| {
            let weights: Vec<_> = weights.iter().map(|weight| sign * weight).collect();
            let least = places(end.number()).map(|place| weights[place]).sum();
            (weights, least)
        };
        let lists = self.chooser.choose(&sample).into_iter().zip(&self.ends);
        let list = |(all, &end): (Vec<_>, _)| all.into_iter().map(|one| bound(one, end)).collect();
        Ok(lists.map(list).collect())
    }

    /// Positions one step on from `layer`, as their tiles keep them. Work goes by blocks, so each
    /// block is equally likely.
    fn sample(&self, layer: &Layer) -> Result<Vec<Position>> {
        let (slicing, board) = (self.engine.slicing(), self.engine.slicing().board());
        let (mut random, mut sample) = (Random::new(0, layer.pegs().into()), Vec::new());
        let mut below = |end: usize| random.below(end.max(1) as u64) as usize;
        let (all, mut seen, mut taken) = (layer.blocks(), 0, 0);
        for entry in layer.entries() {
            seen += u64::from(entry.blocks);
            let due = (seen * TILES as u64 / all) as usize - taken;
            if due == 0 {
                continue;
            }
            taken += due;
            let held = layer.hold(entry)?;
            let (tile, blocks) = (held.tile(), self.engine.blocks(&held.tile())?);
            let middles: Vec<_> = tile.middles().collect();
            for _ in 0..due * IN_A_TILE {
                let index = below(blocks.len());
                let mut all =
                    slicing.positions(tile.key, tile.remainder, middles[index], blocks[index]);
                let from = all.nth(below(blocks[index].count() as usize));
                let from = from.map(|from| as_forward(board, self.direction, from));
                let steps: Vec<_> = from.iter().flat_map(|&from| board.successors(from)).collect();
                if let Some(&(_, next)) = steps.get(below(steps.len())) {
                    let symmetry = slicing.locate(as_forward(board, self.direction, next)).0;
                    sample.push(slicing.group()[symmetry].position(next));
                }
            }
        }
        Ok(sample)
    }
}

/// What stands for `position` in a forward search, and the other way round.
fn as_forward(board: &Board, direction: Direction, position: Position) -> Position {
    if direction == Direction::Forward { position } else { board.complement(position) }
}
