//! Timing whole programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use lastpeg::Size;
use tempfile::TempDir;
use wait4::Wait4;

/// A working folder, with a cache inside it.
pub struct Scratch(TempDir);

/// What one run cost.
pub struct Run {
    pub seconds: f64,
    pub memory: Size,
}

impl Scratch {
    pub fn new() -> Self {
        Self(
            tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
                .expect("the target folder takes files"),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn remove(&self, name: &str) {
        drop(fs::remove_dir_all(self.path(name)));
    }

    /// Runs a line of words: any `NAME=value`, a program, and its arguments. It must succeed. What
    /// it prints goes to the file `output`.
    pub fn run(&self, line: &str) -> Run {
        self.attempt(line).unwrap_or_else(|| panic!("{line} failed"))
    }

    /// As [`run`](Self::run), but `None` if it fails.
    pub fn attempt(&self, line: &str) -> Option<Run> {
        let (variables, words): (Vec<_>, Vec<_>) =
            line.split_whitespace().partition(|word| word.starts_with("LASTPEG_"));
        let mut command = Command::new(match words[0] {
            "lastpeg" => env!("CARGO_BIN_EXE_lastpeg"),
            "lastpeg-query" => env!("CARGO_BIN_EXE_lastpeg-query"),
            peer => peer,
        });
        command.args(&words[1..]);
        command.current_dir(self.0.path()).env("LASTPEG_HOME", self.path("cache"));
        command.envs(variables.iter().filter_map(|word| word.split_once('=')));
        drop(fs::remove_file(self.path("output")));
        command.stdout(File::create(self.path("output")).expect("a file")).stderr(Stdio::null());
        let began = Instant::now();
        let ended = command.spawn().and_then(|mut child| child.wait4()).expect(line);
        let seconds = began.elapsed().as_secs_f64();
        ended.status.success().then_some(Run { seconds, memory: Size(ended.rusage.maxrss) })
    }

    /// The first line that the last run printed.
    pub fn first_line(&self) -> String {
        let output = std::io::BufReader::new(File::open(self.path("output")).expect("a run"));
        std::io::BufRead::lines(output).next().and_then(Result::ok).unwrap_or_default()
    }
}

/// The size of a folder's files.
pub fn size(folder: &Path) -> Size {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    Size(files.filter_map(|file| file.metadata().ok()).map(|data| data.len()).sum())
}

/// The run of median time.
pub fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

/// As in `55 ms` or `9.3 s`.
pub fn in_words(seconds: f64) -> String {
    match seconds {
        ..0.02 => format!("{:.1} ms", 1e3 * seconds),
        ..1.0 => format!("{:.0} ms", 1e3 * seconds),
        ..20.0 => format!("{seconds:.1} s"),
        _ => format!("{seconds:.0} s"),
    }
}

/// The commands in that environment variable, one a line.
pub fn peers(variable: &str) -> Vec<String> {
    std::env::var(variable).unwrap_or_default().lines().map(str::to_owned).collect()
}
