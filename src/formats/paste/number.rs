//! A position's number.

use super::notation::Pasted;
use super::strict::is_number;
use super::tidy::{bare, has_high_digit};
use crate::base::text::{check_cells, check_decoded};
use crate::base::words::quoted;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Position};

/// What may stand between groups of thousands.
const GROUPERS: [char; 5] = [',', '_', ' ', '.', '\''];

/// The position that one run of digits stands for.
pub(super) fn plain(board: &Board, digits: &str, notes: &mut Vec<Note>) -> Result<Position> {
    let too_large = |_| board.too_large(&quoted(digits));
    // Batches have millions of these, and one word is read twice as fast as two.
    let number = digits.parse::<u64>().map(u128::from).or_else(|_| digits.parse());
    let position = board.position(number.map_err(too_large)?)?;
    let holes = board.holes().len();
    let taken = || Note::new(Doubt::Number, format!("{digits} was read as a position's number"));
    if digits.len() == holes && holes > 2 && digits.bytes().all(|digit| digit <= b'1') {
        notes.push(taken().or("if its digits are the holes", "symbols", "10_"));
    } else if digits.len() <= 3 && digits.parse().is_ok_and(|number: usize| number <= holes) {
        notes.extend(of_a_hole(board, digits, position));
    } else if is_column_and_row(board, digits) {
        let example = board.holes()[holes / 2];
        let taken = format!("{}; a hole is named as in {example}", taken());
        notes.push(Note::new(Doubt::Number, taken).slight(true));
    }
    Ok(position)
}

/// Whether two digits could be a hole's column and row, as 44 is the English centre in many books.
fn is_column_and_row(board: &Board, digits: &str) -> bool {
    let &[column, row] = digits.as_bytes() else { return false };
    let from = |first: u8| {
        board.hole_at(column.checked_sub(first)?.into(), row.checked_sub(first)?.into())
    };
    from(b'0').or(from(b'1')).is_some()
}

/// The note for a position's number that could be a hole's.
fn of_a_hole(board: &Board, digits: &str, position: Position) -> Option<Note> {
    let pegs = match position.pegs() {
        0 => "no pegs".to_owned(),
        1 => format!("a peg in {}", board.peg_list(position).trim_matches(['[', ']'])),
        _ => format!("pegs in {}", board.peg_list(position).trim_matches(['[', ']'])),
    };
    let taken = format!("{digits} was read as a position's number, with {pegs}");
    let note = match board.first_number() {
        Some(_) => {
            board.hole(digits).ok()?;
            Note::new(Doubt::Number, format!("{taken}; for one peg in that hole, write [{digits}]"))
        }
        None => {
            let first = u8::from(position.pegs() > 0);
            Note::new(Doubt::Number, taken).or("to name holes by number", "numbered", first)
        }
    };
    Some(note.slight(true))
}

/// A number as a file or a spreadsheet dresses it: with quotes, a title or grouped thousands, or
/// as the `position` of a JSON record. `None` if the text is no number at all.
pub(super) fn dressed(pasted: Pasted, notes: &mut Vec<Note>) -> Option<Result<Position>> {
    let text = pasted.text;
    if text.trim_start().starts_with('{') && text.contains("\"position\"") {
        let record: serde_json::Value = serde_json::from_str(text).ok()?;
        let position = record.get("position")?.to_string();
        return value(Pasted { text: bare(&position), ..pasted }, notes);
    }
    let is_content = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_digit())
            || !line.is_empty() && !pasted.notation.is_words(line)
            || check_cells(line).is_err()
    };
    let mut content = (1..).zip(text.lines().map(bare)).filter(|(_, line)| is_content(line));
    let (number, line) = content.next()?;
    if let Some((second, next)) = content.next() {
        // A header of column numbers is followed by a row, and not by a number.
        let is_second =
            is_number(next) && has_high_digit(next) && !pasted.notation.spells_row(next);
        return (is_number(line) && is_second).then(|| Err(a_second(second)));
    }
    let position = value(Pasted { text: line, ..pasted }, notes)?;
    Some(position.map_err(|error| match text.contains('\n') {
        true => error.at(format_args!("line {number}")),
        false => error,
    }))
}

/// The error for another position on that `line`.
pub(super) fn a_second(line: usize) -> Error {
    Error::input(format_args!("line {line}: a second number or position, but one is needed here"))
        .advise("give it as --batch FILE")
}

/// Whether `text` is digits in groups of three, and can't be cells.
pub(super) fn is_grouped(text: &str) -> bool {
    let groups: Vec<_> = text.split(GROUPERS).collect();
    has_high_digit(text)
        && groups.len() > 1
        && !text.starts_with('0')
        && groups.iter().all(|group| is_number(group) && group.len() <= 3)
        && groups[1..].iter().all(|group| group.len() == 3)
}

fn value(
    Pasted { text, board, notation }: Pasted,
    notes: &mut Vec<Note>,
) -> Option<Result<Position>> {
    let is_long = |text: &&str| is_number(text) && has_high_digit(text);
    let text =
        text.split_once(" #").map(|(number, _)| number.trim_end()).filter(is_long).unwrap_or(text);
    if notation.spells_row(text) && (!is_number(text) || notation.spells_cells(board, text)) {
        return None;
    }
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00"));
    let whole = whole.filter(|_| has_high_digit(text)).unwrap_or(text);
    if is_grouped(whole) {
        notes.push(Note::new(Doubt::Number, "digits in groups of three were read as one number"));
        return Some(plain(board, &whole.replace(GROUPERS, ""), notes));
    }
    if is_number(whole) {
        return Some(plain(board, whole, notes));
    }
    let is_float = text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let columns = || text.split([',', ';', '\t', ' ']).map(bare);
    let has_columns = columns().nth(1).is_some()
        && !text.contains('/')
        && (columns().next().is_some_and(|first| is_long(&first))
            || columns().all(is_number) && columns().any(|cell| cell.len() > 2 && is_long(&cell)));
    let cause = match () {
        () if is_float && text.contains(['e', 'E']) => {
            "may have lost digits to rounding; write the number in full"
        }
        () if is_float && has_high_digit(text) => {
            "is not a position's number, which is one run of digits"
        }
        () if has_columns => "has more than one column; give one position a line",
        () => return None,
    };
    Some(check_decoded(text).and(Err(Error::input(format_args!("{} {cause}", quoted(text))))))
}
