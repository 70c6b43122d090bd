//! Results on standard output; notes and progress on standard error.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use lastpeg::Reporter;
use serde::Serialize;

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

/// Prints notes, and draws a progress bar if standard error is a terminal.
#[derive(Default)]
pub struct Console {
    bar: Mutex<Option<ProgressBar>>,
}

const BAR_STEPS: u64 = 10_000;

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

    fn progress(&self, task: &str, done: f64) {
        let mut bar = self.bar();
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
            ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"))
        });
        if bar.message() != task {
            bar.set_message(task.to_owned());
        }
        bar.set_position((done * BAR_STEPS as f64) as u64);
    }

    fn finished(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.finished();
    }
}
