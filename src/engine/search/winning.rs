//! The winning set: searches that are kept within other layers, and a count of the ways to win from
//! each position.

use super::builder::LayerBuilder;
use super::engine::{Engine, Workspace};
use crate::base::Result;
use crate::engine::bitset::{Block, Layer, Link, Paths, Pattern, Rows, Tile, compiled_for};
use crate::peg::places;

impl Engine {
    /// Adds to `into` the positions of `allowed` that are one step on from `source`, or that `source`
    /// has if it is of their own depth; and those that are `goals`.
    pub fn add_within(
        &self,
        source: &Layer,
        allowed: &Tile,
        goals: Option<&Pattern>,
        into: &LayerBuilder,
    ) -> Result<()> {
        self.with_workspace(|workspace| {
            if source.pegs() != into.pegs() {
                self.sum_arrivals(source, allowed.key, false, workspace)?;
            } else if let Some(held) = source.tile(allowed.key)? {
                self.loops.spread(&self.slicing, &held.tile(), false, &mut workspace.sum);
            }
            for (middle, mask) in self.masks(allowed, goals) {
                let block = workspace.sum.touch(middle);
                *block = block.or(*mask);
            }
            self.loops.restrict(&self.slicing, allowed, &mut workspace.sum);
            into.add_sum(allowed.key, workspace).map(drop)
        })
    }

    /// Adds `tile` to `into`, each position with the sum of the counts in `counted` that are one step
    /// before it. Those that are `goals` count 1, since a game ends there.
    pub fn add_paths(
        &self,
        counted: &Layer,
        tile: &Tile,
        goals: Option<&Pattern>,
        into: &LayerBuilder,
    ) -> Result<()> {
        self.add_sums(counted, tile, (None, goals), into)
    }

    /// For each block of `tile`, its middle pattern and the addresses that are `goals`; or nothing, if none can be.
    fn masks<'a>(
        &'a self,
        tile: &'a Tile,
        goals: Option<&'a Pattern>,
    ) -> impl Iterator<Item = (usize, &'a Block)> {
        goals.and_then(|goals| goals.in_tile(tile.key)).into_iter().flat_map(move |filter| {
            tile.middles().map(move |middle| {
                let signature = tile.remainder.signature ^ self.slicing.middles()[middle].signature;
                (middle, filter.mask(middle, signature))
            })
        })
    }

    /// The same for chances, which are kept as counts with the bits of an `f64`. Each sum is divided by
    /// its position's number of `choices`.
    pub fn add_chances(
        &self,
        counted: &Layer,
        tile: &Tile,
        choices: &[u32],
        into: &LayerBuilder,
    ) -> Result<()> {
        self.add_sums(counted, tile, (Some(choices), None), into)
    }

    fn add_sums(
        &self,
        counted: &Layer,
        tile: &Tile,
        (choices, goals): (Option<&[u32]>, Option<&Pattern>),
        into: &LayerBuilder,
    ) -> Result<()> {
        self.with_workspace(|workspace| {
            let Workspace { whole, adder, arrivals, .. } = workspace;
            let mut target = self.whole(*tile, whole);
            self.list_arrivals(counted, tile.key, arrivals);
            // A sum of n counts of b bits has at most b + log n bits, so it cannot wrap.
            let sources = arrivals.iter().map(|arrival| &counted.entries()[arrival.source]);
            let widest = sources.map(|entry| entry.count_bits).max().unwrap_or(0);
            let bits = widest + self.steps.len().next_power_of_two().ilog2();
            let limbs = if choices.is_some() { 1 } else { bits.div_ceil(64).max(1) as usize };
            let (firsts, positions) = self.firsts(&target);
            target.paths = Paths { firsts: &firsts, limbs, counts: &[] };
            let mut counts = vec![0; positions.next_multiple_of(64) * limbs];
            let own = places(self.slicing.own_symmetries(tile.key) & !1);
            let own: Vec<_> = own.map(|symmetry| &self.symmetries[symmetry]).collect();
            compiled_for(
                self.kernel,
                #[inline(always)]
                || {
                    adder.list(&self.slicing, &target, positions);
                    if !own.is_empty() {
                        adder.skip_images(&target, &own);
                    }
                },
            );
            for arrival in arrivals {
                let held = counted.hold(&counted.entries()[arrival.source])?;
                let link = Link {
                    source: &held.tile(),
                    steps: &self.steps,
                    jumps: &self.routes.jumps[arrival.route],
                    symmetry: (arrival.symmetry != 0).then(|| &self.symmetries[arrival.symmetry]),
                    are_chances: choices.is_some(),
                };
                compiled_for(
                    self.kernel,
                    #[inline(always)]
                    || adder.add(&link, limbs, &mut counts),
                );
            }
            adder.copy_counts(limbs, &mut counts);
            counts.truncate(positions * limbs);
            for (middle, mask) in self.masks(&target, goals) {
                let (first, block) = (firsts[4 * target.index_of(middle).0], target.block(middle));
                for ordinal in block.and(*mask).addresses().map(|it| first + block.rank(it)) {
                    let count = &mut counts[ordinal as usize * limbs..][..limbs];
                    count.fill(0);
                    count[0] = 1;
                }
            }
            for (sum, &choices) in counts.iter_mut().zip(choices.unwrap_or_default()) {
                *sum = (f64::from_bits(*sum) / f64::from(choices)).to_bits();
            }
            put_counted(into, target, counts)
        })
    }

    /// For each word of a tile of whole blocks, how many positions come before it; and how many it has.
    fn firsts(&self, tile: &Tile) -> (Vec<u32>, usize) {
        let Rows::Whole(blocks) = tile.rows else { unreachable!("it was unpacked") };
        let (mut firsts, mut sum) = (vec![0; 4 * blocks.len()], 0);
        compiled_for(
            self.kernel,
            #[inline(always)]
            || {
                for (first, word) in firsts.iter_mut().zip(bytemuck::cast_slice::<_, u64>(blocks)) {
                    (*first, sum) = (sum, sum + word.count_ones());
                }
            },
        );
        (firsts, sum as usize)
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
            let mut whole = self.whole(*tile, &mut workspace.whole);
            let firsts = self.firsts(&whole).0;
            whole.paths = Paths { firsts: &firsts, limbs, counts: &[] };
            put_counted(into, whole, counts)
        })
    }

    /// `layer`, with the same `count` for each position.
    pub fn with_count(&self, layer: &Layer, count: u64) -> Result<Layer> {
        let builder = self.builder(layer.pegs(), 0);
        for entry in layer.entries() {
            let held = layer.hold(entry)?;
            let positions = self.blocks(&held.tile())?.iter().map(Block::count).sum::<u32>();
            self.add_counted(&held.tile(), 1, vec![count; positions as usize], &builder)?;
        }
        Ok(builder.finish())
    }
}

/// Drops the words that no count of the tile uses.
fn put_counted(into: &LayerBuilder, tile: Tile, mut counts: Vec<u64>) -> Result<()> {
    let wide = tile.paths.limbs;
    // The OR of the counts is as long as the largest of them.
    let used = |limb: usize| match wide {
        1 => counts.iter().fold(0, |all, word| all | word),
        _ => counts.chunks_exact(wide).fold(0, |all, count| all | count[limb]),
    };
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
    use crate::engine::bitset::DenseRanks;
    use crate::engine::bitset::testing::slot;
    use crate::engine::search::testing::{Counted, engines, plain_layers, puzzles};
    use crate::peg::{Direction, Position, Puzzle};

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
        let mut winning = engine.with_count(&engine.plain_to_layer(&plain), ways).unwrap();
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
                    .add_within(&winning, &reachable.hold(entry).unwrap().tile(), None, &builder)
                    .unwrap();
            }
            let (bits, builder) = (builder.finish(), engine.builder(reachable.pegs(), 0));
            for entry in bits.entries() {
                engine
                    .add_paths(&winning, &bits.hold(entry).unwrap().tile(), None, &builder)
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

    /// Most positions of some blocks of a tile, and their images, with counts that differ.
    fn well_filled(engine: &Engine) -> Counted {
        let slicing = &*engine.slicing;
        let (board, varying) = (slicing.board(), slicing.layout().below_top());
        let some = board.position(0x6a5_9a35).unwrap();
        let with = |bits: u64| board.position(u128::from(some.number() & !varying | bits));
        let subsets =
            std::iter::successors(Some(varying), |bits| Some(bits.checked_sub(1)? & varying));
        let mut counted = Counted::new();
        for position in subsets.map(|bits| with(bits).unwrap()) {
            let (at, number) = (slot(slicing, position), position.number());
            let is_kept = at.middle() % 11 < 2 && number % 7 != 0;
            if is_kept && position.pegs() == some.pegs() && at.key == slot(slicing, some).key {
                let images = slicing.group().iter().map(|symmetry| symmetry.position(position));
                counted.extend(images.map(|image| (image, u128::from(number))));
            }
        }
        counted
    }

    #[test]
    fn counts_from_well_filled_tiles_are_the_sums_over_jumps() {
        let board = Puzzle::named("triangle28").unwrap().board().clone();
        let puzzle =
            Puzzle::new(board.clone(), board.full().toggled(board.hole("a1").unwrap())).unwrap();
        for engine in engines(&puzzle, Direction::Backward, true) {
            let later = well_filled(&engine);
            let mut plain = Counted::new();
            for (to, count) in &later {
                for from in board.jumps().iter().filter_map(|&jump| to.before(jump)) {
                    *plain.entry(from).or_default() += count;
                }
            }
            for (limbs, shift) in [(1, 0), (2, 60)] {
                let bits = engine.plain_to_layer(&later);
                let builder = engine.builder(bits.pegs(), 0);
                for entry in bits.entries() {
                    let held = bits.hold(entry).unwrap();
                    let words = |position: Position| {
                        let count = later[&position] << shift;
                        [count as u64, (count >> 64) as u64].into_iter().take(limbs)
                    };
                    let positions = engine.positions(&held.tile()).unwrap();
                    let counts = positions.into_iter().flat_map(words).collect();
                    engine.add_counted(&held.tile(), limbs, counts, &builder).unwrap();
                }
                let (counted, bits) = (builder.finish(), engine.plain_to_layer(&plain));
                let is_dense = |entry| DenseRanks::pay_for(&counted.hold(entry).unwrap().tile());
                assert!(counted.entries().iter().all(is_dense));
                let builder = engine.builder(bits.pegs(), 0);
                for entry in bits.entries() {
                    let held = bits.hold(entry).unwrap();
                    engine.add_paths(&counted, &held.tile(), None, &builder).unwrap();
                }
                let expected = plain.iter().map(|(&from, count)| (from, count << shift));
                assert_eq!(counts(&engine, &builder.finish()), expected.collect());
            }
        }
    }
}
