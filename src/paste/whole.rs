//! A whole puzzle on one line.

use super::PasteFault;
use crate::peg::{Puzzle, Setup};
use crate::{Doubt, Note, Result};

impl Setup {
    /// Reads a grid that is its own board, a board's name, or the JSON of a `Setup`. The lattice, the
    /// goal and the notation that it leaves open are taken from this one.
    ///
    /// ```
    /// let read = |line| lastpeg::peg::Setup::default().resolve_line(line, &mut Vec::new());
    /// assert_eq!(read("xx./x__/.__")?.start().pegs(), 3);
    /// assert_eq!(read(r#"{"board": "triangle15", "goal": "a1"}"#)?.goal_name(), "a1");
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn resolve_line(&self, line: &str, notes: &mut Vec<Note>) -> Result<Puzzle> {
        let is_object =
            line.trim_start().starts_with('{') && (line.contains(':') || line.trim() == "{}");
        let own = match is_object {
            true => serde_json::from_str(line)
                .map_err(|source| PasteFault::NoSetup { source: source.into() })?,
            false => Self { board: Some(line.to_owned()), ..Self::default() },
        };
        let is_named = self.lattice.is_some()
            && own.board.as_deref().is_none_or(|name| Puzzle::named(name.trim()).is_ok());
        let puzzle = Self {
            lattice: own.lattice.or_else(|| self.lattice.clone().filter(|_| !is_named)),
            goal: own.goal.or_else(|| self.goal.clone()),
            peg: own.peg.or(self.peg),
            symbols: own.symbols.or_else(|| self.symbols.clone()),
            numbered: own.numbered.or(self.numbered),
            ..own
        }
        .resolve(notes)?;
        if !is_object && puzzle.board().extent().1 == 1 && !line.contains('/') {
            let taken =
                "a line with no / was read as a board of one row; / joins the rows of a grid";
            notes.push(Note::new(Doubt::Line, taken));
        }
        Ok(puzzle)
    }
}
