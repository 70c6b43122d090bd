//! Boards that were read as they stand, but look like another that is often meant.

use super::alphabet::{OFF, shown};
use super::classic::named_like;
use super::grid::{Grid, Row};
use super::off::StartIs;
use crate::base::words::quoted;
use crate::base::{Doubt, Note};
use crate::peg::{Board, Lattice};

/// A grid, and what was made of it.
pub(super) struct Drawn<'a> {
    pub grid: &'a Grid,
    pub off: char,
    pub peg: Option<char>,
    /// The lattice, if one was named.
    pub lattice: Option<Lattice>,
    pub board: &'a Board,
    pub start: StartIs,
}

const LOOK_ALIKES: [fn(&Drawn) -> Option<Note>; 7] = [
    count_on_top,
    end_mark,
    short_index,
    missing_cell,
    lost_indentation,
    triangle,
    padded_triangle,
];

pub(super) fn notes(drawn: &Drawn) -> impl Iterator<Item = Note> {
    LOOK_ALIKES.iter().filter_map(|note| note(drawn))
}

/// Whether `rows` are all as long as each other, and longer than `short`.
fn is_matrix_beside<'a>(rows: impl Iterator<Item = &'a Row> + Clone, short: &Row) -> bool {
    let widths = rows.map(|row| row.cells.len());
    widths.clone().min() == widths.clone().max() && widths.min() > Some(short.cells.len())
}

/// A short first row of digits over a matrix.
fn count_on_top(&Drawn { grid, .. }: &Drawn) -> Option<Note> {
    let first = quoted(grid.count_on_top.as_ref()?);
    let taken = format!("{first} was read as a row; if it is a count or a size, remove it");
    is_matrix_beside(grid.drawn().skip(1), &grid.rows[0]).then(|| Note::new(Doubt::Line, taken))
}

/// A short last row of zeros under a matrix, as ends the input of a contest problem.
fn end_mark(&Drawn { grid, .. }: &Drawn) -> Option<Note> {
    let last = grid.drawn().next_back()?;
    let taken = "the last zeros were read as a row; if they mark the end, remove them";
    (last.cells.iter().all(|cell| cell.symbol == '0')
        && is_matrix_beside(grid.drawn().rev().skip(1), last))
    .then(|| Note::new(Doubt::Line, taken))
}

/// A first row or column that counts to 2, and has the grid's only 2. Any longer one is labels.
fn short_index(&Drawn { grid, .. }: &Drawn) -> Option<Note> {
    let counts = |cells: String| ["012", "12"].contains(&&cells[..]);
    let which = if grid.count('2') != 1 || grid.drawn().count() < 2 {
        return None;
    } else if counts(grid.drawn().take(4).map(|row| row.cells[0].symbol).collect()) {
        "column"
    } else if counts(grid.drawn().next()?.cells.iter().take(4).map(|cell| cell.symbol).collect()) {
        "row"
    } else {
        return None;
    };
    let taken = format!("the first {which} was read as cells; if it is an index, remove it");
    Some(Note::new(Doubt::Line, taken))
}

/// A table with one cell blank or null, which may have been lost.
fn missing_cell(&Drawn { grid, off, board, .. }: &Drawn) -> Option<Note> {
    let (columns, rows) = board.extent();
    let taken = "the table's one cell with no value was read as off the board";
    let is_table = grid.in_fields && !grid.is_exact && off == OFF && columns.min(rows) > 1;
    (is_table && board.holes().len() > 3 && board.holes().len() + 1 == columns * rows)
        .then(|| Note::new(Doubt::OffBoard, taken))
}

/// Rows that are as long as a named board's, but don't stand as they do.
fn lost_indentation(&Drawn { grid, off, board, .. }: &Drawn) -> Option<Note> {
    let named = named_like(grid, off).filter(|_| off == OFF && !grid.has(OFF))?;
    let name = named.name();
    (named.lattice() == board.lattice() && named != board).then(|| {
        let taken = Note::new(Doubt::Layout, "the rows were read as they are indented");
        taken.or(format!("if this is a start on the board {name}"), "board", name)
    })
}

/// Rows of 1, 2, 3, … holes, where no lattice was named.
fn triangle(&Drawn { grid, off, lattice, .. }: &Drawn) -> Option<Note> {
    let lengths = grid.row_lengths(off);
    let counting = || 1..=lengths.len();
    let is_triangle =
        counting().eq(lengths.iter().copied()) || counting().rev().eq(lengths.iter().copied());
    let taken = Note::new(Doubt::Lattice, "the board was read as square, with no diagonal jumps");
    (is_triangle && lengths.len() >= 3 && lattice.is_none())
        .then(|| taken.or("for a triangle", "lattice", Lattice::Triangular))
}

/// A square whose holes are all empty to the right of a diagonal, as a matrix pads a triangle.
fn padded_triangle(&Drawn { grid, off, peg, start, .. }: &Drawn) -> Option<Note> {
    let lengths = grid.row_lengths(off);
    let side = lengths.len();
    if side < 3
        || grid.is_exact
        || start != StartIs::Drawn
        || lengths.iter().any(|&length| length != side)
    {
        return None;
    }
    let rows: Vec<_> = grid.drawn().collect();
    let is_padding = |(y, row): (usize, &&Row)| {
        row.holes(off).skip(y + 1).all(|(_, cell)| Some(cell.symbol) != peg)
    };
    let is_padded =
        rows.iter().enumerate().all(is_padding) || rows.iter().rev().enumerate().all(is_padding);
    let empty = shown(grid.cells().find(|&symbol| Some(symbol) != peg && symbol != off)?);
    let taken = format!("each {empty} was read as a hole; where one only pads a triangle, write _");
    (is_padded && grid.count(peg?) + 2 >= side * (side + 1) / 2)
        .then(|| Note::new(Doubt::OffBoard, taken))
}
