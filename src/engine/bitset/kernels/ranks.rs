//! Where a position comes among those of a tile of the winning set, and so where its count is.

use crate::engine::bitset::block::rank;
use crate::engine::bitset::layout::MOST_MIDDLE;
use crate::engine::bitset::tile::{Rows, Tile};

#[inline(always)]
pub fn words<'a>(tile: &Tile<'a>) -> &'a [u64] {
    let Rows::Whole(blocks) = tile.rows else { unreachable!("tiles with paths are never packed") };
    bytemuck::cast_slice(blocks)
}

pub trait Find {
    /// The ordinal, and ones if the position is there at all.
    fn find(&self, middle: usize, address: usize) -> (usize, usize);
}

/// The parts of a tile that tell a position's ordinal.
#[derive(Clone, Copy)]
pub struct Ranks<'a> {
    pub present: &'a [u64],
    first_blocks: &'a [u16],
    pub words: &'a [u64],
    pub firsts: &'a [u32],
}

impl<'a> Ranks<'a> {
    #[inline(always)]
    pub fn new(tile: &Tile<'a>) -> Self {
        let (present, words) = (tile.present, words(tile));
        let (first_blocks, firsts) =
            (&tile.first_blocks[..present.len()], &tile.paths.firsts[..words.len()]);
        Self { present, first_blocks, words, firsts }
    }
}

impl Find for Ranks<'_> {
    /// A block that isn't there is read as the first, which spares a branch.
    #[inline(always)]
    fn find(&self, middle: usize, address: usize) -> (usize, usize) {
        let (before, has_block) = rank(self.present[middle / 64], middle);
        let block = (usize::from(self.first_blocks[middle / 64]) + before) & has_block;
        let word = 4 * block + address / 64;
        let (before, has) = rank(self.words[word], address);
        (self.firsts[word] as usize + before, has & has_block)
    }
}

/// For a tile whose blocks are well filled. Each is then asked for often, and few that are asked for
/// are missing.
pub struct DenseRanks<'a> {
    /// For each middle pattern, the first word of its block, or a number past the last word.
    starts: [u16; 1 << MOST_MIDDLE],
    ranks: Ranks<'a>,
}

const _: () = assert!(4 << MOST_MIDDLE <= u16::MAX as usize, "no word has the highest number");

impl<'a> DenseRanks<'a> {
    /// Whether the lookups in `tile` will pay for the table, which costs about 64 blocks to clear.
    #[inline(always)]
    pub fn pay_for(tile: &Tile) -> bool {
        tile.paths.counts.len() >= 6 * (tile.blocks() + 64) * tile.paths.limbs
    }

    #[inline(always)]
    pub fn new(tile: &Tile<'a>) -> Self {
        let mut dense = Self { starts: [u16::MAX; 1 << MOST_MIDDLE], ranks: Ranks::new(tile) };
        for (block, middle) in tile.middles().enumerate() {
            dense.starts[middle % (1 << MOST_MIDDLE)] = 4 * block as u16;
        }
        dense
    }
}

impl Find for DenseRanks<'_> {
    #[inline(always)]
    fn find(&self, middle: usize, address: usize) -> (usize, usize) {
        let word = usize::from(self.starts[middle % (1 << MOST_MIDDLE)]) + address / 64;
        let Some(&bits) = self.ranks.words.get(word) else { return (0, 0) };
        let (before, has) = rank(bits, address);
        (self.ranks.firsts[word] as usize + before, has)
    }
}
