//! Blocks of one tile in no order, and a page that keeps such a list for each hole.

use bytemuck::{cast_slice, cast_slice_mut};

use super::block::Block;

/// Blocks, each with its middle pattern. A pattern may come more than once.
#[derive(Clone, Copy)]
pub struct Pieces<'a> {
    pub middles: &'a [u16],
    pub blocks: &'a [Block],
}

/// Room for [`Pieces`].
#[derive(Default)]
pub struct PieceList {
    pub(super) middles: Vec<u16>,
    pub(super) blocks: Vec<Block>,
    /// The first so many are in use.
    pub len: usize,
}

impl PieceList {
    pub fn pieces(&self) -> Pieces<'_> {
        Pieces { middles: &self.middles[..self.len], blocks: &self.blocks[..self.len] }
    }

    /// The room past the pieces, for `more` at least.
    #[inline(always)]
    pub(super) fn room(&mut self, more: usize) -> (&mut [u16], &mut [Block]) {
        let end = self.len + more;
        if end > self.blocks.len() {
            self.middles.resize(end, 0);
            self.blocks.resize(end, Block::EMPTY);
        }
        (&mut self.middles[self.len..end], &mut self.blocks[self.len..end])
    }
}

/// A list for each hole of a tile: where each ends, then all the middle patterns, then all the blocks.
#[derive(Clone, Copy)]
pub struct PiecePage<'a> {
    ends: &'a [u32],
    all: Pieces<'a>,
}

fn blocks_for<T>(items: usize) -> usize {
    (items * size_of::<T>()).div_ceil(size_of::<Block>())
}

impl<'a> PiecePage<'a> {
    /// Lays `lists` out in `page`.
    pub fn write(lists: &[PieceList], page: &mut Vec<Block>) {
        let all: usize = lists.iter().map(|list| list.len).sum();
        let head = blocks_for::<u32>(lists.len());
        page.clear();
        page.resize(head + blocks_for::<u16>(all), Block::EMPTY);
        let (ends, middles) = page.split_at_mut(head);
        let (middles, mut len) = (cast_slice_mut::<_, u16>(middles), 0);
        for (end, list) in cast_slice_mut::<_, u32>(ends).iter_mut().zip(lists) {
            middles[len..][..list.len].copy_from_slice(list.pieces().middles);
            len += list.len;
            *end = len as u32;
        }
        lists.iter().for_each(|list| page.extend_from_slice(list.pieces().blocks));
    }

    #[inline]
    pub fn read(page: &'a [Block], holes: usize) -> Self {
        let (ends, rest) = page.split_at(blocks_for::<u32>(holes));
        let ends: &[u32] = &cast_slice(ends)[..holes];
        let (middles, blocks) = rest.split_at(blocks_for::<u16>(ends[holes - 1] as usize));
        Self { ends, all: Pieces { middles: cast_slice(middles), blocks } }
    }

    #[inline]
    pub fn of_hole(&self, place: usize) -> Pieces<'a> {
        let first = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        let range = first as usize..self.ends[place] as usize;
        Pieces { middles: &self.all.middles[range.clone()], blocks: &self.all.blocks[range] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_reads_back_as_it_was_written() {
        let list = |len: usize| {
            let blocks = (0..len + 2).map(|at| Block([(len * at) as u64; 4])).collect();
            PieceList { middles: (len as u16..).take(len + 2).collect(), blocks, len }
        };
        let (lists, mut page) = ([0, 3, 0, 17, 1, 0, 0, 2, 40].map(list), vec![Block::FULL]);
        PiecePage::write(&lists, &mut page);
        for (place, list) in lists.iter().enumerate() {
            let (read, written) = (PiecePage::read(&page, 9).of_hole(place), list.pieces());
            assert_eq!((read.middles, read.blocks), (written.middles, written.blocks));
        }
    }
}
