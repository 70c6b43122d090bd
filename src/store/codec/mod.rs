//! What a frame holds: a run of tiles, each as its key, its length and its body.

use std::hint::select_unpredictable;

use bitvec::prelude::*;

use crate::base::Count;
use crate::base::kernel::Kernel;
use crate::engine::bitset::{
    Block, Entry, Paths, ROW_PADDING, Rows, Slicing, Slot, Tally, Tile, compiled_for, index_blocks,
};
use crate::peg::Position;

/// A frame ends with the tile that brings it to this many blocks.
pub const FRAME_BLOCKS: u32 = 2048;

/// Splits a layer's tiles into frames: large enough to compress well, small enough that a query
/// unpacks little that it doesn't need.
pub fn frames<T>(mut entries: &[T], blocks_of: impl Fn(&T) -> u32) -> Vec<&[T]> {
    const TILES: usize = 256;
    let mut frames = Vec::new();
    while !entries.is_empty() {
        let mut blocks = 0;
        let mut len = 0;
        while len < entries.len().min(TILES) && blocks < FRAME_BLOCKS {
            blocks += blocks_of(&entries[len]);
            len += 1;
        }
        frames.extend(entries.split_off(..len));
    }
    frames
}

/// Appends the body of a tile's counts: the lowest byte of each, then the next of each, and so on.
pub fn append_counts(entry: &Entry, tile: &Tile, out: &mut Vec<u8>) {
    let Paths { limbs, counts, .. } = tile.paths;
    for byte in 0..entry.count_bits.div_ceil(8) as usize {
        let of = |limb: &u64| (limb >> (byte % 8 * 8)) as u8;
        match limbs {
            1 => out.extend(counts.iter().map(of)),
            _ => out.extend(counts.chunks_exact(limbs).map(|count| of(&count[byte / 8]))),
        }
    }
}

/// What the bodies of a file's tiles have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Bits,
    /// The same, and each position is to be numbered.
    Numbered,
    /// Counts follow the bits, as in the winning files of version 1.
    Joined,
}

/// The key and body of each tile; `None` unless they fill the frame with rising keys.
pub fn split(mut bytes: &[u8]) -> Option<Vec<(u64, &[u8])>> {
    let mut tiles = Vec::new();
    while !bytes.is_empty() {
        let key = u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?);
        let len = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        tiles.push((key, bytes.split_off(..len as usize)?));
    }
    tiles.is_sorted_by(|a, b| a.0 < b.0).then_some(tiles)
}

/// The tiles of one frame of a layer file or a winning file.
pub struct Frame {
    pub keys: Vec<u64>,
    pub tiles: Vec<StoredTile>,
}

impl Frame {
    /// `None` if `bytes` are not such a frame. `kernel` only makes it quicker.
    pub fn parse(
        kernel: Kernel,
        slicing: &Slicing,
        kind: Body,
        pegs: u32,
        bytes: &[u8],
    ) -> Option<Self> {
        let parse = |(key, body)| {
            compiled_for(
                kernel,
                #[inline(always)]
                || StoredTile::parse(slicing, kind, pegs, key, body),
            )
        };
        let tiles: Vec<_> = split(bytes)?.into_iter().map(parse).collect::<Option<_>>()?;
        Some(Self { keys: tiles.iter().map(|tile| tile.key).collect(), tiles })
    }

    /// Each tile's body in `bytes`, which are this frame's in the file of counts or of transitions.
    /// `None` unless they have the same tiles.
    pub fn bodies<'a>(&self, bytes: &'a [u8]) -> Option<Vec<&'a [u8]>> {
        let (keys, bodies): (Vec<u64>, _) = split(bytes)?.into_iter().unzip();
        (keys == self.keys).then_some(bodies)
    }

    /// Gives each tile its counts. `None` unless `bytes` are this frame's in the file of counts.
    pub fn with_counts(mut self, bytes: &[u8]) -> Option<Self> {
        let bodies = self.bodies(bytes)?;
        self.tiles.iter_mut().zip(bodies).try_for_each(|(tile, body)| tile.add_counts(body))?;
        Some(self)
    }

    /// About how much memory this holds.
    pub fn bytes(&self) -> usize {
        let indexed = |tile: &StoredTile| 6 * tile.offsets.len() + 10 * tile.present.len();
        self.tiles.iter().map(|t| size_of::<StoredTile>() + t.bytes.len() + indexed(t)).sum()
    }
}

/// A tile read back, and indexed for lookups.
pub struct StoredTile {
    pub key: u64,
    remainder: Tally,
    present: Vec<u64>,
    filled: u64,
    first_blocks: Vec<u16>,
    /// For each block, where its row starts; in a winning tile, also how many positions precede it.
    offsets: Vec<u16>,
    first_positions: Vec<u32>,
    /// The rows, any counts from `counts_at`, and padding.
    bytes: Vec<u8>,
    counts_at: usize,
    count_width: usize,
    /// How many positions it has, without their images.
    pub positions: usize,
}

/// Bytes after a tile's last, so that any row or count can be read as two whole words.
const PADDING: usize = 2 * ROW_PADDING;

impl StoredTile {
    #[inline(always)]
    fn parse(slicing: &Slicing, kind: Body, pegs: u32, key: u64, mut body: &[u8]) -> Option<Self> {
        let words = body.split_off(..8 * slicing.words())?.as_chunks().0;
        let present: Vec<u64> = words.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let remainder = slicing.remainder(key, pegs)?;
        let bytes = [body, &[0; PADDING]].concat();
        let blocks = present.iter().map(|word| word.count_ones() as usize).sum();
        let (numbered, counted) = (kind != Body::Bits, kind == Body::Joined);
        let (mut first_blocks, mut offsets) = (vec![0; present.len()], Vec::with_capacity(blocks));
        let filled = index_blocks(&present, &mut first_blocks);
        let mut first_positions = Vec::with_capacity(if numbered { blocks } else { 0 });
        let (mut at, mut positions) = (0, 0);
        for (word, &bits) in present.iter().enumerate() {
            for middle in crate::peg::places(bits).map(|bit| word * 64 + bit) {
                let shape = slicing.shape(remainder, middle)?;
                let last = body.get(at..at + usize::from(shape.bytes))?.last()?;
                // A bit in the row's padding would be counted as a position.
                if u32::from(*last) >> (8 - shape.spare_bits) != 0 {
                    return None;
                }
                offsets.push(at as u16);
                first_positions.extend(numbered.then_some(positions as u32));
                positions += ones(&bytes[at..], 8 * usize::from(shape.bytes));
                at += usize::from(shape.bytes);
            }
        }
        let (counts_at, count_width) =
            if counted { (at + 1, usize::from(*body.get(at)?)) } else { (at, 0) };
        let sound = body.len() == counts_at + positions * count_width
            && (!counted || (1..Count::BYTES).contains(&count_width))
            && positions > 0;
        sound.then_some(Self {
            key,
            remainder,
            present,
            filled,
            first_blocks,
            offsets,
            first_positions,
            bytes,
            counts_at,
            count_width,
            positions,
        })
    }

    /// Lays the bytes of each count side by side, so that a lookup reads one cache line.
    fn add_counts(&mut self, planes: &[u8]) -> Option<()> {
        let width = planes.len() / self.positions;
        if !planes.len().is_multiple_of(self.positions) || !(1..Count::BYTES).contains(&width) {
            return None;
        }
        self.count_width = width;
        self.bytes.resize(self.counts_at + planes.len() + PADDING, 0);
        let counts = &mut self.bytes[self.counts_at..];
        for (byte, plane) in planes.chunks_exact(self.positions).enumerate() {
            counts[byte..]
                .chunks_mut(width)
                .zip(plane)
                .for_each(|(count, &value)| count[0] = value);
        }
        Some(())
    }

    /// The tile as the search reads it, without counts.
    pub fn tile(&self) -> Tile<'_> {
        let rows = Rows::Packed { offsets: &self.offsets, bytes: &self.bytes };
        let Self { key, remainder, filled, ref present, ref first_blocks, .. } = *self;
        Tile { key, remainder, present, filled, first_blocks, rows, paths: Paths::default() }
    }

    /// The block that holds `slot`, if the tile has it.
    #[inline(always)]
    pub fn block_with(&self, slicing: &Slicing, slot: Slot) -> Option<usize> {
        self.tile().block_with(slicing, slot)
    }

    /// How many of a winning tile's positions come before the one at `slot`, if it has that.
    #[inline(always)]
    pub fn ordinal(&self, slicing: &Slicing, slot: Slot) -> Option<usize> {
        let (ordinal, has) = self.ordinal_or_first(slicing, slot);
        has.then_some(ordinal)
    }

    /// That ordinal, or else 0, and whether it has the position. Nothing branches on that.
    #[inline(always)]
    pub fn ordinal_or_first(&self, slicing: &Slicing, slot: Slot) -> (usize, bool) {
        let (block, is_present) = self.tile().index_of(slot.middle());
        let (block, place) =
            select_unpredictable(is_present, (block, slicing.place_in_row(slot)), (0, 0));
        let row = &self.bytes[self.offsets[block].into()..];
        let has = is_present & (row[place / 8] >> (place % 8) & 1 == 1);
        (select_unpredictable(has, self.first_positions[block] as usize + ones(row, place), 0), has)
    }

    /// The count of a winning tile's position, least significant byte first.
    pub fn count(&self, ordinal: usize) -> &[u8] {
        &self.bytes[self.counts_at + ordinal * self.count_width..][..self.count_width]
    }

    /// The low 128 bits of that count.
    #[inline(always)]
    pub fn short_count(&self, ordinal: usize) -> u128 {
        let bytes = &self.bytes[self.counts_at + ordinal * self.count_width..];
        low_bits(bytes, 8 * self.count_width)
    }

    /// All counts as the search holds them, and how many words each has.
    pub fn count_words(&self) -> (Vec<u64>, usize) {
        let limbs = self.count_width.div_ceil(8);
        let words = |ordinal| Count::from_bytes(self.count(ordinal)).0.into_limbs();
        (
            (0..self.positions)
                .flat_map(|ordinal| words(ordinal).into_iter().take(limbs))
                .collect(),
            limbs,
        )
    }

    /// The positions in order, without their images, read bit by bit with no kernel.
    pub fn list(&self, slicing: &Slicing) -> Vec<Position> {
        let mut positions = Vec::with_capacity(self.positions);
        for (middle, &offset) in self.tile().middles().zip(&self.offsets) {
            let row = self.bytes[offset.into()..].view_bits::<Lsb0>();
            let possible = slicing.shape(self.remainder, middle).map_or(Block::EMPTY, |s| s.mask);
            let mut block = Block::EMPTY;
            for (address, _) in possible.addresses().zip(row).filter(|(_, bit)| **bit) {
                block.set(address);
            }
            positions.extend(slicing.positions(self.key, self.remainder, middle, block));
        }
        positions
    }
}

/// The first `bits` bits of `bytes`, up to 128 of them.
#[inline(always)]
fn low_bits(bytes: &[u8], bits: usize) -> u128 {
    // A shift of two words takes ten instructions, and every lookup makes two.
    static MASKS: [u128; 129] = {
        let (mut masks, mut bits) = ([u128::MAX; 129], 0);
        while bits < 128 {
            (masks[bits], bits) = ((1 << bits) - 1, bits + 1);
        }
        masks
    };
    u128::from_le_bytes(*bytes.first_chunk().expect("tiles are padded")) & MASKS[bits.min(128)]
}

/// How many of the first `bits` bits of a row are set. A row has at most 256, so two loads serve.
#[inline(always)]
fn ones(row: &[u8], bits: usize) -> usize {
    let more = if bits > 128 { low_bits(&row[16..], bits - 128).count_ones() } else { 0 };
    (low_bits(row, bits).count_ones() + more) as usize
}

#[cfg(test)]
mod tests;
