//! Works out a board from a grid alone.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::grid::{Grid, OFF, Row, UNDERSCORE};
use super::off::{self, Sketch};
use super::placing::{DrawnHole, placed};
use super::{PasteFault, dialects};
use crate::peg::{Board, Lattice, PegFault, Position, Puzzle};
use crate::{Doubt, Note, Result};

/// What the pegs in a board's grid are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// They are the start.
    Drawn,
    /// The start may be given elsewhere.
    Elsewhere,
    /// The start is given elsewhere, and the grid may be a mask of the holes.
    Masked,
}

/// The board that `grid` draws, and the pegs on it. With no `name`, it is called by its own grid.
pub(super) fn board(
    name: Option<&str>,
    lattice: Option<Lattice>,
    grid: &Grid,
    start: Start,
    notes: &mut Vec<Note>,
) -> Result<(Board, Position)> {
    if let Some(error) = grid.unknown_character().filter(|_| grid.peg.is_none()) {
        return Err(error);
    }
    let outside = off::outside(&Sketch { grid, symbols: &grid.symbols()?, start })?;
    let (grid, off) = match (outside.underscore_is_hole, outside.symbol.unwrap_or(OFF)) {
        (true, off) => (Cow::Owned(grid.clone().with(OFF, UNDERSCORE)), off),
        (false, off) => (Cow::Borrowed(grid), off),
    };
    let mut in_holes = grid.symbols()?;
    in_holes.retain(|&symbol| symbol != off);
    let meaning = dialects::meaning(&grid, &in_holes, off)?;
    check_size(&grid, off)?;
    notes.extend(
        grid.notes.iter().cloned().chain(count_kept(&grid)).chain(outside.note).chain(meaning.note),
    );

    let rows = without_spacing(&grid, off, notes);
    let holes = placed(&grid, &rows, off, lattice.unwrap_or(Lattice::Square), notes)?;
    let left = holes.iter().map(|hole| hole.x).min().unwrap_or(0);
    let top = holes.first().map_or(0, |hole| hole.row);
    let cell = |hole: &DrawnHole| ((hole.x - left) as usize, hole.row - top);
    let called =
        |name: &str| Board::new(name, lattice.unwrap_or(Lattice::Square), holes.iter().map(cell));
    let mut board = called(name.unwrap_or_default())?;
    if name.is_none() {
        board = called(&board.grid(board.full()))?;
    }
    let pegs = holes.iter().filter(|hole| Some(hole.symbol) == meaning.peg).map(cell);
    let pegs = pegs.filter_map(|(column, row)| board.hole_at(column, row));
    let start = pegs.fold(Position::default(), Position::toggled);
    notes.extend(lost_indentation(&grid, off, &board));
    notes.extend(lattice.is_none().then(|| like_a_triangle(&grid, off)).flatten());
    Ok((board, start))
}

pub(super) fn named_boards() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        Puzzle::names().flat_map(Puzzle::named).map(|puzzle| puzzle.board().clone()).collect()
    });
    &BOARDS
}

/// The named board whose rows have as many holes as the grid's.
pub(super) fn named_like(grid: &Grid, off: char) -> Option<&'static Board> {
    let lengths = grid.row_lengths(off);
    named_boards().iter().find(|board| board.row_lengths() == lengths)
}

/// Refuses a board of too many holes, and one that is a named board over and over.
fn check_size(grid: &Grid, off: char) -> Result<()> {
    let lengths = grid.row_lengths(off);
    let repeats = |own: &Vec<usize>| {
        let is_plain = own.iter().min() == own.iter().max();
        let is_parted = grid.drawn().count() < grid.rows.len();
        lengths.len() > own.len()
            && lengths.chunks(own.len()).all(|part| part == own)
            && (is_parted || !is_plain)
    };
    if let Some(own) = named_boards().iter().map(Board::row_lengths).find(repeats) {
        return Err(PasteFault::SeveralGrids { grids: lengths.len() / own.len() }.into());
    }
    let mut places = grid.rows.iter().flat_map(|row| row.holes(off).map(move |_| row.place));
    match places.nth(Board::MAX_HOLES) {
        Some(place) => Err(place.error(PegFault::TooManyHoles { holes: lengths.iter().sum() })),
        None => Ok(()),
    }
}

/// The note for a short first row of digits over a matrix.
fn count_kept(grid: &Grid) -> Option<Note> {
    let widths = || grid.drawn().skip(1).map(|row| row.cells.len());
    let is_matrix =
        widths().min() == widths().max() && widths().min() > Some(grid.rows[0].cells.len());
    let first = crate::words::quoted(grid.count_on_top.as_ref().filter(|_| is_matrix)?);
    Some(Note::new(
        Doubt::Line,
        format!("{first} was read as a row; if it is a count or a size, remove it"),
    ))
}

/// The rows, without blank lines that are only spacing.
fn without_spacing<'a>(grid: &'a Grid, off: char, notes: &mut Vec<Note>) -> Vec<&'a Row> {
    let drawn: Vec<_> = grid.drawn().collect();
    if drawn.len() == grid.rows.len() {
        return drawn;
    }
    let alternate =
        (grid.rows.iter().enumerate()).all(|(at, row)| row.cells.is_empty() == (at % 2 == 1));
    let mut note = |taken| {
        notes.push(Note::new(
            Doubt::Layout,
            format!("{taken}; a board is one grid, with _ for a row of no holes"),
        ));
    };
    // A grid with its own off-board symbol would have drawn a row of no holes with that.
    if off != OFF && (alternate || named_like(grid, off).is_some()) {
        return drawn;
    }
    if off != OFF || alternate && drawn.len() >= 3 || named_like(grid, off).is_some() {
        note("blank lines between rows were ignored");
        return drawn;
    }
    note("a blank line between rows was read as a row of no holes");
    grid.rows.iter().collect()
}

/// The note for rows that are as long as a named board's, but don't stand as they do.
fn lost_indentation(grid: &Grid, off: char, board: &Board) -> Option<Note> {
    let named = named_like(grid, off).filter(|_| off == OFF && !grid.has(OFF))?;
    let name = named.name();
    (named.lattice() == board.lattice() && named != board).then(|| {
        let taken = Note::new(Doubt::Layout, "the rows were read as they are indented");
        taken.or(format!("if this is a start on the board {name}"), "board", name)
    })
}

/// The note for rows of 1, 2, 3, … holes, where no lattice was named.
fn like_a_triangle(grid: &Grid, off: char) -> Option<Note> {
    let lengths = grid.row_lengths(off);
    let counting = || 1..=lengths.len();
    let is_triangle =
        counting().eq(lengths.iter().copied()) || counting().rev().eq(lengths.iter().copied());
    let taken = Note::new(Doubt::Lattice, "the board was read as square, with no diagonal jumps");
    (is_triangle && lengths.len() >= 3)
        .then(|| taken.or("for a triangle", "lattice", Lattice::Triangular))
}
