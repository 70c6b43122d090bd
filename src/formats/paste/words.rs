//! Tells cells from words, comments, rulers and sizes.

use super::alphabet::{distinct, is_known};
use super::tidy::bare;
use super::{Notation, cells, strict};
use crate::base::text::is_undecoded;

/// The lines that are neither blank nor comments, each with its number.
pub(super) fn content(text: &str, notation: Notation) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines());
    lines.filter(move |(_, line)| !bare(line).is_empty() && !is_comment(line, notation))
}

pub(super) fn is_comment(line: &str, notation: Notation) -> bool {
    line.trim_start().starts_with(['#', '%', '/']) && is_words(line, notation)
}

/// The line up to a comment that follows it.
pub(super) fn uncommented(line: &str, notation: Notation) -> &str {
    let start = ["//", "%", " # "].iter().filter_map(|mark| line.rfind(mark)).min();
    start.filter(|&at| is_words(&line[at..], notation)).map_or(line, |at| &line[..at])
}

/// The number of characters that are no separators.
pub(super) fn width(line: &str) -> usize {
    line.replace("-1", "1").chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c)).count()
}

/// Whether a line is words and not cells. A row with one wrong character or one wrong field is
/// not words, and so gets an error instead of being passed over.
pub(super) fn is_words(line: &str, notation: Notation) -> bool {
    if line.contains(is_undecoded) {
        return is_words(&with_stray_bytes_guessed(line, notation), notation);
    }
    let foreign = || line.chars().filter(|&c| c.is_alphabetic() && !notation.knows(c));
    let words = match distinct(foreign(), 3).len() {
        // As in "# 5x5".
        0 => line.strip_prefix("# ").is_some_and(is_size),
        // As in "A =", "Top:" and "# A".
        1 => bare(line).ends_with([':', '=']) || line.starts_with("# ") && width(line) == 2,
        // With a peg of the user's own, the empty and off-board characters may be letters too.
        2 => {
            (notation.peg.is_none() || notation.symbols.is_some())
                && foreign().count() * 3 >= width(line)
        }
        _ => true,
    };
    words
        && !is_mostly_cells(line, &[',', ';', '\t', '|'], notation)
        && !is_mostly_cells(line, &[' '], notation)
}

/// A byte of another encoding may have been a letter or a cell. It counts as a letter only in a word
/// that has a plain one, or after the mark of a comment.
fn with_stray_bytes_guessed(line: &str, notation: Notation) -> String {
    let is_letter = |c: char| c.is_alphabetic() && !notation.knows(c);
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
    plain
}

fn is_mostly_cells(line: &str, separators: &[char], notation: Notation) -> bool {
    let fields = || line.split(separators).filter(|field| !bare(field).is_empty());
    // Titles and comments have their share of these.
    let punctuation = |symbol| separators == [' '] && matches!(symbol, '#' | '-' | '*');
    let is_cell = |symbol| notation.knows(symbol) && !punctuation(symbol);
    let cells = fields().filter(|field| cells::cell(field).is_some_and(is_cell)).count();
    cells >= 2 && cells >= 2 * (fields().count() - cells)
}

/// A code fence, or a line of a frame or of a table.
pub(super) fn is_ruler(line: &str, boxed: bool) -> bool {
    let line = bare(line);
    let frame = |c| matches!(c, '=' | '~' | '\u{2500}'..='\u{257f}');
    let table = boxed && line.contains("--") && !line.contains("| -- ");
    line.starts_with("```")
        || (table || line.contains(frame)) && line.chars().all(|c| frame(c) || "+-|: ".contains(c))
}

/// Whether a row has cells that are not numbers.
pub(super) fn has_signs(line: &str) -> bool {
    line.contains(|c: char| is_known(c) && !c.is_ascii_digit() && !"-_".contains(c))
        && !line.contains(".0")
}

/// The numbers of a line that has up to four small ones and nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let items = bare(line).split([' ', '\t', ',', ';', 'x', '×']).filter(|item| !item.is_empty());
    let number =
        |item: &str| item.parse().ok().filter(|_| item.len() <= 3 && strict::is_number(item));
    let numbers: Vec<_> = items.take(5).map(number).collect::<Option<_>>()?;
    let is_product = line.contains(['x', '×']);
    let digits_at_ends = [bare(line).chars().next(), bare(line).chars().last()];
    let is_plain = digits_at_ends.iter().flatten().all(char::is_ascii_digit);
    (is_plain && (1..=4).contains(&numbers.len()) && (!is_product || numbers.len() == 2))
        .then_some(numbers)
}

/// Whether the text has a digit that no dialect has as a cell.
pub(super) fn has_high_digit(text: &str) -> bool {
    text.contains(|c| matches!(c, '3'..='9'))
}

/// As in `7 7` or `7x7`.
pub(super) fn is_size(line: &str) -> bool {
    let is_side = |side: &usize| *side < 256 && has_high_digit(&side.to_string());
    numbers(line).is_some_and(|sides| sides.len() == 2 && sides.iter().all(is_side))
}
