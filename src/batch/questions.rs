//! The questions of a batch that are under way.

use std::ops::Range;

use crate::Result;

/// Some questions, their text in one buffer so that a line costs no allocation.
#[derive(Default)]
pub(super) struct Questions {
    text: String,
    /// Each one's line number, and its place in `text` or why it could not be read.
    asked: Vec<(u64, Result<Range<usize>>)>,
}

impl Questions {
    pub fn len(&self) -> usize {
        self.asked.len()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.asked.clear();
    }

    pub fn push(&mut self, line: u64, text: Result<&str>) {
        let start = self.text.len();
        let span = text.map(|text| self.text.push_str(text)).map(|()| start..self.text.len());
        self.asked.push((line, span));
    }

    /// At most `most` questions, from the one at index `first`.
    pub fn run(&self, first: usize, most: usize) -> impl Iterator<Item = (u64, Result<&str>)> {
        let asked = self.asked[first..].iter().take(most);
        asked.map(|(line, span)| (*line, span.clone().map(|span| &self.text[span])))
    }
}
