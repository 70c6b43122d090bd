//! Lays a grid on a known board, whose shape tells which symbol is off it.

use super::alphabet::{OFF, UNDERSCORE, distinct, is_known, may_be_off, shown};
use super::classic::named_boards;
use super::dialects;
use super::grid::{Cell, Grid, NAME_ALL_SYMBOLS, Row, several_grids};
use super::spacing::{Match, first_out_of_line, is_oddly_spaced};
use crate::base::words::counted;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Hole, Lattice, Position};

/// Another grid that the text may mean, and the note that says so.
type Retry = fn(&Board, &Grid) -> Option<(Grid, Note)>;

const RETRIES: [Retry; 4] = [without_count, underscore_as_hole, upside_down, row_by_row];

/// Why a grid is no position of a board.
struct Refusal {
    error: Error,
    /// Whether another board, which has another shape, might take it.
    is_of_shape: bool,
}

/// The position that `grid` draws on `board`.
pub(super) fn position(board: &Board, grid: &Grid, notes: &mut Vec<Note>) -> Result<Position> {
    let (position, guesses) = fitted(board, grid).map_err(|Refusal { error, is_of_shape }| {
        if is_of_shape { with_other_board(board, grid, error) } else { error }
    })?;
    notes.extend(grid.notes.iter().cloned().chain(guesses));
    Ok(position)
}

fn fitted(board: &Board, grid: &Grid) -> Result<(Position, Vec<Note>), Refusal> {
    as_it_stands(board, grid).or_else(|error| {
        let retried = RETRIES.iter().find_map(|retry| {
            let (grid, note) = retry(board, grid)?;
            let (position, notes) = as_it_stands(board, &grid).ok()?;
            Some((position, [note].into_iter().chain(notes).collect()))
        });
        retried.ok_or(error)
    })
}

/// Adds to `error` the name of a board that the grid does fit, or that it is several grids.
fn with_other_board(board: &Board, grid: &Grid, error: Error) -> Error {
    let (rows, own) = (grid.drawn().count(), rows_of(board).len());
    if rows > own && rows % own == 0 {
        let first = Grid { rows: grid.drawn().take(own).cloned().collect(), ..grid.clone() };
        if as_it_stands(board, &first).is_ok() {
            return several_grids(rows / own);
        }
    }
    // No named board is larger, and so much text is not worth ten more tries.
    let is_small = grid.cells().count() <= 256;
    let mut others = named_boards().iter().filter(|other| is_small && *other != board);
    match others.find(|other| as_it_stands(other, grid).is_ok()).map(Board::name) {
        Some(other) => error
            .reworded(|cause| format!("{cause}; the grid fits the board {other}"))
            .advise(format_args!("give --board {other}")),
        None => error,
    }
}

fn without_count(_: &Board, grid: &Grid) -> Option<(Grid, Note)> {
    let line = grid.rows[0].place.line.unwrap_or(1);
    let note = Note::passed_over(line, grid.count_on_top.as_ref()?, "a count or a size");
    let rest = Grid { rows: grid.rows[1..].to_vec(), ..grid.clone() };
    rest.cells().next()?;
    Some((rest, note))
}

fn underscore_as_hole(_: &Board, grid: &Grid) -> Option<(Grid, Note)> {
    let note = Note::new(Doubt::OffBoard, "'_' was read as an empty hole");
    (grid.has(OFF) && !grid.is_exact).then(|| (grid.clone().with(OFF, UNDERSCORE), note))
}

fn upside_down(board: &Board, grid: &Grid) -> Option<(Grid, Note)> {
    (board.lattice() == Lattice::Triangular).then(|| {
        let taken = "the grid was read from its last row up, as the board has its point at the top";
        let rows = grid.rows.iter().rev().cloned().collect();
        (Grid { rows, ..grid.clone() }, Note::new(Doubt::Layout, taken))
    })
}

/// One row with a cell for each hole.
fn row_by_row(board: &Board, grid: &Grid) -> Option<(Grid, Note)> {
    let [only] = &grid.rows[..] else { return None };
    let mut cells = only.cells.iter();
    let row = |holes: &Vec<Hole>| {
        let cell = |(hole, cell): (&Hole, &Cell)| Cell { x: hole.column(), ..*cell };
        Row { place: only.place, cells: holes.iter().zip(&mut cells).map(cell).collect() }
    };
    let note = Note::new(Doubt::Layout, "the cells were taken row by row, from the top left");
    (only.cells.len() == board.holes().len())
        .then(|| (Grid { rows: rows_of(board).iter().map(row).collect(), ..grid.clone() }, note))
}

/// The holes of each row that has any.
fn rows_of(board: &Board) -> Vec<Vec<Hole>> {
    board.holes_by_rows().chunk_by(|a, b| a.row() == b.row()).map(<[_]>::to_vec).collect()
}

fn as_it_stands(board: &Board, grid: &Grid) -> Result<(Position, Vec<Note>), Refusal> {
    let refusal = |is_of_shape| move |error| Refusal { error, is_of_shape };
    let symbols =
        grid.symbols().map_err(|error| refusal(grid.unknown_character().is_none())(error))?;
    let shape = rows_of(board);
    // Beside a peg and an empty hole, the board's shape is proof enough of any third symbol.
    let can_be_off = |off: char| {
        off == OFF || !grid.is_exact && (may_be_off(off) || !is_known(off) || symbols.len() == 3)
    };
    let counting = |off| Some((off, by_counts(board, &shape, grid, off).ok()?));
    let rectangle =
        || as_rectangle(board, grid).filter(|&(off, _)| can_be_off(off) || grid.peg.is_some());
    let by_other = || symbols.iter().copied().filter(|&off| can_be_off(off)).find_map(counting);
    let Some((off, matches)) = counting(OFF).or_else(rectangle).or_else(by_other) else {
        return Err(match grid.unknown_character().filter(|_| grid.peg.is_none()) {
            Some(error) => refusal(false)(error),
            None => refusal(true)(misfit(board, &shape, grid, &symbols)),
        });
    };
    let in_holes = distinct(matches.iter().map(|(_, _, cell)| cell.symbol), 3);
    let meaning = dialects::meaning(grid, &in_holes, off).map_err(refusal(in_holes.len() > 2))?;
    if meaning.is_even {
        return Err(refusal(false)(dialects::neither(grid, '2')));
    }
    let mut notes = Vec::new();
    if meaning.peg == Some(off) {
        let cause = format!("{} is both off the board and a peg", shown(off));
        return Err(refusal(false)(grid.place_of(off).error(cause).advise(NAME_ALL_SYMBOLS)));
    } else if in_holes.contains(&off) {
        let taken = "is off the board, but was read as empty where there is a hole";
        notes.push(Note::new(Doubt::OffBoard, format!("{} {taken}", shown(off))));
    } else if off == OFF && grid.wide().is_none() && is_oddly_spaced(board, &matches) {
        let taken = "the rows are not spaced like the board's; their cells were taken in order";
        notes.push(Note::new(Doubt::Layout, taken));
    }
    notes.extend(meaning.note);
    let pegs = matches.iter().filter(|(_, _, cell)| Some(cell.symbol) == meaning.peg);
    Ok((pegs.fold(Position::default(), |position, &(hole, ..)| position.toggled(hole)), notes))
}

/// What is wrong with the reading that comes closest to the board's number of holes.
fn misfit(board: &Board, shape: &[Vec<Hole>], grid: &Grid, symbols: &[char]) -> Error {
    let is_plausible = |&off: &char| may_be_off(off) && !grid.has(OFF) && !grid.is_exact;
    let plausible = [OFF].into_iter().chain(symbols.iter().copied().filter(is_plausible));
    let excess =
        |&off: &char| grid.row_lengths(off).iter().sum::<usize>().abs_diff(board.holes().len());
    let off = plausible.min_by_key(excess).unwrap_or(OFF);
    match by_counts(board, shape, grid, off) {
        Err(misfit) => misfit.error(board, shape, grid, off),
        Ok(_) => Error::internal("a grid both fits and does not"),
    }
}

/// Pairs each row's holes with its cells in order, which needs no indentation.
fn by_counts(
    board: &Board,
    shape: &[Vec<Hole>],
    grid: &Grid,
    off: char,
) -> Result<Vec<Match>, Misfit> {
    let rows: Vec<_> = grid.rows.iter().filter(|row| row.holes(off).next().is_some()).collect();
    let mut matches = Vec::with_capacity(board.holes().len());
    for (index, (row, holes)) in rows.iter().zip(shape).enumerate() {
        let found = row.holes(off).count();
        if found != holes.len() {
            return Err(Misfit::Holes { index, found });
        }
        matches
            .extend(holes.iter().zip(row.holes(off)).map(|(&hole, (at, cell))| (hole, at, cell)));
    }
    if rows.len() != shape.len() {
        return Err(Misfit::Rows);
    }
    // Spaces get lost on the way, but a drawn off-board cell stands where it was meant to.
    let drawn_off = off != OFF || rows.iter().any(|row| has_off_before_a_hole(row));
    if drawn_off && let Some(hole) = first_out_of_line(board, &matches) {
        return Err(Misfit::Shifted(shape.partition_point(|holes| holes[0].row() < hole.row())));
    }
    // A cell too many at the end of a row must not pass for an off-board symbol.
    let ends_off = |row: &&Row| row.cells.last().is_some_and(|cell| cell.symbol == off);
    let ragged = rows.iter().position(|row| row.cells.len() != rows[0].cells.len());
    match ragged {
        Some(index) if off != OFF && rows.iter().any(ends_off) => Err(Misfit::Shifted(index)),
        _ if off != OFF && grid.has(OFF) => Err(Misfit::Shifted(0)),
        _ => Ok(matches),
    }
}

/// Why a grid is not of the board's shape. Rows are counted among those that have holes.
enum Misfit {
    Holes { index: usize, found: usize },
    Shifted(usize),
    Rows,
}

impl Misfit {
    fn error(self, board: &Board, shape: &[Vec<Hole>], grid: &Grid, off: char) -> Error {
        let rows: Vec<_> = grid.rows.iter().filter(|row| row.holes(off).next().is_some()).collect();
        let board = board.name();
        let board_row = |index: usize| shape[index][0].row() + 1;
        match self {
            Self::Holes { index, found } if rows.len() == shape.len() => {
                let (holes, row, expected) =
                    (counted(found, "hole"), board_row(index), shape[index].len());
                rows[index].place.error(format_args!(
                    "{holes}, but row {row} of the board {board} has {expected}"
                ))
            }
            Self::Shifted(index) => rows[index].place.error(format_args!(
                "the cells are not in the columns of row {} of the board {board}",
                board_row(index)
            )),
            Self::Holes { .. } | Self::Rows => {
                let at = if let Self::Holes { index, .. } = self { index } else { shape.len() };
                let row = rows.get(at).or(rows.last()).copied().unwrap_or(&grid.rows[0]);
                let (found, expected) = (counted(rows.len(), "row"), shape.len());
                let error = row.place.error(format_args!(
                    "the grid has {found}, but the board {board} has {expected}"
                ));
                if rows.len() > 1 { error.advise("for another board, give --board") } else { error }
            }
        }
    }
}

fn has_off_before_a_hole(row: &Row) -> bool {
    row.cells.windows(2).any(|pair| pair[0].symbol == OFF && pair[1].symbol != OFF)
}

/// Reads a full rectangle by place alone. That serves where one symbol is both empty and off the
/// board, and where all the rows run on in one list.
fn as_rectangle(board: &Board, grid: &Grid) -> Option<(char, Vec<Match>)> {
    let (columns, height) = board.extent();
    let rows: Vec<_> = grid.rows.iter().filter(|row| !row.cells.is_empty()).collect();
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells).collect();
    let in_rows = rows.iter().all(|row| row.cells.len() == columns);
    if cells.len() != columns * height || !in_rows && rows.len() > 1 {
        return None;
    }
    let outside = (0..cells.len()).filter(|at| board.hole_at(at % columns, at / columns).is_none());
    let off = match distinct(outside.map(|at| cells[at].symbol), 2)[..] {
        [] => OFF,
        [off] => off,
        _ => return None,
    };
    let found = |&hole: &Hole| {
        let symbol = cells[hole.row() * columns + hole.column()].symbol;
        (symbol != OFF).then_some((hole, hole.column(), Cell { symbol, x: hole.column() }))
    };
    let mut matches: Vec<_> = board.holes().iter().map(found).collect::<Option<_>>()?;
    matches.sort_by_key(|found| found.0.row());
    Some((off, matches))
}
