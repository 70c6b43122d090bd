//! From text to a grid, whichever way its rows are written.

use super::alphabet::{OFF, written};
use super::grid::{Grid, Place, Row};
use super::margins::{self, Drawing};
use super::tidy::tidied;
use super::{Notation, array, cells, game_id, lines};
use crate::base::text::{check_cells, check_decoded};
use crate::base::words::quoted;
use crate::base::{Error, Result};
use crate::peg::{MINUS_ONE, Symbols};

/// The grid that `text` draws.
pub(super) fn grid(text: &str, notation: Notation) -> Result<Grid> {
    let text = &*tidied(text)?;
    for (number, line) in (1..).zip(text.lines()) {
        let place = Place { line: text.contains('\n').then_some(number), row: None };
        check_cells(line).map_err(|error| place.of(error))?;
    }
    if let Some(rows) = game_id::rows(text) {
        let (rows, notes) = (rows?, Vec::from_iter(game_id::passed_over(text)));
        return Ok(Grid { rows, notes, in_fields: true, is_exact: true, ..Grid::default() });
    }
    let drawing = match array::rows(text, notation)? {
        Some(drawing) => drawing,
        None => lines::rows(text, notation)?,
    };
    let Drawing { lines, in_brackets, passed, count_on_top } = drawing;
    for line in &lines {
        check_decoded(&line.text).map_err(|error| line.place.of(error))?;
    }
    let (rows, in_fields) = cells::rows(&lines, in_brackets, notation)?;
    if rows.iter().all(|row| row.cells.is_empty()) {
        return Err(match text.trim() {
            "" => Error::input("the text is empty"),
            text => Error::input(format_args!("there is no grid in {}", quoted(text)))
                .advise("in a batch, start a title with #"),
        });
    }
    let mut grid = Grid { rows, in_fields, count_on_top, ..Grid::default() };
    grid.notes = margins::notes(&passed, &grid);
    if let Some(symbols) = notation.symbols {
        return made_exact(grid, symbols);
    }
    grid.peg = notation.peg;
    // `x` and `X` are one symbol, unless the user has called one of them the peg.
    let folds = !matches!(grid.peg, Some('x' | 'X')) && grid.has('x');
    Ok(if folds { grid.with('X', 'x') } else { grid })
}

fn made_exact(mut grid: Grid, symbols: Symbols) -> Result<Grid> {
    for Row { place, cells } in &mut grid.rows {
        for cell in cells {
            let Some(meaning) = symbols.0.iter().position(|&s| s == cell.symbol) else {
                let expected = format!("one of the symbols {}", quoted(&symbols.to_string()));
                return Err(place.of(Error::unexpected(expected, &written(cell.symbol))));
            };
            cell.symbol = ['x', '.', OFF][meaning];
        }
    }
    let minus_one = symbols.0.iter().position(|&symbol| symbol == MINUS_ONE);
    let named_minus_one = minus_one.map(|meaning| ['x', '.', OFF][meaning]);
    Ok(Grid { is_exact: true, named_minus_one, ..grid })
}
