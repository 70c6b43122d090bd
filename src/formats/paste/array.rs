//! Arrays in brackets, as JSON, Octave, NumPy and C write them.

use super::grid::{Line, Place, several_grids};
use super::margins::Drawing;
use super::tidy::{bare, unquoted};
use super::words::{is_words, uncommented};
use super::{Notation, cells};
use crate::base::Result;

/// The text between a pair of brackets that holds no other pair.
struct Innermost {
    line: usize,
    depth: usize,
    /// Which of the text's opening brackets is the next one out.
    parent: Option<usize>,
    text: String,
}

/// The rows of the array that `text` holds, if it holds one.
pub(super) fn rows(text: &str, notation: Notation) -> Result<Option<Drawing<'static>>> {
    let tuples = text.contains("((") || text.contains("[(");
    if !text.contains(['[', '{']) && !tuples {
        return Ok(None);
    }
    let text = match tuples {
        true => &text.replace('(', "[").replace(')', "]"),
        false => text,
    };
    let Some(groups) = innermost(text, notation)? else { return Ok(None) };
    let numbered = text.contains('\n');
    let mut rows: Vec<(usize, String)> = Vec::new();
    if let [only] = &groups[..] {
        for (line, text) in (only.line..).zip(only.text.split('\n')) {
            rows.extend(split_rows(text).into_iter().map(|row| (line, row.to_owned())));
        }
        // A flat list that was printed with one cell a line is still one list.
        if rows.len() > 1 && rows.iter().all(|(_, row)| cells::cell(row).is_some()) {
            let commas = only.text.matches(',').count();
            if commas >= rows.len() - 1 && only.depth == 1 || only.depth > 1 {
                rows = vec![(only.line, only.text.replace('\n', " "))];
            }
        }
    } else {
        let boxed_cells = |pair: &&[Innermost]| {
            pair[0].line == pair[1].line
                && pair[0].depth == 1
                && cells::cell(&pair[0].text).is_some()
        };
        if let Some(pair) = groups.windows(2).find(boxed_cells) {
            let place = Place { line: numbered.then_some(pair[0].line), row: None };
            return Err(place.error("rows in brackets need a pair of brackets round them all"));
        }
        let grids = arrays_among(&groups);
        if grids > 1 {
            return Err(several_grids(grids));
        }
        rows.extend(groups.iter().map(|group| (group.line, group.text.replace('\n', " "))));
    }
    let share_lines = !numbered || rows.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let line = |(row, (line, text)): (usize, (usize, String))| Line {
        place: Place { line: numbered.then_some(line), row: share_lines.then_some(row) },
        text: text.into(),
        is_joined: false,
    };
    let lines = (1..).zip(rows).map(line).collect();
    Ok(Some(Drawing { lines, in_brackets: true, ..Drawing::default() }))
}

/// The number of arrays: rows of one share their outer brackets, or stand alone on a line each.
fn arrays_among(groups: &[Innermost]) -> usize {
    let is_matrix = |group: &Innermost| group.depth == 1 && group.text.trim().contains(['\n', ';']);
    groups.chunk_by(|a, b| a.parent == b.parent && !is_matrix(a) && !is_matrix(b)).count()
}

/// The rows on one line of a flat list: strings, or cells up to a semicolon.
fn split_rows(text: &str) -> Vec<&str> {
    // Octave continues a line with three full stops.
    let continued = text.trim_end().strip_suffix("...");
    let text = continued
        .filter(|row| row.contains(['0', '1']) && row.trim_end().ends_with(';'))
        .unwrap_or(text);
    let strings: Option<Vec<_>> =
        (text.split(',').map(str::trim).filter(|item| !item.is_empty())).map(unquoted).collect();
    match strings {
        Some(rows) if rows.len() == 1 || rows.iter().any(|row| cells::cell(row).is_none()) => rows,
        _ => (text.split(';').map(|row| row.trim().trim_end_matches(',')))
            .filter(|row| !row.is_empty())
            .collect(),
    }
}

/// `None` if the brackets are only part of a title.
fn innermost(text: &str, notation: Notation) -> Result<Option<Vec<Innermost>>> {
    let mut groups = Vec::new();
    let (mut open, mut opened) = (Vec::new(), 0);
    let mut current: Option<Innermost> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let line = uncommented(line, notation);
        let drawn = !bare(line).is_empty() && !line.contains(['[', '{', '`', '(', ')']);
        if open.is_empty() && drawn && is_drawn_row(line, notation) {
            return Ok(None);
        }
        // The sizes in `int board[7][7]` follow a name.
        let mut after_name = false;
        for c in line.chars() {
            match c {
                '[' | '{' => {
                    let parent = open.last().map(|&(_, _, bracket)| bracket);
                    open.push((number, after_name, opened));
                    let depth = open.len();
                    current = Some(Innermost { line: number, depth, parent, text: String::new() });
                    (after_name, opened) = (false, opened + 1);
                }
                ']' | '}' => {
                    after_name = open.pop().is_some_and(|(_, is_size, _)| is_size);
                    let is_size = |group: &Innermost| {
                        after_name && group.text.chars().all(char::is_alphanumeric)
                    };
                    groups.extend(current.take().filter(|group| !is_size(group)));
                }
                _ => {
                    after_name = c.is_alphanumeric() || c == '_';
                    current.iter_mut().for_each(|group| group.text.push(c));
                }
            }
        }
        current.iter_mut().for_each(|group| group.text.push('\n'));
    }
    if let Some(&(line, ..)) = open.last() {
        let place = Place { line: text.contains('\n').then_some(line), row: None };
        return Err(place.error("a bracket is never closed"));
    }
    let is_title = |group: &Innermost| {
        let mut items = group.text.split([',', ';', ' ', '\n']);
        is_words(&group.text, notation) && !items.all(|item| cells::cell(item).is_some())
    };
    let title = groups.iter().take_while(|group| group.depth == 1 && is_title(group)).count();
    groups.drain(..title);
    Ok(Some(groups).filter(|groups| !groups.is_empty()))
}

fn is_drawn_row(line: &str, notation: Notation) -> bool {
    let cells = || line.chars().filter(|c| !c.is_whitespace() && !",;/".contains(*c));
    cells().all(|c| notation.knows(c)) && cells().any(|c| c != '-' && c != '#')
}
