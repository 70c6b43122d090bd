//! The strict grammar: a number, or a grid on one line with every cell in its column. Batches have
//! millions of these, so they are read without allocating.

use crate::peg::{Board, Position};

/// Peg and empty hole, in those dialects of one byte a cell that are never in doubt.
const PAIRS: [[u8; 2]; 6] = [*b"x.", *b"PO", *b"*.", *b"*o", *b"*-", *b"+-"];

/// Whether `text` is one run of digits.
pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A grid such as [`Board::grid`] writes. `None` for any other text.
pub(super) fn grid(board: &Board, text: &str) -> Option<Position> {
    let mut rows = [&[][..]; 16];
    for (index, row) in text.as_bytes().split(|&byte| byte == b'/').enumerate() {
        *rows.get_mut(index)? = row;
    }
    let cells = text.bytes().filter(|byte| !matches!(byte, b'_' | b' ' | b'/')).count();
    if cells != board.holes().len() {
        return None;
    }
    PAIRS.iter().filter(|pair| text.as_bytes().contains(&pair[0])).find_map(|&[peg, empty]| {
        let (mut pegs, mut all_known) = (0, true);
        for hole in board.holes() {
            let symbol = *rows.get(hole.row())?.get(hole.column())?;
            all_known &= (symbol == peg) | (symbol == empty);
            pegs = pegs << 1 | u128::from(symbol == peg);
        }
        all_known.then_some(Position(pegs))
    })
}
