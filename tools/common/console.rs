//! Results on standard output; notes and progress on standard error.
//!
//! The names of files and boards are printed in both, and a name may hold anything. Control characters
//! are spelt out here, so that none of them reaches a terminal as a command.

use std::env;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use serde::Serialize;

use super::progress::Progress;
use lastpeg::formats::one_line;
pub use lastpeg::formats::{counted, grouped};
use lastpeg::record::{CsvRow, Tabular};
use lastpeg::render::COLOUR_CODES;
use lastpeg::{Error, Reporter};

/// Buffered standard output, for text. Flush it, so that a failed write is seen.
pub fn stdout() -> impl Write {
    Printable(BufWriter::with_capacity(1 << 16, binary_stdout()))
}

/// Standard output for bytes that must stay as they are.
pub fn binary_stdout() -> impl Write {
    Answers { out: io::stdout().lock(), is_terminal: io::stdout().is_terminal() }
}

/// Whether boards on standard output should be in colour.
pub fn colour() -> bool {
    is_capable_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether standard output is a terminal that takes commands.
pub fn is_capable_terminal() -> bool {
    io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Writes one JSON object on a line of its own.
pub fn json_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

/// Writes one row of CSV.
pub fn csv_line(out: &mut impl Write, record: &impl Tabular) -> io::Result<()> {
    let mut text = Vec::new();
    CsvRow::new(&mut text).record(record).end();
    out.write_all(&text)
}

/// Prints a header, and a row for each of `records`.
pub fn print_csv<T: Tabular>(records: &[T]) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "{}", T::COLUMNS.join(","))?;
    records.iter().try_for_each(|record| csv_line(&mut out, record)).and_then(|()| out.flush())
}

/// The N of "1 in N".
pub fn odds(chance: f64) -> String {
    let odds = 1.0 / chance;
    if odds < 100.0 { format!("{odds:.2}") } else { grouped(odds.round()) }
}

/// Standard output, which on a terminal takes the place of the progress bar.
struct Answers {
    out: StdoutLock<'static>,
    is_terminal: bool,
}

impl Write for Answers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut progress = self.is_terminal.then(Progress::get);
        progress.iter_mut().for_each(|progress| progress.make_way());
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Spells out control characters as in `\u001b`, which inside a JSON string is the same character.
/// Tabs, line ends and the colours of our own boards pass. Each write must be of whole characters.
struct Printable<W>(W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // With no early exit this takes a vector at a time, so millions of lines don't feel it.
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\t' | b'\n');
        if bytes.iter().fold(true, |all, &byte| all & is_plain(byte)) {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let (text, mut written) = (String::from_utf8_lossy(bytes), 0);
        for (at, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
            let is_ours = || COLOUR_CODES.iter().any(|code| text[at..].starts_with(code));
            if !(matches!(control, '\t' | '\n') || is_ours() && colour()) {
                write!(self.0, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
                written = at + control.len_utf8();
            }
        }
        self.0.write_all(&text.as_bytes()[written..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Prints notes and progress: a bar if standard error is a terminal, else a line now and then.
#[derive(Default)]
pub struct Console(());

impl Reporter for Console {
    fn note(&self, message: &str) {
        Progress::get().note(&one_line(message));
    }

    fn warning(&self, error: &Error) {
        self.note(&format!("{error:#}"));
    }

    fn progress(&self, task: &str, done: f64) {
        Progress::get().report(task, done);
    }

    fn finished(&self) {
        Progress::get().finish();
    }
}

impl lastpeg::coach::Listener for Console {}

impl Drop for Console {
    fn drop(&mut self) {
        self.finished();
    }
}
