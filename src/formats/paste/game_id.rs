//! Game IDs of Simon Tatham's Pegs, such as `7x7cross:OOPPPOO…`.

use super::Notation;
use super::margins::is_ruler;
use super::row::{Line, Place};
use super::tidy::bare;
use crate::base::text::check_decoded;
use crate::base::words::{counted, quoted};
use crate::base::{Note, Result};

/// The rows of the game ID that `text` holds, if it holds one, in `x`, `.` and `_`.
pub(super) fn rows(text: &str, notes: &mut Vec<Note>) -> Result<Option<Vec<Line>>> {
    let lines = || (1..).zip(text.lines().map(bare));
    let mut ids = lines().filter_map(|(number, line)| Some((number, parts(line)?)));
    let Some((number, (width, height, cells))) = ids.next() else { return Ok(None) };
    let place = Place::on(number, text);
    if let Some((number, _)) = ids.next() {
        return Err(Place { line: Some(number), ..place }.error("a second game ID"));
    }
    check_decoded(cells).map_err(|error| place.of(error))?;
    let symbol = |letter: char| match "PHO".find(letter.to_ascii_uppercase()) {
        Some(role) => Ok(['x', '.', '_'][role]),
        None => Err(place.error(format_args!(
            "a game ID has only P, H and O, not {}",
            quoted(&letter.to_string())
        ))),
    };
    let cells = cells.chars().map(symbol).collect::<Result<Vec<_>>>()?;
    if width.checked_mul(height) != Some(cells.len()) {
        let cells = counted(cells.len(), "cell");
        return Err(place.error(format_args!(
            "the game ID is for a {width} by {height} grid, but has {cells}"
        )));
    }
    let is_idle =
        |line: &str| line.is_empty() || Notation::default().is_words(line) || is_ruler(line, false);
    let more = lines().find(|&(other, line)| other != number && !is_idle(line));
    notes.extend(
        more.map(|(number, line)| Note::passed_over(number, line, "no part of the game ID")),
    );
    let line = |(row, cells)| Line {
        place: Place { row: Some(row), ..place },
        text: String::from_iter::<&[char]>(cells),
    };
    Ok(Some((1..).zip(cells.chunks(width)).map(line).collect()))
}

/// The width, the height and the cells. A link to the game has the ID after its `#`.
fn parts(line: &str) -> Option<(usize, usize, &str)> {
    let id = if line.starts_with("http") { line.split_once('#')?.1 } else { line };
    let (size, cells) = id.split_once(':')?;
    let (width, rest) = size.split_once(['x', 'X'])?;
    let height = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let cells = Some(cells.trim()).filter(|cells| cells.starts_with(|c| "PHOpho".contains(c)))?;
    // A title such as "7x7: Peg board" is no game ID.
    let is_title = cells.contains(' ') && Notation::default().is_words(cells);
    Some((width.parse().ok()?, height.parse().ok()?, cells)).filter(|_| !is_title)
}
