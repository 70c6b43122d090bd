//! Works out a board from a grid alone.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::grid::{Grid, OFF, Row, UNDERSCORE};
use super::look_alikes::{self, Drawn};
use super::off::{self, Sketch};
use super::placing::{DrawnHole, placed};
use super::{PasteFault, dialects};
use crate::base::{Doubt, Note, Result};
use crate::peg::{Board, Lattice, PegFault, Position, Puzzle};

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
    notes.extend(grid.notes.iter().cloned().chain(outside.note).chain(meaning.note));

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
    let pegs = pegs.fold(Position::default(), Position::toggled);
    let drawn = Drawn { grid: &grid, off, peg: meaning.peg, lattice, board: &board, start };
    notes.extend(look_alikes::notes(&drawn));
    Ok((board, pegs))
}

pub(super) fn named_boards() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        Puzzle::classic_names()
            .flat_map(Puzzle::named)
            .map(|puzzle| puzzle.board().clone())
            .collect()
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
