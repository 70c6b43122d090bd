//! Finds the column of each hole that a grid draws.

use super::alphabet::OFF;
use super::grid::{Grid, Row};
use crate::base::{Doubt, Note, Result};
use crate::peg::Lattice;

/// A hole as it is drawn.
#[derive(Clone, Copy)]
pub(super) struct DrawnHole {
    pub x: i64,
    pub row: usize,
    pub symbol: char,
}

/// The holes in reading order, with `x` as their column.
pub(super) fn placed(
    grid: &Grid,
    rows: &[&Row],
    off: char,
    lattice: Lattice,
    notes: &mut Vec<Note>,
) -> Result<Vec<DrawnHole>> {
    let mut holes = in_columns(grid, rows, off, lattice, notes)?;
    if lattice == Lattice::Triangular {
        notes.extend(centre_narrowing_rows(&mut holes, grid.has(OFF) && !grid.is_exact));
    }
    Ok(holes)
}

/// On a triangular lattice a row that is flush left leans away from a longer one above it, which few
/// mean. A triangle on its point is put right, unless its columns are `spelt_out` with `_`.
fn centre_narrowing_rows(holes: &mut [DrawnHole], spelt_out: bool) -> Option<Note> {
    let rows: Vec<_> = holes.chunk_by(|a, b| a.row == b.row).collect();
    let is_solid = |row: &&[DrawnHole]| (holes[0].x..).zip(*row).all(|(x, hole)| hole.x == x);
    let is_step = |pair: &[&[DrawnHole]]| {
        pair[0].len().abs_diff(pair[1].len()) == 1 && pair[0][0].row + 1 == pair[1][0].row
    };
    let narrows = rows.windows(2).any(|pair| pair[0].len() > pair[1].len());
    if rows.len() < 3 || !narrows || !rows.iter().all(is_solid) || !rows.windows(2).all(is_step) {
        return None;
    }
    if spelt_out || !rows.iter().map(|row| row.len()).eq((1..=rows.len()).rev()) {
        let taken =
            "the rows were read as flush left, so the board leans; centre them if it should not";
        return Some(Note::new(Doubt::Layout, taken));
    }
    let top = holes[0].row;
    holes.iter_mut().for_each(|hole| hole.x += (hole.row - top) as i64);
    Some(Note::new(
        Doubt::Layout,
        "the rows were read as a triangle on its point, whatever their indentation",
    ))
}

fn in_columns(
    grid: &Grid,
    rows: &[&Row],
    off: char,
    lattice: Lattice,
    notes: &mut Vec<Note>,
) -> Result<Vec<DrawnHole>> {
    let measured = |x: &dyn Fn(&Row, usize) -> usize| -> Vec<DrawnHole> {
        let row = |(number, &row): (usize, &&Row)| {
            let holes = row.holes(off).map(|(index, cell)| (x(row, index) as i64, cell.symbol));
            holes.map(|(x, symbol)| DrawnHole { x, row: number, symbol }).collect::<Vec<_>>()
        };
        rows.iter().enumerate().flat_map(row).collect()
    };
    let drawn = || rows.iter().filter(|row| !row.cells.is_empty());
    let gaps = || drawn().flat_map(|row| row.cells.windows(2).map(|pair| pair[1].x - pair[0].x));
    let pitch = if grid.in_fields { 1 } else { gaps().min().unwrap_or(1) as i64 };
    let width = drawn().next().map_or(0, |row| row.cells.len());
    let indent = drawn().next().map_or(0, |row| row.cells[0].x);
    let starts_align = drawn().all(|row| row.cells[0].x.abs_diff(indent) <= 1);
    let wide = grid.wide();
    let has_off = off != OFF || grid.has(OFF);
    let matrix = !grid.in_fields
        && drawn().all(|row| row.cells.len() == width)
        && (has_off && pitch > 1 && lattice.is_squared() || wide.is_some() && starts_align);

    let (holes, pitch) = match matrix {
        true => (measured(&|_, index| index), 1),
        false => (measured(&|row, index| row.cells[index].x), pitch),
    };
    let first_astray = match on_lattice(&holes, pitch, lattice, has_off && pitch == 1, notes) {
        Ok(holes) => return Ok(holes),
        Err(row) => row,
    };
    // A -1 may have pushed the rest of its row along.
    let pushed = |row: &Row, index: usize| {
        row.cells[index].x - row.cells[..=index].iter().filter(|c| Some(c.symbol) == wide).count()
    };
    if wide.is_some()
        && let Ok(holes) = on_lattice(&measured(&pushed), 2, lattice, false, notes)
    {
        return Ok(holes);
    }
    let (place, cause) =
        (rows[first_astray].place, "the cells do not line up with those before them");
    Err(match on_lattice(&holes, pitch, Lattice::Triangular, false, &mut Vec::new()) {
        Ok(_) => place.error(cause).advise("for a triangle, give --lattice triangular"),
        Err(_) => place.error(format_args!("{cause}; write _ where there is no hole")),
    })
}

/// Turns distances into columns, or gives the first row that is off the lattice.
fn on_lattice(
    holes: &[DrawnHole],
    pitch: i64,
    lattice: Lattice,
    literal: bool,
    notes: &mut Vec<Note>,
) -> Result<Vec<DrawnHole>, usize> {
    // Centring moves each row half a pitch to the left of the one above.
    let columns = |pitch: i64, lean: i64| -> Result<Vec<DrawnHole>, usize> {
        let doubled = |hole: &DrawnHole| 2 * hole.x + lean * pitch * hole.row as i64;
        let column = |hole: &DrawnHole| match doubled(hole) - doubled(&holes[0]) {
            distance if distance % (2 * pitch) == 0 => {
                Ok(DrawnHole { x: distance / (2 * pitch), ..*hole })
            }
            _ => Err(hole.row),
        };
        holes.iter().map(column).collect()
    };
    if lattice.is_squared() {
        return columns(pitch, 0);
    }
    let rows: Vec<_> = holes.chunk_by(|a, b| a.row == b.row).collect();
    let gaps = || rows.iter().flat_map(|row| row.windows(2).map(|pair| pair[1].x - pair[0].x));

    // Rows of 1, 2, 3, … evenly spaced holes are a triangle, however they are indented.
    let growing = (1..)
        .zip(&rows)
        .all(|(length, row)| row.len() == length && row[0].row == holes[0].row + length - 1);
    if growing && rows.len() >= 3 && gaps().min() == gaps().max() && gaps().min() <= Some(2 * pitch)
    {
        let spread = gaps().min() > Some(pitch);
        if !spread || columns(2 * pitch, 1).is_ok() {
            let gap = gaps().min().unwrap_or(1);
            let step = |pair: &[&[DrawnHole]]| pair[0][0].x - pair[1][0].x;
            let steps = |wanted| rows.windows(2).all(|pair| 2 * step(pair) == wanted);
            if !steps(0) && !steps(gap) {
                notes.push(Note::new(
                    Doubt::Layout,
                    "the rows were read as a triangle, whatever their indentation",
                ));
            }
            let row = |row: &[DrawnHole]| {
                (0..).zip(row).map(|(x, &hole)| DrawnHole { x, ..hole }).collect::<Vec<_>>()
            };
            return Ok(rows.iter().flat_map(|holes| row(holes)).collect());
        }
    }
    // Cells in every other column, as a spreadsheet centres them.
    if pitch == 1
        && rows.len() > 1
        && gaps().min() == Some(2)
        && let Ok(centred) = columns(2, 1)
    {
        if literal {
            notes.push(Note::new(
                Doubt::Layout,
                "the rows were read as centred, with a gap between neighbours",
            ));
        }
        return Ok(centred);
    }
    columns(pitch, 0).or_else(|row| columns(pitch, 1).map_err(|other| row.max(other)))
}
