//! What the user has said of the symbols in grids, and which text is a cell.

use super::alphabet::{MINUS_ONE, NULL, is_known};
use super::tidy::{GAPS, unquoted};
use crate::peg::{Board, Symbols};

/// What is known of the symbols in grids. By default nothing is, and they are told by their look.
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
    /// All three symbols. Nothing is then guessed, and `peg` is not used.
    pub symbols: Option<Symbols>,
    /// Whether the grid is a goal, which a game ends at and need not go on from.
    pub(super) is_goal: bool,
}

/// Some tidied text that is to be a position of a board.
#[derive(Clone, Copy)]
pub(super) struct Pasted<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub notation: Notation,
}

/// Stand for the named symbols that are words.
const WORDS: [char; 3] = ['\u{e000}', '\u{e001}', '\u{e002}'];

impl Notation {
    /// The character that stands for a field that holds one cell; a space if it is empty.
    pub(super) fn cell(self, field: &str) -> Option<char> {
        let field = unquoted(field.trim()).unwrap_or(field).trim();
        if field.chars().nth(1).is_none() {
            return Some(field.chars().next().unwrap_or(' '));
        }
        let named = self.symbols.and_then(|named| named.0.iter().position(|it| it == field));
        // 1.0 and 1e+00 are 1, but 01 is two cells.
        let is_number = field.contains(['.', 'e', 'E']) && !field.starts_with('.');
        let is = |word: &str| field.eq_ignore_ascii_case(word);
        match (named, field.parse::<f64>()) {
            (_, Ok(-1.0)) if is_number || is("-1") => Some(MINUS_ONE),
            (Some(role), _) => Some(WORDS[role]),
            (_, Ok(digit @ (0.0 | 1.0 | 2.0))) if is_number => char::from_digit(digit as u32, 10),
            _ if is("true") => Some('1'),
            _ if is("false") => Some('0'),
            _ => ["null", "none", "nil", "nan"].into_iter().any(is).then_some(NULL),
        }
    }

    /// The peg, the empty hole and off the board, if they are named.
    pub(super) fn named(self) -> Option<[char; 3]> {
        self.symbols.map(|named| named.0.map(|name| self.cell(&name).unwrap_or(' ')))
    }

    pub(super) fn names(self, symbol: char) -> bool {
        self.named().map_or(self.peg == Some(symbol), |named| named.contains(&symbol))
    }

    /// Whether `symbol` is a cell in some dialect, or has been named as one.
    pub(super) fn knows(self, symbol: char) -> bool {
        is_known(symbol) || self.names(symbol)
    }

    /// Whether all three symbols are named and `line` has no others, so that it must be cells.
    pub(crate) fn spells_row(self, line: &str) -> bool {
        let cells = || line.chars().filter(|&c| !GAPS.contains(&c) && c != '"');
        self.symbols.is_some() && cells().next().is_some() && cells().all(|c| self.names(c))
    }

    /// Whether a run of digits is the cells of `board`, and so no number.
    pub(super) fn spells_cells(self, board: &Board, digits: &str) -> bool {
        self.spells_row(digits)
            && [board.holes().len(), board.extent().0 * board.extent().1].contains(&digits.len())
    }
}
