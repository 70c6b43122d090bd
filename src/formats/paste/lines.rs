//! The lines of a drawn grid, without its comments, margins and labels.

use std::borrow::Cow;

use super::grid::Place;
use super::margins::{self, Passed, is_words};
use super::{Notation, PasteFault, labels};
use crate::base::Result;
use crate::base::text::{MAX_TEXT, check_decoded};

/// The text of one row, which may be blank.
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: Cow<'a, str>,
    /// Whether a `/` joined it to other rows.
    pub is_joined: bool,
}

/// The rows of a grid, and what stood round them.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub lines: Vec<Line<'a>>,
    pub in_brackets: bool,
    pub passed: Vec<Passed>,
    /// The first line, if it was kept as a row but may be a count or a size.
    pub count_on_top: Option<String>,
}

/// The text with plain line ends, spaces, quotes and hyphens, and no invisible characters.
pub(super) fn tidied(text: &str) -> Result<Cow<'_, str>> {
    if text.len() > MAX_TEXT {
        return Err(PasteFault::TooLong { limit: MAX_TEXT }.into());
    }
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text.into());
    }
    let mut tidy = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => tidy.push('\n'),
            '−' | '–' => tidy.push('-'),
            '“' | '”' => tidy.push('"'),
            '‘' | '’' => tidy.push('\''),
            '！'..='～' => tidy.push(char::from((u32::from(c) - 0xfee0) as u8)),
            '…' => tidy.push_str("..."),
            '│' | '┃' | '║' => tidy.push('|'),
            _ if c.is_whitespace() && !c.is_ascii() => tidy.push(' '),
            _ => tidy.push(c),
        }
    }
    Ok(tidy.into())
}

/// A lone value without the quotes and empty cells that a spreadsheet puts round it.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\''))
}

/// What is inside the quotes, if `text` is one quoted string.
pub(super) fn unquoted(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    text[1..].strip_suffix(quote).filter(|inside| !inside.contains(quote))
}

/// The lines that are neither blank nor comments, each with its number.
pub(super) fn content(text: &str, notation: Notation) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines());
    lines.filter(move |(_, line)| !bare(line).is_empty() && !is_comment(line, notation))
}

fn is_comment(line: &str, notation: Notation) -> bool {
    line.trim_start().starts_with(['#', '%', '/']) && is_words(line, notation)
}

/// The line up to a comment that follows it.
pub(super) fn uncommented(line: &str, notation: Notation) -> &str {
    let start = ["//", "%", " # "].iter().filter_map(|mark| line.rfind(mark)).min();
    start.filter(|&at| is_words(&line[at..], notation)).map_or(line, |at| &line[..at])
}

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
        let found = words.text.trim().to_owned();
        let error = check_decoded(&found).err();
        return Err(words.place.error(error.unwrap_or(PasteFault::NotARow { found }.into())));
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

/// Without trailing empty cells, and without quotes if it is all one string.
pub(super) fn trimmed(line: &str) -> &str {
    let line = line.trim_end_matches([' ', '\t', ',', ';']);
    unquoted(line.trim_start()).map_or(line, str::trim_end)
}
