//! Reads positions and boards as people write and paste them.
//!
//! A grid passes through three stages: `lines` (or `array`, or `game_id`) finds its rows, `grid`
//! splits them into cells, and then either `fit` lays the cells on a known board or `shape` works
//! the board out from them. `symbols` says which character is the peg.

mod array;
mod fault;
mod fit;
mod game_id;
mod grid;
mod lines;
mod number;
mod setup;
mod shape;
mod symbols;

pub use self::fault::PasteFault;
use self::grid::Grid;
use crate::Result;
use crate::peg::{Board, Lattice, Position, Puzzle, Reading};
use crate::text::MAX_TEXT;
use crate::words::quoted;

impl Board {
    /// Reads a pattern's name, a number, or a grid in any of the usual spellings. `peg` names the
    /// grid's peg character, where that can't be told.
    ///
    /// ```
    /// let board = lastpeg::peg::Puzzle::named("triangle10")?.board().clone();
    /// let pasted = board.read_position("   O\n  X X\n X X X\nX X X X", None)?;
    /// assert_eq!(board.grid(pasted.value), ".___/xx__/xxx_/xxxx");
    /// assert_eq!(board.read_position("511", None)?, pasted);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn read_position(&self, text: &str, peg: Option<char>) -> Result<Reading<Position>> {
        if let Some(number) = number::plain(text) {
            return self.wide_position(number).map(Reading::sure);
        }
        if peg.is_none()
            && let Some(position) = fit::clean(self, text)
        {
            return Ok(Reading::sure(position));
        }
        let text = lines::tidied(text)?;
        if let Some(position) = pattern(self, lines::bare(&text)) {
            return position.map(Reading::sure);
        }
        if let Some(position) = number::dressed(self, &text) {
            return position;
        }
        fit::position(self, &Grid::read(&text, peg)?)
    }

    /// Reads a board file's text: the board that it draws, and the pegs on it, if any.
    pub fn read(
        name: &str,
        text: &str,
        lattice: Lattice,
        peg: Option<char>,
    ) -> Result<Reading<(Self, Position)>> {
        shape::board(name, lattice, &Grid::read(&lines::tidied(text)?, peg)?)
    }

    /// The position in each notation, by name. Each reads back as the same position.
    pub fn notations(&self, position: Position) -> Vec<(&'static str, String)> {
        let grid = self.grid(position);
        let matrix = |[peg, empty, off]: [&'static str; 3], between_cells, between_rows| {
            let spelt = |cell| match cell {
                'x' => peg,
                '.' => empty,
                _ => off,
            };
            let row = |row: &str| row.chars().map(spelt).collect::<Vec<_>>().join(between_cells);
            grid.split('/').map(row).collect::<Vec<_>>().join(between_rows)
        };
        let (columns, rows) = self.extent();
        let mut all = vec![
            ("number", position.to_string()),
            ("grid", grid.clone()),
            ("octave", format!("[{}]", matrix(["1", "-1", "0"], " ", "; "))),
            ("array", format!("[[{}]]", matrix(["1", "0", "2"], ",", "],["))),
            ("tatham", format!("{columns}x{rows}:{}", matrix(["P", "H", "O"], "", ""))),
        ];
        let pattern = self.patterns().into_iter().find(|&(_, pegs)| pegs == position);
        all.extend(pattern.map(|(name, _)| ("pattern", name.to_owned())));
        all
    }
}

impl Puzzle {
    /// Reads a board file's text, which is a grid and so holds the start too.
    ///
    /// ```
    /// use lastpeg::peg::{Lattice, Puzzle};
    ///
    /// let puzzle = Puzzle::read("ell", "x\nx\n.xx\n", Lattice::Square, None)?.value;
    /// assert_eq!(puzzle.to_string(), "ell, a3 vacant, goal any");
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn read(
        name: &str,
        text: &str,
        lattice: Lattice,
        peg: Option<char>,
    ) -> Result<Reading<Self>> {
        let Reading { value: (board, start), note } = Board::read(name, text, lattice, peg)?;
        match (Self::new(board, start), note) {
            (Ok(value), note) => Ok(Reading { value, note }),
            (Err(source), Some(note)) => Err(PasteFault::AfterGuess { source, note }.into()),
            (Err(error), None) => Err(error),
        }
    }
}

/// The pattern of that name, or `None` if no board has one.
fn pattern(board: &Board, name: &str) -> Option<Result<Position>> {
    if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let on = |board: &Board| {
        board.patterns().into_iter().find(|(pattern, _)| pattern.eq_ignore_ascii_case(name))
    };
    if let Some((_, position)) = on(board) {
        return Some(Ok(position));
    }
    let (pattern, _) = on(Puzzle::default().board())?;
    Some(Err(PasteFault::PatternDoesNotFit { pattern, board: board.name().to_owned() }.into()))
}
