//! A position's legal jumps, by table.

use super::{Board, Direction, Jump, Position, places};

/// Finds a position's jumps eight holes at a time.
pub(crate) struct LegalJumps {
    /// For each 64 jumps and each byte of a position's number, those that each of its values allows.
    allowed: Vec<[u64; 256]>,
    bytes: usize,
    words: usize,
}

impl LegalJumps {
    pub fn new(board: &Board) -> Self {
        Self::in_direction(board, Direction::Forward)
    }

    /// The jumps that can be made, or those that can be taken back.
    pub fn in_direction(board: &Board, direction: Direction) -> Self {
        let (bytes, forward) = (board.holes().len().div_ceil(8), direction == Direction::Forward);
        let of_word = |jumps: &[Jump]| {
            // By place, the jumps that an empty hole rules out, and those that a peg does.
            let mut barred = vec![[0u64; 2]; 8 * bytes];
            for (index, jump) in jumps.iter().enumerate() {
                for (hole, bar) in
                    [(jump.from, !forward), (jump.over, !forward), (jump.to, forward)]
                {
                    barred[hole.place()][usize::from(bar)] |= 1 << index;
                }
            }
            let all = u64::MAX >> (64 - jumps.len());
            (0..bytes).map(move |byte| allowed_by_value(all, &barred[8 * byte..][..8]))
        };
        let allowed = board.jumps().chunks(64).flat_map(of_word).collect();
        Self { allowed, bytes, words: board.jumps().len().div_ceil(64) }
    }

    /// The indexes of the legal jumps, rising. A jump is legal if every byte allows it.
    #[inline(always)]
    pub fn at(&self, position: Position) -> impl Iterator<Item = usize> + '_ {
        let bytes = position.0.to_le_bytes();
        (0..self.words).flat_map(
            #[inline(always)]
            move |word| {
                let tables = self.allowed[word * self.bytes..][..self.bytes].iter().zip(&bytes);
                let legal =
                    tables.fold(u64::MAX, |all, (table, &byte)| all & table[usize::from(byte)]);
                places(legal).map(move |bit| word * 64 + bit)
            },
        )
    }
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
    use crate::peg::samples::{boards, positions};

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
