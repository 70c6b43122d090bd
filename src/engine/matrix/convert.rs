//! Between submatrices and single positions.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::count::Sums;
use super::layer::MatrixLayer;
use super::matrices::Matrices;
use super::squares::SquareWriter;
use super::submatrix::{Coder, Submatrix, first};
use crate::base::span::tasks;
use crate::base::{Result, Tick};
use crate::engine::bitset::{Block, SIDE};
use crate::peg::{MOST_SYMMETRIES, Position};

/// Where a position lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bit {
    /// Of the lanes and of the rows.
    chunks: [u32; 2],
    square: u32,
    row: u8,
    lane: u8,
}

impl Matrices {
    /// About the memory that [`layer_of`](Self::layer_of) takes for a position.
    pub const BYTES_A_POSITION: usize = 4 * size_of::<Bit>();

    /// The layer of `positions`, which have so many `pegs` and the colours of the search, and of their images.
    pub fn layer_of(&self, pegs: u32, positions: &[Position], tick: Tick) -> Result<MatrixLayer> {
        let mut lanes = self.parts.each_ref().map(|part| vec![None; part.all().len()]);
        for (index, chunk) in (0u32..).zip(&self.chunks) {
            for (lane, &filling) in chunk.fillings.iter().enumerate() {
                lanes[chunk.part][filling as usize] = Some((index, lane as u8));
            }
        }
        let of_run = |positions: &[Position]| {
            let mut bits = Vec::new();
            positions.iter().for_each(|&position| self.locate(position, &lanes, &mut bits));
            tick(0.0).map(|()| bits)
        };
        let mut bits =
            positions.par_chunks(1 << 12).map(tasks(of_run)).collect::<Result<Vec<_>>>()?.concat();
        bits.par_sort_unstable();

        let submatrix = |writer: &mut SquareWriter, bits: &[Bit]| {
            let (chunks, mut sums) = (bits[0].chunks.map(|chunk| chunk as usize), Sums::default());
            for bits in bits.chunk_by(|a, b| a.square == b.square) {
                let square = writer.add(bits[0].square, |room| {
                    room[0] = Block::EMPTY;
                    for (at, bits) in (1..=SIDE).zip(bits.chunk_by(|a, b| a.row == b.row)) {
                        room[0].set(bits[0].row);
                        room[at] = Block::EMPTY;
                        bits.iter().for_each(|bit| room[at].set(bit.lane));
                    }
                });
                sums = sums + self.sums(chunks, bits[0].square, square);
            }
            (Submatrix::new(chunks, false, writer.finish(), None), sums)
        };
        let made = bits
            .par_chunk_by(|a, b| a.chunks == b.chunks)
            .map_init(SquareWriter::default, submatrix);
        let (submatrices, sums): (_, Vec<_>) = made.collect();
        let (positions, distinct) =
            self.counts(sums.into_iter().fold(Sums::default(), |a, b| a + b));
        Ok(MatrixLayer { pegs, positions, distinct, submatrices, ..MatrixLayer::default() })
    }

    /// Adds the `bits` that `position` and its images have. `lanes` has by part and filling the chunk and lane.
    fn locate(&self, position: Position, lanes: &[Vec<Option<(u32, u8)>>; 2], bits: &mut Vec<Bit>) {
        let mut images = [(0, [None; 2]); MOST_SYMMETRIES];
        for (image, symmetry) in images.iter_mut().zip(&self.group) {
            let number = symmetry.number(position.number());
            let lane = |part: usize| lanes[part][self.parts[part].of(number) as usize];
            *image = (number, [lane(0), if self.rows.len() == 2 { lane(1) } else { None }]);
        }
        // One image shows the lane, and another the row.
        let places = || {
            images
                .iter()
                .enumerate()
                .flat_map(|(at, (_, it))| it.iter().flatten().map(move |&it| (at, it)))
        };
        for (shown, (lanes, lane)) in places() {
            for (other, (rows, row)) in places() {
                let (turn, chunks) =
                    (self.quotients[other][shown], [lanes as usize, rows as usize]);
                let [in_lanes, in_rows] = chunks.map(|chunk| self.chunks[chunk].part);
                let is_across = self.rows.len() == 1 || in_lanes != in_rows;
                if is_across
                    && self.group[turn].number(self.split.0[in_rows]) == self.split.0[1 - in_lanes]
                    && self.oriented(chunks[0], chunks[1]) == chunks
                {
                    let square = self.square_number(turn, self.keys.of(images[shown].0));
                    bits.push(Bit { chunks: [lanes, rows], square, row, lane });
                }
            }
        }
    }

    /// Calls `visit` on at least one image of each position of `layer`, until it breaks. Tells whether it did.
    pub fn each(
        &self,
        layer: &MatrixLayer,
        mut visit: impl FnMut(Position) -> ControlFlow<()>,
    ) -> Result<bool> {
        let mut room = Vec::new();
        for submatrix in &layer.submatrices {
            if self.positions(submatrix, &mut room)?.try_for_each(&mut visit).is_break() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The position of each bit of `submatrix`.
    pub(super) fn positions<'a>(
        &'a self,
        submatrix: &'a Submatrix,
        room: &'a mut Vec<Block>,
    ) -> Result<impl Iterator<Item = Position>> {
        let [lanes, rows] = [submatrix.lanes, submatrix.rows].map(|at| &self.chunks[at].numbers);
        Ok(submatrix
            .read(first(room, submatrix.room()), &mut Coder::new(self.compiled))?
            .iter()
            .flat_map(move |(number, square)| {
                let (turn, key) = self.square_place(number);
                let key = self.keys.number(key);
                square.present.addresses().zip(square.rows).flat_map(move |(row, bits)| {
                    let rest = key | self.group[turn].number(rows[usize::from(row)]);
                    bits.addresses()
                        .map(move |lane| Position::numbered(rest | lanes[usize::from(lane)]))
                })
            }))
    }

    /// Whether any step can be made from `layer`.
    pub fn can_go_on(&self, layer: &MatrixLayer) -> Result<bool> {
        self.each(layer, |Position(pegs)| {
            let allows =
                |&jump| pegs & crate::peg::Jump::holes(jump) == self.direction.pegs_before(jump);
            match self.board.jumps().iter().any(allows) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })
    }
}
