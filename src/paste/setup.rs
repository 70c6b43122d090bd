//! From the description of a puzzle to the puzzle.

use std::collections::HashSet;
use std::path::Path;

use super::PasteFault;
use crate::peg::{Board, Goal, Lattice, Note, Position, Puzzle, Reading, Setup};
use crate::text::{name_of, read_text};
use crate::{Error, Result};

/// What a board is called that came as text, with no name.
const PASTED: &str = "board.txt";

impl Setup {
    /// The puzzle described. No text is taken for the name of a file. Each guess that is made in
    /// reading it is added to `notes`, whether or not an error follows.
    pub fn resolve(&self, notes: &mut Vec<Note>) -> Result<Puzzle> {
        Resolver { setup: self, files: false, notes }.puzzle(None)
    }

    /// As [`resolve`](Self::resolve), but the board, the start and the goal may each name a file,
    /// or `-` for standard input. With no board given, `default` fills in what is left open.
    pub fn resolve_with_files(
        &self,
        default: Option<&Puzzle>,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle> {
        Resolver { setup: self, files: true, notes }.puzzle(default)
    }

    /// A position of `board`, written as this setup's own are: a pattern's name, a number or a grid.
    pub fn position(&self, board: &Board, text: &str, notes: &mut Vec<Note>) -> Result<Position> {
        Resolver { setup: self, files: false, notes }.position(board, text)
    }

    /// As [`position`](Self::position), but the text may name a file, or `-` for standard input.
    pub fn position_with_files(
        &self,
        board: &Board,
        text: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Position> {
        Resolver { setup: self, files: true, notes }.position(board, text)
    }
}

struct Resolver<'a> {
    setup: &'a Setup,
    files: bool,
    notes: &'a mut Vec<Note>,
}

fn in_field(field: &'static str) -> impl Fn(Error) -> Error {
    move |source| PasteFault::Field { field, source }.into()
}

impl Resolver<'_> {
    fn puzzle(&mut self, default: Option<&Puzzle>) -> Result<Puzzle> {
        let Setup { board, lattice, vacate, start, goal, .. } = self.setup;
        let lattice: Option<Lattice> = lattice.as_deref().map(str::parse).transpose()?;
        let base = match board {
            None => Some(default.cloned().unwrap_or_default()),
            Some(name) => Puzzle::named(name.trim()).ok(),
        };
        let (board, own_start) = match &base {
            Some(base) => (base.board().clone(), base.start()),
            None => self.board(board.as_deref().unwrap_or_default(), lattice)?,
        };
        if let Some(given) = lattice.filter(|&given| given != board.lattice()) {
            let (board, own) = (board.name().to_owned(), board.lattice());
            return Err(PasteFault::OtherLattice { board, own, given }.into());
        }
        let start = match (vacate, start) {
            (Some(_), Some(_)) => return Err(PasteFault::TwoStarts.into()),
            (Some(hole), None) => {
                Some(board.full().toggled(board.hole(hole).map_err(in_field("vacate"))?))
            }
            (None, Some(start)) => Some(self.position(&board, start).map_err(in_field("start"))?),
            (None, None) => None,
        };
        let puzzle = match (base, start) {
            (Some(base), None) => base,
            (_, start) => Puzzle::new(board, start.unwrap_or(own_start))?,
        };
        let Some(goal) = goal else { return Ok(puzzle) };
        let goal = self.goal(puzzle.board(), goal).map_err(in_field("goal"))?;
        puzzle.with_goal(goal)
    }

    fn board(&mut self, text: &str, lattice: Option<Lattice>) -> Result<(Board, Position)> {
        let (lattice, peg) = (lattice.unwrap_or(Lattice::Square), self.setup.peg);
        if !self.files {
            if is_word(text) {
                Puzzle::named(text)?;
            }
            return Ok(
                self.take(Board::read(PASTED, text, lattice, peg).map_err(in_field("board"))?)
            );
        }
        let path = Path::new(text);
        if text != "-" && !path.exists() {
            return Err(PasteFault::NoSuchBoard { found: text.to_owned() }.into());
        }
        let name = path.file_name().filter(|_| text != "-");
        let name = name.map_or("stdin".into(), |name| name.to_string_lossy());
        let reading = Board::read(&name, &read_text(path)?, lattice, peg);
        Ok(self.take(reading.map_err(|error| error.at(name_of(path).display()))?))
    }

    fn goal(&mut self, board: &Board, text: &str) -> Result<Goal> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Goal::Any);
        }
        Ok(Goal::Position(match board.hole(text) {
            Ok(hole) => hole.into(),
            Err(error) if is_like_a_hole(text) && !(self.files && Path::new(text).exists()) => {
                return Err(error);
            }
            Err(_) => self.position(board, text)?,
        }))
    }

    fn position(&mut self, board: &Board, text: &str) -> Result<Position> {
        let peg = self.setup.peg;
        if !self.files {
            return Ok(self.take(board.read_position(text, peg)?));
        }
        let path = Path::new(text);
        let patterns: Vec<_> = board.patterns().into_iter().map(|(name, _)| name).collect();
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_pattern = patterns.iter().any(|name| name.eq_ignore_ascii_case(text));
        // `./..` is a folder, and also a grid.
        if text == "-" || !is_number && !is_pattern && path.exists() && !path.is_dir() {
            let reading = board.read_position(&read_text(path)?, peg);
            return Ok(self.take(reading.map_err(|error| error.at(name_of(path).display()))?));
        }
        let found = text.to_owned();
        match board.read_position(text, peg) {
            Ok(reading) => Ok(self.take(reading)),
            Err(error) if path.is_dir() => Err(read_text(path).err().unwrap_or(error)),
            Err(_) if is_like_a_hole(text) => Err(PasteFault::HoleForPosition { found }.into()),
            Err(error) if matches!(error.fault(), Some(PasteFault::PatternDoesNotFit { .. })) => {
                Err(error)
            }
            Err(_) if is_name(text) => Err(PasteFault::NoSuchPosition { found, patterns }.into()),
            Err(error) => Err(error),
        }
    }

    fn take<T>(&mut self, reading: Reading<T>) -> T {
        self.notes.extend(reading.note.map(Note));
        reading.value
    }
}

/// Whether `text` has the form of a hole's name, on whatever board.
fn is_like_a_hole(text: &str) -> bool {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
    letters != text
        && matches!(letters.len(), 1 | 2)
        && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Whether `text` is a misspelt name rather than a grid of one row.
fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphanumeric) && text.contains(|c| !"xXoOpP01".contains(c))
}

/// Whether text has a word in it, as a path or a misspelt pattern has, and a grid has not.
fn is_name(text: &str) -> bool {
    let letters: HashSet<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
    (letters.len() >= 3 || text.ends_with(".txt"))
        && letters.iter().any(|&c| !"xXoOpPH".contains(c))
        && !text.contains(['\n', '[', '{', ':'])
        && text.len() < 256
}
