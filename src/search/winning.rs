//! The winning set: a backward search kept to the forward layers, with a count of the ways to win
//! from each position.

use super::engine::{Engine, LayerBuilder};
use crate::Result;
use crate::bitset::{Block, Layer, Link, Paths, Tile, WholeTile};

impl Engine {
    /// Adds to `into` the positions of `reachable` that have a jump into `winning`, with the sum of
    /// the counts that their jumps lead to.
    pub fn add_winning(
        &self,
        winning: &Layer,
        reachable: &Tile,
        into: &LayerBuilder,
    ) -> Result<()> {
        self.with_workspace(|workspace| {
            self.sum_arrivals(winning, reachable.key, false, workspace)?;
            self.loops.restrict(&self.slicing, reachable, &mut workspace.sum);
            let positions = self.loops.collect(&mut workspace.sum, &mut workspace.whole) as usize;
            if positions == 0 {
                return Ok(());
            }
            // A sum of n counts of b bits has at most b + log n bits, so it cannot wrap.
            let sources =
                workspace.arrivals.iter().map(|arrival| &winning.entries()[arrival.source]);
            let widest = sources.map(|entry| entry.count_bits).max().unwrap_or(0);
            let bits = widest + workspace.arrivals.len().next_power_of_two().ilog2();
            let limbs = bits.div_ceil(64).max(1) as usize;
            let firsts = firsts(&workspace.whole);
            let mut target = workspace.whole.tile(reachable.key, reachable.remainder);
            target.paths = Paths { firsts: &firsts, limbs, counts: &[] };
            let mut counts = vec![0; positions * limbs];
            for alike in workspace.arrivals.chunk_by(|a, b| a.source == b.source) {
                let held = winning.hold(&winning.entries()[alike[0].source])?;
                let source = &held.tile();
                for &arrival in alike {
                    let link = Link { source, step: &self.steps[arrival.jump], target: &target };
                    if arrival.symmetry == 0 {
                        self.loops.add_paths(&self.slicing, &link, &mut counts);
                    } else {
                        self.sum_one(source, arrival, &mut workspace.sum, &mut workspace.turned);
                        let turn = &self.turns[arrival.symmetry];
                        self.loops.add_turned_paths(&link, turn, &mut workspace.sum, &mut counts);
                    }
                }
            }
            put_counted(into, target, counts)
        })
    }

    /// Adds `tile` to `into` with its `counts`, each of `limbs` words.
    pub fn add_counted(
        &self,
        tile: &Tile,
        limbs: usize,
        counts: Vec<u64>,
        into: &LayerBuilder,
    ) -> Result<()> {
        self.with_workspace(|workspace| {
            self.loops.unpack(&self.slicing, tile, &mut workspace.whole);
            let firsts = firsts(&workspace.whole);
            let mut whole = workspace.whole.tile(tile.key, tile.remainder);
            whole.paths = Paths { firsts: &firsts, limbs, counts: &[] };
            put_counted(into, whole, counts)
        })
    }

    /// `goals`, with one way to win from each.
    pub fn won(&self, goals: &Layer) -> Result<Layer> {
        let builder = self.builder(goals.pegs(), 0);
        for entry in goals.entries() {
            let held = goals.hold(entry)?;
            let positions = self.blocks(&held.tile())?.iter().map(Block::count).sum::<u32>();
            self.add_counted(&held.tile(), 1, vec![1; positions as usize], &builder)?;
        }
        Ok(builder.finish())
    }
}

fn firsts(tile: &WholeTile) -> Vec<u32> {
    let words = tile.blocks[..tile.len].iter().flat_map(|block| block.0);
    words.scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones()))).collect()
}

/// Drops the words that no count of the tile uses.
fn put_counted(into: &LayerBuilder, tile: Tile, mut counts: Vec<u64>) -> Result<()> {
    let wide = tile.paths.limbs;
    let used = |limb: usize| counts.iter().skip(limb).step_by(wide).fold(0, |all, word| all | word);
    let (top, bits) = (0..wide).rev().map(|l| (l, used(l))).find(|l| l.1 != 0).unwrap_or((0, 0));
    let (limbs, positions) = (top + 1, counts.len() / wide);
    if limbs < wide {
        for index in 0..positions {
            counts.copy_within(index * wide..index * wide + limbs, index * limbs);
        }
    }
    let paths = Paths { limbs, counts: &counts[..positions * limbs], ..tile.paths };
    let count_bits = 64 * limbs as u32 - bits.leading_zeros();
    into.put(&Tile { paths, ..tile }, positions as u64, count_bits).map(drop)
}
