//! Running the programs in a folder of their own, and reading the reference tables.

use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

/// A working folder, with a cache inside it.
pub struct Home(TempDir);

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// `line` is a program's name and its arguments, parted by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(match words.next() {
            Some("lastpeg") => env!("CARGO_BIN_EXE_lastpeg"),
            Some("lastpeg-query") => env!("CARGO_BIN_EXE_lastpeg-query"),
            other => panic!("no program {other:?}"),
        });
        command.args(words).current_dir(self.0.path()).env("LASTPEG_HOME", self.path("cache"));
        command
    }

    pub fn run(&self, line: &str) -> Output {
        Output::of(&mut self.command(line))
    }

    pub fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status, 0, "{line}: {}", output.stderr);
        output.stdout
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// The command must end with `status` and one line of error that has `cause` in it.
    pub fn fails(&self, line: &str, status: i32, cause: &str) {
        let output = self.run(line);
        let errors: Vec<_> =
            output.stderr.lines().skip_while(|l| !l.starts_with("error: ")).collect();
        assert_eq!((output.status, errors.len()), (status, 1), "{line}: {}", output.stderr);
        assert!(errors[0].contains(cause), "{line}: {}", errors[0]);
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The cells of each row of a table in `tests/data`, without its comments and header.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    lines.map(|line| line.split('\t').collect())
}

/// The same cases at each run: so many `times` the usual number.
pub fn seeded(times: f64) -> Config {
    let (usual, rng_seed) = (Config::default(), RngSeed::Fixed(52));
    Config {
        cases: (times * f64::from(usual.cases)) as u32,
        rng_seed,
        failure_persistence: None,
        ..usual
    }
}
