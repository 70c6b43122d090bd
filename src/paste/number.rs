//! A position's number.

use super::{PasteFault, Reading, lines, quoted};
use crate::peg::{Board, PegFault, Position};
use crate::text::check_decoded;
use crate::{Error, Result};

/// One run of digits that fits 128 bits, and nothing else.
pub(super) fn plain(text: &str) -> Option<u128> {
    text.as_bytes().first().filter(|first| first.is_ascii_digit())?;
    text.parse().ok()
}

/// A number as a file or a spreadsheet dresses it: with quotes, a title or grouped thousands, or
/// as the `position` of a JSON record. `None` if the text is no number at all.
pub(super) fn dressed(board: &Board, text: &str) -> Option<Result<Reading<Position>>> {
    if text.trim_start().starts_with('{') && text.contains("\"position\"") {
        let record: serde_json::Value = serde_json::from_str(text).ok()?;
        return value(board, lines::bare(&record.get("position")?.to_string()));
    }
    let mut content = (1..).zip(text.lines().map(lines::bare)).filter(|&(_, line)| {
        !line.is_empty() && (starts_with_digit(line) || !lines::is_text(line, None))
    });
    let (number, line) = content.next()?;
    if let Some((second, next)) = content.next() {
        // A header of column numbers is followed by a row, and not by a number.
        return (is_digits(line) && is_digits(next) && is_fancy(next))
            .then(|| Err(Error::from(PasteFault::SecondNumber).at(format_args!("line {second}"))));
    }
    Some(value(board, line)?.map_err(|error| match text.contains('\n') {
        true => error.at(format_args!("line {number}")),
        false => error,
    }))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Rows of a grid use no digit above 2, so such a digit marks a number.
fn is_fancy(text: &str) -> bool {
    text.contains(|c| matches!(c, '3'..='9'))
}

fn value(board: &Board, text: &str) -> Option<Result<Reading<Position>>> {
    let before_comment = text.split_once(" #").map(|(number, _)| number.trim_end());
    let text =
        before_comment.filter(|number| is_digits(number) && is_fancy(number)).unwrap_or(text);
    let found = || text.to_owned();
    let refused = |fault: PasteFault| Some(Err(check_decoded(text).err().unwrap_or(fault.into())));
    let fancy = is_fancy(text);
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00")).filter(|_| fancy);
    let groups: Vec<_> = whole.unwrap_or(text).split([',', '_', ' ', '.', '\'']).collect();
    let thousands = fancy && groups[0].len() <= 3 && groups[1..].iter().all(|g| g.len() == 3);
    if groups.iter().all(|group| is_digits(group)) && (groups.len() == 1 || thousands) {
        return match groups.concat().parse() {
            Ok(number) => Some(board.wide_position(number).map(|value| {
                Reading {
                    value,
                    note: (groups.len() > 1)
                        .then(|| "digits in groups of three were read as one number".into()),
                }
            })),
            Err(_) => {
                Some(Err(
                    PegFault::NumberTooLarge { found: quoted(text), full: board.full() }.into()
                ))
            }
        };
    }
    let float = text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    if float && text.contains(['e', 'E']) {
        return refused(PasteFault::Rounded { found: found() });
    }
    if float && fancy {
        return refused(PasteFault::NotWhole { found: found() });
    }
    let first = text.split([',', ';', '\t', ' ']).next().filter(|first| first.len() < text.len());
    match first.is_some_and(|first| is_digits(first) && is_fancy(first)) && !text.contains('/') {
        true => refused(PasteFault::SeveralColumns { found: found() }),
        false => None,
    }
}
