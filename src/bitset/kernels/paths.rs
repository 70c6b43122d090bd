//! The loops that add up counts of paths, for any [`Simd`].

use super::simd::Simd;
use crate::bitset::block::Block;
use crate::bitset::layout::MOST_MIDDLE;
use crate::bitset::slicing::Slicing;
use crate::bitset::step::Step;
use crate::bitset::symmetry::TileSymmetry;
use crate::bitset::tile::{Rows, Sum, Tile};
use crate::peg::places;

/// A step between two tiles of the winning set. The target's counts are at least as wide as the
/// source's, and have room for the sums.
pub struct Link<'a> {
    pub source: &'a Tile<'a>,
    pub step: &'a Step,
    pub target: &'a Tile<'a>,
}

/// Finds a tile's blocks by their middle patterns.
struct Finder<'a> {
    present: &'a [u64],
    /// For each word of `present`, the index of its first block.
    first_blocks: [u16; 64],
    blocks: &'a [Block],
    firsts: &'a [[u32; 4]],
}

const _: () = assert!(1 << MOST_MIDDLE <= 64 * 64, "`first_blocks` has room for every word");

/// A block, and for each of its words how many of the tile's positions come before it.
#[derive(Clone, Copy)]
struct Ranked<'a>(&'a Block, &'a [u32; 4]);

/// How many bits of `bits` lie below the one numbered `bit`.
#[inline(always)]
fn below(bits: u64, bit: usize) -> usize {
    (bits & ((1 << bit) - 1)).count_ones() as usize
}

impl<'a> Finder<'a> {
    #[inline(always)]
    fn new(tile: &Tile<'a>) -> Self {
        let Rows::Whole(blocks) = tile.rows else {
            unreachable!("tiles with paths are never packed")
        };
        let (mut first_blocks, mut sum) = ([0; 64], 0);
        for (first, present) in first_blocks.iter_mut().zip(tile.present) {
            (*first, sum) = (sum, sum + present.count_ones() as u16);
        }
        Self {
            present: tile.present,
            first_blocks,
            blocks,
            firsts: tile.paths.firsts.as_chunks().0,
        }
    }

    #[inline(always)]
    fn block(&self, middle: usize) -> Ranked<'a> {
        let first = usize::from(self.first_blocks[middle / 64 % 64]);
        let index = first + below(self.present[middle / 64], middle % 64);
        Ranked(&self.blocks[index], &self.firsts[index])
    }
}

impl Ranked<'_> {
    /// How many of the tile's positions come before the one at `address`.
    #[inline(always)]
    fn rank(self, address: u8) -> usize {
        let word = usize::from(address / 64);
        self.1[word] as usize + below(self.0.0[word], usize::from(address % 64))
    }

    /// A bit for each of the block's positions, set for those in `some`, if one word has room.
    #[inline(always)]
    fn among<S: Simd>(self, simd: S, some: Block) -> Option<u64> {
        let Self(Block(words), firsts) = self;
        if firsts[3] - firsts[0] + words[3].count_ones() >= 64 {
            return None;
        }
        let mut bits = 0;
        for word in 0..4 {
            bits |= simd.extract(some.0[word], words[word]) << (firsts[word] - firsts[0]);
        }
        Some(bits)
    }
}

impl Link<'_> {
    /// Adds the source's count numbered `from` to the target's numbered `to`. The target's width
    /// has room for the whole sum, so no carry leaves the last word.
    #[inline(always)]
    fn add(&self, from: usize, to: usize, counts: &mut [u64]) {
        let (source, wide) = (&self.source.paths, self.target.paths.limbs);
        if wide == 1 {
            counts[to] += source.counts[from];
            return;
        }
        let (count, mut carry) = (&source.counts[from * source.limbs..][..source.limbs], 0);
        for (index, limb) in counts[to * wide..][..wide].iter_mut().enumerate() {
            let sum =
                u128::from(*limb) + u128::from(count.get(index).copied().unwrap_or(0)) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
    }
}

/// See [`Loops::add_paths`](super::Loops::add_paths).
#[inline(always)]
pub fn add<S: Simd>(simd: S, slicing: &Slicing, link: &Link, counts: &mut [u64]) {
    let (sources, step, targets) = (Finder::new(link.source), link.step, Finder::new(link.target));
    for (word, &present) in targets.present.iter().enumerate() {
        let origin = word ^ (step.middle_flip / 64);
        let open = sources.present[origin] & step.sources.of_word(origin);
        for bit in places(present & open.rotate_left(step.word_rotation)) {
            let middle = word * 64 + bit;
            let (from, to) = (sources.block(middle ^ step.middle_flip), targets.block(middle));
            let signature = link.target.remainder.signature ^ slicing.middles()[middle].signature;
            let possible = simd.and(simd.load(to.0), simd.load(step.landed_in(signature)));
            let reached = simd.and(simd.moved(simd.load(from.0), &step.motion), possible);
            if simd.is_zero(reached) {
                continue;
            }
            let (left, reached) =
                (simd.block(simd.moved(reached, &step.motion_back)), simd.block(reached));
            // A step keeps the order of the positions that it moves, so the two sets pair off.
            if let (Some(left), Some(reached)) = (from.among(simd, left), to.among(simd, reached)) {
                for (left, reached) in places(left).zip(places(reached)) {
                    link.add(from.1[0] as usize + left, to.1[0] as usize + reached, counts);
                }
            } else {
                for address in reached.addresses() {
                    link.add(from.rank(address ^ step.address_flip), to.rank(address), counts);
                }
            }
        }
    }
}

/// See [`Loops::add_image_paths`](super::Loops::add_image_paths). A symmetry does not keep the
/// order of positions, so each is ranked on its own.
#[inline(always)]
pub fn add_from_image<S: Simd>(
    simd: S,
    link: &Link,
    symmetry: &TileSymmetry,
    sum: &Sum,
    counts: &mut [u64],
) {
    let (sources, step, targets) = (Finder::new(link.source), link.step, Finder::new(link.target));
    for (word, &present) in targets.present.iter().enumerate() {
        for bit in places(present & sum.touched[word]) {
            let to = targets.block(word * 64 + bit);
            let reached = simd.and(simd.load(&sum.blocks[word][bit % 64]), simd.load(to.0));
            if simd.is_zero(reached) {
                continue;
            }
            let from = sources.block(symmetry.middles[(word * 64 + bit) ^ step.middle_flip].into());
            for (part, bits) in simd.block(reached).0.into_iter().enumerate() {
                for address in places(bits).map(|bit| (part * 64 + bit) as u8) {
                    let origin = symmetry.addresses[usize::from(address ^ step.address_flip)];
                    link.add(from.rank(origin), to.rank(address), counts);
                }
            }
        }
    }
}
