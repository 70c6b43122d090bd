//! The lines of a batch of peg puzzles. Each is a whole one, since a board may have a single row.

use std::cell::OnceCell;

use serde_json::{Map, Value};

use super::splitter::{Held, Subject, without_separators};
use crate::base::Note;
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
    notation: Notation,
    /// Set by a table's header. Each row then becomes an object.
    table: OnceCell<Vec<(&'static str, Column)>>,
}

impl Puzzles {
    pub fn new(notation: Notation) -> Self {
        Self { notation, table: OnceCell::new() }
    }

    fn takes_as_header(&self, line: &str) -> bool {
        let column = |&(field, names): &(_, _)| Some((field, Column::named(line, names)?));
        !line.contains(['/', '[', '{'])
            && column(&FIELDS[0]).is_some()
            && self.table.set(FIELDS.iter().filter_map(column).collect()).is_ok()
    }
}

impl Subject for Puzzles {
    fn noun(&self) -> &'static str {
        "puzzle"
    }

    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn is_plainly_whole(&self, line: &str) -> bool {
        self.table.get().is_none() && line.starts_with(['x', '.', '_']) && line.contains('/')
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
            None => {
                line.starts_with("sep=") || line.starts_with("```") || self.takes_as_header(whole)
            }
        }
    }

    fn is_title(&self, line: &str) -> bool {
        line.trim().contains(' ') && !line.contains(['/', '[', '{']) && self.notation.is_title(line)
    }

    fn takes(&mut self, _: &[Held], _: &str) -> bool {
        self.table.get().is_some()
    }

    fn joined(&self, held: &[Held], _: bool, _: &mut Vec<Note>) -> Option<String> {
        let mut object = Map::new();
        for (field, column) in self.table.get()? {
            // A row that lacks a cell is not taken for one that leaves it empty.
            match column.cell(&held[0].text).map(str::trim) {
                Ok("") if *field != "board" => {}
                cell => _ = object.insert((*field).into(), cell.unwrap_or_default().into()),
            }
        }
        Some(Value::Object(object).to_string())
    }

    fn needs_more(&self, _: &[Held]) -> bool {
        false
    }
}
