//! The one description of a puzzle, for flags, addresses, JSON and keywords.

use serde::{Deserialize, Serialize};

use super::Puzzle;

/// A puzzle as people describe it: each part is text, and may be left out.
///
/// [`resolve`](Self::resolve) gives the [`Puzzle`], and [`Puzzle::setup`] goes the other way.
///
/// ```
/// use lastpeg::peg::Setup;
///
/// let setup: Setup = serde_json::from_str(r#"{"board": "triangle15", "vacate": "b3"}"#)?;
/// let puzzle = setup.resolve(&mut Vec::new())?;
/// assert_eq!(puzzle.to_string(), "triangle15, b3 vacant, goal any");
/// assert_eq!(puzzle.setup().resolve(&mut Vec::new())?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Setup {
    /// A board's name, a grid, a game ID, or the JSON of a board of lines. The default is `english`.
    pub board: Option<String>,
    /// The lattice of a board that is drawn, `square` by default. `diagonal` also adds those jumps to a named
    /// board on squares.
    pub lattice: Option<String>,
    /// The hole that is empty at the start, or several with commas between them.
    pub vacate: Option<String>,
    /// The start, in place of `vacate`. The default is the board's own.
    pub start: Option<String>,
    /// A hole, `any`, a position, or a grid with `?` in the holes that may be either. The default is that of [`Puzzle::new`].
    #[serde(alias = "finish")]
    pub goal: Option<String>,
    /// A hole that any peg is to reach, in place of `goal`.
    pub reach: Option<String>,
    /// The character that is a peg in grids, where that can't be told.
    pub peg: Option<char>,
    /// The three [characters](super::Symbols) of grids: a peg, an empty hole and off the board.
    pub symbols: Option<String>,
    /// The number of the first hole, 0 or 1, if holes are to go [by number](super::Board::numbered).
    pub numbered: Option<u8>,
}

impl Puzzle {
    /// The description of this puzzle: its start and goal, and its board's name or, if that is not
    /// a named board, its grid or its lines, and its lattice.
    pub fn setup(&self) -> Setup {
        let board = self.board();
        let named = Self::named(board.name()).ok().map(|named| named.board().clone());
        let named =
            named.filter(|named| named.on(board.lattice()).is_some_and(|named| named == *board));
        let drawn = || board.lines_json().unwrap_or_else(|| board.grid(self.start()));
        Setup {
            board: Some(if named.is_some() { board.name().to_owned() } else { drawn() }),
            lattice: named.is_none_or(|named| named != *board).then(|| board.lattice().to_string()),
            start: Some(self.start().to_string()),
            goal: Some(self.goal_name()),
            numbered: board.first_number(),
            ..Setup::default()
        }
    }
}
