//! The squares of a submatrix, as they lie in memory.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::engine::bitset::{Block, PackedSquare, SIDE};

/// Packed squares end to end, and then their index: each one's number and start, by rising number. The last
/// word is the length of the index.
#[derive(Clone, Copy, Default)]
pub struct Squares<'a> {
    blocks: &'a [Block],
    index: &'a [[u32; 2]],
}

/// How many entries of an index fill a block.
const ENTRIES: usize = size_of::<Block>() / size_of::<[u32; 2]>();

impl<'a> Squares<'a> {
    pub fn new(blocks: &'a [Block]) -> Self {
        let entries: &[[u32; 2]] = cast_slice(blocks);
        let Some(&[_, len]) = entries.last() else { return Self::default() };
        let start = entries.len() - (len as usize + 1).next_multiple_of(ENTRIES);
        Self { blocks, index: &entries[start..][..len as usize] }
    }

    /// The blocks of the square with that number, and perhaps a few more. They are found without being read.
    pub fn get(self, number: u32) -> Option<&'a [Block]> {
        let found = self.index.binary_search_by_key(&number, |entry| entry[0]).ok()?;
        let end = self.index.get(found + 1).map_or(self.blocks.len(), |next| next[1] as usize);
        Some(&self.blocks[self.index[found][1] as usize..end])
    }

    pub fn iter(self) -> impl Iterator<Item = (u32, PackedSquare<'a>)> {
        let square = move |&[number, start]: &[u32; 2]| {
            (number, PackedSquare::at(&self.blocks[start as usize..]))
        };
        self.index.iter().map(square)
    }
}

/// Room to lay out [`Squares`] in, which is used again and again.
#[derive(Default)]
pub struct SquareWriter {
    blocks: Vec<Block>,
    len: usize,
    index: Vec<[u32; 2]>,
}

impl SquareWriter {
    fn room(&mut self, blocks: usize) -> &mut [Block] {
        if self.blocks.len() < self.len + blocks {
            self.blocks.resize(self.len + blocks, Block::EMPTY);
        }
        &mut self.blocks[self.len..][..blocks]
    }

    /// Adds the square that `pack` writes, unless it is empty. Numbers must rise.
    pub fn add(&mut self, number: u32, pack: impl FnOnce(&mut [Block])) -> PackedSquare<'_> {
        pack(self.room(1 + SIDE));
        let square = PackedSquare::at(&self.blocks[self.len..]);
        if !square.rows.is_empty() {
            self.index.push([number, self.len as u32]);
            self.len += 1 + square.rows.len();
        }
        square
    }

    /// All that was added, which is then forgotten. No blocks at all if that is nothing.
    pub fn finish(&mut self) -> &[Block] {
        let mut index = std::mem::take(&mut self.index);
        if !index.is_empty() {
            let len = index.len();
            index.resize((len + 1).next_multiple_of(ENTRIES), [0, len as u32]);
            cast_slice_mut(self.room(index.len() / ENTRIES)).copy_from_slice(&index);
            self.len += index.len() / ENTRIES;
        }
        index.clear();
        self.index = index;
        &self.blocks[..std::mem::take(&mut self.len)]
    }
}
