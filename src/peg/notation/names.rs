//! The names of holes, jumps, lattices and patterns.

use std::str::FromStr;

use super::quoted;
use crate::peg::{Board, Hole, Jump, Lattice, Position, Puzzle};
use crate::{Error, Result};

impl Board {
    /// The hole with a name such as `d4`, in either letter case.
    pub fn hole(&self, name: &str) -> Result<Hole> {
        let name = name.trim();
        let (letters, digits) = name.split_at(name.find(char::is_numeric).unwrap_or(0));
        let row = digits.parse::<usize>().ok();
        let (Some(column), Some(row)) = (column(letters), row) else {
            return Err(Error::input(format_args!(
                "{} is not a hole; write its column letter and row number, as in {}",
                quoted(name),
                self.holes()[self.holes().len() / 2]
            )));
        };
        row.checked_sub(1).and_then(|row| self.hole_at(column, row)).ok_or_else(|| {
            Error::input(format_args!("the board {} has no hole {}", self.name(), quoted(name)))
        })
    }

    /// The jump written as in `d2-d4`; `d2 d4`, `d2d4` and `d2>d4` will do too.
    ///
    /// ```
    /// let puzzle = lastpeg::peg::Puzzle::default();
    /// let jump = puzzle.board().jump("D2-D4")?;
    /// assert_eq!(jump.over(), puzzle.board().hole("d3")?);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn jump(&self, text: &str) -> Result<Jump> {
        let text = text.trim();
        let after_digits = text
            .trim_start_matches(|c: char| c.is_ascii_alphabetic())
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let from = &text[..text.len() - after_digits.len()];
        let to = after_digits.trim_start_matches([' ', '\t', '-', '–', '—', '>', '→', ',', ':']);
        if from.is_empty() || to.is_empty() || !to.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(Error::input(format_args!(
                "{} is not a jump; write the two holes, as in d2-d4",
                quoted(text)
            )));
        }
        let (from, to) = (self.hole(from)?, self.hole(to)?);
        let jump = self.jumps().iter().find(|jump| (jump.from(), jump.to()) == (from, to));
        jump.copied().ok_or_else(|| {
            Error::input(format_args!(
                "{from}-{to} is not a jump: the holes must be in line, with one hole between them"
            ))
        })
    }
}

/// The column, from 0, that one or two letters name.
pub(super) fn column(letters: &str) -> Option<usize> {
    let value = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    match *letters.as_bytes() {
        [only] => value(only),
        [first, second] => Some((value(first)? + 1) * 26 + value(second)?),
        _ => None,
    }
}

/// `square` or `triangular`, in either letter case.
impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "square" => Ok(Self::Square),
            "triangular" | "triangle" => Ok(Self::Triangular),
            _ => Err(Error::input(format_args!(
                "{} is not a lattice; there are square and triangular",
                quoted(name)
            ))),
        }
    }
}

/// The pattern of that name, or `None` if no board has one.
pub(super) fn pattern(board: &Board, name: &str) -> Option<Result<Position>> {
    if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let on = |board: &Board| {
        board.patterns().into_iter().find(|(pattern, _)| pattern.eq_ignore_ascii_case(name))
    };
    if let Some((_, position)) = on(board) {
        return Some(Ok(position));
    }
    let (name, _) = on(Puzzle::default().board())?;
    let board = board.name();
    Some(Err(Error::input(format_args!("the pattern {name} does not fit the board {board}"))))
}
