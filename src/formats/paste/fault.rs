//! The faults of a setup that the programs word for their flags.

use crate::base::{Error, ErrorKind};
use crate::peg::{Lattice, Puzzle};

/// Why a setup describes no puzzle.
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
}

impl From<PasteFault> for Error {
    fn from(fault: PasteFault) -> Self {
        let (kind, advice) = match &fault {
            PasteFault::Field { source, .. } => (source.kind(), source.advice().map(str::to_owned)),
            _ => (ErrorKind::Input, None),
        };
        Self::of(kind, fault).with_advice(advice)
    }
}
