//! Reads positions and boards as people write and paste them: in an argument, a file, a line of a
//! batch or the page, all alike.
//!
//! There is one rule. Where the text has one sensible reading, that is taken. Where it has more, a
//! [`Note`] says which was taken, or an error names the doubt.
//!
//! `strict` reads what lastpeg itself writes. All else is a row of some table, and the first row that
//! suits the text wins:
//!
//! | Table | Says |
//! |---|---|
//! | `notation::FORMS` | whether a position is a pattern, a table, a list of pegs or a number, and else a grid |
//! | `margins::MARGINS` | which lines above and below a grid are no rows of it |
//! | `dialects::DIALECTS` | which symbol is the peg, which the empty hole and which off the board |
//! | `fit::RETRIES` | what else a grid may mean if it does not fit the board as it stands |
//! | `off::RULES` | which symbol is off a board that the grid itself must draw |
//! | `look_alikes::LOOK_ALIKES` | what else such a board is often meant to be, and so gets a note |
//!
//! A grid's rows come from `game_id`, `array` or `lines`, and `cells` splits them. Then `fit` lays the
//! cells on a known board, or `shape` works the board out from them.

mod array;
mod cells;
mod dialects;
mod fault;
mod fit;
mod game_id;
mod grid;
mod labels;
mod lines;
mod list;
mod look_alikes;
mod margins;
mod moves;
mod notation;
mod number;
mod off;
mod placing;
mod setup;
mod shape;
mod spacing;
mod strict;
mod whole;

pub use self::fault::PasteFault;
pub(crate) use self::list::of_own_names;
pub use self::notation::Notation;
pub(crate) use self::notation::POSITION_COLUMNS;
use self::shape::Start;
use crate::base::Result;
use crate::peg::{Board, Goal, Lattice, Position, Puzzle, Reading};

impl Board {
    /// Reads a pattern's name, a number, a list of pegs, or a grid in any of the usual spellings.
    /// `peg` names the grid's peg character, where that can't be told; a [`Notation`] can say more.
    ///
    /// ```
    /// let board = lastpeg::peg::Puzzle::named("triangle10")?.board().clone();
    /// let pasted = board.read_position("   O\n  X X\n X X X\nX X X X", None)?;
    /// assert_eq!(board.grid(pasted.value), ".___/xx__/xxx_/xxxx");
    /// assert_eq!(board.read_position("511", None)?, pasted);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn read_position(&self, text: &str, peg: Option<char>) -> Result<Reading<Position>> {
        let mut notes = Vec::new();
        let position = Notation { peg, symbols: None }.position(self, text, &mut notes)?;
        Ok(Reading::new(position, notes))
    }

    /// Reads a board file's text, a grid or the JSON of a board of lines: the board, and the pegs on it, if any.
    pub fn read(
        name: &str,
        text: &str,
        lattice: Lattice,
        peg: Option<char>,
    ) -> Result<Reading<(Self, Position)>> {
        drawn(name, text, lattice, peg, Start::Elsewhere)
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
        let mut all = vec![
            ("number", position.to_string()),
            ("grid", grid.clone()),
            ("octave", format!("[{}]", matrix(["1", "-1", "0"], " ", "; "))),
            ("array", format!("[[{}]]", matrix(["1", "0", "2"], ",", "],["))),
        ];
        // Tatham's Pegs would play any other board as a square one, and it refuses a position with under two
        // pegs or no empty hole.
        if self.lattice() == Lattice::Square && position.pegs() >= 2 && position != self.full() {
            let (columns, rows) = self.extent();
            all.push(("tatham", format!("{columns}x{rows}:{}", matrix(["P", "H", "O"], "", ""))));
        }
        if (self.first_number().is_some() || self.has_own_names()) && position.pegs() > 0 {
            all.push(("pegs", self.peg_list(position)));
        }
        let pattern = self.patterns().into_iter().find(|&(_, pegs)| pegs == position);
        all.extend(pattern.map(|(name, _)| ("pattern", name.to_owned())));
        all
    }
}

impl Puzzle {
    /// Reads a board file's text, which is a grid and so holds the start too. The goal is
    /// [`Goal::Any`], whatever the name.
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
        let Reading { value: (board, start), note, notes } =
            drawn(name, text, lattice, peg, Start::Drawn)?;
        match (Self::new(board, start), note) {
            (Ok(puzzle), _) => Ok(Reading::new(puzzle.with_goal(Goal::Any)?, notes)),
            (Err(source), Some(note)) => Err(PasteFault::AfterGuess { source, note }.into()),
            (Err(error), None) => Err(error),
        }
    }
}

fn drawn(
    name: &str,
    text: &str,
    lattice: Lattice,
    peg: Option<char>,
    start: Start,
) -> Result<Reading<(Board, Position)>> {
    if Board::is_of_lines(text) || lattice == Lattice::Lines {
        return Ok(Reading::new(Board::from_lines(Some(name), text)?, Vec::new()));
    }
    let grid = Notation { peg, symbols: None }.grid(text)?;
    let mut notes = Vec::new();
    let drawn = shape::board(Some(name), Some(lattice), &grid, start, &mut notes)?;
    Ok(Reading::new(drawn, notes))
}
