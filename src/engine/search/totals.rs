//! Sums over a layer: its positions up to symmetry, its dead ends, and its counts of paths.

use rayon::prelude::*;
use ruint::aliases::U512;

use super::engine::Engine;
use crate::base::{Count, Result, Tick};
use crate::engine::bitset::{Block, Entry, Layer, Paths, Pattern, Tile, compiled_for};
use crate::peg::{Position, places};

/// What a layer with counts comes to, images included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub paths: Count,
    /// The positions from which no step can be made, their paths, and the one with the least number.
    pub dead_ends: u64,
    pub dead_paths: Count,
    pub least_dead_end: Option<Position>,
}

impl Totals {
    fn and(self, other: Self) -> Self {
        Self {
            paths: Count(self.paths.0 + other.paths.0),
            dead_ends: self.dead_ends + other.dead_ends,
            dead_paths: Count(self.dead_paths.0 + other.dead_paths.0),
            least_dead_end: self.least_dead_end.into_iter().chain(other.least_dead_end).min(),
        }
    }
}

/// The sum of counts of `limbs` words each.
fn sum(counts: &[u64], limbs: usize) -> U512 {
    let of_limb = |limb: usize| {
        let words = counts.iter().skip(limb).step_by(limbs);
        U512::from(words.map(|&word| u128::from(word)).sum::<u128>()) << (64 * limb)
    };
    (0..limbs).map(of_limb).sum()
}

impl Engine {
    /// How many of the positions of `layer` differ by more than a symmetry.
    pub fn distinct(&self, layer: &Layer) -> Result<u64> {
        let of_entry = |entry: &Entry| match self.slicing.own_symmetries(entry.key) {
            1 => Ok(entry.positions / self.symmetries.len() as u64),
            _ => self.distinct_in(&layer.hold(entry)?.tile()),
        };
        layer.entries().par_iter().map(of_entry).sum()
    }

    /// The same of one tile. By Burnside's lemma, it is the mean number of positions that a symmetry of
    /// the tile leaves as they are. The dependent holes follow from the others.
    pub fn distinct_in(&self, tile: &Tile) -> Result<u64> {
        let (own, blocks) = (self.slicing.own_symmetries(tile.key), self.blocks(tile)?);
        let fixed = places(own).map(|index| {
            let turn = &self.symmetries[index];
            let kept = Block::of(|address| turn.addresses[usize::from(address)] == address);
            let staying =
                tile.middles().zip(&blocks).filter(|&(at, _)| usize::from(turn.middles[at]) == at);
            staying.map(|(_, block)| u64::from(block.and(kept).count())).sum::<u64>()
        });
        Ok(fixed.sum::<u64>() / u64::from(own.count_ones()))
    }

    /// The totals of a layer that has counts. They cannot wrap: see [`Count`].
    pub fn totals(&self, layer: &Layer, tick: Tick) -> Result<Totals> {
        let steps: Vec<_> =
            self.slicing.board().jumps().iter().map(|&jump| self.allowing(jump)).collect();
        let of_entry = |entry: &Entry| {
            tick(1.0 / layer.entries().len() as f64)?;
            Ok(self.tile_totals(&layer.hold(entry)?.tile(), &steps))
        };
        layer.entries().par_iter().map(of_entry).try_reduce(Totals::default, |a, b| Ok(a.and(b)))
    }

    /// `steps` has for each step the positions that allow it.
    fn tile_totals(&self, tile: &Tile, steps: &[Pattern]) -> Totals {
        let (slicing, Paths { firsts, limbs, counts }) = (&*self.slicing, tile.paths);
        let filters: Vec<_> = steps.iter().filter_map(|step| step.in_tile(tile.key)).collect();
        let mut dead = Vec::new();
        compiled_for(
            self.kernel,
            #[inline(always)]
            || {
                for (index, middle) in tile.middles().enumerate() {
                    let signature = tile.remainder.signature ^ slicing.middles()[middle].signature;
                    let mut left = *tile.block(middle);
                    for some in filters.chunks(8) {
                        for filter in some {
                            left = left.and(filter.mask(middle, signature).not());
                        }
                        if left == Block::EMPTY {
                            break;
                        }
                    }
                    dead.extend((left != Block::EMPTY).then_some((index, middle, left)));
                }
            },
        );
        let (mut dead_counts, mut least_dead_end) = (Vec::new(), None);
        for (index, middle, block) in dead {
            for address in block.addresses() {
                let ordinal = (firsts[4 * index] + tile.block(middle).rank(address)) as usize;
                dead_counts.extend_from_slice(&counts[ordinal * limbs..][..limbs]);
            }
            let positions = slicing.positions(tile.key, tile.remainder, middle, block);
            let images =
                positions.flat_map(|at| slicing.group().iter().map(move |turn| turn.position(at)));
            least_dead_end = images.chain(least_dead_end).min();
        }
        let images = slicing.unfoldings(tile.key).count();
        let unfolded = |counts: &[u64]| Count(sum(counts, limbs) * U512::from(images));
        Totals {
            paths: unfolded(counts),
            dead_ends: (dead_counts.len() / limbs * images) as u64,
            dead_paths: unfolded(&dead_counts),
            least_dead_end,
        }
    }
}
