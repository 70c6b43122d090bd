//! A square of 256 by 256 bits, kept without its empty rows.

use std::array::from_fn;

use super::block::Block;

/// How many rows a square has, and how many lanes.
pub const SIDE: usize = 256;

/// The most rows of a matrix, which sixteen bits can name.
pub const MOST_ROWS: usize = 1 << 16;

/// Eight rows of a matrix, and the rows of another that are ORed into them.
#[derive(Clone, Copy)]
pub struct RowPairs {
    pub to: [u16; 8],
    pub from: [u16; 8],
}

impl RowPairs {
    /// All of `pairs`. The last is repeated to fill up, which does no harm to an OR.
    pub fn all(pairs: &[[u16; 2]]) -> Vec<Self> {
        let eight =
            |pairs: &[[u16; 2]], side: usize| from_fn(|at| pairs[at.min(pairs.len() - 1)][side]);
        pairs.chunks(8).map(|pairs| Self { to: eight(pairs, 0), from: eight(pairs, 1) }).collect()
    }
}

/// In memory, a block with a bit for each row that is present, and then those rows.
#[derive(Clone, Copy, Default)]
pub struct PackedSquare<'a> {
    pub present: Block,
    pub rows: &'a [Block],
}

impl<'a> PackedSquare<'a> {
    /// The one that `blocks` begin with.
    pub fn at(blocks: &'a [Block]) -> Self {
        Self { present: blocks[0], rows: &blocks[1..][..blocks[0].count() as usize] }
    }

    pub fn write(self, room: &mut [Block]) {
        room[0] = self.present;
        room[1..][..self.rows.len()].copy_from_slice(self.rows);
    }

    #[inline(always)]
    pub fn row(self, row: u8) -> Block {
        if self.present.has(row) {
            self.rows[self.present.rank(row) as usize]
        } else {
            Block::EMPTY
        }
    }
}
