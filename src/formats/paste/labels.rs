//! The labels of a grid's columns, rows and holes.

use std::ops::Range;

use super::alphabet::is_known;
use super::row::Line;
use super::tidy::{GAPS, bare, fields, has_high_digit};
use crate::base::{Doubt, Note};
use crate::peg::column_named;

/// Column labels: `a b c`, `1 2 3` or `0 1 2`, spaced or not, or a table's `row V1 V2 V3`. Where the cells are
/// digits, they `may_count` to 2 by chance.
pub(super) fn is_header(line: &str, may_count: bool) -> bool {
    let mut labels: Vec<_> = fields(line).take(300).collect();
    if let [word] = labels[..] {
        labels = word.split_inclusive(|_| true).take(300).collect();
    }
    // A data frame's index has a blank for its header.
    let may_count = may_count
        && !(line.trim_start_matches('"').starts_with([',', ';']) && labels == ["0", "1", "2"]);
    let counts = |labels: &[&str]| {
        let word = labels[0].trim_end_matches(|c: char| c.is_ascii_digit());
        let is_no_row = !may_count || word.contains(|c| !is_known(c));
        let from = |first: usize| {
            (first..).zip(labels).all(|(n, it)| it.strip_prefix(word) == Some(&n.to_string()))
                && (first + labels.len() > 3 || is_no_row && first + labels.len() > 2)
        };
        from(0) || from(1) || (0..).zip(labels).all(|(n, label)| column_named(label) == Some(n))
    };
    !labels.is_empty() && counts(&labels)
        || labels.len() > 3 && labels[0].len() > 2 && counts(&labels[1..])
}

/// A row's label: its value, whether it is a number, and where it stands.
type Label = (usize, bool, Range<usize>);

fn on_the_left(line: &str) -> Option<Label> {
    let rest = line.trim_start_matches([' ', '\t', '|', '"', ',', ';']);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let (word, after) = rest.split_at_checked(digits.max(1))?;
    let value = if digits > 0 { word.parse::<u16>().ok()?.into() } else { column_named(word)? };
    let end = line.len() - after.len() + usize::from(after.starts_with([':', ')', '"']));
    Some((
        value,
        digits > 0,
        line.len() - rest.len() - usize::from(after.starts_with('"') && line.len() > rest.len())
            ..end,
    ))
}

fn on_the_right(line: &str) -> Option<Label> {
    let (cells, word) = line.trim_end_matches(GAPS).rsplit_once(GAPS)?;
    let (value, is_number, _) = on_the_left(word).filter(|label| label.2.end == word.len())?;
    Some((value, is_number, cells.len() + 1..cells.len() + 1 + word.len()))
}

/// A line without what may be a label on its left.
pub(super) fn after_label(line: &str) -> &str {
    let label = on_the_left(line).filter(|it| line[it.2.end..].starts_with(GAPS));
    let is_cell = |it: &Label| line[it.2.clone()].chars().all(is_known);
    label.filter(|it| !is_cell(it)).map_or(line, |it| &line[it.2.end..])
}

/// Whether a line of numbers is a labelled row of digits, beside the `next`.
pub(super) fn goes_on(line: &str, next: &str) -> bool {
    let follows = |label: fn(&str) -> Option<Label>| {
        let labels = label(line).zip(label(next)).filter(|(own, _)| own.2.len() < bare(line).len());
        labels.is_some_and(|(own, other)| {
            let cells =
                fields(line).filter(|it| has_high_digit(it) && **it != line[own.2.clone()]).count();
            own.0.abs_diff(other.0) == 1 && own.0.max(other.0) > 2 && cells == 0
        })
    };
    follows(on_the_left) || follows(on_the_right) && fields(line).count() > 2
}

/// Blanks labels that count up or down the rows, on either side, or that number the holes. Where they count from the
/// bottom and a `header` has letters, they name the holes, so the rows are put in their order.
pub(super) fn blank(
    lines: &mut [Line],
    header: Option<&str>,
    may_count: bool,
    notes: &mut Vec<Note>,
) {
    let erase = |text: &mut String, span: Range<usize>| {
        text.replace_range(span.clone(), &" ".repeat(span.len()))
    };
    let mut rows: Vec<_> =
        lines.iter_mut().map(|it| &mut it.text).filter(|it| !bare(it).is_empty()).collect();
    // As lastpeg draws a numbered board: `1 x   2 x`.
    let words: Vec<_> = rows.iter().flat_map(|row| row.split_whitespace()).collect();
    let counts = |first: usize| {
        (first..).zip(words.chunks(2)).all(|(n, it)| {
            it.len() == 2
                && it[0] == n.to_string()
                && it[1].chars().all(|c| !c.is_ascii_digit())
                && it[1].chars().count() == 1
        })
    };
    if words.len() > 2 && (counts(0) || counts(1)) && !may_count {
        return rows
            .into_iter()
            .for_each(|row| *row = row.replace(|c: char| c.is_ascii_digit(), " "));
    }
    let mut is_upwards = false;
    for side in [on_the_left, on_the_right] {
        let Some(labels) = rows.iter().map(|row| side(row)).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let (Some(first), Some(last)) = (labels.first(), labels.last()) else { continue };
        let is_step = |two: &[Label]| two[0].1 == two[1].1 && two[0].0.abs_diff(two[1].0) == 1;
        let is_no_column = !first.1 || !may_count || first.0.max(last.0) > 2;
        let is_headed = header.is_some() && (first.2.start < rows[0].len() / 2 || is_no_column);
        if labels.windows(2).all(is_step)
            && first.0.abs_diff(last.0) + 1 == labels.len()
            && first.0.min(last.0) <= usize::from(first.1)
            && (is_headed || labels.len() > 1 && is_no_column)
        {
            // "1. xxx" has a full stop, but "1.xx" starts with an empty hole.
            let has_stop =
                rows.iter().zip(&labels).all(|(row, it)| row[it.2.end..].starts_with(". "));
            is_upwards |= first.1 && first.0 > 1 && last.0 == 1;
            rows.iter_mut()
                .zip(&labels)
                .for_each(|(row, it)| erase(row, it.2.start..it.2.end + usize::from(has_stop)));
        }
    }
    if is_upwards && header.is_some_and(|it| fields(it).any(|it| it.starts_with(['a', 'A']))) {
        lines.reverse();
        let taken = "rows count from the top here, so the grid was turned over to keep the names that its labels give";
        notes.push(Note::new(Doubt::Layout, taken));
    }
}
