//! All that a search on matrices works out before its first step.

use std::sync::{Arc, Mutex};

use super::chunk::Chunk;
use super::fillings::{Fillings, Group};
use super::keys::Keys;
use super::rows::{RowGroup, Rows, Segment};
use super::split::Split;
use super::workshop::Workshop;
use crate::base::kernel::Kernel;
use crate::engine::bitset::{self, Compiled, Loops, Pool};
use crate::peg::{Board, Direction, Position, Symmetry};

/// A search in one direction.
pub struct Matrices {
    pub(super) board: Board,
    pub(super) split: Split,
    pub(super) group: Vec<Symmetry>,
    /// `quotients[a][b]` is the symmetry that undoes `a` and then does `b`.
    pub(super) quotients: Vec<Vec<usize>>,
    pub(super) direction: Direction,
    pub(super) keys: Keys,
    pub(super) parts: [Fillings; 2],
    /// Those of the first part, and then those of the second unless that is its mirror image.
    pub(super) chunks: Vec<Chunk>,
    /// By the part that has the lanes.
    pub(super) rows: Vec<Rows>,
    /// By chunk and by rising symmetry: the group and the index of each of its segments.
    segments: Vec<Vec<(Group, usize)>>,
    pub(super) loops: Box<dyn Loops>,
    pub(super) compiled: Compiled,
    pub(super) workshop: Mutex<Workshop>,
    pub(super) pool: Arc<Pool>,
}

impl Matrices {
    /// `origins` are the search's first layer, which `group` maps onto itself. `None` if the split is not sound,
    /// or is too lopsided to be indexed.
    pub fn new(
        (board, group, split): (&Board, &[Symmetry], Split),
        (direction, origins): (Direction, &[Position]),
        kernel: Kernel,
        pool: Arc<Pool>,
    ) -> Option<Self> {
        const MOST_KEY_HOLES: u32 = 22;
        if !split.is_sound(board, group) || split.key(board).count_ones() > MOST_KEY_HOLES {
            return None;
        }
        let keys = Keys::new(board, split.key(board), group, origins);
        let parts = split.0.map(|holes| Fillings::new(board, holes));
        let [first, second] = parts.each_ref().map(|part| part.changes(board, direction));
        let changes = [keys.fillings.changes(board, direction), first, second];
        let with_lanes = if split.is_mirrored(group) { 0..1 } else { 0..2 };
        let chunks = |part: usize| {
            let distances = parts[part].distances(&changes[1 + part], origins);
            Chunk::all(part, &parts[part], group, &distances)
        };
        let chunks: Vec<_> = with_lanes.clone().flat_map(chunks).collect();

        let turns: Vec<_> = group.iter().map(|turn| (turn, turn.jumps(board))).collect();
        let rows = |lanes: usize| {
            let (own, source) = (&parts[1 - lanes], (1 - lanes).min(with_lanes.end - 1));
            // The first part's slabs make the jumps within the key. If a mirror makes the second's of them,
            // they make one of each jump and its mirror image, and so of each pair of their orbits.
            let is_first = |jump: usize| {
                let image = |(turn, images): &(&Symmetry, Vec<_>)| {
                    (images[jump], turn.number(own.holes) != own.holes)
                };
                turns.iter().map(image).min().is_some_and(|(_, is_mirrored)| !is_mirrored)
            };
            let is_made =
                |&jump: &usize| match [lanes, 1 - lanes].map(|it| changes[1 + it][jump].flipped) {
                    [0, 0] => lanes == 0 && is_first(jump),
                    [in_lanes, _] => in_lanes == 0,
                };
            let jumps = (0..board.jumps().len()).filter(is_made);
            let steps: Vec<_> =
                jumps.map(|jump| (changes[0][jump], changes[2 - lanes][jump])).collect();
            let leads_here =
                |(_, turn): &(usize, &Symmetry)| turn.number(parts[source].holes) == own.holes;
            let images = group.iter().enumerate().filter(leads_here);
            let images: Vec<_> =
                images.map(|(at, turn)| (at, parts[source].images(turn, own))).collect();
            let chunks: Vec<_> =
                chunks.iter().enumerate().filter(|(_, it)| it.part == source).collect();
            Rows::new(own, &steps, &chunks, &images)
        };
        let rows: Vec<_> = with_lanes.clone().map(rows).collect::<Option<_>>()?;
        let mut all: Vec<_> = rows.iter().flat_map(Rows::segments).collect();
        all.sort_by_key(|(.., segment)| segment.turn);
        let mut segments = vec![Vec::new(); chunks.len()];
        all.iter().for_each(|&(group, index, it)| segments[it.chunk].push((group, index)));
        Some(Self {
            board: board.clone(),
            split,
            quotients: group
                .iter()
                .map(|a| group.iter().map(|b| a.on_to(b, group)).collect())
                .collect(),
            group: group.to_vec(),
            direction,
            keys,
            parts,
            chunks,
            rows,
            segments,
            loops: bitset::loops(kernel),
            compiled: Compiled::new(kernel),
            workshop: Workshop::new(Compiled::new(kernel)).into(),
            pool,
        })
    }

    /// The split, and a checksum of where positions lie. Submatrices mean the same only to a search that has
    /// the same.
    pub fn layout(&self) -> (Split, u32) {
        let (mut sum, keys) = (crc32fast::Hasher::new(), 0..self.keys.len() as u32);
        let lanes = self.chunks.iter().flat_map(|chunk| chunk.numbers.iter().copied().chain([0]));
        let turns = self
            .group
            .iter()
            .flat_map(|turn| (0..self.board.holes().len()).map(|at| turn.number(1 << at)));
        let order = self.order(self.board.holes().len() as u32 / 2).into_iter().map(|it| it as u64);
        for number in keys.map(|key| self.keys.number(key)).chain(lanes).chain(turns).chain(order) {
            sum.update(&number.to_le_bytes());
        }
        (self.split, sum.finalize())
    }

    /// The rows that `key` has in the slab of `chunk`, in a layer with so many `pegs`.
    pub(super) fn rows_of(&self, pegs: u32, chunk: &Chunk, key: u32) -> Option<&RowGroup> {
        self.rows[chunk.part].get(self.keys.groups[key as usize].rest(chunk.group, pegs)?)
    }

    /// The most blocks that a slab with so many `pegs` takes, when it is cut into squares.
    pub(super) fn largest_slab(&self, pegs: u32) -> usize {
        let slab = |chunk: &Chunk| {
            let alike =
                self.keys.members.iter().filter_map(|keys| Some((keys.len(), *keys.first()?)));
            alike
                .filter_map(|(keys, key)| Some(keys * self.rows_of(pegs, chunk, key)?.cut_len))
                .sum()
        };
        self.chunks
            .chunk_by(|a, b| a.group == b.group && a.part == b.part)
            .map(|alike| slab(&alike[0]))
            .max()
            .unwrap_or(0)
    }

    /// The squares that the slab of `chunk` can share with chunk `other`, by rising number: each segment with
    /// its keys.
    pub(super) fn shared(
        &self,
        pegs: u32,
        chunk: &Chunk,
        other: usize,
    ) -> impl Iterator<Item = (&Segment, &[u32])> {
        let is_across = self.rows.len() == 1 || self.chunks[other].part != chunk.part;
        self.segments[other].iter().filter(move |_| is_across).filter_map(move |&(group, index)| {
            let keys = self.keys.members.get(group.rest(chunk.group, pegs)?.index())?;
            Some((&self.rows[chunk.part].get(group)?.segments[index], &keys[..]))
        })
    }

    /// The segment of `chunk` under `turn`.
    pub(super) fn segment(&self, chunk: usize, turn: usize) -> Option<&Segment> {
        let rows = &self.rows[(1 - self.chunks[chunk].part) % self.rows.len()];
        let all = self.segments[chunk]
            .iter()
            .filter_map(|&(group, at)| rows.get(group)?.segments.get(at));
        all.into_iter().find(|segment| segment.turn == turn)
    }

    /// The chunks that have the lanes and the rows of the submatrix that `a` and `b` share. Lanes take room
    /// whether they are used or not, so they go to the fuller chunk.
    pub(super) fn oriented(&self, a: usize, b: usize) -> [usize; 2] {
        let size = |chunk: usize| (self.chunks[chunk].fillings.len(), chunk);
        if size(a) >= size(b) { [a, b] } else { [b, a] }
    }

    /// What a submatrix calls the square of `key` whose rows are images under `turn`.
    pub(super) fn square_number(&self, turn: usize, key: u32) -> u32 {
        (turn * self.keys.len()) as u32 + key
    }

    /// The turn and the key of the square with that number.
    pub(super) fn square_place(&self, number: u32) -> (usize, u32) {
        (number as usize / self.keys.len(), number % self.keys.len() as u32)
    }

    /// The number that the same square has, transposed, in the slab of its rows' chunk. Undoing the turn makes
    /// its rows those of that chunk, and turns its key and its lanes the other way.
    pub(super) fn transposed_number(&self, turn: usize, key: u32) -> u32 {
        let back = self.quotients[turn][0];
        self.square_number(back, self.keys.images[back][key as usize])
    }

    /// The chunks, in the order in which their slabs are made for a layer with so many `pegs`.
    ///
    /// A chunk with few pegs shares its squares with chunks that have many. Slabs go by how far their pegs are
    /// from an even share, so that a submatrix's two slabs come close together, and it is soon let go.
    pub(super) fn order(&self, pegs: u32) -> Vec<usize> {
        let holes = self.board.holes().len() as u32;
        let unevenness = |&index: &usize| {
            let Chunk { part, group, .. } = self.chunks[index];
            (group.pegs() * holes).abs_diff(pegs * self.split.0[part].count_ones())
        };
        let mut order = Vec::from_iter(0..self.chunks.len());
        order.sort_by_key(unevenness);
        order
    }
}
