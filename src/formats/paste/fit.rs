//! Lays a grid on a known board, whose shape tells which symbol is off it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::alphabet::{NULL, WALLS, is_known, shown};
use super::grid::Grid;
use super::readings::{Flags, Reading, Standing, choose};
use super::roles::{Roles, odd_one};
use super::row::{Cell, Row, several_grids};
use crate::base::words::counted;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Hole, Lattice, Position, Puzzle};

/// A hole, and the cell that stands for it with its index in its row.
type Match = (Hole, usize, Cell);

pub(super) static NAMED_BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    Puzzle::classic_names().flat_map(Puzzle::named).map(|puzzle| puzzle.board().clone()).collect()
});

/// The position on `board` that the first of `grids` to fit it draws.
pub(super) fn position(board: &Board, grids: &[Grid], notes: &mut Vec<Note>) -> Result<Position> {
    let grid = &grids[0];
    let all = readings(board, grid).or_else(|error| {
        let is_turned = grid.notes.iter().any(|note| note.doubt() == Doubt::Layout);
        let upside_down = (board.lattice() == Lattice::Triangular && !is_turned).then(|| {
            let taken =
                "the grid was read from its last row up, as the board has its point at the top";
            Grid { rows: grid.rows.iter().rev().cloned().collect(), ..grid.clone() }
                .noted(Doubt::Layout, taken)
        });
        let (columns, rows) = board.extent();
        let in_order = grid.folded(board.row_lengths()).map(|it| {
            it.noted(Doubt::Layout, "the cells were taken row by row, from the top left")
        });
        let others = [grid.with_blanks(), upside_down, grid.folded(vec![columns; rows]), in_order];
        let found = grids[1..]
            .iter()
            .chain(others.iter().flatten())
            .find_map(|it| readings(board, it).ok());
        found.ok_or_else(|| {
            with_other_board(
                board,
                grid,
                if is_turned { error.advise("number the rows from the top") } else { error },
            )
        })
    })?;
    Ok(choose(grid, all, notes)?.position)
}

/// Adds to `error` the name of a board that the grid does fit, or that it is several grids.
fn with_other_board(board: &Board, grid: &Grid, error: Error) -> Error {
    let (rows, own) = (grid.drawn().count(), board.row_lengths().len());
    let first = Grid { rows: grid.drawn().take(own).cloned().collect(), ..grid.clone() };
    if rows > own && rows % own == 0 && readings(board, &first).is_ok() {
        return several_grids(rows / own);
    }
    // No named board is larger, and so much text is not worth ten more tries.
    let mut others =
        NAMED_BOARDS.iter().filter(|other| grid.cells().count() <= 256 && *other != board);
    let Some(other) = others.find(|other| readings(other, grid).is_ok()).map(Board::name) else {
        return error;
    };
    error
        .reworded(|cause| format!("{cause}; the grid fits the board {other}"))
        .advise(format_args!("give --board {other}"))
}

/// Each way to read `grid` as a position of `board`.
pub(super) fn readings(board: &Board, grid: &Grid) -> Result<Vec<Reading>> {
    let (symbols, peg) = (grid.symbols(), grid.notation.peg);
    if symbols.len() > 3 {
        return Err(odd_one(grid));
    }
    // Beside a peg and an empty hole, the board's shape is proof enough of any third symbol.
    let may_be_off = |&it: &char| {
        it != ' '
            && Some(it) != peg
            && (WALLS.contains(it) || !is_known(it) || symbols.len() == 3 && grid.count(it) > 1)
    };
    let guesses = [None].into_iter().chain(symbols.iter().copied().filter(may_be_off).map(Some));
    let offs = Vec::from_iter([Some('_')].into_iter().chain(guesses.filter(|_| !grid.is_exact())));
    let mut failure = None;
    for (off, matches) in offs
        .iter()
        .filter_map(|&off| Some((off, in_order(board, grid, off).ok()?)))
        .chain(by_place(board, grid))
    {
        let in_holes = Vec::from_iter(BTreeSet::from_iter(matches.iter().map(|it| it.2.symbol)));
        let off = off.filter(|off| symbols.contains(off));
        let all = Roles::all(grid, &in_holes, off)
            .map(|all| Vec::from_iter(all.into_iter().filter(|it| off.is_none() || it.peg != off)));
        let reading = |roles: Roles| {
            let pegs = matches.iter().filter(|it| Some(it.2.symbol) == roles.peg).map(|it| it.0);
            let position = pegs.fold(Position::default(), Position::toggled);
            let (standing, notes) = (Standing::of(roles), grid.notes.clone());
            let mut reading = Reading {
                board: board.clone(),
                position,
                roles,
                standing,
                flags: Flags::Position,
                notes,
            };
            if let Some(off) = off.filter(|off| in_holes.contains(off)) {
                let taken = format!(
                    "{} is off the board, but was read as empty where there is a hole",
                    shown(off)
                );
                reading.notes.push(Note::new(Doubt::OffBoard, taken));
            } else if off.is_none() && is_oddly_spaced(board, &matches) {
                reading.notes.push(Note::new(
                    Doubt::Layout,
                    "the rows are not spaced like the board's; their cells were taken in order",
                ));
            }
            reading
        };
        match all {
            Ok(all) if !all.is_empty() => return Ok(all.into_iter().map(reading).collect()),
            Ok(_) => {
                _ = failure.get_or_insert(grid.rows[0].place.error(format_args!(
                    "{} is both off the board and a peg",
                    shown(off.unwrap_or(NULL))
                )))
            }
            Err(error) => failure = failure.or((!in_holes.contains(&'_')).then_some(error)),
        }
    }
    // What is wrong with the reading that comes closest to the board's number of holes.
    let excess = |&off: &Option<char>| {
        grid.row_lengths(off).iter().sum::<usize>().abs_diff(board.holes().len())
    };
    let is_plausible = |off: &Option<char>| {
        *off == Some('_') || !grid.is_padded && off.is_some_and(|it| WALLS.contains(it))
    };
    let misfit = || {
        in_order(board, grid, offs.iter().copied().filter(is_plausible).min_by_key(excess)?).err()
    };
    let has_unknown = peg.is_none() && symbols.iter().any(|&it| !is_known(it));
    Err(failure.or_else(|| misfit().filter(|_| !has_unknown)).unwrap_or_else(|| odd_one(grid)))
}

/// Pairs each row's holes with its cells in order, which needs no indentation.
fn in_order(board: &Board, grid: &Grid, off: Option<char>) -> Result<Vec<Match>> {
    let (holes, name) = (board.holes_by_rows(), board.name());
    let shape: Vec<_> = holes.chunk_by(|a, b| a.row() == b.row()).collect();
    let rows: Vec<&Row> = grid.rows.iter().filter(|row| row.holes(off).next().is_some()).collect();
    let odd =
        rows.iter().zip(&shape).position(|(row, holes)| row.holes(off).count() != holes.len());
    if rows.len() != shape.len() {
        let row =
            rows.get(odd.unwrap_or(shape.len())).or(rows.last()).copied().unwrap_or(&grid.rows[0]);
        let error = row.place.error(format_args!(
            "the grid has {}, but the board {name} has {}",
            counted(rows.len(), "row"),
            shape.len()
        ));
        return Err(if rows.len() > 1 {
            error.advise("for another board, give --board")
        } else {
            error
        });
    } else if let Some(at) = odd {
        let (found, row) = (counted(rows[at].holes(off).count(), "hole"), shape[at][0].row() + 1);
        return Err(rows[at].place.error(format_args!(
            "{found}, but row {row} of the board {name} has {}",
            shape[at].len()
        )));
    }
    let matches = holes
        .iter()
        .zip(rows.iter().flat_map(|row| row.holes(off)))
        .map(|(&hole, (at, cell))| (hole, at, cell));
    let matches: Vec<_> = matches.collect();
    // Spaces get lost on the way, but a drawn wall stands where it was meant to. Nor may a cell too many at the end
    // of a row pass for one.
    let has_wall = |row: &&Row| {
        // Slanting columns can't be drawn with one cell for each hole, so there a margin of any width will do.
        let is_slanted = board.lattice() == Lattice::Triangular;
        let margin = row.holes(off).next().filter(|_| is_slanted).map_or(0, |it| it.0);
        let end = row.holes(off).last().map_or(0, |it| it.0);
        row.cells[margin..end].iter().any(|it| Some(it.symbol) == off)
    };
    let is_guessed = off.is_some_and(|off| off != '_');
    let astray =
        out_of_line(board, &matches, 0).filter(|_| is_guessed || rows.iter().any(has_wall));
    let astray = astray.map(|hole| shape.partition_point(|holes| holes[0].row() < hole.row()));
    let ys = || grid.drawn().zip(0..).filter(|it| it.0.holes(off).next().is_some()).map(|it| it.1);
    let first = ys().next().unwrap_or(0);
    let astray = astray
        .or(ys().zip(&shape).position(|(y, holes)| is_guessed && y - first != holes[0].row()));
    let ends_off = is_guessed && rows.iter().any(|row| row.cells.last().map(|it| it.symbol) == off);
    match astray.or(rows.iter().position(|row| ends_off && row.cells.len() != rows[0].cells.len()))
    {
        Some(at) => Err(rows[at].place.error(format_args!(
            "the cells are not in the columns of row {} of the board {name}",
            shape[at][0].row() + 1
        ))),
        None => Ok(matches),
    }
}

/// Reads a full rectangle by place alone, where one symbol is both empty and off the board.
fn by_place(board: &Board, grid: &Grid) -> Option<(Option<char>, Vec<Match>)> {
    let (columns, rows) = board.extent();
    let is_whole =
        grid.width() == Some(columns) && grid.drawn().count() == rows && !grid.is_exact();
    let (mut matches, mut outside) = (Vec::new(), BTreeSet::new());
    for (y, row) in grid.drawn().enumerate().filter(|_| is_whole) {
        for (x, &cell) in row.cells.iter().enumerate() {
            match board.hole_at(x, y) {
                Some(hole) => matches.push((hole, x, Some(cell).filter(|it| it.symbol != NULL)?)),
                None => _ = outside.insert(cell.symbol),
            }
        }
    }
    (outside.len() == 1).then(|| (outside.pop_first(), matches))
}

/// The first hole whose cell is out of place, in the layout that suits most. Cells are measured at any pitch, and
/// a triangular lattice may be centred. From a `least_pitch` of 0, they may be counted instead.
fn out_of_line(board: &Board, matches: &[Match], least_pitch: i64) -> Option<Hole> {
    let leans = 0..=i64::from(board.lattice() == Lattice::Triangular);
    let mut best: Option<Vec<Hole>> = None;
    for (pitch, lean) in
        (least_pitch..=8).flat_map(|pitch| leans.clone().map(move |lean| (pitch, lean)))
    {
        // Twice the distance from where the layout puts the hole.
        let offset = |&(hole, index, cell): &Match| {
            let (at, pitch) = if pitch == 0 { (index, 1 + lean) } else { (cell.x, pitch) };
            2 * at as i64 - pitch * (2 * hole.column() as i64 - lean * hole.row() as i64)
        };
        let mut offsets: Vec<_> = matches.iter().map(offset).collect();
        offsets.sort_unstable();
        let usual = *offsets.get(matches.len() / 2)?;
        let astray: Vec<_> =
            matches.iter().filter(|it| offset(it) != usual).map(|it| it.0).collect();
        astray.first()?;
        best = best.filter(|best| best.len() <= astray.len()).or(Some(astray));
    }
    Some(best?[0])
}

/// Whether spaces draw some other shape, and have not merely been lost from the start of the text or of each line.
fn is_oddly_spaced(board: &Board, matches: &[Match]) -> bool {
    let rows = || matches.chunk_by(|a, b| a.0.row() == b.0.row());
    let is_in_line = |part: &[Match]| out_of_line(board, part, 1).is_none();
    let first = rows().next().map_or(0, <[_]>::len);
    let is_flush = rows().all(|row| row[0].2.x == matches[0].2.x);
    !(is_flush || is_in_line(matches) || matches[0].2.x == 0 && is_in_line(&matches[first..]))
}
