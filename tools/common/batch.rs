//! A batch's records on standard output.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;

use super::console::{counted, grouped, json_line, stdout};
use super::exit::{is_bad_input, worded};
use super::progress::Progress;
use lastpeg::Error;
use lastpeg::batch::{BadLine, Batch};
use lastpeg::record::CsvRow;

/// How a batch's records are written.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// Cells with tabs between them.
    Text,
    Json,
    /// With these columns, and a last one for errors.
    Csv(&'a [&'a str]),
}

impl Form<'_> {
    pub fn json_if(json: bool) -> Self {
        if json { Self::Json } else { Self::Text }
    }
}

/// Has `answer` write each question's record, with the newline. A line of bad input, or one that is
/// left undecided, gets an error record in its place, and fails the whole at the end.
pub fn answer_lines(
    batch: Batch,
    form: Form,
    answer: impl Fn(&str, &mut Vec<u8>) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    answer_runs(batch, form, |_| Ok(&answer))
}

/// The same, where `begin` sees some questions together before they are answered: see [`Batch::write`].
pub fn answer_runs<A: FnMut(&str, &mut Vec<u8>) -> anyhow::Result<()>>(
    batch: Batch,
    form: Form,
    begin: impl Fn(&[&str]) -> anyhow::Result<A> + Sync,
) -> anyhow::Result<()> {
    let undecided = AtomicU64::new(0);
    let refuse = |bad: BadLine<anyhow::Error>, out: &mut Vec<u8>| {
        match bad.error.downcast_ref().and_then(Error::limit) {
            Some(_) => _ = undecided.fetch_add(1, Relaxed),
            None if is_bad_input(&bad.error) => {}
            None => return Err(bad.error),
        }
        let record = bad.map(|error| worded(&error));
        match form {
            Form::Text => writeln!(out, "error: {record}")?,
            Form::Json => json_line(out, &record)?,
            Form::Csv(columns) => {
                CsvRow::new(out).texts(columns.iter().map(|_| "")).text(record).end()
            }
        }
        Ok(())
    };
    let out: &mut dyn Write = match form {
        Form::Text => &mut NoFormulas(stdout()),
        _ => &mut stdout(),
    };
    if let Form::Csv(columns) = form {
        let mut header = Vec::new();
        CsvRow::new(&mut header).texts(columns).text("error").end();
        out.write_all(&header).and_then(|()| out.flush())?;
    }
    let totals = match io::stderr().is_terminal() {
        true => Tally::show_during(|tally| {
            let begin = |lines: &[&str]| {
                let mut answer = begin(lines)?;
                Ok(move |line: &str, out: &mut Vec<u8>| tally.count(|| answer(line, out)))
            };
            batch.write(out, begin, refuse)
        }),
        false => batch.write(out, begin, refuse),
    }?;
    let undecided = undecided.into_inner();
    let unread = totals.bad - undecided;
    let could_not_be = |count: u64, what| format!("{} could not be {what}", counted(count, "line"));
    match (unread, undecided) {
        (0, 0) => Ok(()),
        (0, _) => bail!(could_not_be(undecided, "decided")),
        (_, 0) => bail!(Error::input(could_not_be(unread, "read"))),
        _ => bail!(Error::input(format_args!(
            "{}, and {undecided} could not be decided",
            could_not_be(unread, "read")
        ))),
    }
}

/// How many of a batch's questions have been taken up, and how many of those are done with.
#[derive(Default)]
struct Tally {
    begun: AtomicU64,
    ended: AtomicU64,
}

impl Tally {
    /// A batch may come through a pipe, so its progress is a count and not a share. Nothing is shown
    /// while it only waits for input, which someone may be typing.
    fn show_during<T>(work: impl FnOnce(&Self) -> T) -> T {
        let (tally, began) = (&Self::default(), Instant::now());
        let (at_work, end) = mpsc::channel::<()>();
        let watch = move || {
            while end.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                let (ended, seconds) = (tally.ended.load(Relaxed), began.elapsed().as_secs());
                if seconds > 0 && tally.begun.load(Relaxed) > ended {
                    let lines = counted(grouped(ended), "line");
                    Progress::get().status(format!("{lines} answered in {seconds} s"));
                }
            }
            Progress::get().finish();
        };
        thread::scope(|scope| {
            scope.spawn(watch);
            let _at_work = at_work;
            work(tally)
        })
    }

    fn count<T>(&self, answer: impl FnOnce() -> T) -> T {
        self.begun.fetch_add(1, Relaxed);
        let answer = answer();
        self.ended.fetch_add(1, Relaxed);
        answer
    }
}

/// Puts an apostrophe before each tab-separated cell that a spreadsheet would take for a formula, as
/// it would a jump from a hole named `=1+1`. Each write must be of whole lines.
struct NoFormulas<W>(W);

fn ends_cell(byte: u8) -> bool {
    matches!(byte, b'\t' | b'\n')
}

/// A quote counts too, since a spreadsheet takes it off and looks at what is inside.
fn starts_formula(byte: u8) -> bool {
    matches!(byte, b'=' | b'+' | b'-' | b'@' | b'"')
}

impl<W: Write> Write for NoFormulas<W> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let Some((&first, rest)) = lines.split_first() else { return Ok(0) };
        // With no early exit this takes a vector at a time, so ordinary batches don't feel it.
        let has_formula = lines.iter().zip(rest).fold(starts_formula(first), |found, (&a, &b)| {
            found | (ends_cell(a) & starts_formula(b))
        });
        if !has_formula {
            return self.0.write_all(lines).map(|()| lines.len());
        }
        for cell in lines.split_inclusive(|&byte| ends_cell(byte)) {
            if starts_formula(cell[0]) {
                self.0.write_all(b"'")?;
            }
            self.0.write_all(cell)?;
        }
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
