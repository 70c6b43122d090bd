//! A position as the list of its pegs: `c3 d3 d4`, or `4 9 10 17` where holes have numbers.

use std::collections::BTreeSet;

use serde_json::Value;

use super::notation::Pasted;
use super::tidy::{bare, has_high_digit};
use super::{number, strict};
use crate::base::words::quoted;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Position, name_in_json};

pub(super) fn read(pasted: Pasted, notes: &mut Vec<Note>) -> Option<Result<Position>> {
    let Pasted { text, board, notation } = pasted;
    if text.contains('/') && !text.contains('\n') {
        return None;
    }
    let content = notation.content(text).take(Board::MAX_HOLES + 4);
    let mut content: Vec<_> =
        content.map(|(number, line)| (number, notation.uncommented(line).trim())).collect();
    let count = match content[..] {
        [(line, count), (_, list)] if counts(bare(count), list) => Some((line, count)),
        _ => None,
    };
    content.drain(..usize::from(count.is_some()));
    let whole = content.iter().map(|&(_, line)| line).collect::<Vec<_>>().join(" ");
    let list = without_label(&whole);
    let is_marked = list.len() < whole.len() || list.starts_with(['[', '{', '(']);
    let mut names: Vec<_> = items(list).collect();
    if names.len() < if is_marked { 1 } else { 2 } {
        return None;
    }
    let mut own_notes =
        Vec::from_iter(count.map(|(at, text)| Note::passed_over(at, text, "a count")));
    let is_lettered = |name: &&str| is_like_a_hole(name);
    if names.iter().all(is_lettered)
        && list.contains(|c: char| c.is_alphabetic() && !notation.knows(c))
    {
        notes.extend(own_notes);
        return Some(pegs(board, &names));
    }
    let is_one_list = content.len() == 1 || is_marked && list.matches(['[', '{', '(']).count() <= 1;
    if !is_one_list || !names.iter().all(|name| strict::is_number(name) && name.len() <= 3) {
        return None;
    }
    // Contest problems number the holes from 1, and end each list with 0.
    if board.first_number() != Some(0) && names.len() > 1 && names.last() == Some(&"0") {
        names.pop();
        let note = Note::new(Doubt::Number, "a last 0 was read as the end of the list");
        own_notes.push(note.or("if it is a hole", "numbered", 0));
    }
    // Without a high digit the text may be a grid, and with groups of three a number.
    let is_nothing_else = has_high_digit(list) && !number::is_grouped(list);
    if board.first_number().is_none() {
        let fits = |first| pegs(&board.numbered(Some(first)), &names).is_ok();
        let example = board.holes()[board.holes().len() / 2];
        let are_short = names.iter().all(|name| name.len() <= 2);
        let cause = format!(
            "has more than one column, or is a list of numbered holes; holes are named as in {example}"
        );
        let error = || {
            Error::input(format_args!("{} {cause}", quoted(list)))
                .advise("for numbers, give --numbered")
        };
        return (is_nothing_else && (are_short || fits(1) || fits(0))).then(|| Err(error()));
    }
    let position = pegs(board, &names);
    let is_cells = notation.spells_row(list) || names.iter().all(|name| ["0", "1"].contains(name));
    if !is_nothing_else && (position.is_err() || is_cells && list.contains('0')) {
        return None;
    }
    notes.extend(own_notes);
    Some(position)
}

/// A list of the names that a board of lines gives its holes: in JSON, where they may be any text, or
/// plainly. `None` if the board has no such names, or the text is no such list.
pub(crate) fn of_own_names(board: &Board, text: &str) -> Option<Result<Position>> {
    let text = Some(text.trim()).filter(|_| board.has_own_names())?;
    let json = serde_json::from_str::<Vec<Value>>(text).ok();
    let is_quoted = json.iter().flatten().any(Value::is_string);
    let names: Vec<_> = match json {
        Some(values) => values.iter().map(name_in_json).collect(),
        None => without_label(text)
            .lines()
            .flat_map(items)
            .take(2 * Board::MAX_HOLES)
            .map(str::to_owned)
            .collect(),
    };
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    // A row of cells has two symbols between all its holes.
    let is_cells = names.len() == board.holes().len()
        && names.len() > 2
        && names.iter().collect::<BTreeSet<_>>().len() <= 2;
    let has_a_hole = || names.iter().any(|name| board.hole(name).is_ok());
    (is_quoted || !is_cells && has_a_hole()).then(|| pegs(board, &names))
}

/// Whether `text` has the form of a hole's name, on whatever board.
pub(super) fn is_like_a_hole(text: &str) -> bool {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
    letters != text
        && matches!(letters.len(), 1 | 2)
        && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c| " \t,;\"'[]{}()".contains(c)).filter(|item| !item.is_empty())
}

/// Whether a line before a list counts it, or its items.
fn counts(line: &str, list: &str) -> bool {
    let items = items(list).count();
    items > 1 && has_high_digit(list) && line.parse().is_ok_and(|n: usize| n == 1 || n == items)
}

/// Only `pegs` will do, since a list under any other word may be of the empty holes.
fn without_label(list: &str) -> &str {
    let (label, rest) = list.split_once([':', '=']).unwrap_or_default();
    if label.trim().eq_ignore_ascii_case("pegs") { rest.trim_start() } else { list }
}

fn pegs(board: &Board, names: &[&str]) -> Result<Position> {
    names.iter().try_fold(Position::default(), |position, name| {
        let hole = board.hole(name)?;
        match position.has_peg(hole) {
            true => Err(Error::input(format_args!("hole {hole} is listed twice"))),
            false => Ok(position.toggled(hole)),
        }
    })
}
