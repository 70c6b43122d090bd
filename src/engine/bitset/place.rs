//! Where a tile lies, and its memory while it is read.

use bytemuck::cast_slice;
use memmap2::Mmap;

use super::block::Block;

/// What is known of a tile without reading it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub blocks: u32,
    /// The length of the largest path count, in bits.
    pub count_bits: u32,
    /// Its positions and their images.
    pub positions: u64,
    pub place: Place,
}

/// Where one tile, or one page of numbers, lies.
#[derive(Clone, Copy)]
pub struct Place {
    pub(super) segment: u32,
    /// Its length in bytes.
    pub(super) len: u32,
    /// Its first block in a segment, or its first byte in a file.
    pub(super) offset: u64,
}

impl Place {
    /// For a tile of that many bytes which lies in no arena, and goes by a `number`.
    pub(super) fn numbered(number: usize, bytes: u32) -> Self {
        Self { segment: IN_FILE, len: bytes, offset: number as u64 }
    }

    pub(super) fn number(self) -> usize {
        self.offset as usize
    }

    pub fn bytes(self) -> usize {
        self.len as usize
    }

    pub fn blocks(self) -> usize {
        self.bytes().div_ceil(size_of::<Block>())
    }
}

pub(super) const IN_FILE: u32 = u32::MAX;

/// A tile's memory, held for as long as it is read.
pub enum Held<'a> {
    Memory(&'a [Block]),
    File(Mmap),
    Copy(Vec<Block>),
}

impl Held<'_> {
    pub fn blocks(&self) -> &[Block] {
        match self {
            Self::Memory(blocks) => blocks,
            Self::File(window) => cast_slice(window),
            Self::Copy(blocks) => blocks,
        }
    }
}
