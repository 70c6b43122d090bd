//! Rows of cells, before anything is known about what their symbols mean.

use std::collections::BTreeSet;

use super::alphabet::{NULL, written};
use super::cells::{as_drawn, in_fields};
use super::margins::{self, Otherwise};
use super::row::{Cell, Line, Place, Row};
use super::tidy::tidied;
use super::{Notation, array, game_id};
use crate::base::text::{check_cells, check_decoded};
use crate::base::words::quoted;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::Board;

/// A few more than the characters of a spaced row of the widest board.
const MOST_CELLS: usize = 520;

#[derive(Clone)]
pub(super) struct Grid {
    /// Some may have no cells, but not all.
    pub rows: Vec<Row>,
    /// How far apart neighbouring cells are.
    pub pitch: usize,
    /// Where it names all symbols, they have become `x`, `.` and `_`.
    pub notation: Notation,
    /// Whether the text has a `_`, and so spells its columns out.
    pub is_padded: bool,
    pub notes: Vec<Note>,
}

impl Grid {
    /// The grid that `text` draws. Where a line or a column may be cells or not, the others that it may be follow.
    pub fn all(text: &str, notation: Notation) -> Result<Vec<Self>> {
        let (text, mut notes) = (&*tidied(text)?, Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let place = Place::on(number, text);
            check_cells(line).map_err(|error| place.of(error))?;
        }
        if let Some(lines) = game_id::rows(text, &mut notes)? {
            return Ok(vec![Self::new(
                &lines,
                Notation { symbols: "x._".parse().ok(), ..notation },
                notes,
                text,
            )?]);
        } else if let Some(lines) = array::rows(text, notation)? {
            return Ok(vec![Self::new(&lines, notation, notes, text)?]);
        }
        let read = |otherwise| {
            let mut notes = Vec::new();
            Self::new(&margins::rows(text, notation, otherwise, &mut notes)?, notation, notes, text)
        };
        let first = read(None)?;
        let has_lines = text.trim().contains('\n');
        let mut doubts = vec![];
        doubts.extend(
            (has_lines && first.cells().any(|it| it.is_ascii_digit())).then_some(Otherwise::Count),
        );
        doubts.extend((has_lines && first.count('2') == 1).then_some(Otherwise::Index));
        doubts.extend(text.lines().any(margins::is_rule).then_some(Otherwise::Row));
        let other = |doubt| match read(Some(doubt))
            .ok()
            .filter(|it| it.cells().count() != first.cells().count())?
        {
            grid if doubt == Otherwise::Index => {
                (grid.count('2') == 0).then(|| grid.noted(Doubt::Line, "an index was passed over"))
            }
            grid => Some(grid),
        };
        let others = Vec::from_iter(doubts.into_iter().filter_map(other));
        Ok([first].into_iter().chain(others).collect())
    }

    fn new(lines: &[Line], notation: Notation, notes: Vec<Note>, text: &str) -> Result<Self> {
        Board::check_span(lines.len() / 3)?;
        lines
            .iter()
            .try_for_each(|line| check_decoded(&line.text).map_err(|it| line.place.of(it)))?;
        let (rows, in_fields) = match in_fields(lines, notation)? {
            Some(rows) => (rows, true),
            None => (as_drawn(lines, notation), false),
        };
        let gaps = rows.iter().flat_map(|row| row.cells.windows(2).map(|two| two[1].x - two[0].x));
        let pitch = gaps.min().filter(|_| !in_fields).unwrap_or(1);
        let mut grid = Self { rows, pitch, notation, is_padded: false, notes };
        if grid.cells().next().is_none() {
            return Err(match text.trim() {
                "" => Error::input("the text is empty"),
                text => Error::input(format_args!("there is no grid in {}", quoted(text)))
                    .advise("in a batch, start a title with #"),
            });
        } else if grid.cells().count() > MOST_CELLS * MOST_CELLS / 2 {
            Board::check_span(usize::MAX)?;
        }
        grid.is_padded = grid.count('_') > 0;
        if notation.named().is_some_and(|named| named[1] == ' ') {
            let width =
                grid.rows.iter().filter_map(|row| Some(row.cells.last()?.x + 1)).max().unwrap_or(0);
            Board::check_span(width)?;
            grid = Self { pitch: 1, ..grid }.filled(|_| 0..width);
        }
        // `x` and `X` are one symbol, unless the user has called one of them the peg.
        let folds = !matches!(notation.peg, Some('x' | 'X')) && grid.count('x') > 0;
        let named = notation.named().zip(notation.symbols);
        for Row { place, cells } in &mut grid.rows {
            for Cell { symbol, .. } in cells {
                *symbol = match named
                    .map(|(named, all)| (named.iter().position(|it| it == symbol), all))
                {
                    Some((Some(role), _)) => ['x', '.', '_'][role],
                    Some((None, all)) if *symbol != NULL => {
                        let expected = format!("one of the symbols {}", quoted(&all.to_string()));
                        return Err(place.of(Error::unexpected(expected, &written(*symbol))));
                    }
                    _ if folds && *symbol == 'X' => 'x',
                    _ => *symbol,
                };
            }
        }
        Ok(grid)
    }

    pub fn noted(mut self, doubt: Doubt, taken: impl Into<String>) -> Self {
        self.notes.push(Note::new(doubt, taken));
        self
    }

    /// This grid with a blank cell at each place of a row's `span` that has none.
    fn filled(mut self, span: impl Fn(&[Cell]) -> std::ops::Range<usize>) -> Self {
        for Row { cells, .. } in &mut self.rows {
            let places = span(cells)
                .step_by(self.pitch)
                .filter(|x| cells.binary_search_by_key(x, |it| it.x).is_err());
            cells.extend(Vec::from_iter(places.map(|x| Cell { symbol: ' ', x })));
            cells.sort_by_key(|cell| cell.x);
        }
        self
    }

    /// This grid with the blanks between its cells as empty holes, if it has no other symbol for those.
    pub fn with_blanks(&self) -> Option<Self> {
        let span = |cells: &[Cell]| {
            cells
                .first()
                .map_or(0..0, |first| first.x..cells[cells.len() - 1].x.min(first.x + MOST_CELLS))
        };
        let may_be = !self.is_exact()
            && self.symbols().iter().filter(|&&it| it != '#' && it != '_').count() < 2;
        may_be.then(|| self.clone().filled(span)).filter(|it| it.count(' ') > 0)
    }

    /// This grid of one row, with so many of its cells in each row.
    pub fn folded(&self, lengths: impl IntoIterator<Item = usize>) -> Option<Self> {
        let [Row { place, cells }] = &self.rows[..] else { return None };
        let mut rest = &cells[..];
        let row = |length| Some(Row::counted(*place, rest.split_off(..length)?));
        let rows =
            lengths.into_iter().map(row).collect::<Option<_>>().filter(|_| rest.is_empty())?;
        Some(Self { rows, pitch: 1, ..self.clone() })
    }

    pub fn is_exact(&self) -> bool {
        self.notation.symbols.is_some()
    }

    /// The rows that are not blank.
    pub fn drawn(&self) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.iter().filter(|row| !row.cells.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.symbol)
    }

    pub fn symbols(&self) -> Vec<char> {
        BTreeSet::from_iter(self.cells().filter(|&symbol| symbol != NULL)).into_iter().collect()
    }

    pub fn count(&self, symbol: char) -> usize {
        self.cells().filter(|&cell| cell == symbol).count()
    }

    /// The number of holes in each row that has any.
    pub fn row_lengths(&self, off: Option<char>) -> Vec<usize> {
        self.rows.iter().map(|row| row.holes(off).count()).filter(|&holes| holes > 0).collect()
    }

    /// How many cells each row has, if all that are not blank have as many.
    pub fn width(&self) -> Option<usize> {
        let widths = self.drawn().map(|row| row.cells.len());
        widths.clone().min().filter(|&least| Some(least) == widths.max())
    }

    /// At how many ends of the first and the last row `symbol` stands.
    pub fn corners(&self, symbol: char) -> usize {
        let outer = [self.drawn().next(), self.drawn().next_back()].into_iter().flatten();
        let ends = outer.flat_map(|row| [row.cells[0], row.cells[row.cells.len() - 1]]);
        ends.filter(|cell| cell.symbol == symbol).count()
    }

    /// The first row that has `symbol`.
    pub fn place_of(&self, symbol: char) -> Place {
        let row = self.rows.iter().find(|row| row.cells.iter().any(|cell| cell.symbol == symbol));
        row.unwrap_or(&self.rows[0]).place
    }
}
