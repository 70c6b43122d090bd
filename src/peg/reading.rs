//! What a reader made of some text.

use std::fmt;

/// A guess that was made in reading some text. Show it to the user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note(pub(crate) String);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The value.
    pub value: T,
    /// Where the reading took a guess, what it was and how to say otherwise. Show it to the user.
    pub note: Option<String>,
}

impl<T> Reading<T> {
    pub(crate) fn sure(value: T) -> Self {
        Self { value, note: None }
    }

    pub(crate) fn noted(value: T, notes: Vec<String>) -> Self {
        Self { value, note: (!notes.is_empty()).then(|| notes.join("; ")) }
    }
}
