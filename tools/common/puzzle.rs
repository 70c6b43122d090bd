//! The flags that name a puzzle, and the arguments and batch lines that name a position.

use std::path::Path;
use std::sync::Arc;

use anyhow::bail;

use super::notes::Notes;
use lastpeg::base::{Lines, Note};
use lastpeg::batch::Batch;
use lastpeg::formats::Notation;
use lastpeg::peg::{Board, Lattice, Position, Puzzle, Setup, Symbols};
use lastpeg::{Error, Reporter};

// PUZZLE, which comes last among a command's arguments, for its heading.
// Clap would take a doc comment for the description of the command.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// A board that `lastpeg boards` lists, a size such as 6x5 or triangle66, a file with a grid or with holes and lines in JSON, a grid on one line, or a game ID [default: english]
    #[arg(long, value_name = "NAME|FILE|GRID", global = true, allow_hyphen_values = true)]
    board: Option<String>,

    /// The lattice of a board file; diagonal also adds those jumps to a named board, and graph reads edges, neighbours, graph6 or sparse6 [default: square]
    #[arg(long, value_name = "square|triangular|diagonal|graph", global = true)]
    lattice: Option<Lattice>,

    /// Start with a peg in every hole but this one, such as d4; or but several, such as d4,d5
    #[arg(long, value_name = "HOLE", global = true)]
    vacate: Option<String>,

    /// Start from a pattern, a number, a list of pegs, a file or a grid
    #[arg(long, value_name = "POSITION", global = true, allow_hyphen_values = true)]
    start: Option<String>,

    /// Where to end; ? in a grid is a hole that may be either [default: the centre in a central game that can end there, as english and wiegleb do; else any]
    #[arg(long, value_name = "HOLE|any|POSITION", global = true, allow_hyphen_values = true)]
    goal: Option<String>,

    /// End as soon as any peg is in this hole
    #[arg(long, value_name = "HOLE", global = true)]
    reach: Option<String>,

    /// The character that is a peg in grids, where that can't be told
    #[arg(long, value_name = "CHAR", global = true, value_parser = peg_character)]
    peg: Option<char>,

    /// The characters of grids: peg, empty and off the board, such as 120. Nothing is then guessed
    #[arg(
        long,
        value_name = "PEO",
        global = true,
        allow_hyphen_values = true,
        conflicts_with = "peg"
    )]
    symbols: Option<Symbols>,

    /// Name holes by number, row by row from the top left, from 1 (or from 0)
    #[arg(
        long,
        value_name = "0|1",
        global = true,
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "1",
        value_parser = clap::value_parser!(u8).range(0..=1)
    )]
    numbered: Option<u8>,

    #[arg(skip)]
    notes: Arc<Notes>,
}

impl PuzzleArgs {
    /// The puzzle that the flags name. What they leave open comes from `stored`, the puzzle of a
    /// `--store`, or else from the English game.
    pub fn resolve(
        &self,
        stored: Option<&Puzzle>,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Puzzle> {
        if self.vacate.is_some() && self.start.is_some() {
            bail!(Error::input("give --vacate or --start, not both"));
        }
        if self.goal.is_some() && self.reach.is_some() {
            bail!(Error::input("give --goal or --reach, not both"));
        }
        let resolved =
            self.noting(reporter, |notes| self.setup().resolve_with_files(stored, notes));
        Ok(resolved.map_err(|error| self.of_flags(error))?)
    }

    /// The library names the field of a [`Setup`] that is at fault. Here each is a flag.
    fn of_flags(&self, error: Error) -> Error {
        let message = error.to_string();
        let fields = ["board", "lattice", "vacate", "start", "goal", "reach"];
        let is_other_lattice = |given: Lattice| message.ends_with(&format!(", not {given}"));
        let error = if fields.iter().any(|field| message.starts_with(&format!("{field}: "))) {
            Error::new(error.kind(), format_args!("--{error:#}"))
        } else if self.lattice.is_some_and(is_other_lattice) {
            error.advise("--lattice is for board files, or adds diagonal jumps to a square board")
        } else {
            error
        };
        let arguments = [&self.board, &self.start, &self.goal].into_iter().flatten();
        arguments.fold(error, |error, argument| of_argument(error, argument))
    }

    pub fn has_vacancy(&self) -> bool {
        self.vacate.is_some()
    }

    /// Whether one of them is read from standard input.
    pub fn takes_input(&self) -> bool {
        [&self.board, &self.start, &self.goal].iter().any(|flag| flag.as_deref() == Some("-"))
    }

    pub fn has_start_or_goal(&self) -> bool {
        self.start.is_some() || self.goal.is_some() || self.reach.is_some()
    }

    /// A POSITION: `-` for standard input, a pattern's name, a number, a file or a grid.
    pub fn position(
        &self,
        board: &Board,
        argument: &str,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Position> {
        let read = |notes: &mut _| self.notation().position_or_file(board, argument, notes);
        Ok(self.noting(reporter, read).map_err(|error| of_argument(error, argument))?)
    }

    /// A position written out, as on a line of a batch. It never names a file.
    pub fn written(
        &self,
        board: &Board,
        line: &str,
        reporter: &dyn Reporter,
    ) -> anyhow::Result<Position> {
        Ok(self.noting(reporter, |notes| self.notation().position(board, line, notes))?)
    }

    /// The batch of positions in a file.
    pub fn batch<'a>(
        &'a self,
        board: &Board,
        path: &Path,
        reporter: &'a dyn Reporter,
    ) -> lastpeg::Result<Batch<'a>> {
        let batch = Batch::of_positions(Lines::open(path)?, board, self.notation());
        Ok(batch.on_note(|note| self.notes.give([note], reporter)))
    }

    /// The batch of whole puzzles in a file.
    pub fn puzzles<'a>(
        &'a self,
        path: &Path,
        reporter: &'a dyn Reporter,
    ) -> anyhow::Result<Batch<'a>> {
        if self.board.is_some() || self.start.is_some() || self.vacate.is_some() {
            let error = Error::input("each line of --puzzles has its own board and start");
            bail!(error.advise("for positions of one board, give --batch"));
        }
        let batch = Batch::of_puzzles(Lines::open(path)?, self.notation());
        Ok(batch.on_note(|note| self.notes.give([note], reporter)))
    }

    /// The puzzle on a line of that batch.
    pub fn puzzle_on(&self, line: &str, reporter: &dyn Reporter) -> lastpeg::Result<Puzzle> {
        self.noting(reporter, |notes| self.setup().resolve_line(line, notes))
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        (setup.board, setup.lattice) = (self.board.clone(), self.lattice.map(|l| l.to_string()));
        (setup.vacate, setup.start) = (self.vacate.clone(), self.start.clone());
        (setup.goal, setup.reach) = (self.goal.clone(), self.reach.clone());
        setup.numbered = self.numbered;
        (setup.peg, setup.symbols) = (self.peg, self.symbols.map(|symbols| symbols.to_string()));
        setup
    }

    fn notation(&self) -> Notation {
        let mut notation = Notation::default();
        (notation.peg, notation.symbols) = (self.peg, self.symbols);
        notation
    }

    /// Runs `read`, and reports each of its notes that has not been given before.
    fn noting<T>(&self, reporter: &dyn Reporter, read: impl FnOnce(&mut Vec<Note>) -> T) -> T {
        let mut notes = Vec::new();
        let value = read(&mut notes);
        self.notes.give(notes, reporter);
        value
    }
}

/// A position may start with hyphens, so a misspelt flag gets as far as being read as one.
fn of_argument(error: Error, argument: &str) -> Error {
    match argument.strip_prefix("--").is_some_and(|flag| flag.starts_with(char::is_alphabetic)) {
        true => Error::input(format_args!("unexpected argument '{argument}'")),
        false => error,
    }
}

fn peg_character(text: &str) -> Result<char, &'static str> {
    match text.parse::<char>() {
        Ok('_') => Err("to make _ the peg, give --symbols"),
        Ok(peg) if peg.is_whitespace() || "/,;|\"[]{}".contains(peg) => {
            Err("that parts cells or rows")
        }
        Ok(peg) => Ok(peg),
        Err(_) => Err("give one character"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use clap::Parser;

    use super::super::exit::is_bad_input;
    use super::*;
    use lastpeg::peg::Goal;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    }

    #[derive(Default)]
    struct Heard(Mutex<Vec<String>>);

    impl Reporter for Heard {
        fn note(&self, message: &str) {
            self.0.lock().unwrap().push(message.to_owned());
        }
    }

    fn resolved(flags: &[&str], stored: Option<&Puzzle>) -> String {
        let args = Command::parse_from(["lastpeg"].iter().chain(flags)).puzzle;
        match args.resolve(stored, &lastpeg::Silent) {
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
            ("--board 3x1 --vacate a1,C1", "3x1, start 2, goal any"),
            ("--board triangle66 --vacate a2", "triangle66, a2 vacant, goal any"),
            ("--goal ANY", "english, d4 vacant, goal any"),
            ("--goal 65536", "english, d4 vacant, goal d4"),
            ("--board french --goal e7", "european, c1 vacant, goal e7"),
            ("--board triangle10 --start -/**/***/****", "triangle10, a1 vacant, goal any"),
            ("--goal a1", "--goal: the board english has no hole 'a1'"),
            ("--goal 0", "the goal has no pegs"),
            ("--start crosss", "--start: 'crosss' is not a pattern, a number, a file that exists"),
            ("--vacate d4 --start cross", "give --vacate or --start, not both"),
            ("--vacate d4,d5,d4", "--vacate: d4 is named twice"),
            ("--board triangle65", "no triangle that is accepted has 65 holes"),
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
        let (args, notes) = (PuzzleArgs::default(), Heard::default());
        let puzzle = Puzzle::named("triangle10").unwrap();
        for _ in 0..2 {
            let position = args.written(puzzle.board(), "o/.o/ooo/oooo", &notes).unwrap();
            assert_eq!(position, puzzle.start());
        }
        assert_eq!(notes.0.lock().unwrap().len(), 1);
    }
}
