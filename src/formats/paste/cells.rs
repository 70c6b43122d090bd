//! Splits the text of rows into cells.

use super::Notation;
use super::alphabet::OFF;
use super::grid::{Cell, Line, Place, Row};
use super::tidy::{bare, unquoted};
use crate::base::{Error, Result};
use crate::peg::{Board, MINUS_ONE};

/// The cells of each line, and whether they were fields between separators.
pub(super) fn rows(
    lines: &[Line],
    in_brackets: bool,
    notation: Notation,
) -> Result<(Vec<Row>, bool)> {
    let fields = in_fields(lines, in_brackets)?;
    let in_fields = fields.is_some();
    let mut rows = fields.unwrap_or_else(|| lines.iter().map(|l| drawn(l, notation)).collect());
    if notation.symbols.is_some_and(|symbols| symbols.0[1] == ' ') {
        fill_gaps(&mut rows)?;
    }
    Ok((rows, in_fields))
}

/// Where a space is the empty hole, makes a cell of each gap, as far as the longest row reaches.
fn fill_gaps(rows: &mut [Row]) -> Result<()> {
    let width = rows.iter().filter_map(|row| Some(row.cells.last()?.x + 1)).max().unwrap_or(0);
    Board::check_span(width.max(rows.len()))?;
    for row in rows {
        let drawn = std::mem::replace(
            &mut row.cells,
            (0..width).map(|x| Cell { symbol: ' ', x }).collect(),
        );
        drawn.into_iter().for_each(|cell| row.cells[cell.x] = cell);
    }
    Ok(())
}

/// The symbol of a field that holds one cell; a space if it is empty.
pub(super) fn cell(field: &str) -> Option<char> {
    let field = field.trim();
    let field = unquoted(field).unwrap_or(field).trim();
    let mut chars = field.chars();
    if let (first, None) = (chars.next(), chars.next()) {
        return Some(first.unwrap_or(' '));
    }
    // 1.0 and 1e+00 are 1, but 01 is two cells.
    let is_number = field == "-1" || field.contains(['.', 'e', 'E']) && !field.starts_with('.');
    let is = |word: &str| field.eq_ignore_ascii_case(word);
    match is_number.then(|| field.parse::<f64>().ok()).flatten() {
        Some(-1.0) => Some(MINUS_ONE),
        Some(digit @ (0.0 | 1.0 | 2.0)) => char::from_digit(digit as u32, 10),
        _ if is("true") => Some('1'),
        _ if is("false") => Some('0'),
        _ => ["null", "none", "nil", "nan"].into_iter().any(is).then_some(OFF),
    }
}

/// The rows, if their cells are set apart by a separator.
fn in_fields(lines: &[Line], in_brackets: bool) -> Result<Option<Vec<Row>>> {
    let row = |line: &Line, fields: &mut dyn Iterator<Item = &str>| {
        let mut cells = Vec::new();
        for (x, field) in fields.enumerate() {
            let not_a_cell = || (line.place, field.trim().to_owned());
            let symbol = cell(field).ok_or_else(not_a_cell)?;
            cells.extend((symbol != ' ').then_some(Cell { symbol, x }));
        }
        Ok::<_, (Place, String)>(Row { place: line.place, cells })
    };
    for separator in [';', ',', '|', '\t'] {
        if !lines.iter().any(|line| line.text.contains(separator)) {
            continue;
        }
        let rows = lines.iter().map(|line| row(line, &mut line.text.split(separator)));
        // Tabs also indent a drawing, bars frame one, and a spreadsheet may hold one in a column.
        let between = |line: &Line| bare(&line.text).contains(separator);
        match rows.collect() {
            Ok(rows) => return Ok(Some(rows)),
            Err((place, field)) if matches!(separator, ',' | ';') && lines.iter().any(between) => {
                return Err(place.of(Error::unexpected("one cell", &field)));
            }
            Err(_) => {}
        }
    }
    // Spaces only part the numbers of a matrix, whatever their widths.
    let numeric = |line: &Line| line.text.contains(|c: char| c.is_ascii_digit());
    let spaced_floats = |line: &Line| line.text.contains(".0") && line.text.trim().contains(' ');
    if in_brackets && lines.iter().any(numeric) || lines.iter().any(spaced_floats) {
        let rows = lines.iter().map(|line| row(line, &mut line.text.split_whitespace()).ok());
        let rows: Option<Vec<_>> = rows.collect();
        return Ok(rows);
    }
    Ok(None)
}

/// A row in which every character stands where it is drawn.
fn drawn(line: &Line, notation: Notation) -> Row {
    let mut cells = Vec::with_capacity(line.text.len());
    let mut x = 0;
    let mut chars = line.text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\t' => x |= 7,
            ' ' | '|' | '"' => {}
            ',' | ';' if cells.is_empty() => {}
            '-' if !notation.names('-') && chars.next_if_eq(&'1').is_some() => {
                x += 1;
                cells.push(Cell { symbol: MINUS_ONE, x });
            }
            symbol => cells.push(Cell { symbol, x }),
        }
        x += 1;
    }
    Row { place: line.place, cells }
}
