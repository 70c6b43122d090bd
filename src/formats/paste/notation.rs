//! What the user has said of the symbols in grids.

use super::alphabet::is_known;
use crate::peg::{Board, MINUS_ONE, Symbols};

/// What is known of the characters in grids. By default nothing is, and they are told by their look.
///
/// ```
/// use lastpeg::formats::Notation;
/// use lastpeg::peg::Puzzle;
///
/// let mut notation = Notation::default();
/// notation.symbols = Some("210".parse()?);
/// let puzzle = Puzzle::named("triangle10")?;
/// let position = notation.position(puzzle.board(), "2/12/222/2222", &mut Vec::new())?;
/// assert_eq!(position, puzzle.start());
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notation {
    /// The peg, in every grid that has this character.
    pub peg: Option<char>,
    /// All three characters. Nothing is then guessed, and `peg` is not used.
    pub symbols: Option<Symbols>,
}

/// Some tidied text that is to be a position of a board.
#[derive(Clone, Copy)]
pub(super) struct Pasted<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub notation: Notation,
}

impl Notation {
    /// Whether `symbol` is a cell in some dialect, or has been named as one.
    pub(super) fn knows(self, symbol: char) -> bool {
        is_known(symbol) || self.names(symbol)
    }

    pub(super) fn names(self, symbol: char) -> bool {
        self.symbols.map_or(self.peg == Some(symbol), |symbols| symbols.0.contains(&symbol))
    }

    pub(super) fn names_a_digit(self) -> bool {
        ('0'..='9').chain([MINUS_ONE]).any(|digit| self.names(digit))
    }

    /// Whether all three symbols are named and `line` has no others, so that it must be cells.
    pub(crate) fn spells_row(self, line: &str) -> bool {
        let cells = || line.chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c));
        self.symbols.is_some() && cells().next().is_some() && cells().all(|c| self.names(c))
    }

    /// Whether a run of digits is the cells of `board`, and so no number.
    pub(super) fn spells_cells(self, board: &Board, digits: &str) -> bool {
        self.spells_row(digits) && {
            let (columns, rows) = board.extent();
            [board.holes().len(), columns * rows].contains(&digits.len())
        }
    }
}
