//! The marker, which says whose store a folder is.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::names::MARKER;
use super::sealed;
use crate::base::{Error, Result};
use crate::engine::search::Width;
use crate::peg::{Board, Goal, Lattice, Position, Puzzle};

/// What a store is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenIdentity", into = "WrittenIdentity")]
pub struct Identity {
    pub puzzle: Puzzle,
    pub width: Option<Width>,
}

#[derive(Serialize, Deserialize)]
struct WrittenIdentity {
    board: String,
    triangular: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    diagonal: bool,
    /// The JSON of a board of lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<String>,
    start: String,
    goal: Option<u128>,
    /// The free holes of a partial goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<u128>,
    width: Option<Width>,
}

impl Identity {
    /// What the marker says; `None` if there is no marker.
    pub fn read(files: &Files) -> Result<Option<Self>> {
        sealed::read(files, MARKER)
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        // A reader of version 2 would take a partial goal for a whole one.
        sealed::write(files, MARKER, if self.puzzle.goal().is_partial() { 3 } else { 2 }, self)
    }
}

impl From<Identity> for WrittenIdentity {
    fn from(Identity { puzzle, width }: Identity) -> Self {
        let (board, fixed) = (puzzle.board(), puzzle.goal().fixed());
        Self {
            board: board.name().to_owned(),
            triangular: board.lattice() == Lattice::Triangular,
            diagonal: board.lattice() == Lattice::Diagonal,
            lines: board.lines_json(),
            start: board.grid(puzzle.start()),
            goal: fixed.first().map(|goal| goal.0),
            free: fixed.get(1).map(|free| free.0),
            width,
        }
    }
}

impl TryFrom<WrittenIdentity> for Identity {
    type Error = Error;

    fn try_from(written: WrittenIdentity) -> Result<Self> {
        let lattice = match written {
            WrittenIdentity { triangular: true, .. } => Lattice::Triangular,
            WrittenIdentity { diagonal: true, .. } => Lattice::Diagonal,
            _ => Lattice::Square,
        };
        let (mut board, start) = Board::from_grid(&written.board, lattice, &written.start)?;
        if let Some(json) = &written.lines {
            board = Board::from_lines(Some(&written.board), json)?.0;
        }
        let free = Position(written.free.unwrap_or(0));
        let goal =
            written.goal.map_or(Goal::Any, |pegs| Goal::Partial { pegs: Position(pegs), free });
        Ok(Self { puzzle: Puzzle::new(board, start)?.with_goal(goal)?, width: written.width })
    }
}

/// As in `english, d4 vacant, goal d4, width 1000 compact`.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            Some(Width { positions, keep }) => {
                write!(f, "{}, width {positions} {keep}", self.puzzle)
            }
            None => write!(f, "{}", self.puzzle),
        }
    }
}
