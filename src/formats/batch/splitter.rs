//! From lines to questions. Most questions are a line, but a grid or a deal may take several.

use super::questions::Questions;
use super::table::Table;
use crate::base::text::Column;
use crate::base::{Doubt, Error, Lines, Note, Result};

/// What a batch asks about.
pub(super) trait Subject {
    /// What one is called in a note.
    fn noun(&self) -> &'static str;

    /// The table of them that a line is the header of, if it is one.
    fn table(&self, header: &str) -> Option<Table>;

    /// Whether a line is surely a question by itself. This is asked first, and must be quick.
    fn is_plainly_whole(&self, line: &str) -> bool;

    /// Whether a line is a comment or some other that asks nothing.
    fn asks_nothing(&self, line: &str) -> bool;

    /// Whether a line is words, and so a title or a mistake.
    fn is_title(&self, line: &str) -> bool;

    /// Whether `line` may be the next of a question that has `held` so far, which may be none.
    fn takes(&mut self, _held: &[Held], _line: &str) -> bool {
        false
    }

    /// What the lines make, if they are a whole question, or `ended` and all that there will be of
    /// one. `None` if each is a question by itself.
    fn joined(&self, _held: &[Held], _ended: bool, _notes: &mut Vec<Note>) -> Option<String> {
        None
    }

    /// What the lines make where blank lines part the questions, if that is one.
    fn as_block(&self, _held: &[Held]) -> Option<String> {
        None
    }

    /// Whether the lines make no sense without more, so that it is right to wait for those.
    fn needs_more(&self, _held: &[Held]) -> bool {
        false
    }
}

/// A line that has not yet become a question.
pub(super) struct Held {
    pub line: u64,
    pub text: String,
}

pub(super) struct Splitter {
    subject: Box<dyn Subject>,
    /// Set by a header, unless its lines can be taken whole.
    table: Option<Table>,
    /// The lines of a table's row so far, while one of its quoted cells is open.
    open_row: Vec<Held>,
    /// Words, which are a title if a blank line, a header or a spread question comes next.
    title: Option<Held>,
    held: Vec<Held>,
    /// The brackets that the held lines leave open, if those are what holds them.
    depth: usize,
    /// Whether a blank line has followed the held lines. They are a block if another line comes.
    is_after_blank: bool,
    has_asked: bool,
    /// Whether some question has taken several lines, so that others are likely to.
    is_spread: bool,
    /// Whether any such question had a hyphen.
    has_hyphens: bool,
}

impl Splitter {
    pub fn new(subject: impl Subject + 'static) -> Self {
        Self {
            subject: Box::new(subject),
            table: None,
            open_row: Vec::new(),
            title: None,
            held: Vec::new(),
            depth: 0,
            is_after_blank: false,
            has_asked: false,
            is_spread: false,
            has_hyphens: false,
        }
    }

    pub fn take(&mut self, line: u64, text: &str, out: &mut Questions) {
        // Programs of the DOS era end a file with Ctrl-Z.
        let text = text.trim_end_matches('\x1a');
        if !self.open_row.is_empty() {
            self.continue_row(Held { line, text: text.to_owned() }, out);
        } else if self.table.is_none()
            && self.held.is_empty()
            && self.subject.is_plainly_whole(text)
        {
            self.ask(line, Ok(text), out);
        } else if self.is_cut_off(text) {
            self.open_row.push(Held { line, text: text.to_owned() });
        } else {
            self.take_whole(line, text, out);
        }
    }

    /// Whether `text` is a table's row or header that breaks off inside a quoted cell.
    fn is_cut_off(&self, text: &str) -> bool {
        let is_in = |table: &Table| !text.starts_with("# ") && table.is_cut_off(text);
        text.contains('"')
            && self
                .table
                .as_ref()
                .map_or_else(|| self.subject.table(text).is_some_and(|own| is_in(&own)), is_in)
    }

    fn continue_row(&mut self, next: Held, out: &mut Questions) {
        let may_close = next.text.contains('"');
        self.open_row.push(next);
        if size(&self.open_row) > Lines::LIMIT || self.open_row.len() > MOST_HELD {
            self.refuse_open_row(out);
        } else if let Some(row) = may_close.then(|| text_of(&self.open_row))
            && !self.is_cut_off(&row)
        {
            let line = std::mem::take(&mut self.open_row)[0].line;
            self.take_whole(line, &row, out);
        }
    }

    /// The quote was a slip in the row's first line, so the others are rows of their own.
    fn refuse_open_row(&mut self, out: &mut Questions) {
        let mut lines = std::mem::take(&mut self.open_row).into_iter();
        let Some(first) = lines.next() else { return };
        self.ask(first.line, Err(Error::input("a cell's opening quote is never closed")), out);
        lines.for_each(|held| self.take_whole(held.line, &held.text, out));
    }

    fn take_whole(&mut self, line: u64, text: &str, out: &mut Questions) {
        let held = || Held { line, text: text.to_owned() };
        if self.depth > 0 && self.is_in_brackets(text) {
            return self.hold_in_brackets(held(), out);
        }
        if without_separators(text).is_empty() {
            if !self.has_asked && self.title.as_ref().is_some_and(|title| title.text.contains(' '))
            {
                self.pass_title(out);
            }
            self.is_after_blank =
                !self.is_spread && self.depth == 0 && self.subject.as_block(&self.held).is_some();
            return if self.is_after_blank {
            } else {
                self.end_held(out)
            };
        } else if self.is_after_blank {
            self.is_spread = self.subject.takes(&[], text) || self.subject.is_title(text);
            self.end_held(out);
        }
        // A table's first cell may start as a comment does.
        let row = self.table.as_ref().map(|table| table.question(text));
        let has_cell = matches!((&self.table, &row), (Some(Table::Cells(_)), Some(Ok(_))));
        let is_record = has_cell && !text.starts_with("# ");
        if !is_record && self.subject.asks_nothing(text) || self.parts_questions(text) {
            return;
        }
        // A row may have a header's word in another of its cells.
        let is_new = |table: &Table| match &row {
            Some(Ok(question)) => {
                self.table.as_ref() == Some(table) || self.subject.is_title(question)
            }
            _ => true,
        };
        if let Some(table) = self.header(text).filter(is_new) {
            return self.begin_table(table, out);
        }
        if let Some(question) = row {
            return self.ask(line, question.as_deref().map_err(Error::clone), out);
        }
        if self.depth > 0 || !self.held.is_empty() && !self.subject.takes(&self.held, text) {
            self.end_held(out);
        }
        if self.held.is_empty() && opens_brackets(text) {
            self.hold_in_brackets(held(), out);
        } else if !self.held.is_empty() || self.subject.takes(&[], text) {
            self.held.push(held());
            if let Some(joined) = self.subject.joined(&self.held, false, &mut out.notes) {
                self.ask_joined(&joined, out);
            }
        } else if self.subject.is_title(text) {
            self.end(out);
            self.title = Some(held());
            if text.trim_end_matches([' ', ',', ';', '"']).ends_with(':') {
                self.pass_title(out);
            }
        } else {
            self.ask(line, Ok(text), out);
        }
    }

    /// The table that `text` is the header of.
    fn header(&self, text: &str) -> Option<Table> {
        self.subject.table(text).or_else(|| {
            let is_first = !self.has_asked && self.held.is_empty() && self.table.is_none();
            let (column, name) = is_first.then(|| Column::after_index(text))??;
            self.subject.is_title(name).then_some(Table::Cells(column))
        })
    }

    fn begin_table(&mut self, table: Table, out: &mut Questions) {
        self.end_held(out);
        self.pass_title(out);
        self.table = match table {
            Table::Cells(column) if column.is_alone() => None,
            Table::Cells(_) => {
                let taken = format!("only the column of {}s is read", self.subject.noun());
                out.notes.push(Note::new(Doubt::Line, taken));
                Some(table)
            }
            Table::Objects(_) => Some(table),
        };
    }

    /// Whether `text` is a line of hyphens after a spread question that had none as cells.
    fn parts_questions(&self, text: &str) -> bool {
        let text = text.trim_end_matches([' ', ',', ';', '\t']);
        self.is_spread
            && !self.has_hyphens
            && self.held.is_empty()
            && text.len() > 2
            && text.bytes().all(|byte| byte == b'-')
    }

    /// Makes a question of a line, or of what is wrong with it.
    pub fn ask(&mut self, line: u64, text: Result<&str>, out: &mut Questions) {
        if self.title.is_some() || !self.held.is_empty() || !self.open_row.is_empty() {
            self.end(out);
        }
        self.has_asked = true;
        out.push(line, text);
    }

    /// Whether lines are held for a question that takes several, as others have.
    pub fn is_within_a_question(&self) -> bool {
        self.is_spread && !self.held.is_empty()
    }

    /// No more lines are at hand. Lets go of those that can be answered as they are.
    pub fn pause(&mut self, out: &mut Questions) {
        let is_open = self.depth > 0 || !self.open_row.is_empty();
        if !self.is_spread && !is_open && !self.subject.needs_more(&self.held) {
            self.end(out);
        }
    }

    /// Lets go of every line.
    pub fn end(&mut self, out: &mut Questions) {
        self.refuse_open_row(out);
        self.end_held(out);
        self.ask_title(out);
    }

    /// The note for a batch that has ended with no question.
    pub fn emptiness(&self) -> Option<Note> {
        let taken = format!("the batch has no {}s", self.subject.noun());
        (!self.has_asked).then(|| Note::new(Doubt::Line, taken))
    }

    fn end_held(&mut self, out: &mut Questions) {
        self.is_after_blank = false;
        if self.held.is_empty() {
            return;
        }
        let joined = match std::mem::take(&mut self.depth) {
            0 => self
                .subject
                .joined(&self.held, true, &mut out.notes)
                .or_else(|| self.subject.as_block(&self.held).filter(|_| self.is_spread)),
            _ => Some(text_of(&self.held)),
        };
        if let Some(joined) = joined {
            return self.ask_joined(&joined, out);
        }
        self.ask_title(out);
        self.has_asked = true;
        self.held.drain(..).for_each(|held| out.push(held.line, Ok(&held.text)));
    }

    fn ask_joined(&mut self, joined: &str, out: &mut Questions) {
        self.pass_title(out);
        (self.has_asked, self.is_spread) = (true, self.is_spread || self.held.len() > 1);
        self.has_hyphens |= joined.replace("-1", "").contains('-');
        out.push(self.held[0].line, Ok(joined));
        self.held.clear();
    }

    fn ask_title(&mut self, out: &mut Questions) {
        if let Some(Held { line, text }) = self.title.take() {
            self.has_asked = true;
            out.push(line, Ok(&text));
        }
    }

    fn pass_title(&mut self, out: &mut Questions) {
        let note = |title: Held| Note::passed_over(title.line, &title.text, "a title");
        out.notes.extend(self.title.take().map(note));
    }

    /// Whether `text` goes on with an array or an object, rather than following one that was cut short.
    fn is_in_brackets(&self, text: &str) -> bool {
        let size = size(&self.held) + text.len();
        let starts_anew =
            text.starts_with("[[") || text.starts_with("{\"") || text.trim().is_empty();
        let goes_on = text.starts_with([' ', '\t', '[', ']', '{', '}', '"', '\'']);
        goes_on && !starts_anew && size <= Lines::LIMIT && self.held.len() < MOST_HELD
    }

    fn hold_in_brackets(&mut self, held: Held, out: &mut Questions) {
        self.depth = depth_after(self.depth, &held.text);
        self.held.push(held);
        if self.depth == 0 {
            self.ask_joined(&text_of(&self.held), out);
        }
    }
}

pub(super) fn text_of(lines: &[Held]) -> String {
    lines.iter().map(|held| &held.text[..]).collect::<Vec<_>>().join("\n")
}

/// In bytes, with a line end after each.
fn size(lines: &[Held]) -> usize {
    lines.iter().map(|held| held.text.len() + 1).sum()
}

/// The most lines of one question: enough for an array with a line for each cell.
const MOST_HELD: usize = 1024;

fn depth_after(depth: usize, text: &str) -> usize {
    text.bytes().fold(depth, |depth, byte| match byte {
        b'[' | b'{' => depth + 1,
        b']' | b'}' => depth.saturating_sub(1),
        _ => depth,
    })
}

/// Whether a line starts an array or an object, and breaks off where a program would break it.
fn opens_brackets(text: &str) -> bool {
    let text = text.trim_end();
    let is_one_row = text.ends_with(']') && text.matches(']').count() == 1;
    (text.ends_with(['[', '{', ',', ';']) || is_one_row) && depth_after(0, text) > 0
}

/// A line without the empty cells, quotes and marks that a spreadsheet leaves at its ends.
pub(super) fn without_separators(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c))
}
