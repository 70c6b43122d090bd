//! The line of progress on standard error. A process has one, as it has one terminal.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use lastpeg::base::lock;
use lastpeg::formats::one_line;

/// How long a task runs, or the answers on a terminal pause, before a bar is drawn.
const DELAY: Duration = Duration::from_millis(400);

/// Where there is no terminal, lines of progress come this many seconds in, then at four times that,
/// nine times, and so on.
const FIRST_LINE: u64 = 5;

const BAR_STEPS: u64 = 10_000;

pub struct Progress {
    /// When the task under way was first reported.
    began: Option<Instant>,
    lines_logged: u64,
    bar: Option<ProgressBar>,
    /// When an answer was last printed on a terminal.
    answered: Option<Instant>,
}

impl Progress {
    pub fn get() -> MutexGuard<'static, Self> {
        static PROGRESS: Mutex<Progress> =
            Mutex::new(Progress { began: None, lines_logged: 0, bar: None, answered: None });
        lock(&PROGRESS)
    }

    /// Shows that `task` is `done` of the way through.
    pub fn report(&mut self, task: &str, done: f64) {
        if self.began.is_none() {
            self.erase();
        }
        let began = *self.began.get_or_insert_with(Instant::now);
        let (elapsed, line) = (began.elapsed(), self.lines_logged + 1);
        if elapsed < DELAY || !self.is_quiet() {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let left = move |bar: &ProgressState, out: &mut dyn fmt::Write| {
                _ = write!(out, "{}", time_left(began.elapsed(), bar.fraction().into()));
            };
            let style = style("{msg} {wide_bar} {percent}%, {left} left").with_key("left", left);
            ProgressBar::new(BAR_STEPS).with_style(style)
        });
        if !bar.is_hidden() {
            bar.set_position((done * BAR_STEPS as f64) as u64);
            if bar.message() != task {
                bar.set_message(one_line(task));
            }
        } else if done > 0.0 && elapsed.as_secs() >= FIRST_LINE * line * line {
            self.lines_logged = line;
            let left = time_left(elapsed, done);
            self.note(&format!("{}: {:.0}%, about {left} left", one_line(task), 100.0 * done));
        }
    }

    /// Shows words in the bar's place, unless a task has it.
    pub fn status(&mut self, words: String) {
        if self.began.is_none() && self.is_quiet() {
            let new = || ProgressBar::no_length().with_style(style("{msg}"));
            self.bar.get_or_insert_with(new).set_message(words);
        }
    }

    /// Prints a line above the bar.
    pub fn note(&self, line: &str) {
        // A note that can't be shown is no reason to give up the work.
        let print = || drop(writeln!(io::stderr(), "{line}"));
        self.bar.as_ref().map_or_else(print, |bar| bar.suspend(print));
    }

    /// Takes the bar away, and keeps it away for as long as answers keep coming.
    pub fn make_way(&mut self) {
        self.erase();
        self.answered = Some(Instant::now());
    }

    pub fn finish(&mut self) {
        self.erase();
        (self.began, self.lines_logged) = (None, 0);
    }

    fn erase(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn is_quiet(&self) -> bool {
        self.answered.is_none_or(|answered| answered.elapsed() >= DELAY)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

/// By the pace of the whole run so far, which is steadier than that of its last few seconds.
fn time_left(elapsed: Duration, done: f64) -> HumanDuration {
    HumanDuration(elapsed.mul_f64((1.0 / done.max(1e-4) - 1.0).max(0.0)))
}
