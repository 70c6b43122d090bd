//! A position's legal jumps, by table.

use super::{Board, Direction, Jump, Position};

/// For each of eight bytes, the jumps among some 64 that each of its values allows.
type ByteTables = [[u64; 256]; 8];

/// Finds a position's jumps eight holes at a time.
pub struct LegalJumps {
    /// For each 64 jumps, the tables of a number's low word, and of its high word if it has one.
    low: Vec<ByteTables>,
    high: Vec<ByteTables>,
}

impl LegalJumps {
    /// Makes the tables of `board`.
    pub fn new(board: &Board) -> Self {
        Self::in_direction(board, Direction::Forward)
    }

    /// The jumps that can be made, or those that can be taken back.
    pub(crate) fn in_direction(board: &Board, direction: Direction) -> Self {
        let forward = direction == Direction::Forward;
        let tables = |jumps: &[Jump], first_place: usize| -> ByteTables {
            // By place, the jumps that an empty hole rules out, and those that a peg does.
            let mut barred = [[0u64; 2]; Board::MAX_HOLES];
            for (index, jump) in jumps.iter().enumerate() {
                for (hole, bar) in
                    [(jump.from, !forward), (jump.over, !forward), (jump.to, forward)]
                {
                    barred[hole.place()][usize::from(bar)] |= 1 << index;
                }
            }
            let all = u64::MAX >> (64 - jumps.len());
            std::array::from_fn(|byte| {
                allowed_by_value(all, &barred[first_place + 8 * byte..][..8])
            })
        };
        let from_place = |first| {
            let words = board.jumps().chunks(64).filter(|_| first < board.holes().len());
            words.map(|jumps| tables(jumps, first)).collect()
        };
        Self { low: from_place(0), high: from_place(64) }
    }

    /// The indexes among [`Board::jumps`] of the legal ones, rising.
    #[inline(always)]
    pub fn at(&self, position: Position) -> impl Iterator<Item = usize> + '_ {
        // Not `flat_map`, whose `next` is not inlined into a kernel.
        let (mut words, mut first, mut legal) = (self.words(position), 0, 0u64);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while legal == 0 {
                    (first, legal) = words.next()?;
                }
                let jump = first + legal.trailing_zeros() as usize;
                legal &= legal - 1;
                Some(jump)
            },
        )
    }

    /// For each 64 jumps, the index of the first and a bit for each that is legal: for each that
    /// every byte allows.
    #[inline(always)]
    pub(crate) fn words(&self, position: Position) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.low.iter().enumerate().map(
            #[inline(always)]
            move |(word, low)| {
                let high = self
                    .high
                    .get(word)
                    .map_or(u64::MAX, |high| allowed(high, (position.0 >> 64) as u64));
                (64 * word, allowed(low, position.0 as u64) & high)
            },
        )
    }
}

#[inline(always)]
fn allowed(tables: &ByteTables, holes: u64) -> u64 {
    (0..8).fold(u64::MAX, |all, byte| all & tables[byte][(holes >> (8 * byte)) as usize % 256])
}

/// Each hole doubles the values known so far: once with it empty, and once with a peg in it.
fn allowed_by_value(all: u64, barred: &[[u64; 2]]) -> [u64; 256] {
    let mut table = [all; 256];
    for (bit, [by_empty, by_peg]) in barred.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        for (without, with) in without.iter_mut().zip(with) {
            (*without, *with) = (*without & !by_empty, *without & !by_peg);
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing::{boards, positions};

    #[test]
    fn the_table_agrees_with_the_rules() {
        for board in boards() {
            let [onward, back] = Direction::BOTH.map(|way| LegalJumps::in_direction(&board, way));
            for position in positions(&board, 200) {
                let found = |legal: &LegalJumps| -> Vec<_> {
                    legal.at(position).map(|index| board.jumps()[index]).collect()
                };
                assert!(board.successors(position).map(|(jump, _)| jump).eq(found(&onward)));
                assert!(board.predecessors(position).map(|(jump, _)| jump).eq(found(&back)));
            }
        }
    }
}
