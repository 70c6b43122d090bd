//! Works out a board from a grid alone.

use super::grid::{Grid, MINUS_ONE, OFF, Row};
use super::{PasteFault, Reading, symbols};
use crate::Result;
use crate::peg::{Board, Lattice, PegFault, Position, Puzzle};

/// A hole as it is drawn.
#[derive(Clone, Copy)]
struct DrawnHole {
    x: i64,
    row: usize,
    symbol: char,
}

pub(super) fn board(
    name: &str,
    lattice: Lattice,
    grid: &Grid,
) -> Result<Reading<(Board, Position)>> {
    if grid.peg.is_none()
        && let Some(error) = grid.unknown_character()
    {
        return Err(error);
    }
    let mut notes = Vec::new();
    let mut in_holes = grid.symbols()?;
    let off = off_symbol(grid, &in_holes, &mut notes)?;
    in_holes.retain(|&symbol| symbol != off);
    let meaning = symbols::meaning(grid, &in_holes, off)?;
    notes.extend(meaning.note);

    let holes = grid.rows.iter().flat_map(|row| row.holes(off).map(move |_| row.place));
    if let Some(place) = holes.clone().nth(Board::MAX_HOLES) {
        return Err(place.error(PegFault::TooManyHoles { holes: holes.count() }));
    }
    let rows = without_spacing(grid, off, &mut notes);
    let spots = placed(grid, &rows, off, lattice, &mut notes)?;
    let left = spots.iter().map(|spot| spot.x).min().unwrap_or(0);
    let top = spots.first().map_or(0, |spot| spot.row);
    let cell = |spot: &DrawnHole| ((spot.x - left) as usize, spot.row - top);
    let board = Board::new(name, lattice, spots.iter().map(cell))?;
    let pegs = spots.iter().filter(|spot| Some(spot.symbol) == meaning.peg).map(cell);
    let pegs = pegs.filter_map(|(column, row)| board.hole_at(column, row));
    let start = pegs.fold(Position(0), Position::toggled);

    if off == OFF
        && !grid.has(OFF)
        && let Some((named, drawn)) = named_like(grid, off)
        && drawn.lattice() == lattice
        && drawn != board
    {
        notes.push(format!(
            "the rows were read as they are indented; if this is the board {named}, indent them \
             with _ or give --board {named} and this grid as --start"
        ));
    }
    Ok(Reading::noted((board, start), notes))
}

/// The named board whose rows have as many holes as the grid's.
fn named_like(grid: &Grid, off: char) -> Option<(&'static str, Board)> {
    let counts = grid.rows.iter().map(|row| row.holes(off).count()).filter(|&count| count > 0);
    let counts: Vec<_> = counts.collect();
    Puzzle::names().filter_map(|name| Some((name, Puzzle::named(name).ok()?.board().clone()))).find(
        |(_, board)| {
            let in_row = |row| board.holes().iter().filter(|hole| hole.row() == row).count();
            (0..board.extent().1).map(in_row).eq(counts.iter().copied())
        },
    )
}

/// Which of the grid's `symbols` is off the board; [`OFF`] if none is.
fn off_symbol(grid: &Grid, symbols: &[char], notes: &mut Vec<String>) -> Result<char> {
    if grid.has(OFF) {
        return Ok(OFF);
    }
    let drawn = || grid.rows.iter().filter(|row| !row.cells.is_empty());
    let ends = |row: Option<&Row>| row.map(|row| [row.cells[0], row.cells[row.cells.len() - 1]]);
    let corners = |off| {
        let corners = [ends(drawn().next()), ends(drawn().next_back())];
        corners.iter().flatten().flatten().filter(|cell| cell.symbol == off).count()
    };
    let are = |set: &str| {
        set.chars().count() == symbols.len() && set.chars().all(|c| symbols.contains(&c))
    };
    let works = |&off: &char| {
        let rest: Vec<_> = symbols.iter().copied().filter(|&symbol| symbol != off).collect();
        Some(off) != grid.peg
            && (symbols::may_be_off(off) || grid.peg.is_some() && !symbols::is_known(off))
            && symbols::meaning(grid, &rest, off).is_ok()
    };
    let guessed = |off| {
        format!(
            "{} was read as off the board; to leave no doubt, write _ there",
            symbols::shown(off)
        )
    };
    if symbols.len() < 3 {
        // A full board has only two symbols too, but few pairs can mean nothing else.
        let usual = symbols::meaning(grid, symbols, OFF);
        let listed = [("12", '2'), ("o#", '#'), ("x#", '#'), ("X#", '#')];
        let full = listed.into_iter().find(|&(set, off)| are(set) && works(&off));
        if let Some((_, off)) = full.filter(|_| grid.peg.is_none()) {
            notes.push(guessed(off));
            return Ok(off);
        }
        let peg = usual.ok().and_then(|meaning| meaning.peg);
        let empty = symbols.iter().copied().find(|&symbol| peg.is_some_and(|peg| peg != symbol));
        let rectangle = drawn().all(|row| row.cells.len() == grid.rows[0].cells.len());
        if let Some(empty) = empty.filter(|&empty| rectangle && corners(empty) == 4 && !are("x.")) {
            notes.push(format!(
                "{} was read as an empty hole, in the corners too; write _ where it is off the board",
                symbols::shown(empty)
            ));
        }
        return Ok(OFF);
    }

    let listed = [("*O.", '.'), ("*o.", '.'), ("o.#", '#'), ("102", '2'), ("PHO", 'O')];
    if let Some((_, off)) = listed.into_iter().find(|(set, off)| are(set) && works(off)) {
        return Ok(off);
    }
    // 0 and -1 swap meanings between notations, so the shape must tell: what is off the board
    // lies at its corners, and there is usually more of it than of empty holes.
    let mut candidates: Vec<_> = symbols.iter().copied().filter(works).collect();
    let rank = |off| (named_like(grid, off).is_some(), corners(off), grid.count(off));
    candidates.sort_by_key(|&off| std::cmp::Reverse(rank(off)));
    match candidates[..] {
        [] => Err(grid.one_too_many(symbols)),
        [a, b, ..] if rank(a) == rank(b) => {
            Err(grid.place_of(b).error(PasteFault::WhichIsOff { symbols: [a, b] }))
        }
        // A character that is the odd one out, far from any corner, is more likely a slip.
        [off, ..]
            if corners(off) == 0
                && !symbols.contains(&MINUS_ONE)
                && off != '#'
                && grid.peg.is_none() =>
        {
            Err(grid.one_too_many(symbols))
        }
        [off, ..] => {
            let sure = rank(off).0 || candidates.len() == 1 && off == '#';
            notes.extend((!sure).then(|| guessed(off)));
            Ok(off)
        }
    }
}

/// The rows, without blank lines that are only spacing.
fn without_spacing<'a>(grid: &'a Grid, off: char, notes: &mut Vec<String>) -> Vec<&'a Row> {
    let drawn: Vec<_> = grid.rows.iter().filter(|row| !row.cells.is_empty()).collect();
    // A grid with its own off-board symbol would have drawn a row of no holes with that.
    if drawn.len() == grid.rows.len() || off != OFF {
        return drawn;
    }
    let alternate =
        (grid.rows.iter().enumerate()).all(|(at, row)| row.cells.is_empty() == (at % 2 == 1));
    if alternate && drawn.len() >= 3 || named_like(grid, off).is_some() {
        notes.push("blank lines between rows were ignored; write _ for a row of no holes".into());
        return drawn;
    }
    notes.push("a blank line between rows was read as a row of no holes".into());
    grid.rows.iter().collect()
}

/// The holes in reading order, with `x` as their column.
fn placed(
    grid: &Grid,
    rows: &[&Row],
    off: char,
    lattice: Lattice,
    notes: &mut Vec<String>,
) -> Result<Vec<DrawnHole>> {
    let measured = |x: &dyn Fn(&Row, usize) -> usize| -> Vec<DrawnHole> {
        let row = |(number, &row): (usize, &&Row)| {
            let spots = row.holes(off).map(|(index, cell)| (x(row, index) as i64, cell.symbol));
            spots.map(|(x, symbol)| DrawnHole { x, row: number, symbol }).collect::<Vec<_>>()
        };
        rows.iter().enumerate().flat_map(row).collect()
    };
    let drawn = || rows.iter().filter(|row| !row.cells.is_empty());
    let gaps = || drawn().flat_map(|row| row.cells.windows(2).map(|pair| pair[1].x - pair[0].x));
    let pitch = if grid.in_fields { 1 } else { gaps().min().unwrap_or(1) as i64 };
    let width = drawn().next().map_or(0, |row| row.cells.len());
    let indent = drawn().next().map_or(0, |row| row.cells[0].x);
    let starts_align = drawn().all(|row| row.cells[0].x.abs_diff(indent) <= 1);
    let has_off = off != OFF || grid.has(OFF);
    let matrix = !grid.in_fields
        && drawn().all(|row| row.cells.len() == width)
        && (has_off && pitch > 1 && lattice == Lattice::Square
            || grid.has(MINUS_ONE) && starts_align);

    let (spots, pitch) = match matrix {
        true => (measured(&|_, index| index), 1),
        false => (measured(&|row, index| row.cells[index].x), pitch),
    };
    let first_astray = match on_lattice(&spots, pitch, lattice, has_off && pitch == 1, notes) {
        Ok(spots) => return Ok(spots),
        Err(row) => row,
    };
    // A -1 may have pushed the rest of its row along.
    let pushed = |row: &Row, index: usize| {
        row.cells[index].x - row.cells[..=index].iter().filter(|c| c.symbol == MINUS_ONE).count()
    };
    if grid.has(MINUS_ONE)
        && let Ok(spots) = on_lattice(&measured(&pushed), 2, lattice, false, notes)
    {
        return Ok(spots);
    }
    let triangular = on_lattice(&spots, pitch, Lattice::Triangular, false, &mut Vec::new()).is_ok();
    Err(rows[first_astray].place.error(PasteFault::OutOfLine { triangular }))
}

/// Turns distances into columns, or gives the first row that is off the lattice.
fn on_lattice(
    spots: &[DrawnHole],
    pitch: i64,
    lattice: Lattice,
    literal: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<DrawnHole>, usize> {
    // Centring moves each row half a pitch to the left of the one above.
    let columns = |pitch: i64, lean: i64| -> Result<Vec<DrawnHole>, usize> {
        let doubled = |spot: &DrawnHole| 2 * spot.x + lean * pitch * spot.row as i64;
        let column = |spot: &DrawnHole| match doubled(spot) - doubled(&spots[0]) {
            distance if distance % (2 * pitch) == 0 => {
                Ok(DrawnHole { x: distance / (2 * pitch), ..*spot })
            }
            _ => Err(spot.row),
        };
        spots.iter().map(column).collect()
    };
    if lattice == Lattice::Square {
        return columns(pitch, 0);
    }
    let rows: Vec<_> = spots.chunk_by(|a, b| a.row == b.row).collect();
    let gaps = || rows.iter().flat_map(|row| row.windows(2).map(|pair| pair[1].x - pair[0].x));

    // Rows of 1, 2, 3, … evenly spaced holes are a triangle, however they are indented.
    let growing = (1..)
        .zip(&rows)
        .all(|(length, row)| row.len() == length && row[0].row == spots[0].row + length - 1);
    if growing && rows.len() >= 3 && gaps().min() == gaps().max() && gaps().min() <= Some(2 * pitch)
    {
        let spread = gaps().min() > Some(pitch);
        if !spread || columns(2 * pitch, 1).is_ok() {
            let gap = gaps().min().unwrap_or(1);
            let step = |pair: &[&[DrawnHole]]| pair[0][0].x - pair[1][0].x;
            let steps = |wanted| rows.windows(2).all(|pair| 2 * step(pair) == wanted);
            if !steps(0) && !steps(gap) {
                notes.push("the rows were read as a triangle, whatever their indentation".into());
            }
            let row = |row: &[DrawnHole]| {
                (0..).zip(row).map(|(x, &spot)| DrawnHole { x, ..spot }).collect::<Vec<_>>()
            };
            return Ok(rows.iter().flat_map(|spots| row(spots)).collect());
        }
    }
    // Cells in every other column, as a spreadsheet centres them.
    if pitch == 1
        && rows.len() > 1
        && gaps().min() == Some(2)
        && let Ok(centred) = columns(2, 1)
    {
        if literal {
            notes.push("the rows were read as centred, with a gap between neighbours".into());
        }
        return Ok(centred);
    }
    columns(pitch, 0).or_else(|row| columns(pitch, 1).map_err(|other| row.max(other)))
}
