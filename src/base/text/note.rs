//! What a reader says where a text can be taken in more than one way.

use std::fmt;

use crate::base::words::one_line;

/// A guess that was made in reading some text. It prints as what was taken. Show it to the user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    doubt: Doubt,
    taken: String,
    otherwise: Option<Otherwise>,
    slight: bool,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Whether digits are a position's number, a hole's, or cells.
    Number,
    /// Which symbol is the peg.
    Peg,
    /// Which symbol is off the board.
    OffBoard,
    /// Where the cells lie.
    Layout,
    /// Which lattice the board is on.
    Lattice,
    /// Whether a line or a column is part of the question.
    Line,
}

/// How to get the reading that was not taken: by one field of a [`Setup`](crate::peg::Setup).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Otherwise {
    /// That reading, as in `for the reverse`.
    pub case: String,
    /// The field, such as `peg`.
    pub field: &'static str,
    /// What to set it to.
    pub value: String,
}

impl Note {
    /// What the note is about.
    pub fn doubt(&self) -> Doubt {
        self.doubt
    }

    /// How to get the other reading, unless it takes a change to the text.
    pub fn otherwise(&self) -> Option<&Otherwise> {
        self.otherwise.as_ref()
    }

    /// Whether the reading is the usual one, in which programs write too. Such a note is for text
    /// that a person has typed.
    pub fn is_slight(&self) -> bool {
        self.slight
    }

    /// The note, and how to get the other reading where a field's name follows `prefix`: `--` on a
    /// command line.
    pub fn advising(&self, prefix: &str) -> String {
        let Some(Otherwise { case, field, value }) = &self.otherwise else {
            return self.taken.clone();
        };
        format!("{}; {case}, give {}", self.taken, Self::flag(prefix, field, value))
    }

    /// A field with its value, as a shell takes them.
    pub(crate) fn flag(prefix: &str, field: &str, value: &str) -> String {
        let is_plain = |c: char| c.is_alphanumeric() || value.contains('/') && "_./".contains(c);
        match (field, value) {
            ("numbered", "1") => format!("{prefix}{field}"),
            ("numbered", first) => format!("{prefix}{field}={first}"),
            _ if value.chars().all(is_plain) => format!("{prefix}{field} {value}"),
            _ => format!("{prefix}{field} '{}'", one_line(value).replace('\'', r"'\''")),
        }
    }

    pub(crate) fn new(doubt: Doubt, taken: impl Into<String>) -> Self {
        Self { doubt, taken: taken.into(), otherwise: None, slight: false }
    }

    /// That `line`, or some row of it, was passed over as a `what`.
    pub(crate) fn passed_over(line: impl fmt::Display, text: &str, what: &str) -> Self {
        let text = crate::base::words::quoted(text.trim());
        Self::new(Doubt::Line, format!("line {line}: {text} was passed over as {what}"))
    }

    pub(crate) fn or(
        self,
        case: impl Into<String>,
        field: &'static str,
        to: impl ToString,
    ) -> Self {
        let otherwise = Otherwise { case: case.into(), field, value: to.to_string() };
        Self { otherwise: Some(otherwise), ..self }
    }

    pub(crate) fn slight(self, slight: bool) -> Self {
        Self { slight, ..self }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.taken.fmt(f)
    }
}
