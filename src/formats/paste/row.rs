//! One row of a grid: where it stood, its text, and its cells.

use std::fmt::Display;

use super::alphabet::NULL;
use crate::base::Error;

/// Where a row stood in the text: on which line if there were several, and where on it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: Option<usize>,
    pub row: Option<usize>,
}

impl Place {
    /// That `line` of `text`.
    pub fn on(line: usize, text: &str) -> Self {
        Self { line: text.contains('\n').then_some(line), row: None }
    }

    pub fn error(self, cause: impl Display) -> Error {
        self.of(Error::input(cause))
    }

    pub fn of(self, error: Error) -> Error {
        let parts =
            [self.line.map(|it| format!("line {it}")), self.row.map(|it| format!("row {it}"))];
        let place = Vec::from_iter(parts.into_iter().flatten()).join(", ");
        if place.is_empty() { error } else { error.at(place) }
    }
}

/// The text of one row, which may be blank.
pub(super) struct Line {
    pub place: Place,
    pub text: String,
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
    /// A row with `cells` side by side.
    pub fn counted(place: Place, cells: &[Cell]) -> Self {
        Self { place, cells: (0..).zip(cells).map(|(x, &cell)| Cell { x, ..cell }).collect() }
    }

    /// The cells that are holes if `off` is off the board, each with its index in the row.
    pub fn holes(&self, off: Option<char>) -> impl Iterator<Item = (usize, Cell)> + Clone {
        let cells = self.cells.iter().copied().enumerate();
        cells.filter(move |(_, cell)| Some(cell.symbol) != off && cell.symbol != NULL)
    }
}

pub(super) fn several_grids(grids: usize) -> Error {
    Error::input(format_args!("there are {grids} grids, but one is needed here"))
        .advise("give it as --batch FILE, or as --puzzles FILE if each is its own board")
}
