//! Results on standard output; notes and progress on standard error.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use serde::Serialize;

use lastpeg::{Error, Reporter};

/// Buffered standard output. Flush it, so that a failed write is seen.
pub fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Writes one JSON object on a line of its own.
pub fn json_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

/// A number with its thousands set off by commas.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// As in `1 pile` and `2 piles`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The N of "1 in N".
pub fn odds(chance: f64) -> String {
    let odds = 1.0 / chance;
    if odds < 100.0 { format!("{odds:.2}") } else { grouped(odds.round()) }
}

/// Prints notes and progress: a bar if standard error is a terminal, else a line now and then.
#[derive(Default)]
pub struct Console {
    bar: Mutex<Option<ProgressBar>>,
    lines_logged: AtomicU64,
}

/// Lines of progress come this many seconds in, then at four times that, nine times, and so on.
const FIRST_LINE: u64 = 5;

const BAR_STEPS: u64 = 10_000;

/// By the pace of the whole run so far, which is steadier than that of its last few seconds.
fn time_left(elapsed: Duration, done: f64) -> HumanDuration {
    HumanDuration(elapsed.mul_f64((1.0 / done.max(1e-4) - 1.0).max(0.0)))
}

impl Console {
    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Reporter for Console {
    fn note(&self, message: &str) {
        // A note that can't be shown is no reason to give up the work.
        let print = || drop(writeln!(io::stderr(), "{message}"));
        match &*self.bar() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn warning(&self, error: &Error) {
        self.note(&format!("{error:#}"));
    }

    fn progress(&self, task: &str, done: f64) {
        let mut bar = self.bar();
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {left} left");
            let left = |bar: &ProgressState, out: &mut dyn fmt::Write| {
                _ = write!(out, "{}", time_left(bar.elapsed(), bar.fraction().into()));
            };
            let style = style.expect("the template is valid").with_key("left", left);
            ProgressBar::new(BAR_STEPS).with_style(style)
        });
        if bar.message() != task {
            bar.set_message(task.to_owned());
        }
        bar.set_position((done * BAR_STEPS as f64) as u64);
        let (elapsed, lines) = (bar.elapsed(), self.lines_logged.load(Relaxed) + 1);
        if bar.is_hidden() && done > 0.0 && elapsed.as_secs() >= FIRST_LINE * lines * lines {
            self.lines_logged.store(lines, Relaxed);
            let left = time_left(elapsed, done);
            drop(writeln!(io::stderr(), "{task}: {:.0}%, about {left} left", 100.0 * done));
        }
    }

    fn finished(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
            self.lines_logged.store(0, Relaxed);
        }
    }
}

impl lastpeg::coach::Listener for Console {}

impl Drop for Console {
    fn drop(&mut self) {
        self.finished();
    }
}
