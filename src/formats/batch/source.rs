//! Where a batch's questions come from.

use super::questions::Questions;
use super::splitter::Splitter;
use crate::base::{Error, Line, Lines, Note};

pub(super) struct Source<'a> {
    pub lines: Lines<'a>,
    splitter: Splitter,
    pub on_note: Box<dyn FnMut(Note) + 'a>,
    stage: Stage,
}

enum Stage {
    /// No question has been read.
    Head,
    Body,
    /// The lines have ended, or a failure has stopped them.
    End(Option<Error>),
}

impl<'a> Source<'a> {
    pub fn new(lines: Lines<'a>, splitter: Splitter) -> Self {
        Self { lines, splitter, on_note: Box::new(drop), stage: Stage::Head }
    }

    /// What has stopped the lines, once.
    pub fn failure(&mut self) -> Option<Error> {
        if let Stage::End(failure) = &mut self.stage { failure.take() } else { None }
    }

    /// Reads the questions that have come. It waits for more only while there is none.
    pub fn gather(&mut self, questions: &mut Questions) {
        questions.clear();
        let is_head = matches!(self.stage, Stage::Head);
        while !matches!(self.stage, Stage::End(_)) {
            // The first question may be a count of the rest, so the last of those is waited for.
            let awaits_rest = is_head
                && (self.lines.has_begun() || self.splitter.is_within_a_question())
                && questions.len() < 1000;
            if !self.lines.is_ready() && !awaits_rest {
                self.splitter.pause(questions);
                if questions.len() > 0 {
                    self.stage = Stage::Body;
                    break;
                }
                questions.notes.drain(..).for_each(&mut self.on_note);
            }
            match self.lines.read() {
                Ok(Some(Line { number, text: Ok(text) })) => {
                    self.splitter.take(number, text, questions)
                }
                Ok(Some(Line { number, text })) => self.splitter.ask(number, text, questions),
                end => {
                    self.splitter.end(questions);
                    questions.notes.extend(self.splitter.emptiness().filter(|_| end.is_ok()));
                    self.stage = Stage::End(end.err());
                }
            }
            if questions.notes.len() > 100 {
                questions.notes.drain(..).for_each(&mut self.on_note);
            }
        }
        if is_head {
            questions.pass_count();
        }
        questions.notes.drain(..).for_each(&mut self.on_note);
    }
}
