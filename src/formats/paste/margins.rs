//! The lines above and below a grid that are no rows of it.

use super::alphabet::{OFF, distinct, is_known};
use super::grid::{Grid, Line};
use super::tidy::bare;
use super::words::{has_high_digit, has_signs, is_ruler, is_size, is_words, numbers, width};
use super::{Notation, labels};
use crate::base::Note;

/// The rows of a grid, and what stood round them.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub lines: Vec<Line<'a>>,
    pub in_brackets: bool,
    pub passed: Vec<Passed>,
    /// The first line, if it was kept as a row but may be a count or a size.
    pub count_on_top: Option<String>,
}

/// What a line in the margin is.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Blank,
    Header,
    Words,
    /// A size, a count or an end mark, as contest problems have.
    Numbers,
    Ornament,
}

/// Whether the outermost line of a grid is of some kind.
type Test = fn(&str, &Inside) -> bool;

const MARGINS: [(Margin, Test); 7] = [
    (Margin::Header, |text, inside| labels::is_header(text, inside.has_digit_cells)),
    (Margin::Blank, |text, _| bare(text).is_empty()),
    (Margin::Words, |text, inside| !inside.is_joined && is_words(text, inside.notation)),
    (Margin::Numbers, |text, _| is_size(text)),
    (Margin::Ornament, |text, _| is_date(text)),
    (Margin::Ornament, is_underline),
    (Margin::Numbers, is_count),
];

/// What lies further in than the line under test.
#[derive(Clone, Copy)]
struct Inside<'a> {
    notation: Notation,
    /// The symbols of the lines that have cells other than digits.
    signs: &'a [char],
    has_digit_cells: bool,
    /// The next line inwards, and whether a title is the next outwards.
    next: &'a str,
    under_title: bool,
    is_on_top: bool,
    is_joined: bool,
    /// The number of lines that are not blank or words, the one under test aside.
    rows: usize,
}

/// A line that was passed over, and that might have been meant as part of the puzzle.
pub(super) struct Passed {
    line: usize,
    text: String,
    margin: Margin,
}

impl Passed {
    pub fn words(line: usize, text: &str) -> Self {
        Self { line, text: text.trim().to_owned(), margin: Margin::Words }
    }
}

/// Drops rulers, and whatever stands above and below the rows. True if the columns had labels.
pub(super) fn strip(drawing: &mut Drawing, notation: Notation) -> bool {
    let Drawing { lines, passed, count_on_top, .. } = drawing;
    drop_rulers(lines, notation, passed);
    let is_row = |line: &&Line| !bare(&line.text).is_empty() && !is_words(&line.text, notation);
    let rows: Vec<&str> = lines.iter().filter(is_row).map(|line| &*line.text).collect();
    let with_signs = rows.iter().filter(|row| has_signs(row) && numbers(row).is_none());
    let signs = distinct(with_signs.flat_map(|row| row.chars()).filter(|&c| is_known(c)), 8);
    let mut inside = Inside {
        notation,
        signs: &signs,
        has_digit_cells: notation.names_a_digit() || !rows.iter().any(|row| has_signs(row)),
        next: "",
        under_title: false,
        is_on_top: true,
        is_joined: false,
        rows: rows.len().saturating_sub(1),
    };
    let (mut kept, mut has_header) = (&lines[..], false);
    for is_on_top in [true, false] {
        inside = Inside { is_on_top, under_title: false, ..inside };
        while let Some((line, rest)) =
            if is_on_top { kept.split_first() } else { kept.split_last() }
        {
            // A blank line or two may follow a size.
            let inwards = |at| if is_on_top { rest.get(at) } else { rest.iter().nth_back(at) };
            let next = (0..3).filter_map(inwards).find(|line| !bare(&line.text).is_empty());
            (inside.next, inside.is_joined) = (next.map_or("", |line| &line.text), line.is_joined);
            let text = line.text.trim();
            let margin = MARGINS.iter().find(|(_, test)| test(text, &inside));
            let Some(&(margin, _)) = margin.filter(|_| !notation.spells_row(text)) else {
                if is_on_top && numbers(text).is_some() && width(text) < width(inside.next) {
                    *count_on_top = Some(text.to_owned());
                }
                break;
            };
            has_header |= margin == Margin::Header;
            inside.under_title = margin == Margin::Words;
            if !matches!(margin, Margin::Blank | Margin::Words) {
                inside.rows = inside.rows.saturating_sub(1);
            }
            if matches!(margin, Margin::Words | Margin::Numbers) {
                let line = line.place.line.unwrap_or(1);
                passed.push(Passed { line, text: text.to_owned(), margin });
            }
            kept = rest;
        }
    }
    let first = kept.first().and_then(|first| lines.iter().position(|l| std::ptr::eq(l, first)));
    let (first, len) = (first.unwrap_or(0), kept.len());
    lines.truncate(first + len);
    lines.drain(..first);
    has_header
}

/// A table has a ruler under every row, or only under its header. Any other may part two grids.
fn drop_rulers(lines: &mut Vec<Line>, notation: Notation, passed: &mut Vec<Passed>) {
    let boxed = lines.iter().any(|line| line.text.contains('|'));
    let rules = |line: &Line| !notation.spells_row(&line.text) && is_ruler(&line.text, boxed);
    if !lines.iter().any(rules) {
        return;
    }
    let is_row = |line: &&Line| {
        !bare(&line.text).is_empty()
            && !is_words(&line.text, notation)
            && !labels::is_header(&line.text, false)
    };
    let rows: Vec<_> = lines.iter().filter(|line| rules(line) || is_row(line)).collect();
    let runs: Vec<_> = rows.chunk_by(|a, b| rules(a) == rules(b)).collect();
    let is_parting = |three: &&[&[&Line]]| rules(three[1][0]) && three[0].len() > 1;
    passed.extend(runs.windows(3).find(is_parting).map(|three| {
        let Line { place, text, .. } = three[1][0];
        Passed { line: place.line.unwrap_or(1), text: text.to_string(), margin: Margin::Ornament }
    }));
    lines.retain(|line| !rules(line));
}

/// A note for each of the first few lines that were passed over and could be taken for more than a
/// title: words that are like a row, numbers that are not just the grid's size, and a ruler among rows.
pub(super) fn notes(passed: &[Passed], grid: &Grid) -> Vec<Note> {
    let symbols = distinct(grid.cells(), 8);
    let widths = || grid.drawn().map(|row| row.cells.len());
    let (widest, rows) = (widths().max().unwrap_or(0), widths().count());
    let ends = [widths().next(), widths().next_back()];
    let is_like_a_row = |text: &str| {
        let is_cells = |word: &str| word.len() > 1 && word.chars().all(|c| symbols.contains(&c));
        let is_comment = text.starts_with(['%', '/'])
            || text.starts_with('#') && (!symbols.contains(&'#') || text.starts_with("# "));
        let is_label = text.ends_with([':', '=']) || text.starts_with("sep=");
        !is_comment
            && !is_label
            && (text.split([' ', ',', ';', '\t', '/']).any(is_cells)
                || width(text) <= widest + 1 && text.contains(&symbols[..])
                || ends.contains(&Some(width(text))) && !is_capitalised(text))
    };
    let is_its_size = |text: &str| numbers(text).is_some_and(|n| n.len() == 2 && n.contains(&rows));
    let note = |Passed { line, text, margin }: &Passed| match margin {
        Margin::Words => is_like_a_row(text).then(|| Note::passed_over(line, text, "a title")),
        Margin::Ornament => {
            Some(Note::passed_over(line, text, "a ruler; the rows round it were read as one grid"))
        }
        _ => (!is_its_size(text)).then(|| Note::passed_over(line, text, "a count or a size")),
    };
    passed.iter().filter_map(note).take(3).collect()
}

/// Whether text starts as a sentence or a name does.
fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)
}

/// Hyphens are a row of empty holes, unless the grid has another symbol for those.
fn is_underline(line: &str, inside: &Inside) -> bool {
    let others = || inside.signs.iter().filter(|&&c| !"-_2".contains(c));
    let has_empty = others().any(|&c| ".oO0○".contains(c));
    line.len() > 2
        && line.bytes().all(|byte| byte == b'-')
        && match inside.signs {
            [] => {
                !inside.next.replace("-1", "").contains('-') && inside.next.contains('0')
                    || inside.under_title
            }
            signs => {
                !signs.contains(&'-') && has_empty && (others().count() > 1 || inside.under_title)
            }
        }
}

/// As in `2025-03-04`.
fn is_date(line: &str) -> bool {
    let parts = || line.split(['-', '.']);
    parts().count() == 3
        && parts().all(|part| part.parse::<u16>().is_ok())
        && parts().any(|part| part.len() == 4 && has_high_digit(part))
}

/// Numbers that can't be a row of this grid.
fn is_count(line: &str, inside: &Inside) -> bool {
    let Some(found) = numbers(line) else { return false };
    let next = inside.next;
    let label = |line| labels::label(line).filter(|label| label.1).map(|label| label.0);
    let labels = label(line).zip(label(next));
    let is_labelled_row = labels
        .is_some_and(|(own, next)| own.abs_diff(next) == 1 && own.max(next) > 2)
        && numbers(next).is_none_or(|_| found.len() > 1 || !inside.is_on_top);
    if next.is_empty() || is_labelled_row {
        return false;
    }
    let is_as_wide = width(line) == width(next);
    if inside.has_digit_cells {
        let spaced = |text: &str| bare(text).contains([' ', '\t', ',', ';']);
        let counts_rows = found.contains(&inside.rows);
        return inside.is_on_top
            && match has_high_digit(line) {
                true => counts_rows || !is_as_wide,
                false => counts_rows && inside.rows >= 10 && spaced(next),
            };
    }
    let others = inside.signs.iter().filter(|&&c| c != OFF && !c.is_ascii_digit()).count();
    let is_new = !line.contains(|c: char| c.is_ascii_digit() && inside.signs.contains(&c));
    let is_lone = inside.is_on_top && found.len() == 1 && found[0] > 0 && width(next) > 2;
    has_high_digit(line)
        || is_new
            && !line.contains('x')
            && (others > 1 || is_lone)
            && !(is_as_wide && width(line) > 2)
}
