//! Lays a grid on a known board, whose shape tells which symbol is off it.

use super::grid::{Cell, Grid, MINUS_ONE, OFF, Row};
use super::{PasteFault, Reading, symbols};
use crate::peg::{Board, Hole, Lattice, Position};
use crate::{Error, Result};

/// Reads a one-line grid with every cell in its column, such as [`Board::grid`] writes, without
/// allocating. `None` for any other text.
pub(super) fn clean(board: &Board, text: &str) -> Option<Position> {
    const PAIRS: [[u8; 2]; 7] = [*b"x.", *b"XO", *b"PO", *b"*.", *b"*o", *b"*-", *b"+-"];
    let mut rows = [&[][..]; 16];
    for (index, row) in text.as_bytes().split(|&byte| byte == b'/').enumerate() {
        *rows.get_mut(index)? = row;
    }
    let cells = text.bytes().filter(|byte| !matches!(byte, b'_' | b' ' | b'/')).count();
    if cells != board.holes().len() {
        return None;
    }
    PAIRS.iter().filter(|pair| text.as_bytes().contains(&pair[0])).find_map(|&[peg, empty]| {
        let (mut pegs, mut all_known) = (0, true);
        for hole in board.holes() {
            let symbol = *rows.get(hole.row())?.get(hole.column())?;
            all_known &= (symbol == peg) | (symbol == empty);
            pegs = pegs << 1 | u128::from(symbol == peg);
        }
        all_known.then_some(Position(pegs))
    })
}

/// A hole, and the cell that stands for it with its index in its row.
type Match = (Hole, usize, Cell);

pub(super) fn position(board: &Board, grid: &Grid) -> Result<Reading<Position>> {
    let symbols = grid.symbols()?;
    let mut by_rows = board.holes().to_vec();
    by_rows.sort_by_key(|hole| hole.row());
    let shape: Vec<_> = by_rows.chunk_by(|a, b| a.row() == b.row()).collect();

    let mut notes = Vec::new();

    let counting = |off| Some((off, by_counts(board, &shape, grid, off).ok()?));
    let fitted = (counting(OFF).or_else(|| as_rectangle(board, grid))).or_else(|| {
        let may_be_off = |&off: &char| symbols::may_be_off(off) || !symbols::is_known(off);
        symbols.iter().copied().filter(may_be_off).find_map(counting)
    });
    let Some((off, matches)) = fitted else {
        // Complain about the reading that comes closest to the board's number of holes.
        let holes = |off| grid.rows.iter().flat_map(|row| row.holes(off)).count();
        let plausible = [OFF].into_iter().chain(
            symbols.iter().copied().filter(|&off| symbols::may_be_off(off) && !grid.has(OFF)),
        );
        let off = plausible.min_by_key(|&off| holes(off).abs_diff(by_rows.len())).unwrap_or(OFF);
        let misfit = by_counts(board, &shape, grid, off).err();
        let misfit = misfit.map(|misfit| misfit.error(board, &shape, grid, off));
        let error = grid.unknown_character().filter(|_| grid.peg.is_none()).or(misfit);
        return Err(error.unwrap_or_else(|| Error::internal("a grid both fits and does not")));
    };

    let in_holes = symbols::distinct(matches.iter().map(|(_, _, cell)| cell.symbol), 3);
    let meaning = symbols::meaning(grid, &in_holes, off)?;
    if in_holes.contains(&off) {
        let shown = symbols::shown(off);
        if meaning.peg == Some(off) {
            return Err(grid.place_of(off).error(PasteFault::PegIsOff { symbol: off }));
        }
        notes
            .push(format!("{shown} is off the board, but was read as empty where there is a hole"));
    } else if off == OFF && is_oddly_spaced(board, &matches) {
        notes.push(
            "the rows are not spaced like the board's; their cells were taken in order".into(),
        );
    }
    notes.extend(meaning.note);
    let pegs = matches.iter().filter(|(_, _, cell)| Some(cell.symbol) == meaning.peg);
    let position = pegs.fold(Position(0), |position, &(hole, ..)| position.toggled(hole));
    Ok(Reading::noted(position, notes))
}

/// Pairs each row's holes with its cells in order, which needs no indentation.
fn by_counts(
    board: &Board,
    shape: &[&[Hole]],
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
    fn error(self, board: &Board, shape: &[&[Hole]], grid: &Grid, off: char) -> Error {
        let rows: Vec<_> = grid.rows.iter().filter(|row| row.holes(off).next().is_some()).collect();
        let board = board.name().to_owned();
        let board_row = |index: usize| shape[index][0].row() + 1;
        match self {
            Self::Holes { index, found } if rows.len() == shape.len() => {
                rows[index].place.error(PasteFault::RowLength {
                    board,
                    row: board_row(index),
                    expected: shape[index].len(),
                    found,
                })
            }
            Self::Shifted(index) => {
                rows[index].place.error(PasteFault::RowShifted { board, row: board_row(index) })
            }
            Self::Holes { .. } | Self::Rows => {
                let at = if let Self::Holes { index, .. } = self { index } else { shape.len() };
                let row = rows.get(at).or(rows.last()).copied().unwrap_or(&grid.rows[0]);
                row.place.error(PasteFault::RowCount {
                    board,
                    expected: shape.len(),
                    found: rows.len(),
                })
            }
        }
    }
}

fn has_off_before_a_hole(row: &Row) -> bool {
    row.cells.windows(2).any(|pair| pair[0].symbol == OFF && pair[1].symbol != OFF)
}

/// The first hole whose cell is out of place, in the layout that holds longest. Cells may be
/// counted or measured, at any pitch, and a triangular lattice may be centred.
fn first_out_of_line(board: &Board, matches: &[Match]) -> Option<Hole> {
    let leans: &[i64] = if board.lattice() == Lattice::Triangular { &[0, 1] } else { &[0] };
    let mut longest = 0;
    for pitch in 0..=8 {
        for lean in leans {
            // Twice the distance from where the layout puts the hole. Pitch 0 counts cells.
            let offset = |&(hole, index, cell): &Match| {
                let (at, pitch) = if pitch == 0 { (index, 1 + lean) } else { (cell.x, pitch) };
                2 * at as i64 - pitch * (2 * hole.column() as i64 - lean * hole.row() as i64)
            };
            let first = offset(matches.first()?);
            longest = longest.max(matches.iter().position(|found| offset(found) != first)?);
        }
    }
    // If the second row is the first to differ and the rest agree with it, the first is at fault.
    let second_row = matches.partition_point(|found| found.0.row() == matches[0].0.row());
    let rest = &matches[second_row..];
    let rest_agree = || rest.last().is_some_and(|last| last.0.row() > rest[0].0.row());
    match longest == second_row && rest_agree() && first_out_of_line(board, rest).is_none() {
        true => Some(matches[0].0),
        false => Some(matches[longest].0),
    }
}

/// Whether spaces draw some other shape, and have not merely been lost from the lines' starts.
fn is_oddly_spaced(board: &Board, matches: &[Match]) -> bool {
    let rows = || matches.chunk_by(|a, b| a.0.row() == b.0.row());
    let lined_up = |part: &[Match]| first_out_of_line(board, part).is_none();
    let measured = |part: &[Match]| {
        // Counting cells would prove nothing here, so give each the same index.
        lined_up(&part.iter().map(|&(hole, _, cell)| (hole, 0, cell)).collect::<Vec<_>>())
    };
    let first = rows().next().map_or(0, <[_]>::len);
    if lined_up(matches) && (matches[0].1 > 0 || rows().all(|row| row.len() == first))
        || measured(matches)
        || matches.iter().any(|found| found.2.symbol == MINUS_ONE)
    {
        return false;
    }
    let flush = rows().all(|row| row[0].2.x == matches[0].2.x);
    let first_trimmed = matches[0].2.x == 0 && measured(&matches[first..]);
    !(rows().all(measured) && (flush || first_trimmed))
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
    let off = match symbols::distinct(outside.map(|at| cells[at].symbol), 2)[..] {
        [] => OFF,
        [off]
            if !symbols::is_known(off)
                || symbols::may_be_off(off)
                || off == OFF
                || grid.peg.is_some() =>
        {
            off
        }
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
