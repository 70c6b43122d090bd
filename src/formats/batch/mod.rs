//! Files with one question a line, or a grid or a deal over several, answered in order, on all cores and in constant memory.
//!
//! ```
//! use lastpeg::base::Lines;
//! use lastpeg::formats::Notation;
//! use lastpeg::batch::Batch;
//! use lastpeg::peg::Puzzle;
//!
//! let puzzle = Puzzle::default();
//! let lines = Lines::new("mine", &b"# two\n65536\nxx?\n"[..]);
//! let batch = Batch::of_positions(lines, puzzle.board(), Notation::default());
//! let mut answers = batch.answers(|text| Ok(puzzle.board().read_position(text, None)?.value.pegs()));
//! assert_eq!(answers.next().unwrap()?.unwrap(), 1);
//! assert_eq!(answers.next().unwrap()?.unwrap_err().line, 3);
//! assert!(answers.next().is_none());
//! # Ok::<(), lastpeg::Error>(())
//! ```

mod deals;
mod graphs;
mod positions;
mod puzzles;
mod questions;
mod source;
mod splitter;
mod table;

use std::fmt;
use std::io::{self, Write};
use std::mem::{replace, swap, take};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use self::questions::{Questions, Run};
use self::source::Source;
use self::splitter::{Splitter, Subject};
use crate::base::{Error, ErrorKind, Lines, Note, Result, lock};
use crate::formats::Notation;
use crate::peg::Board;

/// A line that could not be answered. It prints as `line 3: …`, and its JSON is the error record
/// `{"line":3,"error":"…"}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BadLine<E = Error> {
    /// The line's number, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub error: E,
}

impl<E> BadLine<E> {
    /// The same line, with its error put another way.
    pub fn map<F>(self, reword: impl FnOnce(E) -> F) -> BadLine<F> {
        BadLine { line: self.line, error: reword(self.error) }
    }
}

impl<E: fmt::Display> fmt::Display for BadLine<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.error)
    }
}

impl<E: fmt::Display> Serialize for BadLine<E> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut record = to.serialize_struct("BadLine", 2)?;
        record.serialize_field("line", &self.line)?;
        record.serialize_field("error", &self.error.to_string())?;
        record.end()
    }
}

/// The errors that leave the other lines of a batch to be answered.
fn is_of_one_line(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::Input | ErrorKind::Undecided(_))
}

/// How a batch went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The questions that were answered.
    pub answered: u64,
    /// Those that got an error record.
    pub bad: u64,
}

/// Questions to be answered. Blank lines and comments are not among them. Each is answered without
/// waiting for more input, so a program can talk to a batch through a pipe.
pub struct Batch<'a> {
    source: Source<'a>,
    at_once: usize,
    questions: Questions,
    /// How many of the questions have been answered.
    done: usize,
    /// Those that come after them, if they have been read.
    ahead: Questions,
}

impl<'a> Batch<'a> {
    /// A batch of positions of `board`. Each question is text for [`Notation::position`].
    pub fn of_positions(lines: Lines<'a>, board: &Board, notation: Notation) -> Self {
        Self::new(lines, positions::Positions::new(board, notation))
    }

    /// A batch of peg puzzles. Each question is text for
    /// [`Setup::resolve_line`](crate::peg::Setup::resolve_line).
    pub fn of_puzzles(lines: Lines<'a>, notation: Notation) -> Self {
        Self::new(lines, puzzles::Puzzles { notation })
    }

    /// A batch of Accordion deals. Each question is the text of a [`Row`](crate::accordion::Row).
    pub fn of_deals(lines: Lines<'a>) -> Self {
        Self::new(lines, deals::Deals::default())
    }

    /// A batch of graphs. Each question is the text of a [`SimpleGraph`](crate::peg::SimpleGraph).
    pub fn of_graphs(lines: Lines<'a>) -> Self {
        Self::new(lines, graphs::Graphs)
    }

    fn new(lines: Lines<'a>, subject: impl Subject + 'static) -> Self {
        let (source, (questions, ahead)) =
            (Source::new(lines, Splitter::new(subject)), Default::default());
        Self { source, at_once: 1024, questions, done: 0, ahead }
    }

    /// Has `on_note` told of each line that is passed over as a title or a count, of lines that are
    /// joined on a guess, and of a batch with no question. The same note may come many times.
    #[must_use]
    pub fn on_note(mut self, on_note: impl FnMut(Note) + 'a) -> Self {
        self.source.on_note = Box::new(on_note);
        self
    }

    /// Sets how many questions are under way at once: many if they are cheap, and few if each may
    /// need a search. The default is 1,024.
    #[must_use]
    pub fn at_once(self, questions: usize) -> Self {
        Self { at_once: questions.max(1), ..self }
    }

    /// What `ask` makes of each question, in order. Bad input, or a question that is left undecided,
    /// gives a [`BadLine`] in its place. Any other error is the last item.
    pub fn answers<T: Send>(
        mut self,
        ask: impl Fn(&str) -> Result<T> + Sync + 'a,
    ) -> impl Iterator<Item = Result<Result<T, BadLine>>> {
        let mut failed = false;
        let parts = std::iter::from_fn(move || {
            if failed {
                return None;
            }
            let answer = |answers: &mut Vec<_>, run: Run| {
                for (line, text) in run {
                    answers.push(match text.and_then(&ask) {
                        Err(error) if !is_of_one_line(error.kind()) => return Err(error),
                        answer => answer.map_err(|error| BadLine { line, error }),
                    });
                }
                Ok(())
            };
            let parts = self.next_parts(answer, || {})?;
            failed = parts.iter().any(|(_, end)| end.is_err());
            Some(parts)
        });
        let with_end = |(answers, end): (Vec<_>, Result<()>)| {
            answers.into_iter().map(Ok).chain(end.err().map(Err))
        };
        parts.flatten().flat_map(with_end)
    }

    /// Writes a record for each question to `out`, in order. The records are made in parallel too,
    /// so this is faster than writing out the [`answers`](Self::answers).
    ///
    /// A thread takes a run of questions at a time, and shows them all to `begin`, which may look them up
    /// together. What that returns is then called for each in turn, and writes one record with its line end.
    /// Where that fails, `refuse` writes an error record in its place, or gives the error back to end the batch.
    pub fn write<A, E>(
        mut self,
        mut out: impl Write,
        begin: impl Fn(&[&str]) -> Result<A, E> + Sync,
        refuse: impl Fn(BadLine<E>, &mut Vec<u8>) -> Result<(), E> + Sync,
    ) -> Result<Totals, E>
    where
        A: FnMut(&str, &mut Vec<u8>) -> Result<(), E>,
        E: From<Error> + From<io::Error> + Send,
    {
        let record = |(records, totals): &mut (Vec<u8>, Totals), run: Run| {
            let mut texts = Vec::with_capacity(run.size_hint().0);
            texts.extend(run.clone().filter_map(|(_, text)| text.ok()));
            let mut answer = begin(&texts)?;
            records.reserve(64 * texts.len());
            for (line, text) in run {
                let before = records.len();
                let Err(error) = text.map_err(E::from).and_then(|text| answer(text, records))
                else {
                    totals.answered += 1;
                    continue;
                };
                records.truncate(before);
                totals.bad += 1;
                refuse(BadLine { line, error }, records)?;
            }
            Ok(())
        };
        let mut all = Totals::default();
        let mut write = |parts: Vec<(_, Result<(), E>)>| {
            for (part, end) in parts {
                let (records, totals): (Vec<u8>, Totals) = part;
                out.write_all(&records)?;
                all.answered += totals.answered;
                all.bad += totals.bad;
                end.or_else(|failure| out.flush().map_err(E::from).and(Err(failure)))?;
            }
            out.flush().map_err(E::from)
        };
        // Records are written while the next are made, unless that would keep them waiting for input.
        let (mut unwritten, mut written) = (Vec::new(), Ok(()));
        while let Some(parts) = self.next_parts(record, || written = write(take(&mut unwritten))) {
            replace(&mut written, Ok(()))?;
            unwritten = parts;
            if !self.source.lines.is_of_a_file() || unwritten.iter().any(|(_, end)| end.is_err()) {
                write(take(&mut unwritten))?;
            }
        }
        written.map(|()| all)
    }

    /// Shares the next questions out in runs, and has `answer` add each run's to a part of its own.
    /// Only the last part can have failed. `None` at the end. This thread does `meanwhile`, and reads on in a file.
    fn next_parts<P: Default + Send, E: From<Error> + Send>(
        &mut self,
        answer: impl Fn(&mut P, Run) -> Result<(), E> + Sync,
        meanwhile: impl FnOnce(),
    ) -> Option<Vec<(P, Result<(), E>)>> {
        let Self { source, questions, ahead, done, at_once } = self;
        if *done == questions.len() {
            if ahead.len() == 0 {
                source.gather(ahead);
            }
            swap(questions, ahead);
            ahead.clear();
            *done = 0;
        }
        let next = *done..questions.len().min(done.saturating_add(*at_once));
        if next.is_empty() {
            meanwhile();
            return Some(vec![(P::default(), Err(source.failure()?.into()))]);
        }
        *done = next.end;
        // Searches differ in length, so they are shared out finely. Among very many, that evens out.
        let runs = rayon::current_num_threads() * if next.len() > 1 << 13 { 16 } else { 64 };
        let run = next.len().div_ceil(runs);
        let part = |index: usize| {
            let (first, mut part) = (next.start + index * run, P::default());
            let end = answer(&mut part, questions.run(first..next.end.min(first + run)));
            (part, end)
        };
        let mut parts = on_each_thread(next.len().div_ceil(run), part, || {
            meanwhile();
            if next.end == questions.len() && source.lines.is_of_a_file() {
                source.gather(ahead);
            }
        });
        let failed = parts.iter().position(|(_, end)| end.is_err());
        parts.truncate(failed.map_or(usize::MAX, |index| index + 1));
        Some(parts)
    }
}

/// `job` of each index below `count`, in order, while this thread does `meanwhile`. The threads take them from
/// a counter and not from rayon's queues: one that waits inside a search would take others up from there, with
/// the search's time running.
fn on_each_thread<T: Send>(
    count: usize,
    job: impl Fn(usize) -> T + Sync,
    meanwhile: impl FnOnce(),
) -> Vec<T> {
    if count == 1 {
        meanwhile();
        return vec![job(0)];
    }
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let draw = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count);
    rayon::in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| {
            let share = Vec::from_iter(std::iter::from_fn(draw).map(|index| (index, job(index))));
            lock(&done).extend(share);
        });
        meanwhile();
    });
    let mut done = take(&mut *lock(&done));
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 0 is bad input, and 13 a failure.
    fn doubled(text: &str) -> Result<u32> {
        match text.parse().unwrap() {
            0 => Err(Error::unexpected("positive", text)),
            13 => Err(Error::interrupted()),
            number => Ok(2 * number),
        }
    }

    fn batch(text: &str, at_once: usize) -> Batch<'_> {
        Batch::of_deals(Lines::new("batch", text.as_bytes())).at_once(at_once)
    }

    #[test]
    fn answers_keep_their_order_and_end_at_a_failure() {
        let text: String = (14..500).chain(0..20).map(|n| format!("{n}\n# note\n")).collect();
        let answer = |n: u32| if n == 0 { "line 973".to_owned() } else { (2 * n).to_string() };
        let expected: Vec<_> = (14..500).chain(0..13).map(answer).collect();
        for at_once in [1, 7, 1024] {
            let mut found: Vec<_> = batch(&text, at_once).answers(doubled).collect();
            assert_eq!(found.pop().unwrap().unwrap_err().kind(), ErrorKind::Interrupted);
            let shown = |answer: Result<Result<u32, BadLine>>| match answer.unwrap() {
                Ok(number) => number.to_string(),
                Err(bad) => format!("line {}", bad.line),
            };
            assert_eq!(found.into_iter().map(shown).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn an_error_record_replaces_what_was_written_of_the_answer() {
        type Failure = Box<dyn std::error::Error + Send + Sync>;
        let answer = |text: &str, out: &mut Vec<u8>| -> Result<(), Failure> {
            write!(out, "{text}: ")?;
            Ok(writeln!(out, "{}", doubled(text)?)?)
        };
        let refuse = |bad: BadLine<Failure>, out: &mut Vec<u8>| -> Result<(), Failure> {
            Ok(writeln!(out, "{}", serde_json::to_string(&bad)?)?)
        };
        let mut out = Vec::new();
        let totals = batch("1\n\n0\n2", 2).write(&mut out, |_| Ok(answer), refuse).unwrap();
        let expected = "1: 2\n{\"line\":3,\"error\":\"'0' is not positive\"}\n2: 4\n";
        assert_eq!(
            (str::from_utf8(&out).unwrap(), totals),
            (expected, Totals { answered: 2, bad: 1 })
        );
    }
}
