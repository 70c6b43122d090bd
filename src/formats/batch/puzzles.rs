//! The lines of a batch of peg puzzles. A board may have a single row, so lines are the rows of one grid
//! only where blank lines part such grids, or where a row has a wall at its end.

use super::splitter::{Held, Subject, without_separators};
use super::table::Table;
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
    pub notation: Notation,
}

/// As in `5 9`, with which a contest problem starts each grid.
fn is_size(line: &str) -> bool {
    let sides = Vec::from_iter(line.split_whitespace().map(str::parse::<u8>));
    matches!(sides[..], [Ok(3..), Ok(3..)])
}

impl Puzzles {
    fn is_row(&self, line: &str) -> bool {
        !line.contains(['/', '[', '{', ':']) && self.notation.cells_in_row(line).is_some()
    }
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
            Some(rest)
                if (rest.contains('#') || !rest.contains(['x', ' '])) && self.is_row(line) =>
            {
                line.chars().all(|c| "#-=* ".contains(c))
            }
            Some(rest) => {
                rest.starts_with(' ') || !rest.contains('/') || self.notation.is_title(line)
            }
            None => line.starts_with("sep=") || line.starts_with("```") || is_size(line),
        }
    }

    fn takes(&mut self, held: &[Held], line: &str) -> bool {
        // A first line of one or two digits may count the puzzles.
        held.len() < 256
            && self.is_row(line)
            && (!held.is_empty() || line.trim().parse::<u8>().ok().is_none_or(|it| it > 99))
    }

    fn joined(&self, held: &[Held], ended: bool, _: &mut Vec<Note>) -> Option<String> {
        let has_wall = |it: &Held| {
            it.text.starts_with(['#', '_'])
                || it.text.ends_with(['#', '_'])
                || it.text.starts_with(' ') != held[0].text.starts_with(' ')
        };
        (ended && held.iter().any(has_wall)).then(|| self.as_block(held)).flatten()
    }

    fn as_block(&self, held: &[Held]) -> Option<String> {
        let rows = Vec::from_iter(held.iter().map(|it| self.notation.row(&it.text)));
        (rows.len() > 1).then(|| rows.join("/"))
    }

    fn is_title(&self, line: &str) -> bool {
        line.trim().contains(' ') && !line.contains(['/', '[', '{']) && self.notation.is_title(line)
    }
}
