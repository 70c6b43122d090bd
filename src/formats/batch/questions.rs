//! The questions of a batch that have been read and not yet answered.

use std::ops::Range;

use crate::base::{Doubt, Note, Result};

/// Some questions, their text in one buffer so that a line costs no allocation.
#[derive(Default)]
pub(super) struct Questions {
    text: String,
    /// Each one's line number, and its place in `text` or why it could not be read.
    asked: Vec<(u64, Result<Range<usize>>)>,
    /// The guesses that were made in finding them.
    pub notes: Vec<Note>,
}

/// The line and the text of each of some questions.
#[derive(Clone)]
pub(super) struct Run<'a>(&'a str, std::slice::Iter<'a, (u64, Result<Range<usize>>)>);

impl<'a> Iterator for Run<'a> {
    type Item = (u64, Result<&'a str>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (line, span) = self.1.next()?;
        Some((*line, span.clone().map(|span| &self.0[span])))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1.size_hint()
    }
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

    pub fn run(&self, range: Range<usize>) -> Run<'_> {
        Run(&self.text, self.asked[range].iter())
    }

    /// Takes out the first question of a batch if it is the number of the others, and those are not
    /// numbers. Where it only might be, says so.
    pub fn pass_count(&mut self) {
        let number = |text: Result<&str>| {
            text.ok()?.trim_matches([' ', '\t', ',', ';', '"']).parse::<u128>().ok()
        };
        let mut numbers = self.run(0..self.len()).map(|(line, text)| (line, number(text)));
        let Some((line, Some(count @ 1..=999_999))) = numbers.next() else { return };
        let others = self.len() - 1;
        let is_only_number = others > 0 && numbers.all(|(_, number)| number.is_none());
        drop(numbers);
        let counts = count == others as u128;
        if is_only_number && counts {
            drop(self.asked.remove(0));
            self.notes.push(Note::passed_over(line, &count.to_string(), "a count"));
        } else if is_only_number && count < 10_000 || counts {
            let taken =
                format!("line {line}: {count} was read as a question; if it is a count, remove it");
            self.notes.push(Note::new(Doubt::Line, taken));
        }
    }
}
