//! How many positions a square stands for.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::chunk::Chunk;
use super::matrices::Matrices;
use crate::engine::bitset::{Block, PackedSquare};

/// Sums over squares, in which a position counts once for each symmetry that keeps the parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    all: u128,
    /// Here it counts that often for each symmetry but the identity that leaves it as it is.
    fixed: u128,
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { all: self.all + other.all, fixed: self.fixed + other.fixed }
    }
}

impl Matrices {
    /// The positions of a layer with those `sums`, and how many of them differ by more than a symmetry. By
    /// Burnside's lemma, that is the mean number of positions that a symmetry leaves as they are.
    pub fn counts(&self, sums: Sums) -> (u64, u64) {
        let (order, keeping) = (self.group.len() as u128, self.keeping() as u128);
        ((sums.all / keeping) as u64, ((sums.all + sums.fixed) / keeping / order) as u64)
    }

    /// How many symmetries keep the parts.
    fn keeping(&self) -> usize {
        self.group.len() * self.rows.len() / 2
    }

    /// The sums of the square with that `number` in the submatrix of those chunks.
    ///
    /// Say that four symmetries keep the parts. A bit whose lane has a filling with four images stands for four
    /// positions. If its row's filling has only two images, then two rows have that filling, and each of them
    /// should count for half. So the bit counts 4 × 2, and the total is divided by four.
    pub(super) fn sums(&self, chunks: [usize; 2], number: u32, square: PackedSquare) -> Sums {
        let ([lanes, rows], (turn, key)) =
            (chunks.map(|at| &self.chunks[at]), self.square_place(number));
        let weigh = |among_rows: Block, among_lanes: Block| {
            let mut sum = 0;
            for &(in_row, rows) in &rows.orbits {
                for &(in_lane, lanes) in &lanes.orbits {
                    let (rows, lanes) = (rows.and(among_rows), lanes.and(among_lanes));
                    if rows != Block::EMPTY && lanes != Block::EMPTY {
                        sum += in_row * in_lane * self.loops.count_square(square, rows, lanes);
                    }
                }
            }
            sum
        };
        let (all, mut fixed) = (weigh(Block::FULL, Block::FULL), 0);
        for symmetry in
            (1..self.group.len()).filter(|&it| self.keys.images[it][key as usize] == key)
        {
            if self.group[symmetry].number(self.split.0[0]) == self.split.0[0] {
                fixed += weigh(rows.fixed[self.conjugate(symmetry, turn)], lanes.fixed[symmetry]);
            } else if chunks[0] == chunks[1] {
                fixed += self.mirrored(lanes, [turn, symmetry], square);
            }
        }
        // Under a mirror, a submatrix of two chunks stands for its transpose too.
        let times = 1 + u128::from(self.rows.len() == 1 && chunks[0] != chunks[1]);
        Sums { all: times * u128::from(all), fixed: times * u128::from(fixed) }
    }

    /// The symmetry that does to a filling what `symmetry` does to its image under `turn`.
    fn conjugate(&self, symmetry: usize, turn: usize) -> usize {
        let back = self.quotients[turn][0];
        let both = self.quotients[back][symmetry];
        self.quotients[self.quotients[both][0]][back]
    }

    /// The weight of the positions that `mirror` leaves as they are. It exchanges their parts, so their lane and
    /// their row have one filling.
    fn mirrored(&self, chunk: &Chunk, [turn, mirror]: [usize; 2], square: PackedSquare) -> u64 {
        let is_fixed = |&lane: &u8| {
            let number = chunk.numbers[usize::from(lane)];
            let both = number | self.group[turn].number(number);
            square.row(lane).has(lane) && self.group[mirror].number(both) == both
        };
        let weight = |&(images, lanes): &(u64, Block)| {
            images * images * lanes.addresses().filter(is_fixed).count() as u64
        };
        chunk.orbits.iter().map(weight).sum()
    }
}
