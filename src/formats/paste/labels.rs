//! The labels of a grid's columns and rows.

use super::alphabet::is_known;
use super::grid::Line;
use super::words::has_signs;
use super::{Notation, cells};
use crate::peg::column_named;

/// Column labels: `a b c`, `1 2 3` or `0 1 2`, spaced or not, or a table's `row V1 V2 V3`.
pub(super) fn is_header(line: &str, digit_cells: bool) -> bool {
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
            let is_no_row = !digit_cells || word.contains(|c| !is_known(c));
            (from..).zip(labels).all(|(n, label)| number(label) == Some(n))
                && (from + labels.len() > 3 || is_no_row && labels.len() > 1)
        };
        counts(0) || counts(1) || (0..).zip(labels).all(|(n, l)| column_named(l) == Some(n))
    };
    let has_corner = labels.len() > 3 && cells::cell(labels[0]).is_none();
    // A data frame's index has a blank for its header.
    let is_frame =
        line.trim_start_matches('"').starts_with([',', ';']) && labels == ["0", "1", "2"];
    is_frame || numbered(&labels) || has_corner && numbered(&labels[1..])
}

/// A row's label: its value, whether it is a number, and where it ends.
pub(super) fn label(line: &str) -> Option<(usize, bool, usize)> {
    let rest = line.trim_start_matches([' ', '\t', '|', '"']);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let word = rest.get(..digits.max(1))?;
    let value = if digits > 0 { word.parse::<u16>().ok()?.into() } else { column_named(word)? };
    let after = &rest[word.len()..];
    let mark = after.starts_with([':', ')', '"']);
    Some((value, digits > 0, line.len() - after.len() + usize::from(mark)))
}

/// Blanks labels that count up or down the left of the rows, the right, or both.
pub(super) fn blank(lines: &mut [Line], has_header: bool, notation: Notation) {
    let mut rows: Vec<_> = lines.iter_mut().filter(|line| !line.text.trim().is_empty()).collect();
    let may_be_digits = |rows: &[&mut Line]| {
        notation.names_a_digit() || !rows.iter().any(|row| has_signs(&row.text))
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
