//! The lines of a batch of peg positions.

use super::splitter::{Held, Subject, without_separators};
use super::table::Table;
use crate::base::text::{Column, check_cells};
use crate::base::{Doubt, Note};
use crate::formats::Notation;
use crate::formats::paste::POSITION_COLUMNS;
use crate::peg::Board;

pub(super) struct Positions {
    board: Board,
    notation: Notation,
    columns: usize,
    /// For each row that has holes: how many, and the column past the last.
    rows: Vec<(usize, usize)>,
}

impl Positions {
    pub fn new(board: &Board, notation: Notation) -> Self {
        let holes = board.holes_by_rows();
        let rows = holes.chunk_by(|a, b| a.row() == b.row());
        let rows = rows.map(|row| (row.len(), row[row.len() - 1].column() + 1)).collect();
        Self { board: board.clone(), notation, columns: board.extent().0, rows }
    }

    fn reads(&self, text: &str) -> bool {
        self.notation.position(&self.board, text, &mut Vec::new()).is_ok()
    }

    /// Whether a line is a number by itself, and not named as cells.
    fn is_number(&self, line: &str) -> bool {
        without_separators(line).bytes().all(|byte| byte.is_ascii_digit())
            && !self.notation.spells_row(line)
    }

    /// Whether a line that starts with `#` is a comment. `#` is a cell in some dialects.
    fn is_comment(&self, line: &str, rest: &str) -> bool {
        if check_cells(line).is_err() {
            return false;
        }
        let word = rest.split_whitespace().next().unwrap_or_default();
        let is_set_off = rest.starts_with(' ') && (word.len() > 1 || word == rest.trim());
        let is_banner =
            rest.chars().all(|c| "#-=*+ ".contains(c)) && !self.notation.spells_row(line);
        if is_set_off || is_banner || self.notation.is_title(line) {
            return true;
        }
        let is_row =
            |cells| [self.columns, self.columns + 2].contains(&cells) || self.rows.len() == 1;
        let is_like_cells = match rest.matches('/').count() + 1 {
            1 => {
                self.notation.cells_in_row(line).is_some_and(is_row)
                    || rest.chars().all(|c| "#0oO. ,;\t\u{fffd}".contains(c))
            }
            rows => rows >= self.rows.len() || rest.contains('#'),
        };
        // What reads only without the `#` has been commented out.
        !self.reads(line) && (!is_like_cells || self.reads(rest))
    }

    /// As in `7 7`, with which a contest problem starts each grid.
    fn is_size(&self, line: &str) -> bool {
        let (columns, rows) = self.board.extent();
        let sides: Vec<_> =
            line.split([' ', ',', 'x', '\t']).flat_map(str::parse::<usize>).collect();
        (sides == [columns, rows] || sides == [rows, columns])
            && line.chars().all(|c| c.is_ascii_digit() || " ,x\t".contains(c))
            && columns.min(rows) > 2
            && !self.reads(line)
    }
}

impl Subject for Positions {
    fn noun(&self) -> &'static str {
        "position"
    }

    fn table(&self, header: &str) -> Option<Table> {
        Column::named(header, POSITION_COLUMNS).map(Table::Cells)
    }

    fn is_plainly_whole(&self, line: &str) -> bool {
        let bytes = line.as_bytes();
        match bytes.first() {
            Some(first)
                if *first != b'#'
                    && crate::formats::paste::of_own_names(&self.board, line)
                        .is_some_and(|read| read.is_ok() || !self.notation.is_title(line)) =>
            {
                true
            }
            Some(b'x' | b'.' | b'_') => bytes.contains(&b'/'),
            Some(b'0'..=b'9') => {
                self.notation.symbols.is_none()
                    && bytes.iter().all(u8::is_ascii_digit)
                    && bytes.iter().any(|&digit| digit > b'2')
            }
            _ => false,
        }
    }

    fn asks_nothing(&self, line: &str) -> bool {
        let line = without_separators(line);
        match line.strip_prefix('#') {
            Some(rest) => self.is_comment(line, rest),
            None if line.starts_with("sep=") => true,
            None if line.starts_with("//") => self.notation.is_title(line),
            None => {
                !line.contains('/') && (self.notation.is_decoration(line) || self.is_size(line))
            }
        }
    }

    fn is_title(&self, line: &str) -> bool {
        !line.contains(['/', '[', '{'])
            && self.notation.is_title(line)
            && check_cells(line).is_ok()
            && !self.reads(line)
    }

    fn takes(&mut self, held: &[Held], line: &str) -> bool {
        let Some(&(holes, end)) = self.rows.get(held.len()) else { return false };
        if self.rows.len() == 1 || line.contains(['/', '[', '{']) {
            return false;
        }
        if self.is_number(line) {
            let digits = without_separators(line);
            return [holes, end, self.columns].contains(&digits.len())
                && digits.bytes().all(|digit| digit <= b'2');
        }
        // No label is so long, so this is a number with another column beside it.
        let first = line.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if first.len() > 2 && first.contains(|c| c > '2') && !self.notation.spells_row(line) {
            return false;
        }
        let follows_numbers = held.iter().all(|held| self.is_number(&held.text));
        if follows_numbers && !held.is_empty() && !line.chars().all(|c| "012-, \t;".contains(c)) {
            return false;
        }
        // A frame or a label makes a row longer, and a slip in a later row is that grid's error.
        let is_row = |cells| (holes..=self.columns + 3).contains(&cells);
        let is_row = self.notation.cells_in_row(line).is_some_and(is_row);
        (is_row || !follows_numbers && !self.is_title(line))
            && (!self.reads(line)
                || self.notation.spells_row(line) && line.trim().len() <= self.columns)
    }

    fn joined(&self, held: &[Held], ended: bool, notes: &mut Vec<Note>) -> Option<String> {
        let is_whole = held.len() == self.rows.len();
        if !is_whole && (!ended || held.len() < 3) {
            return None;
        }
        let joined =
            held.iter().map(|held| self.notation.row(&held.text)).collect::<Vec<_>>().join("/");
        if self.needs_more(held) {
            return Some(joined);
        }
        // Each line is a number too. A long run that has the board's shape is no accident.
        let is_odd = |held: &Held| {
            held.text.len() > 1 && held.text.starts_with(['0', ' ']) || !self.reads(&held.text)
        };
        let is_grid = is_whole && self.reads(&joined);
        if is_grid && (held.iter().any(is_odd) || held.len() >= 5 && !is_counting(held)) {
            notes.push(Note::new(
                Doubt::Number,
                "lines of digits were read as the rows of a grid, not as numbers",
            ));
            return Some(joined);
        }
        if is_grid && ended {
            let note = Note::new(Doubt::Number, "lines of digits were read as numbers");
            notes.push(note.or("if they are the rows of a grid", "symbols", "102"));
        }
        None
    }

    fn needs_more(&self, held: &[Held]) -> bool {
        held.iter().any(|held| !self.is_number(&held.text))
    }
}

/// Whether numbers of one length go up from line to line, as those of an export do.
fn is_counting(held: &[Held]) -> bool {
    held.windows(2)
        .all(|pair| pair[0].text.len() == pair[1].text.len() && pair[0].text < pair[1].text)
}
