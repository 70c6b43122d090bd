//! The one strict text form: grids, and the names of holes, jumps and lattices.

use std::str::FromStr;

use super::{Board, Hole, Jump, Lattice, Position};
use crate::base::words::quoted;
use crate::base::{Error, Result};

impl Board {
    /// The position as a grid of `x`, `.` and `_`, its rows joined by `/`.
    pub fn grid(&self, position: Position) -> String {
        let (columns, rows) = self.extent();
        let cell = |column, row| match self.hole_at(column, row) {
            Some(hole) if position.has_peg(hole) => 'x',
            Some(_) => '.',
            None => '_',
        };
        let row = |row| (0..columns).map(|column| cell(column, row)).collect::<String>();
        (0..rows).map(row).collect::<Vec<_>>().join("/")
    }

    /// The inverse of [`grid`](Self::grid), for text that this program wrote.
    pub(crate) fn from_grid(name: &str, lattice: Lattice, grid: &str) -> Result<(Self, Position)> {
        let cells = |wanted: &'static [u8]| {
            grid.split('/').enumerate().flat_map(move |(row, text)| {
                let found = text.bytes().enumerate().filter(move |(_, cell)| wanted.contains(cell));
                found.map(move |(column, _)| (column, row))
            })
        };
        let board = Self::new(name, lattice, cells(b"x."))?;
        let pegs = cells(b"x").filter_map(|(column, row)| board.hole_at(column, row));
        let position = pegs.fold(Position(0), Position::toggled);
        Ok((board, position))
    }

    /// The hole with a name such as `d4`, in either letter case; or with the name that a board of lines gives
    /// it; or with that number, if the holes are [numbered](Self::numbered).
    pub fn hole(&self, name: &str) -> Result<Hole> {
        let name = name.trim();
        let unknown = || {
            let error = Error::input(format_args!(
                "the board {} has no hole {}",
                self.name(),
                quoted(name)
            ));
            if name == "0" { error.advise("to count from 0, give --numbered=0") } else { error }
        };
        if let (Some(_), Ok(number)) = (self.first_number(), name.parse::<u128>()) {
            let is_it = |hole: &Hole| hole.number().map(u128::from) == Some(number);
            return self.holes().iter().copied().find(is_it).ok_or_else(unknown);
        }
        if self.network().is_some() {
            return self.hole_named(name).ok_or_else(unknown);
        }
        let (letters, digits) = name.split_at(name.find(char::is_numeric).unwrap_or(0));
        let row = digits.parse::<usize>().ok();
        let (Some(column), Some(row)) = (column_named(letters), row) else {
            return Err(self.not_a_hole(name));
        };
        row.checked_sub(1).and_then(|row| self.hole_at(column, row)).ok_or_else(unknown)
    }

    /// The error for text that names no hole of any board.
    fn not_a_hole(&self, text: &str) -> Error {
        let example = self.holes()[self.holes().len() / 2];
        let form =
            if example.number().is_some() { "number" } else { "column letter and row number" };
        let error =
            Error::unexpected(format_args!("a hole; write its {form}, as in {example}"), text);
        match !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            true => error.advise("for holes by number, give --numbered"),
            false => error,
        }
    }

    /// Whether `text` is digits that, on this board, are meant as a hole and not as a position.
    pub(crate) fn could_number_a_hole(&self, text: &str) -> bool {
        self.first_number().is_some() && text.parse().is_ok_and(|n: usize| n <= Self::MAX_HOLES)
            || self.network().is_some() && self.hole_named(text).is_some()
    }

    /// The pegs as a list, row by row: `[c3,d3,d4]`. Names that may be any text are JSON strings.
    pub(crate) fn peg_list(&self, position: Position) -> String {
        let pegs = self.holes_by_rows().into_iter().filter(|&hole| position.has_peg(hole));
        let name = |hole: Hole| match self.has_own_names() {
            true => serde_json::Value::from(hole.to_string()).to_string(),
            false => hole.to_string(),
        };
        format!("[{}]", pegs.map(name).collect::<Vec<_>>().join(","))
    }

    /// The jump written as in `d2-d4`; `d2 d4`, `d2d4` and `d2>d4` will do too.
    ///
    /// ```
    /// let puzzle = lastpeg::peg::Puzzle::default();
    /// let jump = puzzle.board().jump("D2-D4")?;
    /// assert_eq!(jump.over(), puzzle.board().hole("d3")?);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn jump(&self, text: &str) -> Result<Jump> {
        let text = text.trim();
        if self.network().is_some() {
            return self.jump_along_a_line(text);
        }
        let after_digits = text
            .trim_start_matches(|c: char| c.is_ascii_alphabetic())
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let from = &text[..text.len() - after_digits.len()];
        let to = after_digits.trim_start_matches(BETWEEN_HOLES);
        if from.is_empty() || to.is_empty() || !to.chars().all(|c| c.is_ascii_alphanumeric()) {
            return Err(not_a_jump(text));
        }
        self.jump_between(self.hole(from)?, self.hole(to)?)
    }

    /// Names may be any text, so every way to cut `text` in two is tried.
    fn jump_along_a_line(&self, text: &str) -> Result<Jump> {
        if let Some(&jump) = self.jumps().iter().find(|jump| jump.to_string() == text) {
            return Ok(jump);
        }
        let cuts = text.match_indices(BETWEEN_HOLES).take(2 * Self::MAX_NAME_BYTES);
        let mut ends = cuts.filter_map(|(at, sign)| {
            let rest = &text[at + sign.len()..];
            let to = self.hole(rest).or_else(|_| self.hole(rest.trim_start_matches(BETWEEN_HOLES)));
            self.hole(&text[..at]).ok().zip(to.ok())
        });
        let (from, to) = ends.next().ok_or_else(|| not_a_jump(text))?;
        self.jump_between(from, to)
    }

    fn jump_between(&self, from: Hole, to: Hole) -> Result<Jump> {
        let mut jumps = self.jumps().iter().filter(|jump| (jump.from(), jump.to()) == (from, to));
        match (jumps.next(), jumps.next()) {
            (Some(&only), None) => Ok(only),
            (Some(example), Some(_)) => Err(Error::input(format_args!(
                "several jumps have these ends; name the peg that is taken too, as in {example}"
            ))),
            (None, _) => Err(Error::input(format_args!(
                "{from}-{to} is not a jump: the holes must be in line, with one hole between them"
            ))),
        }
    }
}

fn not_a_jump(text: &str) -> Error {
    Error::unexpected("a jump; write the two holes, as in d2-d4", text)
}

const BETWEEN_HOLES: [char; 9] = [' ', '\t', '-', '–', '—', '>', '→', ',', ':'];

/// The column, from 0, that one or two letters name.
pub(crate) fn column_named(letters: &str) -> Option<usize> {
    let value = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    match *letters.as_bytes() {
        [only] => value(only),
        [first, second] => Some((value(first)? + 1) * 26 + value(second)?),
        _ => None,
    }
}

/// `square`, `triangular`, `diagonal` or `lines`, in either letter case.
impl FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "square" => Ok(Self::Square),
            "triangular" | "triangle" => Ok(Self::Triangular),
            "diagonal" => Ok(Self::Diagonal),
            "lines" | "graph" => Ok(Self::Lines),
            _ => Err(Error::unexpected(
                "a lattice; there are square, triangular, diagonal and graph",
                name,
            )),
        }
    }
}
