//! A position's legal jumps, by table.

use super::{Board, Position, places};

/// A bit for each jump: 64 holes have fewer than 6 × 64.
type JumpSet = [u64; 6];

const _: () = assert!(6 * Board::MAX_HOLES <= 8 * size_of::<JumpSet>());

/// Finds a position's jumps eight holes at a time.
pub(crate) struct LegalJumps {
    /// For each byte of a position's number, the jumps that each of its values allows.
    allowed: Vec<[JumpSet; 256]>,
    words: usize,
}

impl LegalJumps {
    pub fn new(board: &Board) -> Self {
        let mut allowed = vec![[JumpSet::default(); 256]; board.holes().len().div_ceil(8)];
        for (byte, table) in allowed.iter_mut().enumerate() {
            for (index, jump) in board.jumps().iter().enumerate() {
                let part = |holes: u64| usize::from((holes >> (8 * byte)) as u8);
                let (holes, pegs) = (part(jump.holes()), part(jump.holes() ^ jump.to().bit()));
                for (value, set) in table.iter_mut().enumerate() {
                    set[index / 64] |= u64::from(value & holes == pegs) << (index % 64);
                }
            }
        }
        Self { allowed, words: board.jumps().len().div_ceil(64) }
    }

    /// The indexes of the legal jumps, rising. A jump is legal if every byte allows it.
    #[inline(always)]
    pub fn at(&self, position: Position) -> impl Iterator<Item = usize> + '_ {
        (0..self.words).flat_map(move |word| {
            let bytes = self.allowed.iter().zip(position.0.to_le_bytes());
            let legal =
                bytes.fold(u64::MAX, |all, (table, byte)| all & table[usize::from(byte)][word]);
            places(legal).map(move |bit| word * 64 + bit)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;
    use crate::random::Random;

    #[test]
    fn the_table_agrees_with_the_rules() {
        let mut random = Random::new(0, 0);
        for puzzle in Puzzle::names().map(|name| Puzzle::named(name).unwrap()) {
            let (board, legal) = (puzzle.board(), LegalJumps::new(puzzle.board()));
            for position in (0..200).map(|_| Position(random.word() & board.full().0)) {
                let found = legal.at(position).map(|index| board.jumps()[index]);
                assert!(found.eq(board.successors(position).map(|(jump, _)| jump)));
            }
        }
    }
}
