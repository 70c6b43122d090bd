//! The flags that name a puzzle, and the arguments and batch lines that name a position.

use std::collections::HashSet;
use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, bail};

use super::exit::BadInput;
use crate::peg::{Board, Goal, Lattice, Position, Puzzle, Reading};
use crate::{Reporter, read_text};

/// PUZZLE.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct PuzzleArgs {
    /// A board that `lastpeg boards` lists, or a file with a grid [default: english]
    #[arg(long, value_name = "NAME|FILE", global = true, help_heading = "Puzzle")]
    board: Option<String>,

    /// The lattice of a board file [default: square]
    #[arg(long, value_name = "square|triangular", global = true, help_heading = "Puzzle")]
    lattice: Option<Lattice>,

    /// Start with a peg in every hole but this one, such as d4
    #[arg(long, value_name = "HOLE", global = true, help_heading = "Puzzle")]
    vacate: Option<String>,

    /// Start from a pattern, a number, a file or a grid
    #[arg(
        long,
        value_name = "POSITION",
        global = true,
        help_heading = "Puzzle",
        allow_hyphen_values = true
    )]
    start: Option<String>,

    /// Where to end [default: the centre in the central english and wiegleb games, else any]
    #[arg(
        long,
        value_name = "HOLE|any|POSITION",
        global = true,
        help_heading = "Puzzle",
        allow_hyphen_values = true
    )]
    goal: Option<String>,

    /// The character that is a peg in grids, where that can't be told
    #[arg(long, value_name = "CHAR", global = true, help_heading = "Puzzle", value_parser = peg_character)]
    peg: Option<char>,

    /// The notes that have been given, so that a batch gives each once.
    #[arg(skip)]
    noted: Arc<Mutex<HashSet<String>>>,
}

impl PuzzleArgs {
    /// The puzzle that the flags name. What they leave open comes from `stored`, the puzzle of a
    /// `--store`, or else from the English game.
    pub fn resolve(
        &self,
        stored: Option<&Puzzle>,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Puzzle> {
        let base = match &self.board {
            None => Some(stored.cloned().unwrap_or_default()),
            Some(name) => Puzzle::named(name).ok(),
        };
        let (board, own_start) = match &base {
            Some(base) => (base.board().clone(), base.start()),
            None => self.board_file(self.board.as_deref().unwrap_or_default(), reporter)?,
        };
        if let Some(lattice) = self.lattice.filter(|&lattice| lattice != board.lattice()) {
            let (name, own) = (board.name(), board.lattice());
            bail!(BadInput(format!(
                "the board {name} is {own}, not {lattice}; --lattice is for board files"
            )));
        }
        let start = match (&self.vacate, &self.start) {
            (Some(_), Some(_)) => bail!(BadInput("give --vacate or --start, not both".to_owned())),
            (Some(hole), None) => Some(board.full().toggled(board.hole(hole).context("--vacate")?)),
            (None, Some(start)) => Some(self.position(&board, start, reporter).context("--start")?),
            (None, None) => None,
        };
        let puzzle = match (base, start) {
            (Some(base), None) => base,
            (_, start) => Puzzle::new(board, start.unwrap_or(own_start))?,
        };
        let Some(goal) = &self.goal else { return Ok(puzzle) };
        let goal = self.read_goal(puzzle.board(), goal, reporter).context("--goal")?;
        Ok(puzzle.with_goal(goal)?)
    }

    /// A POSITION: `-` for standard input, a pattern's name, a number, a file or a grid.
    pub fn position(
        &self,
        board: &Board,
        argument: &str,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Position> {
        let path = Path::new(argument);
        let is_number = argument.bytes().all(|byte| byte.is_ascii_digit());
        let is_pattern =
            || board.patterns().iter().any(|(name, _)| name.eq_ignore_ascii_case(argument));
        // `./..` is a folder, and also a grid.
        let is_file = || path.exists() && !path.is_dir();
        if argument == "-" || !is_number && !is_pattern() && is_file() {
            let reading = board.read_position(&read_text(path)?, self.peg);
            return Ok(self.take(reading.with_context(|| source_name(argument))?, reporter));
        }
        match self.written(board, argument, reporter) {
            Ok(position) => Ok(position),
            Err(_) if path.is_dir() => {
                bail!(BadInput(format!("{argument} is a folder, not a file")))
            }
            Err(_) if is_like_a_hole(argument) => {
                bail!(BadInput(format!("{argument} is a hole, but a position is needed here")))
            }
            Err(_)
                if argument
                    .strip_prefix("--")
                    .is_some_and(|flag| flag.starts_with(char::is_alphabetic)) =>
            {
                bail!(BadInput(format!("unexpected argument '{argument}'")))
            }
            Err(error) if is_name(argument) && !error.to_string().contains("pattern") => {
                let patterns: Vec<_> = board.patterns().iter().map(|&(name, _)| name).collect();
                let patterns = match patterns.is_empty() {
                    true => String::new(),
                    false => format!("; the patterns are {}", patterns.join(", ")),
                };
                bail!(BadInput(format!(
                    "'{argument}' is not a pattern, a number, a file that exists or a grid{patterns}"
                )))
            }
            Err(error) => Err(error),
        }
    }

    /// A position written out, as on a line of a batch. It never names a file.
    pub fn written(
        &self,
        board: &Board,
        line: &str,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Position> {
        Ok(self.take(board.read_position(line, self.peg)?, reporter))
    }

    fn board_file(&self, name: &str, reporter: &dyn Reporter) -> anyhow::Result<(Board, Position)> {
        let path = Path::new(name);
        if name != "-" && !path.exists() {
            let names = Puzzle::names().collect::<Vec<_>>().join(", ");
            let name = name.escape_debug();
            bail!(BadInput(format!("'{name}' is neither a file nor a board; there are {names}")));
        }
        let file_name = path.file_name().filter(|_| name != "-");
        let file_name = file_name.map_or("stdin".into(), |name| name.to_string_lossy());
        let lattice = self.lattice.unwrap_or(Lattice::Square);
        let reading = Board::read(&file_name, &read_text(path)?, lattice, self.peg);
        Ok(self.take(reading.with_context(|| source_name(name))?, reporter))
    }

    fn read_goal(
        &self,
        board: &Board,
        goal: &str,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Goal> {
        if goal.trim().eq_ignore_ascii_case("any") {
            return Ok(Goal::Any);
        }
        Ok(Goal::Position(match board.hole(goal) {
            Ok(hole) => hole.into(),
            Err(error) if is_like_a_hole(goal) && !Path::new(goal).exists() => {
                return Err(error.into());
            }
            Err(_) => self.position(board, goal, reporter)?,
        }))
    }

    fn take<T>(&self, reading: Reading<T>, reporter: &dyn Reporter) -> T {
        if let Some(note) = reading.note {
            let mut noted = self.noted.lock().unwrap_or_else(PoisonError::into_inner);
            // Notes quote characters, so a long batch could make new ones without end.
            if noted.len() < 100 && !noted.contains(&note) {
                reporter.note(&note);
                noted.insert(note);
            }
        }
        reading.value
    }
}

fn peg_character(text: &str) -> Result<char, &'static str> {
    match text.parse::<char>() {
        Ok('_') => Err("_ is always off the board"),
        Ok(peg) if peg.is_whitespace() || "/,;|\"[]{}".contains(peg) => {
            Err("that parts cells or rows")
        }
        Ok(peg) => Ok(peg),
        Err(_) => Err("give one character"),
    }
}

/// Whether `text` has the form of a hole's name, on whatever board.
pub fn is_like_a_hole(text: &str) -> bool {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
    letters != text
        && matches!(letters.len(), 1 | 2)
        && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn source_name(argument: &str) -> String {
    if argument == "-" { "standard input" } else { argument }.to_owned()
}

/// Whether text has a word in it, as a path or a misspelt pattern has, and a grid has not.
fn is_name(text: &str) -> bool {
    let letters: HashSet<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
    (letters.len() >= 3 || text.ends_with(".txt"))
        && letters.iter().any(|&c| !"xXoOpPH".contains(c))
        && !text.contains(['\n', '[', '{', ':'])
        && text.len() < 256
}

/// Whether boards on standard output should be in colour.
pub fn colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::exit::is_bad_input;
    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    }

    #[derive(Default)]
    struct Notes(Mutex<Vec<String>>);

    impl Reporter for Notes {
        fn note(&self, message: &str) {
            self.0.lock().unwrap().push(message.to_owned());
        }
    }

    fn resolved(flags: &[&str], stored: Option<&Puzzle>) -> String {
        let args = Command::parse_from(["lastpeg"].iter().chain(flags)).puzzle;
        match args.resolve(stored, &crate::Silent) {
            Ok(puzzle) => puzzle.to_string(),
            Err(error) if is_bad_input(&error) => format!("{error:#}"),
            Err(error) => panic!("{error:#}"),
        }
    }

    #[test]
    fn flags_name_the_puzzle() {
        for (flags, expected) in [
            ("", "english, d4 vacant, goal d4"),
            ("--start 8589869055", "english, d4 vacant, goal d4"),
            ("--board wiegleb --vacate E5", "wiegleb, e5 vacant, goal e5"),
            ("--vacate c1", "english, c1 vacant, goal any"),
            ("--goal ANY", "english, d4 vacant, goal any"),
            ("--goal 65536", "english, d4 vacant, goal d4"),
            ("--board french --goal e7", "european, c1 vacant, goal e7"),
            ("--board triangle10 --start -/**/***/****", "triangle10, a1 vacant, goal any"),
            ("--goal a1", "--goal: the board english has no hole 'a1'"),
            ("--goal 0", "the goal has no pegs"),
            ("--start crosss", "--start: 'crosss' is not a pattern, a number, a file that exists"),
            ("--vacate d4 --start cross", "give --vacate or --start, not both"),
            ("--board englsh", "'englsh' is neither a file nor a board"),
            ("--lattice triangular", "the board english is square, not triangular"),
        ] {
            let found = resolved(&flags.split_whitespace().collect::<Vec<_>>(), None);
            assert!(found.starts_with(expected), "{flags}: {found}");
        }
    }

    #[test]
    fn a_store_fills_in_what_the_flags_leave_open() {
        let stored = Puzzle::named("triangle15").unwrap();
        let corner = stored.board().hole("a5").unwrap();
        let stored = stored.with_goal(Goal::Position(corner.into())).unwrap();
        let with = |flags| resolved(flags, Some(&stored));
        assert_eq!(with(&[]), "triangle15, a1 vacant, goal a5");
        assert_eq!(with(&["--goal", "a1"]), "triangle15, a1 vacant, goal a1");
        assert_eq!(with(&["--vacate", "a2"]), "triangle15, a2 vacant, goal any");
        assert_eq!(with(&["--board", "english"]), "english, d4 vacant, goal d4");
    }

    #[test]
    fn files_hold_boards_and_positions() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            path.to_str().unwrap().to_owned()
        };
        let (board, start) = (file("row.txt", "....\r\n"), file("start.txt", "13\n"));
        let found = resolved(&["--board", &board, "--start", &start], None);
        assert_eq!(found, "row.txt, c1 vacant, goal any");
        let found = resolved(&["--start", &board], None);
        assert!(found.contains("row.txt: line 1: the grid has 1 row"), "{found}");
    }

    #[test]
    fn a_batch_gives_a_note_once() {
        let (args, notes) = (PuzzleArgs::default(), Notes::default());
        let puzzle = Puzzle::named("triangle10").unwrap();
        for _ in 0..2 {
            let position = args.written(puzzle.board(), "o/.o/ooo/oooo", &notes).unwrap();
            assert_eq!(position, puzzle.start());
        }
        assert_eq!(notes.0.lock().unwrap().len(), 1);
    }
}
