//! The squares that two chunks share, and where they are kept.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::dictionary::{decode, encode, most_encoded};
use super::squares::Squares;
use crate::base::packing::{compress, decompress_into};
use crate::base::{Error, Result};
use crate::engine::bitset::{Block, Compiled, PartFile};

/// A submatrix as a file has it.
pub struct Record {
    pub id: u64,
    pub bytes: Vec<u8>,
    pub unpacked_bytes: u32,
    pub crc32: u32,
}

/// Where a submatrix lies in a file. There it is [encoded](encode), and compressed unless it has all its `unpacked_bytes`.
#[derive(Clone)]
pub struct Saved {
    pub file: Arc<dyn PartFile>,
    pub offset: u64,
    pub bytes: u32,
    pub unpacked_bytes: u32,
    pub crc32: u32,
}

/// Some [`Squares`]: in memory, in a file, or in both.
#[derive(Clone)]
pub struct Submatrix {
    /// The chunks that have its lanes and its rows.
    pub lanes: usize,
    pub rows: usize,
    /// Whether the jumps of its second slab are still to come.
    pub is_partial: bool,
    /// Its length in blocks, when it is not encoded.
    pub len: usize,
    /// Its blocks, and whether they are encoded.
    held: Option<(Arc<[Block]>, bool)>,
    pub saved: Option<Saved>,
}

/// What one thread encodes and decodes submatrices with.
pub struct Coder {
    compiled: Compiled,
    encoded: Vec<Block>,
}

/// The first `len` of `room`, which grows to have them.
pub fn first(room: &mut Vec<Block>, len: usize) -> &mut [Block] {
    room.resize(room.len().max(len), Block::EMPTY);
    &mut room[..len]
}

impl Coder {
    pub fn new(compiled: Compiled) -> Self {
        Self { compiled, encoded: Vec::new() }
    }

    fn encode(&mut self, blocks: &[Block]) -> &[Block] {
        let room = first(&mut self.encoded, most_encoded(blocks.len()));
        let len = self.compiled.run(
            #[inline(always)]
            || encode(blocks, room),
        );
        &room[..len]
    }
}

impl Submatrix {
    /// It is encoded if there is a `coder`.
    pub fn new(
        [lanes, rows]: [usize; 2],
        is_partial: bool,
        blocks: &[Block],
        coder: Option<&mut Coder>,
    ) -> Self {
        let held =
            coder.map_or_else(|| (blocks.into(), false), |it| (it.encode(blocks).into(), true));
        Self { lanes, rows, is_partial, len: blocks.len(), held: Some(held), saved: None }
    }

    /// Tells it from all others of its layer, and says all that a file's index does not.
    pub fn id(&self) -> u64 {
        (self.lanes as u64) << 48
            | (self.rows as u64) << 32
            | (self.len as u64) << 1
            | u64::from(self.is_partial)
    }

    /// The one with that [`id`](Self::id).
    pub fn in_file(id: u64, saved: Saved) -> Self {
        let (lanes, rows, len) =
            ((id >> 48) as usize, usize::from((id >> 32) as u16), id as u32 as usize >> 1);
        Self { lanes, rows, is_partial: id & 1 == 1, len, held: None, saved: Some(saved) }
    }

    /// The chunk that it shares with `chunk`.
    pub fn other(&self, chunk: usize) -> usize {
        if self.lanes == chunk { self.rows } else { self.lanes }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.held.as_ref().map_or(0, |(blocks, _)| size_of_val(&**blocks))
    }

    /// How many blocks of room it takes to be [read](Self::read).
    pub fn room(&self) -> usize {
        if let Some((_, false)) = self.held { 0 } else { self.len }
    }

    /// Frees its memory, if it has been saved.
    pub fn evict(&mut self) {
        self.held.take_if(|_| self.saved.is_some());
    }

    /// Its squares, which are decoded into `room` if need be.
    pub fn read<'a>(&'a self, room: &'a mut [Block], coder: &mut Coder) -> Result<Squares<'a>> {
        let encoded = match (&self.held, &self.saved) {
            (Some((blocks, false)), _) => return Ok(Squares::new(blocks)),
            (Some((encoded, true)), _) => &**encoded,
            (None, Some(Saved { file, offset, bytes, unpacked_bytes, crc32 })) => {
                let encoded =
                    first(&mut coder.encoded, *unpacked_bytes as usize / size_of::<Block>());
                let is_intact = |bytes: &[u8]| crc32fast::hash(bytes) == *crc32;
                let is_read = if bytes == unpacked_bytes {
                    file.fill(*offset, cast_slice_mut(encoded))?;
                    is_intact(cast_slice(encoded))
                } else {
                    let bytes = file.read(*offset, *bytes as usize)?;
                    is_intact(&bytes) && decompress_into(&bytes, cast_slice_mut(encoded)).is_some()
                };
                is_read.then_some(()).ok_or_else(|| file.altered())?;
                encoded
            }
            (None, None) => return Err(lost()),
        };
        coder.compiled.run(
            #[inline(always)]
            || decode(encoded, room),
        );
        Ok(Squares::new(room))
    }

    /// What a file is to have of one that is in memory.
    pub fn record(&self, coder: &mut Coder, is_compressed: bool) -> Result<Record> {
        let (blocks, is_encoded) = self.held.as_ref().ok_or_else(lost)?;
        let encoded: &[u8] = cast_slice(if *is_encoded { blocks } else { coder.encode(blocks) });
        let packed =
            is_compressed.then(|| compress(encoded)).transpose().map_err(Error::internal)?;
        let bytes =
            packed.filter(|it| it.len() < encoded.len()).unwrap_or_else(|| encoded.to_vec());
        let (unpacked_bytes, crc32) = (encoded.len() as u32, crc32fast::hash(&bytes));
        Ok(Record { id: self.id(), bytes, unpacked_bytes, crc32 })
    }
}

fn lost() -> Error {
    Error::internal("a submatrix is neither in memory nor in a file")
}
