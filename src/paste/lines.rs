//! Finds a grid's rows among titles, comments, rulers and labels.

use std::borrow::Cow;

use super::grid::{self, Place};
use super::{MAX_TEXT, PasteFault, symbols};
use crate::Result;
use crate::peg::column_named;
use crate::text::{check_decoded, is_undecoded};

/// The text of one row, which may be blank.
pub(super) struct Line<'a> {
    pub place: Place,
    pub text: Cow<'a, str>,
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

/// Whether a line is words and not cells. A row with one wrong character or one wrong field is
/// not words, and so gets an error instead of being passed over.
pub(super) fn is_text(line: &str, peg: Option<char>) -> bool {
    if line.contains(is_undecoded) {
        return is_text_with_stray_bytes(line, peg);
    }
    let foreign =
        || line.chars().filter(|&c| c.is_alphabetic() && !symbols::is_known(c) && Some(c) != peg);
    let visible = || line.chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c)).count();
    let words = match symbols::distinct(foreign(), 3).len() {
        // As in "# 5x5".
        0 => line.strip_prefix("# ").is_some_and(is_size),
        // As in "A =", "Top:" and "# A".
        1 => bare(line).ends_with([':', '=']) || line.starts_with("# ") && visible() == 2,
        // With a peg of the user's own, the empty and off-board characters may be letters too.
        2 => peg.is_none() && foreign().count() * 3 >= visible(),
        _ => true,
    };
    words && !is_mostly_cells(line, &[',', ';', '\t', '|']) && !is_mostly_cells(line, &[' '])
}

/// A byte of another encoding may have been a letter or a cell. It counts as a letter only in a word
/// that has a plain one, or after the mark of a comment.
fn is_text_with_stray_bytes(line: &str, peg: Option<char>) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !symbols::is_known(c) && Some(c) != peg;
    let comment = ["# ", "//", "%"].iter().find_map(|mark| line.trim_start().strip_prefix(mark));
    let in_comment = comment.is_some_and(|rest| !rest.contains('#'));
    let mut accents = ['é', 'è', 'ê'].into_iter().cycle();
    let mut plain = String::new();
    for word in line.split_inclusive([' ', '\t', ',', ';', '/', '|']) {
        let is_word = word.contains(is_letter) || in_comment && word.trim().chars().count() > 1;
        let guess = |c| match is_undecoded(c) {
            true if is_word && c != '\0' => accents.next().unwrap_or(c),
            true => '·',
            false => c,
        };
        plain.extend(word.chars().map(guess));
    }
    is_text(&plain, peg)
}

fn is_mostly_cells(line: &str, separators: &[char]) -> bool {
    let fields = || line.split(separators).filter(|field| !bare(field).is_empty());
    // Titles and comments have their share of these.
    let punctuation = |symbol| separators == [' '] && matches!(symbol, '#' | '-' | '*');
    let is_cell = |symbol| symbols::is_known(symbol) && !punctuation(symbol);
    let cells = fields().filter(|field| grid::cell(field).is_some_and(is_cell)).count();
    cells >= 2 && cells >= 2 * (fields().count() - cells)
}

/// The line up to a comment that follows it.
pub(super) fn uncommented(line: &str, peg: Option<char>) -> &str {
    let start = ["//", "%", " # "].iter().filter_map(|mark| line.rfind(mark)).min();
    start.filter(|&at| is_text(&line[at..], peg)).map_or(line, |at| &line[..at])
}

/// The rows of a drawn grid, in order, with their labels blanked out.
pub(super) fn rows(text: &str, peg: Option<char>) -> Result<Vec<Line<'_>>> {
    let numbered = text.contains('\n');
    let alone = text.trim().lines().nth(1).is_none();
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = trimmed(line);
        if line.trim_start().starts_with(['#', '%', '/']) && is_text(line, peg) && !alone {
            continue;
        }
        let line = trimmed(uncommented(line, peg));
        let place = |row| Place { line: numbered.then_some(number), row };
        // Octave ends its rows with semicolons, and a spreadsheet its cells.
        let joint = ['/', ';', ','].into_iter().find(|&joint| match joint {
            '/' => line.contains('/') && (alone || !is_text(line, peg)),
            _ => alone && line.contains(joint) && line.split(joint).all(has_several_cells),
        });
        match joint {
            Some(joint) => lines.extend(
                ((1..).zip(split_rows(line, joint)))
                    .map(|(row, text)| Line { place: place(Some(row)), text: text.into() }),
            ),
            None => lines.push(Line { place: place(None), text: line.into() }),
        }
    }
    let has_header = drop_surroundings(&mut lines, peg);
    if let Some(words) = lines.iter().find(|line| is_text(&line.text, peg)) {
        let found = words.text.trim().to_owned();
        let error = check_decoded(&found).err();
        return Err(words.place.error(error.unwrap_or(PasteFault::NotARow { found }.into())));
    }
    blank_labels(&mut lines, has_header, peg);
    Ok(lines)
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
fn trimmed(line: &str) -> &str {
    let line = line.trim_end_matches([' ', '\t', ',', ';']);
    unquoted(line.trim_start()).map_or(line, str::trim_end)
}

/// Drops rulers, and whatever stands above and below the rows. True if the columns had labels.
fn drop_surroundings(lines: &mut Vec<Line>, peg: Option<char>) -> bool {
    let boxed = lines.iter().any(|line| line.text.contains('|'));
    lines.retain(|line| !is_ruler(&line.text, boxed));
    let cells = |line: &&Line| !bare(&line.text).is_empty() && !is_text(&line.text, peg);
    let with = |wanted: &str| {
        lines.iter().filter(cells).filter(|line| line.text.contains(|c| wanted.contains(c))).count()
    };
    let may_be_underlined = || with("-") <= 2 && with(".oO0○") > 0;
    let may_be_underlined =
        lines.iter().any(|line| is_underline(&line.text)) && may_be_underlined();
    let digit_cells = peg.is_some_and(|peg| peg.is_ascii_digit())
        || !lines.iter().any(|line| has_signs(&line.text) && cells(&line));
    let mut has_header = false;
    let mut is_outside = |line: &Line| {
        let text = line.text.trim();
        let header = is_header(text, digit_cells);
        has_header |= header;
        header
            || bare(text).is_empty()
            || is_text(text, peg)
            || is_size(text)
            || is_date(text)
            || may_be_underlined && is_underline(text)
    };
    let above = lines.iter().take_while(|line| is_outside(line)).count();
    lines.drain(..above);
    while lines.pop_if(|line| is_outside(line)).is_some() {}
    has_header
}

/// A code fence, or a line of a frame or of a table.
fn is_ruler(line: &str, boxed: bool) -> bool {
    let line = bare(line);
    let frame = |c| matches!(c, '=' | '~' | '\u{2500}'..='\u{257f}');
    let table = boxed && line.contains("--") && !line.contains("| -- ");
    line.starts_with("```")
        || (table || line.contains(frame)) && line.chars().all(|c| frame(c) || "+-|: ".contains(c))
}

/// Whether a row has cells that are not numbers.
fn has_signs(line: &str) -> bool {
    line.contains(|c: char| symbols::is_known(c) && !c.is_ascii_digit() && !"-_".contains(c))
        && !line.contains(".0")
}

fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b'-')
}

/// As in `7 7` or `7x7`, with which contest problems begin.
fn is_size(line: &str) -> bool {
    let sides = || line.split([' ', ',', 'x', '×']).filter(|side| !side.is_empty());
    sides().all(|side| side.parse::<u8>().is_ok() && side.contains(|c| matches!(c, '3'..='9')))
        && sides().count() == 2
}

/// As in `2025-03-04`.
fn is_date(line: &str) -> bool {
    let parts = || line.split(['-', '.']);
    parts().count() == 3
        && parts().all(|part| part.parse::<u16>().is_ok())
        && parts().any(|part| part.len() == 4 && part.contains(|c| matches!(c, '3'..='9')))
}

/// Column labels: `a b c`, `1 2 3` or `0 1 2`, spaced or not, or a table's `row V1 V2 V3`.
fn is_header(line: &str, digit_cells: bool) -> bool {
    let words = line.split([' ', '\t', ',', ';', '|', '"']).filter(|word| !word.is_empty());
    let mut labels: Vec<_> = words.collect();
    if let [word] = labels[..] {
        labels = word.split_inclusive(|_| true).collect();
    }
    let numbered = |labels: &[&str]| {
        let Some(first) = labels.first() else { return false };
        let word = first.trim_end_matches(|c: char| c.is_ascii_digit());
        let counts = |from: usize| {
            let number = |label: &str| label.strip_prefix(word)?.parse().ok();
            // Among rows of digits, `0 1 2` is a row too.
            let is_no_row = !digit_cells || word.contains(|c| !symbols::is_known(c));
            (from..).zip(labels).all(|(n, label)| number(label) == Some(n))
                && (from + labels.len() > 3 || is_no_row && labels.len() > 1)
        };
        counts(0) || counts(1) || (0..).zip(labels).all(|(n, l)| column_named(l) == Some(n))
    };
    let has_corner = labels.len() > 3 && grid::cell(labels[0]).is_none();
    numbered(&labels) || has_corner && numbered(&labels[1..])
}

/// A row's label: its value, whether it is a number, and where it ends.
fn label(line: &str) -> Option<(usize, bool, usize)> {
    let rest = line.trim_start_matches([' ', '\t', '|', '"']);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let word = rest.get(..digits.max(1))?;
    let value = if digits > 0 { word.parse::<u16>().ok()?.into() } else { column_named(word)? };
    let after = &rest[word.len()..];
    let mark = after.starts_with([':', ')', '"']);
    Some((value, digits > 0, line.len() - after.len() + usize::from(mark)))
}

/// Blanks labels that count up or down the left of the rows, the right, or both.
fn blank_labels(lines: &mut [Line], has_header: bool, peg: Option<char>) {
    let mut rows: Vec<_> = lines.iter_mut().filter(|line| !line.text.trim().is_empty()).collect();
    let may_be_digits = |rows: &[&mut Line]| {
        peg.is_some_and(|peg| peg.is_ascii_digit()) || !rows.iter().any(|row| has_signs(&row.text))
    };
    // Cells can be 0, 1 and 2, so up to three rows of digits can count by chance.
    let are_labels = |values: &[usize], numbers: bool, digit_cells: bool| {
        let up = values.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let down = values.windows(2).all(|pair| pair[0] == pair[1] + 1);
        let (Some(&least), Some(&most)) = (values.iter().min(), values.iter().max()) else {
            return false;
        };
        (up || down)
            && least <= usize::from(numbers)
            && (has_header || values.len() > 1 && (!numbers || most > 2 || !digit_cells))
    };

    let left: Option<Vec<_>> = rows.iter().map(|row| label(&row.text)).collect();
    if let Some(left) = left.filter(|left| left.iter().all(|label| label.1 == left[0].1)) {
        let values: Vec<_> = left.iter().map(|label| label.0).collect();
        let numbers = left.iter().all(|label| label.1);
        if are_labels(&values, numbers, may_be_digits(&rows)) {
            // "1. xxx" has a full stop, but "1.xx" starts with an empty hole.
            let stop =
                rows.iter().zip(&left).all(|(row, label)| row.text[label.2..].starts_with(". "));
            for (row, label) in rows.iter_mut().zip(&left) {
                let end = label.2 + usize::from(stop);
                let blank = |c| if matches!(c, '\t' | '|') { c } else { ' ' };
                let blanks: String = row.text[..end].chars().map(blank).collect();
                row.text.to_mut().replace_range(..end, &blanks);
            }
        }
    }

    let right = |row: &&mut Line| {
        let (cells, word) = row.text.rsplit_once([' ', '\t', ',', ';', '|'])?;
        let (value, number, _) = label(word).filter(|label| label.2 == word.len())?;
        Some((value, number, cells.len()))
    };
    if let Some(right) = rows.iter().map(right).collect::<Option<Vec<_>>>() {
        let values: Vec<_> = right.iter().map(|label| label.0).collect();
        let numbers = right.iter().all(|label| label.1);
        let digit_cells = may_be_digits(&rows);
        let by_chance = numbers && digit_cells && values.iter().all(|&value| value <= 2);
        if are_labels(&values, numbers, digit_cells) && !by_chance {
            for (row, label) in rows.iter_mut().zip(&right) {
                row.text.to_mut().truncate(label.2);
            }
        }
    }
}
