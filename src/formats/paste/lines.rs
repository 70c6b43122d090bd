//! The lines of a drawn grid, without its comments, margins and labels.

use super::grid::{Line, Place};
use super::margins::{self, Drawing, Passed};
use super::tidy::{bare, trimmed};
use super::words::{is_comment, is_words, uncommented};
use super::{Notation, labels};
use crate::base::text::check_decoded;
use crate::base::{Error, Result};

/// The rows of a drawn grid, in order, with their labels blanked out.
pub(super) fn rows(text: &str, notation: Notation) -> Result<Drawing<'_>> {
    let numbered = text.contains('\n');
    let alone = text.trim().lines().nth(1).is_none();
    let mut drawing = Drawing::default();
    for (number, line) in (1..).zip(text.lines()) {
        let line = trimmed(line);
        if is_comment(line, notation) && !alone {
            drawing.passed.push(Passed::words(number, line));
            continue;
        }
        let line = trimmed(uncommented(line, notation));
        let place = |row| Place { line: numbered.then_some(number), row };
        // Octave ends its rows with semicolons, and a spreadsheet its cells.
        let joint = ['/', ';', ','].into_iter().find(|&joint| match joint {
            '/' => line.contains('/') && (alone || !is_words(line, notation)),
            _ => alone && line.contains(joint) && line.split(joint).all(has_several_cells),
        });
        let is_joined = joint == Some('/');
        match joint {
            Some(joint) => {
                drawing.lines.extend(((1..).zip(split_rows(line, joint))).map(|(row, text)| Line {
                    place: place(Some(row)),
                    text: text.into(),
                    is_joined,
                }))
            }
            None => drawing.lines.push(Line { place: place(None), text: line.into(), is_joined }),
        }
    }
    let has_header = margins::strip(&mut drawing, notation);
    if let Some(words) = drawing.lines.iter().find(|line| is_words(&line.text, notation)) {
        let (found, place) = (words.text.trim(), words.place);
        check_decoded(found).map_err(|error| place.of(error))?;
        return Err(place.of(Error::unexpected("a row of the grid", found)));
    }
    labels::blank(&mut drawing.lines, has_header, notation);
    Ok(drawing)
}

/// A space beside every joint, as in `xx. / xxx` and `xx., xxx`, is not part of the rows.
fn split_rows(line: &str, joint: char) -> impl Iterator<Item = &str> {
    let spaced = match joint {
        '/' => " / ",
        ';' => "; ",
        _ => ", ",
    };
    let padded = line.contains(spaced)
        && line.split(spaced).all(|row| row == row.trim() && !row.contains(joint));
    line.split(joint).map(move |row| if padded { row.trim() } else { row })
}

fn has_several_cells(text: &str) -> bool {
    bare(text).replace("-1", "1").chars().nth(1).is_some() && text.trim().parse::<f64>().is_err()
        || bare(text).bytes().filter(|byte| matches!(byte, b'0'..=b'2')).count() > 1
            && !text.contains('.')
}
