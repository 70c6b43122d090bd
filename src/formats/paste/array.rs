//! Arrays in brackets, as JSON, Octave, Python and C write them.

use super::Notation;
use super::row::{Line, Place, several_grids};
use super::tidy::{bare, fields, unquoted};
use crate::base::{Error, Result};

/// The text within a pair of brackets, without the pairs that it holds.
struct Brackets {
    line: usize,
    /// Which of the text's opening brackets is its own, and which is the next one out.
    number: usize,
    parent: Option<usize>,
    text: String,
    has_groups: bool,
}

/// The rows of the array that `text` holds, if it holds one.
pub(super) fn rows(text: &str, notation: Notation) -> Result<Option<Vec<Line>>> {
    let groups = innermost(text, notation)?;
    let has_lines = text.contains('\n');
    let place = |line, row| Place { line: has_lines.then_some(line), row };
    let mut rows: Vec<_> = groups.iter().map(|it| (it.line, it.text.replace('\n', " "))).collect();
    let is_cell = |text: &str| notation.cell(text).is_some();
    if let [only] = &groups[..] {
        let lines = (only.line..).zip(only.text.split('\n'));
        let split = lines.flat_map(|(line, text)| {
            split_rows(text, notation).into_iter().map(move |row| (line, row))
        });
        let split: Vec<_> = split.collect();
        // A flat list that was printed with one cell a line is still one list.
        if !split.iter().all(|(_, row)| is_cell(row))
            || only.text.contains(';')
            || only.parent.is_none() && !only.text.contains(',')
        {
            rows = split;
        }
    } else if let Some(two) = groups
        .windows(2)
        .find(|it| it[0].line == it[1].line && it[0].parent.is_none() && is_cell(&it[0].text))
    {
        return Err(place(two[0].line, None)
            .error("rows in brackets need a pair of brackets round them all"));
    }
    // The rows of one array share their outer brackets, or stand alone on a line each.
    let is_matrix =
        |group: &Brackets| group.parent.is_none() && group.text.trim().contains(['\n', ';']);
    match groups.chunk_by(|a, b| a.parent == b.parent && !is_matrix(a) && !is_matrix(b)).count() {
        0 => return Ok(None),
        1 => {}
        grids => return Err(several_grids(grids)),
    }
    let share_lines = !has_lines || rows.windows(2).any(|pair| pair[0].0 == pair[1].0);
    let line = |(row, (line, text)): (usize, (usize, String))| {
        let is_spaced = !text.contains([',', '"', '\''])
            && text.trim().contains(' ')
            && fields(&text).all(is_cell);
        let text = if is_spaced {
            Vec::from_iter(fields(&text)).join(",")
        } else {
            unquoted(text.trim()).unwrap_or(text.trim()).to_owned()
        };
        Line { place: place(line, share_lines.then_some(row)), text }
    };
    Ok(Some((1..).zip(rows).map(line).collect()))
}

/// The rows on one line of a flat list: strings, or cells up to a semicolon.
fn split_rows(text: &str, notation: Notation) -> Vec<String> {
    // Octave continues a line with three full stops.
    let continued = text.trim_end().strip_suffix("...").filter(|row| row.trim_end().ends_with(';'));
    let text = continued.unwrap_or(text);
    let items = || text.split(',').map(str::trim).filter(|item| !item.is_empty());
    let are_rows = items().all(|item| unquoted(item).is_some())
        && items().any(|item| notation.cell(item).is_none());
    let rows =
        text.split(if are_rows { ',' } else { ';' }).map(|row| row.trim().trim_end_matches(','));
    rows.filter(|row| !row.is_empty()).map(str::to_owned).collect()
}

/// The groups that hold no others; none if cells stand outside all brackets, which are then part of a title.
fn innermost(text: &str, notation: Notation) -> Result<Vec<Brackets>> {
    let is_tuple =
        |line: &str| line.rsplit('=').next().is_some_and(|it| it.trim_start().starts_with('('));
    let has_tuples = text.contains("((")
        || text.contains("[(")
        || !text.contains(['[', '{']) && text.lines().any(is_tuple);
    let (opens, closes) = if has_tuples { ("[{(", "]})") } else { ("[{", "]}") };
    let (mut groups, mut open, mut opened) = (Vec::new(), Vec::<Brackets>::new(), 0..);
    let has_brackets = text.contains(|c| opens.contains(c));
    let place = |line| Place::on(line, text);
    for (line, content) in (1..).zip(text.lines()).filter(|_| has_brackets) {
        let mut outside = String::new();
        for c in notation.uncommented(content).chars().chain(['\n']) {
            if opens.contains(c) {
                let parent = open.last_mut().map(|outer| (outer.has_groups = true, outer.number).1);
                let number = opened.next().unwrap_or(0);
                open.push(Brackets {
                    line,
                    number,
                    parent,
                    text: String::new(),
                    has_groups: false,
                });
            } else if !closes.contains(c) {
                open.last_mut().map_or(&mut outside, |group| &mut group.text).push(c);
            } else if let Some(group) = open.pop() {
                // The sizes in `int board[7][7]` follow a name, and the words in a title's brackets are no cells.
                let follows_name = outside.ends_with(|c: char| c.is_alphanumeric() || c == '_');
                let is_size = follows_name && group.text.chars().all(char::is_alphanumeric);
                let is_title = notation.is_words(&group.text) && !group.text.contains(',');
                if !group.has_groups && !(open.is_empty() && (is_size || is_title)) {
                    groups.push(group);
                } else if let Some(stray) = fields(&group.text)
                    .next()
                    .filter(|_| group.has_groups && !group.text.contains([':', '=']))
                {
                    return Err(
                        place(group.line).of(Error::unexpected("in any row's brackets", stray))
                    );
                }
            } else if !notation.is_words(content) {
                return Ok(Vec::new());
            }
        }
        let mut cells = fields(bare(&outside)).flat_map(str::chars).filter(|&c| c != '/');
        if cells.clone().any(|c| !"-#".contains(c)) && cells.all(|c| notation.knows(c)) {
            return Ok(Vec::new());
        }
    }
    open.last()
        .map_or(Ok(groups), |group| Err(place(group.line).error("a bracket is never closed")))
}
