//! The reader's way in: the forms that a position takes.

use super::grid::Grid;
use super::margins::is_ruler;
use super::notation::Pasted;
use super::tidy::{bare, tidied};
use super::{Notation, fit, labels, list, number, strict};
use crate::base::text::{Column, check_cells};
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Lattice, Position, Puzzle};

/// The headers of a table's column of positions.
pub(crate) const POSITION_COLUMNS: &[&str] = &["position", "grid"];

/// Reads one form of position; `None` if the text is not of that form.
type Form = fn(Pasted, &mut Vec<Note>) -> Option<Result<Position>>;

/// What is none of these is a grid.
const FORMS: [Form; 4] = [pattern, table, list::read, number::dressed];

/// What [`Board::read_position`] made of some text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// The position.
    pub value: Position,
    /// Each guess that it took. Show them to the user.
    pub notes: Vec<Note>,
}

impl Board {
    /// Reads a pattern's name, a number, a list of pegs, or a grid in any of the usual spellings.
    /// `peg` names the grid's peg character, where that can't be told; a [`Notation`] can say more.
    ///
    /// ```
    /// let board = lastpeg::peg::Puzzle::named("triangle10")?.board().clone();
    /// let pasted = board.read_position("   O\n  X X\n X X X\nX X X X", None)?;
    /// assert_eq!(board.grid(pasted.value), ".___/xx__/xxx_/xxxx");
    /// assert_eq!(board.read_position("511", None)?.value, pasted.value);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn read_position(&self, text: &str, peg: Option<char>) -> Result<Parsed> {
        let mut notes = Vec::new();
        let value = Notation { peg, ..Notation::default() }.position(self, text, &mut notes)?;
        Ok(Parsed { value, notes })
    }

    /// The position in each notation, by name. Each reads back as the same position.
    pub fn notations(&self, position: Position) -> Vec<(&'static str, String)> {
        let grid = self.grid(position);
        let matrix = |[peg, empty, off]: [&'static str; 3], between_cells, between_rows| {
            let spelt = |cell| match cell {
                'x' => peg,
                '.' => empty,
                _ => off,
            };
            let row = |row: &str| row.chars().map(spelt).collect::<Vec<_>>().join(between_cells);
            grid.split('/').map(row).collect::<Vec<_>>().join(between_rows)
        };
        let mut all = vec![
            ("number", position.to_string()),
            ("grid", grid.clone()),
            ("octave", format!("[{}]", matrix(["1", "-1", "0"], " ", "; "))),
            ("array", format!("[[{}]]", matrix(["1", "0", "2"], ",", "],["))),
        ];
        // Tatham's Pegs would play any other board as a square one, and it refuses a position with under two
        // pegs or no empty hole.
        if self.lattice() == Lattice::Square && position.pegs() >= 2 && position != self.full() {
            let (columns, rows) = self.extent();
            all.push(("tatham", format!("{columns}x{rows}:{}", matrix(["P", "H", "O"], "", ""))));
        }
        if (self.first_number().is_some() || self.has_own_names()) && position.pegs() > 0 {
            all.push(("pegs", self.peg_list(position)));
        }
        let pattern = self.patterns().into_iter().find(|&(_, pegs)| pegs == position);
        all.extend(pattern.map(|(name, _)| ("pattern", name.to_owned())));
        all
    }
}

impl Notation {
    /// Reads a position of `board`. Each guess is added to `notes`.
    pub fn position(self, board: &Board, text: &str, notes: &mut Vec<Note>) -> Result<Position> {
        if strict::is_number(text) && !self.spells_cells(board, text) {
            return number::plain(board, text, notes);
        }
        if (self.peg, self.symbols) == (None, None)
            && let Some(position) = strict::grid(board, text)
        {
            return Ok(position);
        }
        if let Some(position) = list::of_own_names(board, text) {
            return position;
        }
        let text = &tidied(text)?;
        let pasted = Pasted { text, board, notation: self };
        any_form(pasted, notes)
            .or_else(|error| after_index(pasted, notes).unwrap_or(Err(error)))
            .map_err(|error| of_json(text).unwrap_or(error))
    }

    /// Whether `text` is a pattern's name or a list of pegs, be it one that `board` has or not.
    pub(super) fn names_pegs(self, board: &Board, text: &str) -> bool {
        let pasted = Pasted { text, board, notation: self };
        pattern_named(bare(text)).is_some()
            || list::of_own_names(board, text).is_some()
            || list::read(pasted, &mut Vec::new()).is_some()
    }

    /// The number of cells in `line`, if it is one row of a grid, with or without a label.
    pub(crate) fn cells_in_row(self, line: &str) -> Option<usize> {
        let grids =
            Grid::all(line.trim_start_matches(['3', '4', '5', '6', '7', '8', '9']), self).ok()?;
        let [row] = &grids[0].rows[..] else { return None };
        row.cells.iter().all(|cell| self.knows(cell.symbol)).then_some(row.cells.len())
    }

    /// Whether `line` is words, and neither cells nor a pattern's name.
    pub(crate) fn is_title(self, line: &str) -> bool {
        self.is_words(line) && pattern_named(bare(line)).is_none()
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
            && (is_ruler(line, true) && self.cells_in_row(line).is_none()
                || letters() && labels::is_header(line, true))
    }
}

/// The error for a JSON object that has neither a position's number nor an array.
fn of_json(text: &str) -> Option<Error> {
    let object = serde_json::from_str::<serde_json::Map<_, _>>(text).ok()?;
    let cause = "this JSON has no position: it needs the field \"position\", or an array of cells";
    (!object.contains_key("position") && !text.contains('[')).then(|| Error::input(cause))
}

fn any_form(pasted: Pasted, notes: &mut Vec<Note>) -> Result<Position> {
    let Pasted { text, board, notation } = pasted;
    let other = FORMS.iter().find_map(|form| form(pasted, notes));
    other.unwrap_or_else(|| fit::position(board, &Grid::all(text, notation)?, notes))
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
    let pattern = pattern_named(bare(text))?;
    let found = board.patterns().into_iter().find(|&(name, _)| name == pattern);
    let misfit = || format!("the pattern {pattern} does not fit the board {}", board.name());
    Some(found.map(|(_, position)| position).ok_or_else(|| Error::input(misfit())))
}

/// A header with several columns, one of them of positions, over a single row.
fn table(pasted: Pasted, notes: &mut Vec<Note>) -> Option<Result<Position>> {
    let mut content = pasted.notation.content(pasted.text);
    let column = Column::named(content.next()?.1, POSITION_COLUMNS).filter(|c| !c.is_alone())?;
    let (line, row) = content.next()?;
    if let Some((second, _)) = content.next() {
        return Some(Err(number::a_second(second)));
    }
    notes.push(Note::new(Doubt::Line, "only the column of positions was read"));
    let read = |cell| {
        check_cells(cell)?;
        pasted.notation.position(pasted.board, cell, notes)
    };
    Some(column.cell(row).and_then(read).map_err(|error| error.at(format_args!("line {line}"))))
}
