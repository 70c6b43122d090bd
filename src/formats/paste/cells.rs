//! Splits the text of rows into cells.

use std::collections::BTreeSet;

use super::Notation;
use super::alphabet::MINUS_ONE;
use super::row::{Cell, Line, Row};
use super::tidy::{GAPS, bare, fields};
use crate::base::{Error, Result};

/// The rows, if one separator stands between all their cells.
pub(super) fn in_fields(lines: &[Line], notation: Notation) -> Result<Option<Vec<Row>>> {
    for gap in
        GAPS.into_iter().filter(|&gap| gap != ' ' && lines.iter().any(|it| it.text.contains(gap)))
    {
        let row = |Line { place, text }: &Line| {
            let cell = |(x, field): (usize, &str)| match notation.cell(field) {
                Some(symbol) => Ok(Cell { symbol, x }),
                None => Err(place.of(Error::unexpected(
                    format!("one cell between {gap:?} and the next"),
                    field.trim(),
                ))),
            };
            let cells = text
                .split(gap)
                .enumerate()
                .map(cell)
                .filter(|it| !it.as_ref().is_ok_and(|it| it.symbol == ' '));
            Ok(Row { place: *place, cells: cells.collect::<Result<_>>()? })
        };
        // Tabs also indent a drawing, bars frame one, and a spreadsheet may hold one in a column.
        let parted = lines.iter().filter(|line| line.text.trim_matches(GAPS).contains(gap)).count();
        match lines.iter().map(row).collect::<Result<_>>() {
            Err(error) if gap != '\t' && 2 * parted > lines.len() => {
                return Err(error
                    .advise("if words are the cells, name them as in --symbols PEG,EMPTY,NONE"));
            }
            Ok(rows) => return Ok(Some(rows)),
            _ => {}
        }
    }
    Ok(None)
}

/// Rows in which every cell stands where it is drawn.
pub(super) fn as_drawn(lines: &[Line], notation: Notation) -> Vec<Row> {
    // A frame, or a spreadsheet's empty column, stands beside every row. Without a sign for an empty hole, a comma may be that.
    let texts = || lines.iter().map(|line| line.text.trim()).filter(|text| !bare(text).is_empty());
    let signs = BTreeSet::from_iter(
        texts().flat_map(fields).flat_map(str::chars).filter(|c| !"_#".contains(*c)),
    );
    let has_pair = signs.len() > 1;
    let frames = |is_at: fn(&str, char) -> bool| {
        let is_frame =
            move |gap: &char| (*gap == '|' || has_pair) && texts().all(|text| is_at(text, *gap));
        Vec::from_iter(['|', ',', ';'].into_iter().filter(is_frame).chain([' ', '\t']))
    };
    let (left, right) = (frames(|it, c| it.starts_with(c)), frames(|it, c| it.ends_with(c)));
    let words = || texts().flat_map(|text| text.trim_matches('|').split_whitespace());
    let is_spaced = words().all(|word| notation.cell(word).is_some())
        && (words().count() > texts().count()
            || notation.symbols.is_some() && !words().any(|word| notation.spells_row(word)));
    // Each cell with where it ends, and with where it would stand if every cell were one character.
    let measured = |text: &str| {
        let text = if bare(text).is_empty() { "" } else { text.trim_end_matches(&right[..]) };
        let (mut rest, mut cells, mut x, mut pushed) = (text, Vec::new(), 0, 0);
        while let Some(first) = rest.chars().next() {
            let length = match first {
                ' ' | '\t' => 1,
                _ if cells.is_empty() && left.contains(&first) => 1,
                _ if is_spaced => rest.find([' ', '\t']).unwrap_or(rest.len()),
                _ if rest.starts_with("-1") && !notation.names('-') => 2,
                _ => first.len_utf8(),
            };
            let word;
            (word, rest) = rest.split_at(length);
            let (symbol, width) = (notation.cell(word).unwrap_or(MINUS_ONE), word.chars().count());
            (x, pushed) = (if first == '\t' { (x | 7) + 1 } else { x + width }, pushed + width - 1);
            if symbol != ' ' && !(cells.is_empty() && left.contains(&first)) {
                cells.push((symbol, [x - 1, x - 1 - pushed]));
            }
        }
        cells
    };
    let rows: Vec<_> = lines.iter().map(|line| measured(&line.text)).collect();
    let gaps = |way: usize| {
        BTreeSet::from_iter(
            rows.iter().flat_map(|it| it.windows(2).map(|two| two[1].1[way] - two[0].1[way])),
        )
    };
    let drawn = || rows.iter().filter(|row| !row.is_empty());
    // The columns of a matrix may differ in width.
    let is_flush = |way: usize| {
        let starts = || drawn().map(|row| row[0].1[way]);
        starts().max().unwrap_or(0)
            < starts().min().unwrap_or(0) + gaps(way).first().map_or(2, |&it| it.max(2))
    };
    let is_matrix = rows.iter().flatten().any(|it| it.1[0] != it.1[1])
        && BTreeSet::from_iter(drawn().map(Vec::len)).len() == 1
        && (is_flush(0) || is_flush(1));
    let way = usize::from(gaps(1).len() < gaps(0).len());
    let cell = |(index, &(symbol, x)): (usize, &(char, [usize; 2]))| Cell {
        symbol,
        x: if is_matrix { index } else { x[way] },
    };
    lines
        .iter()
        .zip(&rows)
        .map(|(line, row)| Row {
            place: line.place,
            cells: row.iter().enumerate().map(cell).collect(),
        })
        .collect()
}
