//! Tiles: the blocks of a layer that share their top holes.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};

use super::block::{Block, rank};
use super::layout::MOST_MIDDLE;
use super::slicing::{Slicing, Slot, Tally};
use crate::peg::places;

/// Bytes that must follow the last row, since rows are read a whole word at a time.
pub const ROW_PADDING: usize = 8;

const _: () = assert!(ROW_PADDING >= size_of::<u64>());
const _: () = assert!(1 << MOST_MIDDLE <= 64 * 64, "a tile has at most 64 words of blocks");

/// A tile, wherever it lies. Only blocks that hold a position are present.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub key: u64,
    /// What the key leaves for the other holes.
    pub remainder: Tally,
    /// A bit for each middle pattern.
    pub present: &'a [u64],
    /// A bit for each word of `present` that is not zero.
    pub filled: u64,
    /// For each word of `present`, how many blocks come before it.
    pub first_blocks: &'a [u16],
    pub rows: Rows<'a>,
    pub paths: Paths<'a>,
}

/// The present blocks, in order.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    /// Ready for the kernels.
    Whole(&'a [Block]),
    /// About a quarter of the size: see [`Shape`](super::shape::Shape).
    Packed { offsets: &'a [u16], bytes: &'a [u8] },
}

/// For each position of a tile in order, the number of ways to win from it. Empty outside the
/// winning set.
#[derive(Clone, Copy, Default)]
pub struct Paths<'a> {
    /// For each word of each block, how many positions come before it.
    pub firsts: &'a [u32],
    /// The length of a count in words, least significant first.
    pub limbs: usize,
    pub counts: &'a [u64],
}

/// The first block of a tile in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    filled: u64,
    /// In bytes, of all parts but the first.
    lengths: [u32; 5],
    limbs: u16,
    pegs: u8,
    signature: u8,
}

/// Fills in a tile's `first_blocks`, and tells its `filled`.
#[inline(always)]
pub fn index_blocks(present: &[u64], first_blocks: &mut [u16]) -> u64 {
    let (mut blocks, mut filled) = (0, 0);
    for (word, (&present, first)) in present.iter().zip(first_blocks).enumerate() {
        (*first, blocks) = (blocks, blocks + present.count_ones() as u16);
        filled |= u64::from(present != 0) << word;
    }
    filled
}

impl<'a> Tile<'a> {
    pub fn blocks(&self) -> usize {
        match self.rows {
            Rows::Whole(blocks) => blocks.len(),
            Rows::Packed { offsets, .. } => offsets.len(),
        }
    }

    /// How many blocks come before the one with that middle pattern, and whether that is present.
    #[inline(always)]
    pub fn index_of(&self, middle: usize) -> (usize, bool) {
        let (before, is_present) = rank(self.present[middle / 64], middle);
        (usize::from(self.first_blocks[middle / 64]) + before, is_present != 0)
    }

    /// The block with that middle pattern, of a tile of whole blocks.
    #[inline(always)]
    pub fn block(&self, middle: usize) -> &'a Block {
        let Rows::Whole(blocks) = self.rows else { unreachable!("it was unpacked") };
        let (index, is_present) = self.index_of(middle);
        select_unpredictable(is_present, &blocks[index.min(blocks.len() - 1)], &Block::EMPTY)
    }

    /// The index of the block that has the position at `slot`, which is of this tile and its layer.
    #[inline(always)]
    pub fn block_with(&self, slicing: &Slicing, slot: Slot) -> Option<usize> {
        let (index, is_present) = self.index_of(slot.middle());
        let has = || match self.rows {
            Rows::Whole(blocks) => blocks[index].has(slot.address()),
            Rows::Packed { offsets, bytes } => {
                // Every lookup ends here, and indexing a bit slice takes three times the instructions.
                let place = slicing.place_in_row(slot);
                bytes[usize::from(offsets[index]) + place / 8] >> (place % 8) & 1 == 1
            }
        };
        (is_present && has()).then_some(index)
    }

    /// The middle pattern of each present block.
    pub fn middles(&self) -> impl Iterator<Item = usize> + use<'a> {
        let words = self.present.iter().enumerate();
        words.flat_map(|(word, &bits)| places(bits).map(move |bit| word * 64 + bit))
    }

    /// The tile's parts as bytes. Laid end to end, each from a block boundary, they are what
    /// [`read`](Self::read) takes.
    fn parts(&self) -> [&'a [u8]; 6] {
        let (offsets, rows) = match self.rows {
            Rows::Whole(blocks) => (&[][..], cast_slice(blocks)),
            Rows::Packed { offsets, bytes } => (cast_slice(offsets), bytes),
        };
        let Paths { firsts, counts, .. } = self.paths;
        let (first_blocks, present) = (cast_slice(self.first_blocks), cast_slice(self.present));
        [first_blocks, present, offsets, rows, cast_slice(firsts), cast_slice(counts)]
    }

    /// How many blocks of memory [`write`](Self::write) fills.
    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(|part| part.len().div_ceil(size_of::<Block>())).sum::<usize>()
    }

    /// Copies the tile into one piece of memory, in this machine's byte order.
    pub fn write(&self, into: &mut [Block]) {
        let (header, mut rest) = into.split_at_mut(1);
        for part in self.parts() {
            let (room, after) = rest.split_at_mut(part.len().div_ceil(size_of::<Block>()));
            cast_slice_mut(room)[..part.len()].copy_from_slice(part);
            rest = after;
        }
        let Tally { pegs, signature } = self.remainder;
        let ([_, lengths @ ..], limbs) =
            (self.parts().map(|part| part.len() as u32), self.paths.limbs as u16);
        header[0] = cast(Header { filled: self.filled, lengths, limbs, pegs, signature });
    }

    #[inline]
    pub fn read(key: u64, from: &'a [Block]) -> Self {
        #[inline(always)]
        fn part<'a, T: Pod>(rest: &mut &'a [Block], bytes: u32) -> &'a [T] {
            let (part, after) = rest.split_at((bytes as usize).div_ceil(size_of::<Block>()));
            *rest = after;
            &cast_slice(part)[..bytes as usize / size_of::<T>()]
        }
        let Header { filled, lengths, limbs, pegs, signature } = cast(from[0]);
        let rest = &mut &from[1..];
        let (first_blocks, present) = (part(rest, lengths[0] / 4), part(rest, lengths[0]));
        let rows = match part(rest, lengths[1]) {
            [] => Rows::Whole(part(rest, lengths[2])),
            offsets => Rows::Packed { offsets, bytes: part(rest, lengths[2]) },
        };
        let (firsts, counts) = (part(rest, lengths[3]), part(rest, lengths[4]));
        let paths = Paths { firsts, limbs: limbs.into(), counts };
        Self {
            key,
            remainder: Tally { pegs, signature },
            present,
            filled,
            first_blocks,
            rows,
            paths,
        }
    }
}

/// A tile being summed, with a place for every block. All are empty between uses.
pub struct Sum {
    /// The blocks that may not be empty.
    pub touched: Vec<u64>,
    pub blocks: Vec<[Block; 64]>,
}

impl Sum {
    pub fn new(words: usize) -> Self {
        Self { touched: vec![0; words], blocks: vec![[Block::EMPTY; 64]; words] }
    }

    /// The blocks, and the index of the last. They are a power of two, so as a mask that keeps an index
    /// within them, and spares a check.
    #[inline(always)]
    pub fn flat(&mut self) -> (&mut [Block], usize) {
        let blocks = self.blocks.as_flattened_mut();
        let last = blocks.len() - 1;
        (&mut blocks[..=last], last)
    }

    /// Empties the touched blocks.
    #[inline(always)]
    pub fn clear(&mut self) {
        for (touched, blocks) in self.touched.iter_mut().zip(&mut self.blocks) {
            places(std::mem::take(touched)).for_each(|bit| blocks[bit % 64] = Block::EMPTY);
        }
    }

    /// The block of `middle`, to be added to.
    pub fn touch(&mut self, middle: usize) -> &mut Block {
        self.touched[middle / 64] |= 1 << (middle % 64);
        &mut self.blocks[middle / 64][middle % 64]
    }

    pub fn set(&mut self, middle: usize, address: u8) {
        self.touch(middle).set(address);
    }
}

/// Room for a tile of whole blocks.
pub struct WholeTile {
    pub present: Vec<u64>,
    filled: u64,
    first_blocks: Vec<u16>,
    /// The first `len` are the tile's.
    pub blocks: Vec<Block>,
    pub len: usize,
}

impl WholeTile {
    pub fn new(words: usize) -> Self {
        let (present, first_blocks) = (vec![0; words], vec![0; words]);
        Self { present, filled: 0, first_blocks, blocks: vec![Block::EMPTY; words * 64], len: 0 }
    }

    /// To be called whenever `present` has changed.
    #[inline(always)]
    pub fn index(&mut self) {
        self.filled = index_blocks(&self.present, &mut self.first_blocks);
    }

    pub fn tile(&self, key: u64, remainder: Tally) -> Tile<'_> {
        let rows = Rows::Whole(&self.blocks[..self.len]);
        let (present, filled, first_blocks) = (&self.present, self.filled, &self.first_blocks);
        Tile { key, remainder, present, filled, first_blocks, rows, paths: Paths::default() }
    }
}

/// Room for a tile's packed rows.
#[derive(Default)]
pub struct PackedRows {
    pub offsets: Vec<u16>,
    /// The first `len` are the rows; at least [`ROW_PADDING`] more follow.
    pub bytes: Vec<u8>,
    pub len: usize,
}

impl PackedRows {
    pub fn rows(&self) -> Rows<'_> {
        Rows::Packed { offsets: &self.offsets, bytes: &self.bytes[..self.len + ROW_PADDING] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_reads_back_as_it_was_written() {
        let blocks = [Block([1, 2, 3, 4]), Block::FULL, Block([0, 0, 9, 0])];
        let packed = Rows::Packed { offsets: &[0, 5, 11], bytes: &[7; 41] };
        let counted = Paths { firsts: &[0, 1, 2, 4], limbs: 2, counts: &[5, 6, 7, 8, 9, 10] };
        for (rows, paths) in [(Rows::Whole(&blocks), counted), (packed, Paths::default())] {
            let remainder = Tally { pegs: 9, signature: 21 };
            let (present, first_blocks) = (&[0b101, 1 << 63, 0], &mut [0; 3]);
            let filled = index_blocks(present, first_blocks);
            let tile = Tile { key: 77, remainder, present, filled, first_blocks, rows, paths };
            let mut memory = vec![Block::FULL; tile.size()];
            tile.write(&mut memory);
            let read = Tile::read(77, &memory);
            assert_eq!(read.parts(), tile.parts());
            assert_eq!((read.filled, read.first_blocks), (0b11, &[0, 2, 3][..]));
            assert_eq!((read.remainder.pegs, read.remainder.signature), (9, 21));
            assert_eq!((read.blocks(), read.paths.limbs), (3, paths.limbs));
            assert_eq!(read.middles().collect::<Vec<_>>(), [0, 2, 127]);
        }
    }
}
