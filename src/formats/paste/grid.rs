//! Rows of cells, before anything is known about what their symbols mean.

use std::borrow::Cow;
use std::fmt::Display;

use super::alphabet::{OFF, distinct, is_known, shown};
use crate::base::{Error, Note, Result};
use crate::peg::MINUS_ONE;

/// Where a row stood in the text: on which line if there were several, and where on it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: Option<usize>,
    pub row: Option<usize>,
}

impl Place {
    /// The error for bad input here.
    pub fn error(self, cause: impl Display) -> Error {
        self.of(Error::input(cause))
    }

    /// `error`, at this place.
    pub fn of(self, error: Error) -> Error {
        match (self.line, self.row) {
            (Some(line), Some(row)) => error.at(format_args!("line {line}, row {row}")),
            (Some(line), None) => error.at(format_args!("line {line}")),
            (None, Some(row)) => error.at(format_args!("row {row}")),
            (None, None) => error,
        }
    }
}

/// The text of one row, which may be blank.
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: Cow<'a, str>,
    /// Whether a `/` joined it to other rows.
    pub is_joined: bool,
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
        let error = self.place_of(unknown).error(format_args!(
            "unknown character {}; write x for a peg, . for an empty hole and _ off the board",
            shown(unknown)
        ));
        Some(error.advise("or name the peg with --peg, or all three with --symbols"))
    }

    /// The error that blames the rarest of `found`, or an unknown one.
    pub fn one_too_many(&self, found: &[char]) -> Error {
        let rank = |&c: &char| (is_known(c) || Some(c) == self.peg, self.count(c));
        let odd = found.iter().rev().copied().min_by_key(rank).unwrap_or(OFF);
        let others: Vec<_> = found.iter().copied().filter(|&c| c != odd).map(shown).collect();
        let (kind, others) =
            (if is_known(odd) { "unexpected" } else { "unknown" }, others.join(" and "));
        let cause = format_args!("{kind} character {} in a grid of {others}", shown(odd));
        self.place_of(odd).error(cause).advise(NAME_ALL_SYMBOLS)
    }
}

pub(super) const NAME_ALL_SYMBOLS: &str =
    "if it is meant, name peg, empty and off the board with --symbols";

pub(super) fn several_grids(grids: usize) -> Error {
    Error::input(format_args!("there are {grids} grids, but one is needed here"))
        .advise("give it as --batch FILE")
}
