//! Finds the column and the row of each hole that a grid draws.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::fit::NAMED_BOARDS;
use super::grid::Grid;
use super::row::{Row, several_grids};
use crate::base::{Doubt, Error, Result};
use crate::peg::{Board, Lattice};

/// A hole's column, its row and its symbol.
pub(super) type Placed = (i64, usize, char);

/// The holes in reading order, and a note if their places were a guess.
pub(super) type Placing = (Vec<Placed>, Option<&'static str>);

/// `grid` without blank lines that are only spacing. It fails if blanks part it, or if it has too many holes.
pub(super) fn one_grid(grid: &Grid, off: Option<char>) -> Result<Cow<'_, Grid>> {
    let lengths = grid.row_lengths(off);
    let repeats = |own: &Vec<usize>| {
        own.iter().min() < own.iter().max()
            && lengths.len() > own.len()
            && lengths.chunks(own.len()).all(|part| part == own)
    };
    if let Some(own) =
        NAMED_BOARDS.iter().filter(|_| lengths.len() > 7).map(Board::row_lengths).find(repeats)
    {
        return Err(several_grids(lengths.len() / own.len()));
    }
    if let Some(place) =
        grid.rows.iter().flat_map(|row| row.holes(off).map(|_| row.place)).nth(Board::MAX_HOLES)
    {
        Board::check_holes(lengths.iter().sum()).map_err(|error| place.of(error))?;
    }
    let is_blank = |row: &Row| row.cells.is_empty() && row.place.row.is_none();
    let parts: Vec<_> =
        grid.rows.split(is_blank).map(<[_]>::len).filter(|&rows| rows > 0).collect();
    let columns = Vec::from_iter(BTreeSet::from_iter(
        grid.rows.iter().flat_map(|row| &row.cells).map(|it| it.x),
    ));
    let beside = 1 + columns.windows(2).filter(|two| two[1] - two[0] > grid.pitch).count();
    let are_holes = "write _ where one board has no hole";
    match (parts.len(), beside) {
        _ if grid.notation.named().is_some_and(|named| named[2] == ' ') => Ok(Cow::Borrowed(grid)),
        (_, 2..) if lengths.len() > 1 => Err(Error::input(format_args!(
            "there are {beside} grids side by side, but one is needed here; {are_holes}"
        ))),
        (..=1, _) => Ok(Cow::Borrowed(grid)),
        (rows, _) if rows == lengths.len() && (rows > 2 || off.is_some_and(|it| it != '_')) => {
            let rows = grid.drawn().cloned().collect();
            Ok(Cow::Owned(
                Grid { rows, ..grid.clone() }
                    .noted(Doubt::Layout, "blank lines between rows were passed over"),
            ))
        }
        (grids, _) => Err(several_grids(grids).reworded(|cause| format!("{cause}; {are_holes}"))),
    }
}

/// Each way to put the holes of `grid` on `lattice`. There is one, but for flush rows on a triangular lattice.
pub(super) fn placings(grid: &Grid, off: Option<char>, lattice: Lattice) -> Result<Vec<Placing>> {
    let rows = grid.rows.iter().enumerate();
    let holes: Vec<Placed> = rows
        .flat_map(|(y, row)| row.holes(off).map(move |(_, it)| (it.x as i64, y, it.symbol)))
        .collect();
    // Centring moves each row half a pitch to the left of the one above.
    let columns = |pitch: i64, lean: i64| {
        let doubled = |&(x, y, _): &Placed| 2 * x + lean * pitch * y as i64;
        let column = |hole: &Placed| match doubled(hole) - doubled(&holes[0]) {
            distance if distance % (2 * pitch) == 0 => Ok((distance / (2 * pitch), hole.1, hole.2)),
            _ => Err(grid.rows[hole.1].place.error(
                "the cells do not line up with those before them; write _ where there is no hole",
            )),
        };
        holes.iter().map(column).collect::<Result<Vec<_>>>()
    };
    let (pitch, rows) = (grid.pitch as i64, Vec::from_iter(holes.chunk_by(|a, b| a.1 == b.1)));
    let gaps = BTreeSet::from_iter(
        rows.iter().flat_map(|row| row.windows(2).map(|two| two[1].0 - two[0].0)),
    );
    if lattice.is_squared() {
        return Ok(vec![(columns(pitch, 0)?, None)]);
    } else if let (1, 2.., Some(2), Ok(centred)) = (pitch, rows.len(), gaps.first(), columns(2, 1))
    {
        let taken = "the rows were read as centred, with a gap between neighbours";
        return Ok(vec![(centred, off.map(|_| taken))]);
    }
    let drawn = columns(pitch, 0).or_else(|_| columns(pitch, 1));
    // Rows without gaps that each gain or lose a hole can be centred by their lengths alone.
    let steps = |by: fn(usize, usize) -> bool| {
        rows.windows(2).all(|two| two[0][0].1 + 1 == two[1][0].1 && by(two[0].len(), two[1].len()))
    };
    if rows.len() < 3
        || gaps.iter().any(|&gap| gap != pitch)
        || grid.is_padded
        || !steps(|a, b| a.abs_diff(b) == 1)
    {
        return Ok(vec![(drawn?, None)]);
    }
    let start =
        |row: &[Placed]| ((row[0].1 - rows[0][0].1 + rows[0].len()) as i64 - row.len() as i64) / 2;
    let centred = Vec::from_iter(
        rows.iter().flat_map(|row| (start(row)..).zip(*row).map(|(x, it)| (x, it.1, it.2))),
    );
    let is_flush = rows.iter().all(|row| row[0].0 == holes[0].0);
    let grows = steps(|a, b| a < b) && rows[0].len() == 1;
    let narrows = steps(|a, b| a > b) && rows[rows.len() - 1].len() == 1;
    Ok(match drawn {
        Ok(drawn) if drawn == centred => vec![(drawn, None)],
        _ if grows => vec![(centred, Some("the rows were read as a triangle"))],
        _ if narrows => vec![(centred, Some("the rows were read as a triangle on its point"))],
        Ok(drawn) if is_flush => {
            let centred = (centred, Some("the rows were centred"));
            vec![(drawn, Some("the rows were read as flush left")), centred]
        }
        drawn => vec![(drawn?, None)],
    })
}
