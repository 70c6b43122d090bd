//! The loops over bit matrices and their squares.

use super::each::compiled;
use super::simd::Simd;
use crate::engine::bitset::block::Block;
use crate::engine::bitset::square::{MOST_ROWS, PackedSquare, RowPairs, SIDE};
use crate::peg::places;

/// How many [`RowPairs`] before its use a row is asked for.
const AHEAD: usize = 12;

type Matrix = [Block; MOST_ROWS];

pub trait SquareLoops {
    /// ORs rows of `source` into rows of `matrix`.
    fn or_rows(&self, source: &Matrix, pairs: &[RowPairs], matrix: &mut Matrix);

    /// ORs each row of `source` into the same row of `matrix`.
    fn or_all_rows(&self, source: &Matrix, matrix: &mut [Block]);

    /// Fills `matrix` with those `rows` of `source`.
    fn copy_rows(&self, source: &Matrix, rows: &[u16], matrix: &mut [Block]);

    /// Asks for `blocks`, which are about to be read.
    fn prefetch_blocks(&self, blocks: &[Block]);

    /// Writes all rows of `square`, or of its transpose, into `whole`.
    fn unpack_square(&self, square: PackedSquare, transpose: bool, whole: &mut [Block; SIDE]);

    /// Packs those `rows` of `matrix`, or their transpose, into `room`.
    fn cut_square(&self, matrix: &Matrix, rows: &[u16], transpose: bool, room: &mut [Block]);

    /// Packs `square` together with `other`, or with its transpose, into `room`.
    fn merge_squares(
        &self,
        square: PackedSquare,
        other: PackedSquare,
        transpose: bool,
        room: &mut [Block],
    );

    /// How many bits `square` has in those `rows` and `lanes`.
    fn count_square(&self, square: PackedSquare, rows: Block, lanes: Block) -> u64;
}

impl<S: Simd> SquareLoops for S {
    fn or_rows(&self, source: &Matrix, pairs: &[RowPairs], matrix: &mut Matrix) {
        compiled!(self, {
            for (at, &RowPairs { to, from }) in pairs.iter().enumerate() {
                if let Some(later) = pairs.get(at + AHEAD) {
                    later.from.iter().for_each(|&row| self.prefetch(&source[usize::from(row)]));
                    self.prefetch(pairs.as_ptr().wrapping_add(at + 3 * AHEAD).cast());
                }
                for (to, from) in to.into_iter().zip(from) {
                    or_into(*self, &mut matrix[usize::from(to)], &source[usize::from(from)]);
                }
            }
        });
    }

    fn or_all_rows(&self, source: &Matrix, matrix: &mut [Block]) {
        compiled!(self, {
            for (to, from) in matrix.iter_mut().zip(source) {
                or_into(*self, to, from);
            }
        });
    }

    fn copy_rows(&self, source: &Matrix, rows: &[u16], matrix: &mut [Block]) {
        compiled!(self, {
            for (to, &from) in matrix.iter_mut().zip(rows) {
                *to = source[usize::from(from)];
            }
        });
    }

    fn prefetch_blocks(&self, blocks: &[Block]) {
        blocks.iter().step_by(2).for_each(|block| self.prefetch(block));
    }

    fn unpack_square(&self, square: PackedSquare, transpose: bool, whole: &mut [Block; SIDE]) {
        compiled!(self, {
            whole.fill(Block::EMPTY);
            each_row(square, |row, bits| whole[row] = *bits);
            if transpose {
                transpose_in_place(*self, whole, square.present);
            }
        });
    }

    fn cut_square(&self, matrix: &Matrix, rows: &[u16], transpose: bool, room: &mut [Block]) {
        compiled!(self, {
            if !transpose {
                return pack(*self, rows, |&row| &matrix[usize::from(row)], room);
            }
            let (mut whole, mut present) = ([Block::EMPTY; SIDE], Block::EMPTY);
            for ((whole, rows), word) in
                whole.chunks_mut(64).zip(rows.chunks(64)).zip(&mut present.0)
            {
                let mut any = self.load(&Block::EMPTY);
                for (bits, &row) in whole.iter_mut().zip(rows) {
                    *bits = matrix[usize::from(row)];
                    any = self.or(any, self.load(bits));
                }
                *word = u64::from(!self.is_zero(any));
            }
            room[0] = Block::EMPTY;
            if present != Block::EMPTY {
                transpose_in_place(*self, &mut whole, present);
                pack(*self, &whole, |bits| bits, room);
            }
        });
    }

    fn merge_squares(
        &self,
        square: PackedSquare,
        other: PackedSquare,
        transpose: bool,
        room: &mut [Block],
    ) {
        let mut whole = [Block::EMPTY; SIDE];
        self.unpack_square(other, transpose, &mut whole);
        compiled!(self, {
            each_row(square, |row, bits| or_into(*self, &mut whole[row], bits));
            match transpose {
                true => pack(*self, &whole, |bits| bits, room),
                false => pack_present(square.present.or(other.present), &whole, |bits| bits, room),
            }
        });
    }

    fn count_square(&self, square: PackedSquare, rows: Block, lanes: Block) -> u64 {
        compiled!(self, {
            let (lanes, mut sum) = (self.load(&lanes), self.load(&Block::EMPTY));
            let (among, mut rest) = (square.present.and(rows), square.rows);
            if among != square.present {
                for row in among.addresses() {
                    sum = self.add(sum, self.counts(self.and(self.load(&square.row(row)), lanes)));
                }
                rest = &[];
            }
            for bits in rest {
                sum = self.add(sum, self.counts(self.and(self.load(bits), lanes)));
            }
            self.block(sum).0.iter().sum()
        })
    }
}

#[inline(always)]
fn or_into<S: Simd>(simd: S, sum: &mut Block, bits: &Block) {
    *sum = simd.block(simd.or(simd.load(sum), simd.load(bits)));
}

/// Calls `visit` with each row that is present, and its bits.
#[inline(always)]
fn each_row(square: PackedSquare, mut visit: impl FnMut(usize, &Block)) {
    let mut rows = square.rows.iter();
    for (word, present) in square.present.0.into_iter().enumerate() {
        for (bit, bits) in places(present).zip(&mut rows) {
            visit(64 * word + bit % 64, bits);
        }
    }
}

/// Packs the square that has the `bits` of each of `rows`.
#[inline(always)]
fn pack<'a, S: Simd, T>(
    simd: S,
    rows: &'a [T],
    bits: impl Fn(&'a T) -> &'a Block,
    room: &mut [Block],
) {
    let mut present = Block::EMPTY;
    for (word, rows) in present.0.iter_mut().zip(rows.chunks(64)) {
        *word = rows
            .iter()
            .rfold(0, |word, row| 2 * word + u64::from(!simd.is_zero(simd.load(bits(row)))));
    }
    pack_present(present, rows, bits, room);
}

/// The same where the rows that are `present` are known.
#[inline(always)]
fn pack_present<'a, T>(
    present: Block,
    rows: &'a [T],
    bits: impl Fn(&'a T) -> &'a Block,
    room: &mut [Block],
) {
    let mut len = 1;
    room[0] = present;
    for (word, rows) in present.0.into_iter().zip(rows.chunks(64)) {
        let room = &mut room[len..][..word.count_ones() as usize];
        len += room.len();
        for (room, bit) in room.iter_mut().zip(places(word)) {
            *room = *bits(&rows[bit]);
        }
    }
}

/// Transposes `whole`. Where a word of `present` is zero, its 64 rows are empty.
///
/// A matrix is transposed by exchanging its upper right quarter with its lower left one, and doing the same within
/// each quarter. The exchanges can come in any order. Those within a word go three sizes at a time, on eight rows
/// that stay in registers.
#[inline(always)]
fn transpose_in_place<S: Simd>(simd: S, whole: &mut [Block; SIDE], present: Block) {
    for (rows, present) in whole.as_chunks_mut::<64>().0.iter_mut().zip(present.0) {
        if present == 0 {
            continue;
        }
        for first in 0..8 {
            exchange_eight::<S, 1, 2, 4>(simd, rows, 8 * first);
        }
        for first in 0..8 {
            exchange_eight::<S, 8, 16, 32>(simd, rows, first);
        }
    }
    for row in 0..64 {
        let four = [&whole[row], &whole[row + 64], &whole[row + 128], &whole[row + 192]];
        let four = [simd.load(four[0]), simd.load(four[1]), simd.load(four[2]), simd.load(four[3])];
        for (word, bits) in simd.transpose_words(four).into_iter().enumerate() {
            whole[row + 64 * word] = simd.block(bits);
        }
    }
}

/// Makes the exchanges of three sizes among eight rows, from `first` on and `A` apart.
#[inline(always)]
fn exchange_eight<S: Simd, const A: i32, const B: i32, const C: i32>(
    simd: S,
    rows: &mut [Block; 64],
    first: usize,
) {
    let mut eight = [simd.load(&Block::EMPTY); 8];
    for (index, bits) in eight.iter_mut().enumerate() {
        *bits = simd.load(&rows[(first + index * A as usize) % 64]);
    }
    for index in [0, 2, 4, 6] {
        [eight[index], eight[index + 1]] = simd.exchange::<A>(eight[index], eight[index + 1]);
    }
    for index in [0, 1, 4, 5] {
        [eight[index], eight[index + 2]] = simd.exchange::<B>(eight[index], eight[index + 2]);
    }
    for index in [0, 1, 2, 3] {
        [eight[index], eight[index + 4]] = simd.exchange::<C>(eight[index], eight[index + 4]);
    }
    for (index, bits) in eight.into_iter().enumerate() {
        rows[(first + index * A as usize) % 64] = simd.block(bits);
    }
}
