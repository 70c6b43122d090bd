//! The lines of a batch of peg puzzles. Each is a whole one, since a board may have a single row.

use super::splitter::{Subject, without_separators};
use super::table::Table;
use crate::base::text::{Column, check_cells};
use crate::formats::Notation;

/// The fields of a puzzle, each with the headers that its column may have in a table.
const FIELDS: [(&str, &[&str]); 5] = [
    ("board", &["board", "grid", "puzzle"]),
    ("lattice", &["lattice"]),
    ("vacate", &["vacate"]),
    ("start", &["start", "position"]),
    ("goal", &["goal", "finish"]),
];

pub(super) struct Puzzles {
    pub notation: Notation,
}

impl Subject for Puzzles {
    fn noun(&self) -> &'static str {
        "puzzle"
    }

    fn table(&self, header: &str) -> Option<Table> {
        let column = |&(field, names): &(_, _)| Some((field, Column::named(header, names)?));
        let has_boards = !header.contains(['/', '[', '{']) && column(&FIELDS[0]).is_some();
        has_boards.then(|| Table::Objects(FIELDS.iter().filter_map(column).collect()))
    }

    fn is_plainly_whole(&self, line: &str) -> bool {
        line.starts_with(['x', '.', '_']) && line.contains('/')
            || line.starts_with('{') && line.ends_with('}')
    }

    fn asks_nothing(&self, whole: &str) -> bool {
        let line = without_separators(whole);
        match line.strip_prefix('#') {
            // `#` is a cell in some dialects, and starts a spreadsheet's errors.
            Some(_) if check_cells(line).is_err() || self.notation.spells_row(line) => false,
            Some(rest) => {
                rest.starts_with(' ') || !rest.contains('/') || self.notation.is_title(line)
            }
            None => line.starts_with("sep=") || line.starts_with("```"),
        }
    }

    fn is_title(&self, line: &str) -> bool {
        line.trim().contains(' ') && !line.contains(['/', '[', '{']) && self.notation.is_title(line)
    }
}
