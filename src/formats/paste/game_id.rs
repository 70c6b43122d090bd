//! Game IDs of Simon Tatham's Pegs, such as `7x7cross:OOPPPOO…`.

use super::Notation;
use super::alphabet::OFF;
use super::grid::{Cell, Place, Row};
use super::tidy::bare;
use super::words::{content, is_ruler, is_words};
use crate::base::text::check_decoded;
use crate::base::words::{counted, quoted};
use crate::base::{Note, Result};

/// The rows of the game ID that `text` holds, if it holds one.
pub(super) fn rows(text: &str) -> Option<Result<Vec<Row>>> {
    let mut lines = (1..).zip(text.lines().map(bare));
    let (number, (width, height, cells)) = lines.find_map(|(n, line)| Some((n, parts(line)?)))?;
    let line = text.contains('\n').then_some(number);
    let place = Place { line, row: None };
    if let Some((number, _)) = lines.find(|&(_, line)| parts(line).is_some()) {
        return Some(Err(Place { line: Some(number), ..place }.error("a second game ID")));
    }
    if let Some(symbol) = cells.chars().find(|&c| !"PHOpho".contains(c)) {
        let cause = format!("a game ID has only P, H and O, not {}", quoted(&symbol.to_string()));
        return Some(Err(
            check_decoded(cells).map_or_else(|error| place.of(error), |()| place.error(cause))
        ));
    }
    if width.checked_mul(height) != Some(cells.len()) {
        let cells = counted(cells.len(), "cell");
        let cause = format_args!("the game ID is for a {width} by {height} grid, but has {cells}");
        return Some(Err(place.error(cause)));
    }
    let cell = |(x, letter): (usize, &u8)| match letter.to_ascii_uppercase() {
        b'P' => Cell { symbol: 'x', x },
        b'H' => Cell { symbol: '.', x },
        _ => Cell { symbol: OFF, x },
    };
    let row = |(row, letters): (usize, &[u8])| Row {
        place: Place { line, row: Some(row) },
        cells: letters.iter().enumerate().map(cell).collect(),
    };
    Some(Ok((1..).zip(cells.as_bytes().chunks(width)).map(row).collect()))
}

/// The note for the first line beside a game ID that is no title.
pub(super) fn passed_over(text: &str) -> Option<Note> {
    let is_more = |&(_, line): &(usize, &str)| {
        let line = bare(line);
        parts(line).is_none() && !is_words(line, Notation::default()) && !is_ruler(line, false)
    };
    let (number, line) = content(text, Notation::default()).find(is_more)?;
    Some(Note::passed_over(number, line, "no part of the game ID"))
}

/// The width, the height and the cells. A link to the game has the ID after its `#`.
fn parts(line: &str) -> Option<(usize, usize, &str)> {
    let id = if line.starts_with("http") { line.split_once('#')?.1 } else { line };
    let (size, cells) = id.split_once(':')?;
    let (width, rest) = size.split_once(['x', 'X'])?;
    let height = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let cells = Some(cells.trim()).filter(|cells| cells.starts_with(|c| "PHOpho".contains(c)))?;
    // A title such as "7x7: Peg board" is no game ID.
    let title = cells.contains(' ') && is_words(cells, Notation::default());
    Some((width.parse().ok()?, height.parse().ok()?, cells)).filter(|_| !title)
}
