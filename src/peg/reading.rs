//! What a reader made of some text.

use crate::base::Note;

/// What a text was read as.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The value.
    pub value: T,
    /// Where the reading took a guess, what it was and which flag of the programs says otherwise.
    /// Show it to the user. It is the `notes` that are not [slight](Note::is_slight), as one text.
    pub note: Option<String>,
    /// Each doubt, as data.
    pub notes: Vec<Note>,
}

impl<T> Reading<T> {
    pub(crate) fn new(value: T, notes: Vec<Note>) -> Self {
        let weighty = notes.iter().filter(|note| !note.is_slight());
        let note = weighty.map(|note| note.advising("--")).reduce(|all, next| all + "; " + &next);
        Self { value, note, notes }
    }
}

/// Slight doubts make no difference.
impl<T: PartialEq> PartialEq for Reading<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.value, &self.note) == (&other.value, &other.note)
    }
}

impl<T: Eq> Eq for Reading<T> {}
