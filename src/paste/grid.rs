//! Rows of cells, before anything is known about what their symbols mean.

use super::lines::{self, Line};
use super::{PasteFault, array, game_id, symbols};
use crate::text::check_decoded;
use crate::{Error, Result};

/// Off the board in every notation.
pub(super) const OFF: char = '_';

/// Stands for `-1`. The text has had its own minus signs turned into hyphens.
pub(super) const MINUS_ONE: char = '−';

/// Where a row stood in the text: on which line if there were several, and where on it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: Option<usize>,
    pub row: Option<usize>,
}

impl Place {
    pub fn error(self, fault: impl Into<Error>) -> Error {
        let error = fault.into();
        match (self.line, self.row) {
            (Some(line), Some(row)) => error.at(format_args!("line {line}, row {row}")),
            (Some(line), None) => error.at(format_args!("line {line}")),
            (None, Some(row)) => error.at(format_args!("row {row}")),
            (None, None) => error,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub symbol: char,
    /// How far along the row it is, in characters or in fields.
    pub x: usize,
}

/// Spaces and empty fields are not among the cells.
pub(super) struct Row {
    pub place: Place,
    pub cells: Vec<Cell>,
}

impl Row {
    /// The cells that are holes if `off` is off the board, each with its index in the row.
    pub fn holes(&self, off: char) -> impl Iterator<Item = (usize, Cell)> + Clone {
        let cells = self.cells.iter().copied().enumerate();
        cells.filter(move |(_, cell)| cell.symbol != off && cell.symbol != OFF)
    }
}

pub(super) struct Grid {
    /// Some may have no cells, but not all.
    pub rows: Vec<Row>,
    /// Whether the rows were fields between separators, so that `x` counts columns.
    pub in_fields: bool,
    /// The peg character that the user named.
    pub peg: Option<char>,
}

impl Grid {
    pub fn read(text: &str, peg: Option<char>) -> Result<Self> {
        if let Some(rows) = game_id::rows(text) {
            return Ok(Self { rows: rows?, in_fields: true, peg: None });
        }
        let (lines, in_brackets) = match array::rows(text, peg)? {
            Some(lines) => (lines, true),
            None => (lines::rows(text, peg)?, false),
        };
        for line in &lines {
            check_decoded(&line.text).map_err(|error| line.place.error(error))?;
        }
        let fields = in_fields(&lines, in_brackets)?;
        let in_fields = fields.is_some();
        let mut rows = fields.unwrap_or_else(|| lines.iter().map(drawn).collect());
        if rows.iter().all(|row| row.cells.is_empty()) {
            return Err(Error::from(match text.trim() {
                "" => PasteFault::Empty,
                text => PasteFault::NoGrid { found: text.to_owned() },
            }));
        }
        // `x` and `X` are one symbol, unless the user has called one of them the peg.
        if !matches!(peg, Some('x' | 'X')) && text.contains('x') {
            let cells = rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.filter(|cell| cell.symbol == 'X').for_each(|cell| cell.symbol = 'x');
        }
        Ok(Self { rows, in_fields, peg })
    }

    /// Every symbol but [`OFF`]: at most a peg, an empty hole and one for off the board.
    pub fn symbols(&self) -> Result<Vec<char>> {
        let cells = self.rows.iter().flat_map(|row| row.holes(OFF));
        let found = symbols::distinct(cells.map(|(_, cell)| cell.symbol), 4);
        if found.len() <= 3 {
            return Ok(found);
        }
        Err(self.unknown_character().unwrap_or_else(|| self.one_too_many(&found)))
    }

    pub fn has(&self, symbol: char) -> bool {
        self.count(symbol) > 0
    }

    pub fn count(&self, symbol: char) -> usize {
        self.rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.symbol == symbol).count()
    }

    /// The first row that has `symbol`.
    pub fn place_of(&self, symbol: char) -> Place {
        let row = self.rows.iter().find(|row| row.cells.iter().any(|cell| cell.symbol == symbol));
        row.unwrap_or(&self.rows[0]).place
    }

    /// The error for a character that no notation uses, if there is one.
    pub fn unknown_character(&self) -> Option<Error> {
        let mut symbols = self.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.symbol);
        let unknown = symbols.find(|&c| !symbols::is_known(c) && Some(c) != self.peg)?;
        Some(self.place_of(unknown).error(PasteFault::UnknownSymbol { symbol: unknown }))
    }

    /// The error that blames the rarest of `found`, or an unknown one.
    pub fn one_too_many(&self, found: &[char]) -> Error {
        let rank = |&c: &char| (symbols::is_known(c) || Some(c) == self.peg, self.count(c));
        let odd = found.iter().rev().copied().min_by_key(rank).unwrap_or(OFF);
        let others = found.iter().copied().filter(|&c| c != odd).collect();
        self.place_of(odd).error(PasteFault::OddSymbol { symbol: odd, others })
    }
}

/// The symbol of a field that holds one cell; a space if it is empty.
pub(super) fn cell(field: &str) -> Option<char> {
    let field = field.trim();
    let field = lines::unquoted(field).unwrap_or(field).trim();
    let mut chars = field.chars();
    if let (first, None) = (chars.next(), chars.next()) {
        return Some(first.unwrap_or(' '));
    }
    // 1.0 and 1e+00 are 1, but 01 is two cells.
    let is_number = field == "-1" || field.contains(['.', 'e', 'E']) && !field.starts_with('.');
    let is = |word: &str| field.eq_ignore_ascii_case(word);
    match is_number.then(|| field.parse::<f64>().ok()).flatten() {
        Some(-1.0) => Some(MINUS_ONE),
        Some(digit @ (0.0 | 1.0 | 2.0)) => char::from_digit(digit as u32, 10),
        _ if is("true") => Some('1'),
        _ if is("false") => Some('0'),
        _ => ["null", "none", "nil", "nan"].into_iter().any(is).then_some(OFF),
    }
}

/// The rows, if their cells are set apart by a separator.
fn in_fields(lines: &[Line], in_brackets: bool) -> Result<Option<Vec<Row>>> {
    let row = |line: &Line, fields: &mut dyn Iterator<Item = &str>| {
        let mut cells = Vec::new();
        for (x, field) in fields.enumerate() {
            let not_a_cell = || (line.place, field.trim().to_owned());
            let symbol = cell(field).ok_or_else(not_a_cell)?;
            cells.extend((symbol != ' ').then_some(Cell { symbol, x }));
        }
        Ok::<_, (Place, String)>(Row { place: line.place, cells })
    };
    for separator in [';', ',', '|', '\t'] {
        if !lines.iter().any(|line| line.text.contains(separator)) {
            continue;
        }
        let rows = lines.iter().map(|line| row(line, &mut line.text.split(separator)));
        // Tabs also indent a drawing, bars frame one, and a spreadsheet may hold one in a column.
        let between = |line: &Line| lines::bare(&line.text).contains(separator);
        match rows.collect() {
            Ok(rows) => return Ok(Some(rows)),
            Err((place, field)) if matches!(separator, ',' | ';') && lines.iter().any(between) => {
                return Err(place.error(PasteFault::NotACell { found: field }));
            }
            Err(_) => {}
        }
    }
    // Spaces only part the numbers of a matrix, whatever their widths.
    let numeric = |line: &Line| line.text.contains(|c: char| c.is_ascii_digit());
    let spaced_floats = |line: &Line| line.text.contains(".0") && line.text.trim().contains(' ');
    if in_brackets && lines.iter().any(numeric) || lines.iter().any(spaced_floats) {
        let rows = lines.iter().map(|line| row(line, &mut line.text.split_whitespace()).ok());
        let rows: Option<Vec<_>> = rows.collect();
        return Ok(rows);
    }
    Ok(None)
}

/// A row in which every character stands where it is drawn.
fn drawn(line: &Line) -> Row {
    let mut cells = Vec::with_capacity(line.text.len());
    let mut x = 0;
    let mut chars = line.text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\t' => x |= 7,
            ' ' | '|' | '"' => {}
            ',' | ';' if cells.is_empty() => {}
            '-' if chars.next_if_eq(&'1').is_some() => {
                x += 1;
                cells.push(Cell { symbol: MINUS_ONE, x });
            }
            symbol => cells.push(Cell { symbol, x }),
        }
        x += 1;
    }
    Row { place: line.place, cells }
}
