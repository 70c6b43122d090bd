//! The reader's way in: what the user has said of the symbols, and the forms that a position takes.

use super::dialects::is_known;
use super::grid::Grid;
use super::{PasteFault, fit, lines, list, margins, number, strict};
use crate::base::text::{Column, check_cells};
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, MINUS_ONE, Position, Puzzle, Symbols};

/// The headers of a table's column of positions.
pub(crate) const POSITION_COLUMNS: &[&str] = &["position", "grid"];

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

/// Reads one form of position; `None` if the text is not of that form.
type Form = fn(Pasted, &mut Vec<Note>) -> Option<Result<Position>>;

/// What is none of these is a grid.
const FORMS: [Form; 4] = [pattern, table, list::read, number::dressed];

impl Notation {
    /// Reads a position of `board`. Each guess is added to `notes`.
    pub fn position(self, board: &Board, text: &str, notes: &mut Vec<Note>) -> Result<Position> {
        if strict::is_number(text) && !self.spells_cells(board, text) {
            return number::plain(board, text, notes);
        }
        if self == Self::default()
            && let Some(position) = strict::grid(board, text)
        {
            return Ok(position);
        }
        if let Some(position) = list::of_own_names(board, text) {
            return position;
        }
        let text = &lines::tidied(text)?;
        let pasted = Pasted { text, board, notation: self };
        any_form(pasted, notes).or_else(|error| after_index(pasted, notes).unwrap_or(Err(error)))
    }

    pub(super) fn grid(self, text: &str) -> Result<Grid> {
        Grid::read(&lines::tidied(text)?, self)
    }

    /// The number of cells in `line`, if it is one row of a grid, with or without a label.
    pub(crate) fn cells_in_row(self, line: &str) -> Option<usize> {
        let grid = self.grid(line.trim_start_matches(['3', '4', '5', '6', '7', '8', '9'])).ok()?;
        let [row] = &grid.rows[..] else { return None };
        row.cells.iter().all(|cell| self.knows(cell.symbol)).then_some(row.cells.len())
    }

    /// A line of a grid as one of the rows that `/` joins.
    pub(crate) fn row(self, line: &str) -> &str {
        lines::trimmed(lines::uncommented(lines::trimmed(line), self))
    }

    /// Whether `line` is words, and neither cells nor a pattern's name.
    pub(crate) fn is_title(self, line: &str) -> bool {
        margins::is_words(line, self) && pattern_named(lines::bare(line)).is_none()
    }

    /// Whether `line` is a ruler or the letters of columns.
    pub(crate) fn is_decoration(self, line: &str) -> bool {
        // `a1 a2` counts as labels do, but is a list of pegs.
        let letters = || {
            line.trim_start().starts_with(['a', 'A'])
                && line.trim().len() > 2
                && !line.contains(|c: char| c.is_ascii_digit())
        };
        !self.spells_row(line)
            && (margins::is_ruler(line, true) && self.cells_in_row(line).is_none()
                || letters() && super::labels::is_header(line, true))
    }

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

fn any_form(pasted: Pasted, notes: &mut Vec<Note>) -> Result<Position> {
    let Pasted { text, board, notation } = pasted;
    let other = FORMS.iter().find_map(|form| form(pasted, notes));
    other.unwrap_or_else(|| fit::position(board, &Grid::read(text, notation)?, notes))
}

/// One line that is a position only without the number before it, as in `7: xx./xxx`.
fn after_index(pasted: Pasted, notes: &mut Vec<Note>) -> Option<Result<Position>> {
    let line = Some(pasted.text.trim()).filter(|line| !line.contains('\n'))?;
    let (index, rest) = line.split_once([',', ';', '\t', ' '])?;
    let digits = index.trim_end_matches([':', '.', ')']).trim_matches('"');
    let (text, mut own_notes) = (rest.trim_start_matches(' '), Vec::new());
    // Of two numbers, or among digits, either end may be the one too many.
    let is_sure = index.ends_with([':', '.', ')']) || !text.starts_with(|c: char| c.is_numeric());
    if !strict::is_number(digits) || digits.len() > 6 || !is_sure {
        return None;
    }
    let position = any_form(Pasted { text, ..pasted }, &mut own_notes).ok()?;
    notes.push(Note::new(Doubt::Line, "a number before the position was passed over as an index"));
    notes.extend(own_notes);
    Some(Ok(position))
}

fn pattern_named(name: &str) -> Option<&'static str> {
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let patterns = is_word.then(|| Puzzle::default().board().patterns())?;
    patterns.into_iter().map(|(pattern, _)| pattern).find(|p| p.eq_ignore_ascii_case(name))
}

fn pattern(Pasted { text, board, .. }: Pasted, _: &mut Vec<Note>) -> Option<Result<Position>> {
    let pattern = pattern_named(lines::bare(text))?;
    let found = board.patterns().into_iter().find(|&(name, _)| name == pattern);
    let misfit = || PasteFault::PatternDoesNotFit { pattern, board: board.name().to_owned() };
    Some(found.map(|(_, position)| position).ok_or_else(|| misfit().into()))
}

/// A header with several columns, one of them of positions, over a single row.
fn table(pasted: Pasted, notes: &mut Vec<Note>) -> Option<Result<Position>> {
    let mut content = lines::content(pasted.text, pasted.notation);
    let column = Column::named(content.next()?.1, POSITION_COLUMNS).filter(|c| !c.is_alone())?;
    let (line, row) = content.next()?;
    if let Some((second, _)) = content.next() {
        return Some(Err(Error::from(PasteFault::SecondNumber).at(format_args!("line {second}"))));
    }
    notes.push(Note::new(Doubt::Line, "only the column of positions was read"));
    let read = |cell| {
        check_cells(cell)?;
        pasted.notation.position(pasted.board, cell, notes)
    };
    Some(column.cell(row).and_then(read).map_err(|error| error.at(format_args!("line {line}"))))
}
