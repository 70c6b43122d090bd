//! Limited width: only so many positions are carried on from each depth.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Result};
use crate::peg::{Board, Hole, Lattice};

/// Which positions a search of limited width keeps. Ties go to the smaller number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keep {
    /// Those with the most incoming transitions.
    MostDuplicates,
    /// Those with the fewest.
    FewestDuplicates,
    /// Those with the least sum of squared distances from the pegs to the board's centre.
    #[default]
    Compact,
}

impl Keep {
    const ALL: [Self; 3] = [Self::MostDuplicates, Self::FewestDuplicates, Self::Compact];
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|rule| rule.to_string() == text).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.to_string());
            Error::input(format_args!("the rules are {}", names.join(", ")))
        })
    }
}

/// How many positions to keep, and which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Width {
    pub positions: u64,
    pub keep: Keep,
}

/// Scores positions by one rule. The lowest are kept.
pub struct Scorer {
    keep: Keep,
    /// For each byte of a position's number, the distances of the pegs that each of its values has.
    distances: Box<[[u64; 256]; Board::MAX_HOLES / 8]>,
}

impl Scorer {
    pub fn new(board: &Board, keep: Keep) -> Self {
        let mut distances = Box::new([[0; 256]; _]);
        for (place, distance) in squared_distances(board).into_iter().enumerate() {
            // Each hole doubles the values known so far.
            let (table, bit) = (&mut distances[place / 8], 1 << (place % 8));
            (0..bit).for_each(|known| table[bit | known] = table[known] + distance as u64);
        }
        Self { keep, distances }
    }

    /// `duplicates` is the number of transitions into the position `number`.
    #[inline(always)]
    pub fn score<W: Into<u128>>(&self, number: W, duplicates: u16) -> u64 {
        match self.keep {
            Keep::MostDuplicates => (u16::MAX - duplicates).into(),
            Keep::FewestDuplicates => duplicates.into(),
            Keep::Compact => {
                let number = number.into();
                let of_byte =
                    |byte: usize| self.distances[byte][(number >> (8 * byte)) as usize % 256];
                (0..size_of::<W>()).map(of_byte).sum()
            }
        }
    }
}

/// By place, each hole's squared distance from the mean of all holes, scaled to be whole.
fn squared_distances(board: &Board) -> Vec<i64> {
    let cell = |&hole: &Hole| match board.lattice() {
        Lattice::Lines => board.point(hole).map(|axis| (8.0 * axis).round() as i64).into(),
        _ => (hole.column() as i64, hole.row() as i64),
    };
    let cells: Vec<_> = board.holes().iter().map(cell).collect();
    let sum = cells.iter().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    let holes = cells.len() as i64;
    let offsets = cells.iter().rev().map(|cell| (holes * cell.0 - sum.0, holes * cell.1 - sum.1));
    // A triangular lattice's axes meet at 120 degrees.
    let skew = i64::from(board.lattice() == Lattice::Triangular);
    offsets.map(|(x, y)| x * x + y * y - skew * x * y).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing::{boards, positions};

    #[test]
    fn distances_are_those_of_the_board_as_it_is_drawn() {
        for board in boards() {
            let holes = board.holes();
            let drawn = holes.iter().rev().map(|hole| (hole.column() as f64, hole.row() as f64));
            let points: Vec<_> = match board.lattice() {
                Lattice::Lines => continue,
                Lattice::Square | Lattice::Diagonal => drawn.collect(),
                Lattice::Triangular => {
                    drawn.map(|(x, y)| (x - y / 2.0, y * 0.75f64.sqrt())).collect()
                }
            };
            let scale = holes.len() as f64;
            let (x, y) = points.iter().fold((0.0, 0.0), |sum, p| (sum.0 + p.0, sum.1 + p.1));
            let squared =
                |p: &(f64, f64)| (scale * p.0 - x).hypot(scale * p.1 - y).powi(2).round() as i64;
            assert!(points.iter().map(squared).eq(squared_distances(&board)));
        }
    }

    #[test]
    fn a_compact_score_is_the_sum_of_the_pegs_distances() {
        for board in boards() {
            let (scorer, distances) =
                (Scorer::new(&board, Keep::Compact), squared_distances(&board));
            for position in positions(&board, 20) {
                let plain: i64 = board.pegs(position).map(|peg| distances[peg.place()]).sum();
                assert_eq!(scorer.score(position.wide_number(), 1), plain as u64);
            }
        }
    }
}
