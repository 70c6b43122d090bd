//! One tile, compressed by itself. It is a frame of a store's layer file too.

use super::block::Block;
use super::slicing::Slicing;
use super::tile::{Paths, ROW_PADDING, Rows, Tile, index_blocks};
use crate::base::packing::{compress, decompress};
use crate::base::{Error, Result};
use crate::peg::places;

/// What is known of a record without reading it.
#[derive(Clone, Copy)]
pub struct Head {
    pub key: u64,
    pub blocks: u32,
    /// Its positions and their images.
    pub positions: u64,
    /// The tile's length in memory.
    pub tile_bytes: u32,
    /// The record's length, its length decompressed, and its checksum.
    pub bytes: u32,
    pub unpacked_bytes: u32,
    pub crc32: u32,
}

/// Records, end to end.
#[derive(Default)]
pub struct Records {
    pub heads: Vec<Head>,
    pub bytes: Vec<u8>,
}

/// Records from its first byte on. Dropping it may free its space.
pub trait PartFile: Send + Sync {
    fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>>;

    /// The same into `room`.
    fn fill(&self, offset: u64, room: &mut [u8]) -> Result<()> {
        self.read(offset, room.len()).map(|bytes| room.copy_from_slice(&bytes))
    }

    /// The error for a record that is not as it was written.
    fn altered(&self) -> Error;
}

/// Appends a key, a length, and the body of that length which `write` appends.
pub fn append_keyed<R>(key: u64, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>) -> R) -> R {
    out.extend(key.to_le_bytes());
    out.extend([0; 4]);
    let start = out.len();
    let result = write(out);
    let len = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&len.to_le_bytes());
    result
}

impl Tile<'_> {
    /// Appends the body that a file has for this tile, whose rows are packed.
    pub fn append_body(&self, out: &mut Vec<u8>) {
        let Rows::Packed { bytes, .. } = self.rows else { unreachable!("it was packed") };
        out.extend(self.present.iter().flat_map(|word| word.to_le_bytes()));
        out.extend_from_slice(&bytes[..bytes.len() - ROW_PADDING]);
    }
}

impl Records {
    /// Adds `tile`, whose rows are packed. With its images, it has that many `positions`.
    pub fn add(&mut self, tile: &Tile, positions: u64) -> Result<()> {
        let tile_bytes = tile.size() * size_of::<Block>();
        let mut unpacked = Vec::with_capacity(tile_bytes);
        append_keyed(tile.key, &mut unpacked, |out| tile.append_body(out));
        let record = compress(&unpacked).map_err(Error::internal)?;
        self.heads.push(Head {
            key: tile.key,
            blocks: tile.blocks() as u32,
            positions,
            tile_bytes: tile_bytes as u32,
            bytes: record.len() as u32,
            unpacked_bytes: unpacked.len() as u32,
            crc32: crc32fast::hash(&record),
        });
        self.bytes.extend_from_slice(&record);
        Ok(())
    }
}

/// Writes the tile of `record`, which is of a layer with `pegs` pegs, into `room`. `None` if it has none.
pub(super) fn unpack(
    slicing: &Slicing,
    pegs: u32,
    record: &[u8],
    room: &mut [Block],
) -> Option<()> {
    let mut unpacked = decompress(record, size_of_val(room))?;
    unpacked.extend([0; ROW_PADDING]);
    let (&key, rest) = unpacked.split_first_chunk()?;
    let (words, bytes) = rest.get(4..)?.split_at_checked(8 * slicing.words())?;
    let (key, words) = (u64::from_le_bytes(key), words.as_chunks().0);
    let present: Vec<u64> = words.iter().map(|&word| u64::from_le_bytes(word)).collect();
    let (remainder, mut first_blocks) = (slicing.remainder(key, pegs)?, vec![0; present.len()]);
    let filled = index_blocks(&present, &mut first_blocks);

    let (mut offsets, mut blocks, mut at) = (vec![0; 64 * filled.count_ones() as usize], 0, 0u16);
    for (&word, middles) in present.iter().zip(slicing.middles().as_chunks::<64>().0) {
        for bit in places(word) {
            let shape = slicing.shapes().get(Slicing::shape_index(remainder, middles[bit % 64]))?;
            (offsets[blocks], blocks, at) = (at, blocks + 1, at + u16::from(shape.bytes));
        }
    }
    let (rows, paths) = (Rows::Packed { offsets: &offsets[..blocks], bytes }, Paths::default());
    let (present, first_blocks) = (&present, &first_blocks);
    let tile = Tile { key, remainder, present, filled, first_blocks, rows, paths };
    (usize::from(at) + ROW_PADDING == bytes.len() && tile.size() <= room.len())
        .then(|| tile.write(room))
}
