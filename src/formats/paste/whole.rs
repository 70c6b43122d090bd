//! A whole puzzle on one line.

use crate::base::words::one_line;
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Lattice, Puzzle, Setup};

impl Setup {
    /// Reads a grid that is its own board, a board's name, or the JSON of a board of lines or of a `Setup`. The lattice, the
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
        let is_of_lines = Board::is_of_lines(line) && !line.contains("\"board\"");
        let own = match is_object && !is_of_lines {
            true => of_object(line).map_err(|cause| {
                let cause = one_line(&cause).replace(" at line 1 column ", " at column ");
                Error::input(format_args!("this is no puzzle: {cause}"))
            })?,
            false => Self { board: Some(line.to_owned()), ..Self::default() },
        };
        // A board that has a lattice of its own keeps it, unless only diagonal jumps are added.
        let takes = |lattice: &String| match own.board.as_deref().map(str::trim) {
            Some(board) if Board::is_of_lines(board) => false,
            board => Puzzle::named(board.unwrap_or("english")).ok().is_none_or(|named| {
                named.board().lattice().is_squared()
                    && matches!(lattice.parse(), Ok(Lattice::Diagonal))
            }),
        };
        let lattice = self.lattice.clone().filter(takes);
        let aimed = if own.goal.is_some() || own.reach.is_some() { &own } else { self };
        let (goal, reach) = (aimed.goal.clone(), aimed.reach.clone());
        let puzzle = Self {
            lattice: own.lattice.or(lattice),
            goal,
            reach,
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

/// A puzzle's own fields, or a record of `lastpeg problems`, whose answers are passed over.
fn of_object(line: &str) -> serde_json::Result<Setup> {
    #[derive(serde::Deserialize)]
    struct Answered {
        board: String,
        vacate: String,
        finish: String,
        puzzle: Option<Setup>,
        #[serde(rename = "solvable")]
        _solvable: serde::de::IgnoredAny,
    }
    serde_json::from_str(line).or_else(|cause| {
        let Answered { board, vacate, finish, puzzle, .. } =
            serde_json::from_str(line).map_err(|_| cause)?;
        let [board, vacate, goal] = [board, vacate, finish].map(Some);
        Ok(puzzle.unwrap_or(Setup { board, vacate, goal, ..Setup::default() }))
    })
}
