//! The lines of a drawn grid, without those that have no cell: titles, comments, rulers, sizes and headers.

use std::collections::BTreeSet;

use super::alphabet::NULL;
use super::row::{Line, Place};
use super::tidy::{GAPS, bare, fields, has_high_digit};
use super::words::width;
use super::{Notation, labels};
use crate::base::text::check_decoded;
use crate::base::{Error, Note, Result};

/// Room for the most rows, with rules between them, and for words round them.
const MOST_LINES: usize = 10_000;

/// What a line or a column may be taken for, where it may also be cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Otherwise {
    /// A short line of 0, 1 and 2 above or below the others is a count, a size or an end mark.
    Count,
    /// A row or a column that counts no further than 2 is an index.
    Index,
    /// A line of `-` or `_` is a row, and no rule.
    Row,
}

/// The rows of the grid that `text` draws, with their labels blanked out. A ruler between them is a blank row.
pub(super) fn rows(
    text: &str,
    notation: Notation,
    otherwise: Option<Otherwise>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Line>> {
    let is_alone = !text.trim().contains('\n');
    let all =
        Vec::from_iter((1..).zip(text.lines()).map(|(number, line)| (number, notation.row(line))));
    if all.len() > MOST_LINES {
        return Err(Error::input(format_args!("a grid's text has at most {MOST_LINES} lines")));
    }
    let look = Look::of(all.iter().map(|it| it.1), notation, otherwise);
    let all = Vec::from_iter(
        all.into_iter().filter(|it| is_alone || !notation.is_comment(it.1) || look.has_row(it.1)),
    );
    let (mut kept, mut header, mut passed) = (&all[..], None, Vec::new());
    for is_on_top in [true, false] {
        let outermost = if is_on_top { <[_]>::split_first } else { <[_]>::split_last };
        while let Some((&(number, line), rest)) = outermost(kept) {
            // A blank line or two may follow a size.
            let inwards = std::iter::successors(outermost(rest), |it| outermost(it.1)).take(3);
            let next = inwards.map(|it| it.0.1).find(|it| !bare(it).is_empty()).unwrap_or_default();
            let is_title =
                notation.is_words(line) && !look.has_row(line) && !(is_alone && line.contains('/'));
            if labels::is_header(line, look.may_count) && !notation.spells_row(line) {
                header = Some(line);
            } else if is_title || look.is_count(line, next, is_on_top, passed.is_empty()) {
                passed.extend(look.doubt_of(line).map(|it| Note::passed_over(number, line, it)));
            } else if !bare(line).is_empty() && !look.is_ruled(line) {
                break;
            }
            kept = rest;
        }
    }
    notes.extend(passed.into_iter().take(3));

    // A table has a ruler between all its rows. Any other may part two grids, as a blank line does.
    let is_table = kept.windows(2).all(|two| look.is_ruled(two[0].1) || look.is_ruled(two[1].1));
    let mut lines = Vec::new();
    for &(number, line) in kept.iter().filter(|it| !is_table || !look.is_ruled(it.1)) {
        let place = Place::on(number, text);
        let rows = joined_rows(if look.is_ruled(line) { "" } else { line }, is_alone, notation);
        for (row, &own) in (1..).zip(&rows) {
            let place = Place { row: Some(row).filter(|_| rows.len() > 1), ..place };
            check_decoded(own).map_err(|error| place.of(error))?;
            if notation.is_words(own) {
                return Err(place.of(Error::unexpected("a row of the grid", own.trim())));
            }
            lines.push(Line { place, text: own.to_owned() });
        }
    }
    labels::blank(&mut lines, header, look.may_count, notes);
    Ok(lines)
}

/// What the lines that may be rows look like, by which the others are told from them.
struct Look {
    notation: Notation,
    otherwise: Option<Otherwise>,
    /// The cells that they have, with `2` for `-1`, and how many of those are no digits.
    symbols: BTreeSet<char>,
    signs: usize,
    /// Whether the cells are digits, which may count to 2 by chance.
    may_count: bool,
    has_bars: bool,
    /// Whether a gap stands between all cells.
    is_spaced: bool,
    /// The width of each.
    widths: Vec<usize>,
    /// The least that one is indented by.
    indent: usize,
}

impl Look {
    fn of<'a>(
        lines: impl Iterator<Item = &'a str> + Clone,
        notation: Notation,
        otherwise: Option<Otherwise>,
    ) -> Self {
        let has_bars = lines.clone().any(|line| line.contains('|') && !is_ruler(line, true));
        let is_idle = |it: &str| {
            bare(it).is_empty() || notation.is_words(it) || is_ruler(it, has_bars) || is_rule(it)
        };
        let rows = Vec::from_iter(lines.filter(|it| !is_idle(it)));
        let cells = |row: &&str| {
            Vec::from_iter(fields(&row.replace("-1", "2")).flat_map(|it| {
                notation.cell(it).map_or_else(|| it.chars().collect(), |it| vec![it])
            }))
        };
        let is_plain = |row: &&&str| !labels::is_header(row, true);
        let (numeric, others): (Vec<_>, Vec<_>) =
            rows.iter().filter(is_plain).partition(|it| numbers(it).is_some());
        let known = |rows: Vec<&&str>| {
            BTreeSet::from_iter(rows.into_iter().flat_map(cells).filter(|&it| notation.knows(it)))
        };
        let mut symbols = known(others);
        let signs = symbols
            .iter()
            .filter(|it| !it.is_ascii_digit() && !"-_".contains(**it) && **it != NULL)
            .count();
        let has_digits = signs == 0 || ('0'..='9').any(|digit| notation.names(digit));
        symbols.extend(known(numeric).into_iter().filter(|_| has_digits));
        let widths = Vec::from_iter(rows.iter().map(|it| width(it)));
        let is_spaced = widths.iter().any(|&it| it > 2)
            && rows.iter().all(|it| fields(it).count() == width(it));
        let may_count = has_digits && otherwise != Some(Otherwise::Index);
        let indent = rows.iter().map(|it| indent(it)).min().unwrap_or(0);
        Self { notation, otherwise, symbols, signs, may_count, has_bars, is_spaced, widths, indent }
    }

    /// Hyphens and underscores are cells, unless the rows are spaced or have a peg and an empty hole without them.
    fn is_ruled(&self, line: &str) -> bool {
        let has_pair =
            (self.signs > 1 || self.symbols.contains(&'0')) && !self.symbols.contains(&'-');
        let is_idle = self.is_spaced || has_pair && line.contains('-') && !self.notation.names('-');
        is_ruler(line, self.has_bars) && !self.notation.spells_row(line)
            || is_rule(line) && is_idle && self.otherwise != Some(Otherwise::Row)
    }

    /// Whether `line` is numbers that are no row, beside the `next` one inwards.
    fn is_count(&self, line: &str, next: &str, is_on_top: bool, is_first: bool) -> bool {
        let is_beside = !next.is_empty()
            && (indent(line) <= self.indent || !self.symbols.iter().any(char::is_ascii_digit));
        let Some(found) = numbers(line).filter(|_| is_beside) else { return false };
        let is_short = width(line) < width(next) && line.trim().len() < next.trim().len();
        if self.otherwise == Some(Otherwise::Count)
            && is_short
            && if is_on_top { is_first } else { found.iter().all(|&it| it == 0) }
        {
            return true;
        }
        let is_new = !line.contains(|c: char| c.is_ascii_digit() && self.symbols.contains(&c));
        let is_alone = is_on_top && found[0] > 0 && is_short && width(next) > 2;
        let counts_rows = found.contains(&(self.widths.len().max(1) - 1));
        // Among rows of digits, one with a slip is as wide as the rest, or has cells beside the slip.
        let has_cells = found.iter().filter(|&&it| it <= 2).count() > 1;
        let is_foreign = has_high_digit(line)
            && (is_new || is_on_top && !has_cells && (counts_rows || width(line) != width(next)));
        let is_tall = counts_rows && self.widths.len() > 10 && next.contains(' ');
        (is_foreign || is_tall || is_new && (self.signs > 1 || is_alone))
            && !self.notation.spells_row(line)
            && !labels::goes_on(line, next)
    }

    /// The cells at the start or at the end of a line of words, whichever are more. A banner has them at both.
    fn cells_beside<'a>(&self, line: &'a str) -> &'a str {
        let has_minus = self.symbols.contains(&'2');
        let is_cell = |c: char| {
            self.symbols.contains(&c)
                || GAPS.contains(&c)
                || "x._/\"".contains(c)
                || c == '-' && has_minus
        };
        let line = labels::after_label(line);
        let first = &line[..line.len() - line.trim_start_matches(is_cell).len()];
        let last = &line[line.trim_end_matches(is_cell).len()..];
        if width(first) > width(last) {
            first
        } else if first.trim() == last.trim() {
            ""
        } else {
            last
        }
    }

    /// Whether words stand on the line of a row, so that it can't be passed over.
    fn has_row(&self, line: &str) -> bool {
        let cells = self.cells_beside(line).trim();
        let is_number = self.is_spaced && cells.bytes().all(|byte| byte.is_ascii_digit());
        let is_mark = labels::after_label(line) == line
            && ['#', '-', '*', '.', '/'].iter().any(|&mark| cells.chars().all(|c| c == mark));
        let is_comment = ["# ", "//", "%"].iter().any(|mark| line.starts_with(mark))
            && !self.symbols.contains(&'#');
        width(cells) >= 3 && !is_number && !is_mark && !is_comment
    }

    /// What a line that is passed over is taken for, if it might have been meant as part of the grid.
    fn doubt_of(&self, line: &str) -> Option<&'static str> {
        if let Some(found) = numbers(line) {
            let is_size = found.len() == 2 && (has_high_digit(line) || self.signs > 0);
            return (!is_size && found.iter().all(|&it| it < 1000)).then_some("a count or a size");
        }
        let is_as_wide = [self.widths.first()?, self.widths.last()?]
            .iter()
            .any(|it| it.abs_diff(width(line)) < 2);
        let is_sentence =
            line.trim_start().starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
        let is_like_a_row =
            width(self.cells_beside(line)) > 1 && self.signs > 0 || is_as_wide && !is_sentence;
        (is_like_a_row && !bare(line).ends_with([':', '='])).then_some("a title")
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(GAPS).len()
}

/// The rows on one line. Octave ends its rows with semicolons, and a list with commas.
fn joined_rows(line: &str, is_alone: bool, notation: Notation) -> Vec<&str> {
    let cut = line.trim_end_matches([',', ';']);
    let parts_rows = |&joint: &char| {
        let is_list = cut.matches(joint).count() > usize::from(!cut.trim().contains(' '));
        is_alone && is_list && cut.split(joint).all(|row| notation.cell(row).is_none())
    };
    let joint =
        cut.contains('/').then_some('/').or_else(|| [';', ','].into_iter().find(parts_rows));
    let (Some(joint), line) = (joint, cut) else { return vec![line] };
    // A space beside every joint is not part of the rows.
    let spaced = if joint == '/' { " / ".to_owned() } else { format!("{joint} ") };
    let is_padded = line.split(&spaced).all(|row| row == row.trim() && !row.contains(joint));
    line.split(joint).map(|row| if is_padded { row.trim() } else { row }).collect()
}

/// A code fence, or a line of a frame or of a table.
pub(super) fn is_ruler(line: &str, has_bars: bool) -> bool {
    let (line, is_frame) = (bare(line), |c| matches!(c, '=' | '~' | '\u{2500}'..='\u{257f}'));
    let is_of_a_table = has_bars && line.contains("--") && !line.contains("| -- ");
    line.strip_prefix("```")
        .is_some_and(|it| it.trim().chars().all(|c| c.is_ascii_alphabetic() || c == '`'))
        || (is_of_a_table || line.matches(is_frame).count() > 1)
            && line.chars().all(|c| is_frame(c) || "+-|: ".contains(c))
}

/// Hyphens or underscores, which may be cells or a rule.
pub(super) fn is_rule(line: &str) -> bool {
    let line = bare(line);
    line.len() > 2 && ['-', '_'].iter().any(|&sign| line.chars().all(|c| c == sign))
}

/// The numbers of a line that is a count, a size or a date: up to four, and nothing else.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let signs: &[char] = if has_high_digit(line) { &['x', '×', '-', '.'] } else { &[] };
    let is_times = |it: &&str| !signs.is_empty() && ["x", "×"].contains(it);
    let items = fields(line).filter(|it| !is_times(it)).flat_map(|field| field.split(signs));
    let number =
        |item: &str| item.parse().ok().filter(|_| item.len() <= 4 && !item.starts_with('+'));
    let found: Vec<_> = items.take(5).map(number).collect::<Option<_>>()?;
    let ends = bare(line).starts_with(|c: char| c.is_ascii_digit())
        && bare(line).ends_with(|c: char| c.is_ascii_digit());
    (ends && found.len() <= 4 && (found.len() > 1 || !line.contains(signs))).then_some(found)
}
