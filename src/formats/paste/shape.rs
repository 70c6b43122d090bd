//! Works out a board from a grid alone.

use std::borrow::Cow;

use super::alphabet::{OFF, UNDERSCORE};
use super::classic::{named_boards, named_like};
use super::dialects;
use super::grid::{Grid, Row, several_grids};
use super::look_alikes::{self, Drawn};
use super::off::{self, Sketch, StartIs};
use super::placing::{DrawnHole, placed};
use crate::base::{Doubt, Note, Result};
use crate::peg::{Board, Lattice, Position};

/// The board that `grid` draws, and the pegs on it. With no `name`, it is called by its own grid.
pub(super) fn board(
    name: Option<&str>,
    lattice: Option<Lattice>,
    grid: &Grid,
    start: StartIs,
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
        return Err(several_grids(lengths.len() / own.len()));
    }
    let mut places = grid.rows.iter().flat_map(|row| row.holes(off).map(move |_| row.place));
    match places.nth(Board::MAX_HOLES) {
        Some(place) => Board::check_holes(lengths.iter().sum()).map_err(|error| place.of(error)),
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
