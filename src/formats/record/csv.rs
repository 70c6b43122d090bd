//! Records as rows of CSV. Columns have the names of the JSON fields, a list is one cell with spaces between its
//! items, and what is null in JSON is an empty cell.

use std::fmt::Display;
use std::io::Write;

use super::answer::{CountRecord, HintsRecord, ShortestRecord, SolvableRecord};
use super::summary::DepthRecord;
use super::survey::ProblemRecord;
use crate::solver::{DeadEnd, Finish, LongestSweep};

/// A record that can be a row of a table.
pub trait Tabular {
    /// The header.
    const COLUMNS: &[&str];

    /// Adds a cell for each column.
    fn cells(&self, row: &mut CsvRow);
}

/// A row of CSV that is being added to some text.
///
/// ```
/// let mut text = Vec::new();
/// lastpeg::record::CsvRow::new(&mut text).number(7u8).truth(None).text("=1,2").end();
/// assert_eq!(text, b"7,,\"'=1,2\"\n");
/// ```
pub struct CsvRow<'a>(&'a mut Vec<u8>);

impl<'a> CsvRow<'a> {
    /// Begins one at the end of `text`.
    pub fn new(text: &'a mut Vec<u8>) -> Self {
        Self(text)
    }

    fn plain(&mut self, cell: &str) -> &mut Self {
        self.0.extend_from_slice(cell.as_bytes());
        self.0.push(b',');
        self
    }

    /// Adds a whole number.
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.plain(itoa::Buffer::new().format(number))
    }

    /// Adds `true`, `false` or an empty cell.
    pub fn truth(&mut self, truth: impl Into<Option<bool>>) -> &mut Self {
        self.plain(truth.into().map_or("", |truth| if truth { "true" } else { "false" }))
    }

    /// Adds any text. One that a spreadsheet would take for a formula gets an apostrophe before it.
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        self.list([text])
    }

    /// Adds one cell with all of `items`, which may be none.
    pub fn list(&mut self, items: impl IntoIterator<Item: Display>) -> &mut Self {
        let start = self.0.len();
        for (nth, item) in items.into_iter().enumerate() {
            self.0.extend((nth > 0).then_some(b' '));
            // Writing to memory can't fail.
            _ = write!(self.0, "{item}");
        }
        if self.0.get(start).is_some_and(|first| b"=+-@\t\r".contains(first)) {
            self.0.insert(start, b'\'');
        }
        if self.0[start..].iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
            let cell = String::from_utf8_lossy(&self.0.split_off(start)).replace('"', "\"\"");
            _ = write!(self.0, "\"{cell}\"");
        }
        self.plain("")
    }

    /// Adds the cells of `record`.
    pub fn record(&mut self, record: &impl Tabular) -> &mut Self {
        record.cells(self);
        self
    }

    /// Adds a cell for each of `texts`.
    pub fn texts(&mut self, texts: impl IntoIterator<Item: Display>) -> &mut Self {
        texts.into_iter().fold(self, Self::text)
    }

    /// Ends the row, which has at least one cell.
    pub fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }
}

impl Tabular for SolvableRecord {
    const COLUMNS: &[&str] = &["position", "solvable", "reachable", "reason", "solvable_anywhere"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).truth(self.solvable).truth(self.reachable);
        row.plain(self.reason.map_or("", |reason| reason.words())).truth(self.solvable_anywhere);
    }
}

impl Tabular for Finish {
    const COLUMNS: &[&str] = &["position", "solvable", "pegs_left", "optimal", "end", "jumps"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).truth(self.solvable).number(self.pegs_left);
        row.truth(self.optimal).number(self.end.0).list(&self.jumps);
    }
}

impl Tabular for DeadEnd {
    const COLUMNS: &[&str] = &["position", "pegs_left", "optimal", "end", "jumps"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).number(self.pegs_left).truth(self.optimal);
        row.number(self.end.0).list(&self.jumps);
    }
}

impl Tabular for LongestSweep {
    const COLUMNS: &[&str] = &["position", "solvable", "longest_sweep", "optimal", "moves"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).truth(self.solvable).list(self.longest_sweep);
        row.truth(self.optimal).list(&self.moves);
    }
}

/// The `solutions` are those after each winning jump.
impl Tabular for HintsRecord {
    const COLUMNS: &[&str] = &["position", "winning", "solutions", "losing", "undecided"];

    fn cells(&self, row: &mut CsvRow) {
        let with = |verdict| self.jumps.iter().filter(move |hint| hint.solvable == verdict);
        let jumps = |verdict| with(verdict).map(|hint| hint.jump);
        row.number(self.position.0).list(jumps(Some(true)));
        row.list(with(Some(true)).filter_map(|hint| hint.solutions));
        row.list(jumps(Some(false))).list(jumps(None));
    }
}

impl Tabular for CountRecord {
    const COLUMNS: &[&str] = &["position", "solutions"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).text(self.solutions);
    }
}

impl Tabular for ShortestRecord {
    const COLUMNS: &[&str] = &["position", "solvable", "optimal", "lower_bound", "moves"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.position.0).truth(self.solvable).truth(self.optimal);
        row.list(self.lower_bound).list(&self.moves);
    }
}

impl Tabular for ProblemRecord<'_> {
    const COLUMNS: &'static [&'static str] = &[
        "board",
        "vacate",
        "finish",
        "solvable",
        "reason",
        "jumps",
        "fewest_moves",
        "moves",
        "solutions",
        "lattice",
        "error",
    ];

    fn cells(&self, row: &mut CsvRow) {
        let it = self.problem;
        row.text(self.board).text(it.vacate).text(it.finish).truth(it.verdict.is_won());
        row.list(&it.proof).list(it.jumps.iter().flatten());
        row.list(it.fewest_moves).list(it.moves.iter().flatten()).list(it.solutions);
        row.list(self.puzzle.iter().flat_map(|it| &it.lattice)).list(&it.undecided);
    }
}

impl Tabular for DepthRecord {
    const COLUMNS: &[&str] = &["depth", "positions", "transitions", "winning"];

    fn cells(&self, row: &mut CsvRow) {
        row.number(self.depth).list(self.positions);
        row.list(self.counts.transitions).list(self.counts.winning);
    }
}
