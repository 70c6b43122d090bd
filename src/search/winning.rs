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
                        self.sum_one(source, arrival, &mut workspace.sum, &mut workspace.image);
                        let symmetry = &self.symmetries[arrival.symmetry];
                        self.loops.add_image_paths(
                            &link,
                            symmetry,
                            &mut workspace.sum,
                            &mut counts,
                        );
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
    // The OR of the counts is as long as the largest of them.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::{Direction, Puzzle};
    use crate::search::samples::{Counted, engines, plain_layers, puzzles};

    /// The count of each position of `layer`, images included.
    fn counts(engine: &Engine, layer: &Layer) -> Counted {
        let mut all = Counted::new();
        for entry in layer.entries() {
            let held = layer.hold(entry).unwrap();
            let Paths { limbs, counts, .. } = held.tile().paths;
            let whole =
                |count: &[u64]| count.iter().rfold(0, |sum, &limb| sum << 64 | u128::from(limb));
            let counts = counts.chunks(limbs).map(whole);
            assert_eq!(counts.clone().max().unwrap().ilog2() + 1, entry.count_bits);
            all.extend(engine.unfolded(&held.tile()).unwrap().into_iter().zip(counts.cycle()));
        }
        all
    }

    /// Works back from the last layer, whose positions each have `ways` ways to win.
    fn agrees_with_plain_sums(engine: &Engine, puzzle: &Puzzle, ways: u64) {
        let mut layers = plain_layers(puzzle);
        let mut plain = layers.pop().unwrap();
        let mut winning = engine.won(&engine.plain_to_layer(&plain)).unwrap();
        assert!(counts(engine, &winning).into_iter().eq(plain.keys().map(|&goal| (goal, 1))));
        let builder = engine.builder(winning.pegs(), 0);
        for entry in winning.entries() {
            let held = winning.hold(entry).unwrap();
            let counts = vec![ways; held.tile().paths.counts.len()];
            engine.add_counted(&held.tile(), 1, counts, &builder).unwrap();
        }
        winning = builder.finish();
        plain.values_mut().for_each(|count| *count = ways.into());
        for layer in layers.iter().rev() {
            let onward =
                |from| puzzle.board().successors(from).filter_map(|(_, to)| plain.get(&to));
            plain = (layer.keys().map(|&from| (from, onward(from).sum())))
                .filter(|&(_, count)| count > 0)
                .collect();
            let reachable = engine.plain_to_layer(layer);
            let builder = engine.builder(reachable.pegs(), 0);
            for entry in reachable.entries() {
                engine
                    .add_winning(&winning, &reachable.hold(entry).unwrap().tile(), &builder)
                    .unwrap();
            }
            winning = builder.finish();
            assert_eq!(counts(engine, &winning), plain);
        }
    }

    #[test]
    fn counts_are_the_sums_over_jumps_in_one_word_and_in_two() {
        for puzzle in puzzles() {
            for engine in engines(&puzzle, Direction::Backward, true) {
                agrees_with_plain_sums(&engine, &puzzle, 1);
                agrees_with_plain_sums(&engine, &puzzle, u64::MAX);
            }
        }
    }
}
