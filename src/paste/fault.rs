//! What can be wrong with the text of a puzzle or a position.

use crate::peg::{Lattice, Puzzle};
use crate::{Error, ErrorKind};

/// Why some text could not be read as a puzzle, a board or a position.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PasteFault {
    /// One part of a [`Setup`](crate::peg::Setup) is wrong.
    #[error("{field}: {source}")]
    #[non_exhaustive]
    Field {
        /// Its name, such as `start`.
        field: &'static str,
        /// What is wrong with it.
        source: Error,
    },
    /// The start was given both as a position and by its empty hole.
    #[error("the start is given twice, as a position and by its empty hole")]
    TwoStarts,
    /// A lattice was given for a board that has another.
    #[error("the board {board} is {own}, not {given}")]
    #[non_exhaustive]
    OtherLattice {
        /// The board's name.
        board: String,
        /// Its lattice.
        own: Lattice,
        /// The one given.
        given: Lattice,
    },
    /// No board and no file has this name.
    #[error(
        "'{}' is neither a file nor a board; there are {}",
        found.escape_debug(),
        Puzzle::names().collect::<Vec<_>>().join(", ")
    )]
    #[non_exhaustive]
    NoSuchBoard {
        /// The name.
        found: String,
    },
    /// No pattern and no file has this name.
    #[error(
        "'{found}' is not a pattern, a number, a file that exists or a grid{}{}",
        if patterns.is_empty() { "" } else { "; the patterns are " },
        patterns.join(", ")
    )]
    #[non_exhaustive]
    NoSuchPosition {
        /// The name.
        found: String,
        /// The board's patterns.
        patterns: Vec<&'static str>,
    },
    /// A hole stands where a position is needed.
    #[error("{found} is a hole, but a position is needed here")]
    #[non_exhaustive]
    HoleForPosition {
        /// The hole's name.
        found: String,
    },
    /// The board lacks some hole of a pattern.
    #[error("the pattern {pattern} does not fit the board {board}")]
    #[non_exhaustive]
    PatternDoesNotFit {
        /// The pattern's name.
        pattern: &'static str,
        /// The board's name.
        board: String,
    },
}

impl From<PasteFault> for Error {
    fn from(fault: PasteFault) -> Self {
        let kind = match &fault {
            PasteFault::Field { source, .. } => source.kind(),
            _ => ErrorKind::Input,
        };
        Self::of(kind, fault)
    }
}
