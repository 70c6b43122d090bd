//! Rows of cells, before anything is known about what their symbols mean.

use super::dialects::{distinct, is_known, written};
use super::lines::{self, Drawing};
use super::{Notation, PasteFault, array, cells, game_id};
use crate::base::text::{check_cells, check_decoded};
use crate::base::{Error, Note, Result};
use crate::peg::{MINUS_ONE, Symbols};

/// Off the board, unless the grid makes no sense that way.
pub(super) const OFF: char = '_';

/// Stands for a `_` that may be an empty hole. The text has had its own wide characters made narrow.
pub(super) const UNDERSCORE: char = '＿';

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
#[derive(Clone)]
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

#[derive(Clone, Default)]
pub(super) struct Grid {
    /// Some may have no cells, but not all.
    pub rows: Vec<Row>,
    /// Whether the rows were fields between separators, so that `x` counts columns.
    pub in_fields: bool,
    /// The peg character that the user named.
    pub peg: Option<char>,
    /// Whether the meaning of each symbol was given. They have then become `x`, `.` and `_`.
    pub is_exact: bool,
    /// What `-1` has then become, if it was named.
    pub named_minus_one: Option<char>,
    /// The first line, if it was kept as a row but may be a count or a size.
    pub count_on_top: Option<String>,
    /// The lines that were passed over, but are like rows.
    pub notes: Vec<Note>,
}

impl Grid {
    /// The grid in some tidied text.
    pub fn read(text: &str, notation: Notation) -> Result<Self> {
        for (number, line) in (1..).zip(text.lines()) {
            let place = Place { line: text.contains('\n').then_some(number), row: None };
            check_cells(line).map_err(|error| place.error(error))?;
        }
        if let Some(rows) = game_id::rows(text) {
            let (rows, notes) = (rows?, Vec::from_iter(game_id::passed_over(text)));
            return Ok(Self { rows, notes, in_fields: true, is_exact: true, ..Self::default() });
        }
        let drawing = match array::rows(text, notation)? {
            Some(drawing) => drawing,
            None => lines::rows(text, notation)?,
        };
        let Drawing { lines, in_brackets, passed, count_on_top } = drawing;
        for line in &lines {
            check_decoded(&line.text).map_err(|error| line.place.error(error))?;
        }
        let (rows, in_fields) = cells::rows(&lines, in_brackets, notation)?;
        if rows.iter().all(|row| row.cells.is_empty()) {
            return Err(Error::from(match text.trim() {
                "" => PasteFault::Empty,
                text => PasteFault::NoGrid { found: text.to_owned() },
            }));
        }
        let mut grid = Self { rows, in_fields, count_on_top, ..Self::default() };
        grid.notes = super::margins::notes(&passed, &grid);
        if let Some(symbols) = notation.symbols {
            return grid.made_exact(symbols);
        }
        grid.peg = notation.peg;
        // `x` and `X` are one symbol, unless the user has called one of them the peg.
        let folds = !matches!(grid.peg, Some('x' | 'X')) && grid.has('x');
        Ok(if folds { grid.with('X', 'x') } else { grid })
    }

    fn made_exact(mut self, symbols: Symbols) -> Result<Self> {
        for Row { place, cells } in &mut self.rows {
            for cell in cells {
                let Some(meaning) = symbols.0.iter().position(|&s| s == cell.symbol) else {
                    let symbol = written(cell.symbol);
                    return Err(place.error(PasteFault::NotAmongSymbols { symbol, symbols }));
                };
                cell.symbol = ['x', '.', OFF][meaning];
            }
        }
        let minus_one = symbols.0.iter().position(|&symbol| symbol == MINUS_ONE);
        let named_minus_one = minus_one.map(|meaning| ['x', '.', OFF][meaning]);
        Ok(Self { is_exact: true, named_minus_one, ..self })
    }

    /// The symbol that took two characters in the text, if the grid has it.
    pub fn wide(&self) -> Option<char> {
        Some(self.named_minus_one.unwrap_or(MINUS_ONE)).filter(|&symbol| self.has(symbol))
    }

    /// This grid with `new` in place of `old`.
    pub fn with(mut self, old: char, new: char) -> Self {
        let cells = self.rows.iter_mut().flat_map(|row| &mut row.cells);
        cells.filter(|cell| cell.symbol == old).for_each(|cell| cell.symbol = new);
        self
    }

    /// The rows that are not blank.
    pub fn drawn(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.cells.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.symbol)
    }

    /// The number of holes in each row that has any, if `off` is off the board.
    pub fn row_lengths(&self, off: char) -> Vec<usize> {
        self.rows.iter().map(|row| row.holes(off).count()).filter(|&holes| holes > 0).collect()
    }

    /// Whether all the rows that are not blank have as many cells.
    pub fn is_rectangle(&self) -> bool {
        let widths = self.drawn().map(|row| row.cells.len());
        widths.clone().min() == widths.max()
    }

    /// Every symbol but [`OFF`]: at most a peg, an empty hole and one for off the board.
    pub fn symbols(&self) -> Result<Vec<char>> {
        let found = distinct(self.cells().filter(|&symbol| symbol != OFF), 4);
        if found.len() <= 3 {
            return Ok(found);
        }
        Err(self.unknown_character().unwrap_or_else(|| self.one_too_many(&found)))
    }

    pub fn has(&self, symbol: char) -> bool {
        self.cells().any(|cell| cell == symbol)
    }

    pub fn count(&self, symbol: char) -> usize {
        self.cells().filter(|&cell| cell == symbol).count()
    }

    /// The first row that has `symbol`.
    pub fn place_of(&self, symbol: char) -> Place {
        let row = self.rows.iter().find(|row| row.cells.iter().any(|cell| cell.symbol == symbol));
        row.unwrap_or(&self.rows[0]).place
    }

    /// The error for a character that no dialect uses, if there is one.
    pub fn unknown_character(&self) -> Option<Error> {
        let unknown = self.cells().find(|&c| !is_known(c) && Some(c) != self.peg)?;
        Some(self.place_of(unknown).error(PasteFault::UnknownSymbol { symbol: written(unknown) }))
    }

    /// The error that blames the rarest of `found`, or an unknown one.
    pub fn one_too_many(&self, found: &[char]) -> Error {
        let rank = |&c: &char| (is_known(c) || Some(c) == self.peg, self.count(c));
        let odd = found.iter().rev().copied().min_by_key(rank).unwrap_or(OFF);
        let others = found.iter().copied().filter(|&c| c != odd).map(written).collect();
        let fault = PasteFault::OddSymbol { symbol: written(odd), is_known: is_known(odd), others };
        self.place_of(odd).error(fault)
    }
}
