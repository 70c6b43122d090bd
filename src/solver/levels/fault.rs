//! Why no levels can be made.

use crate::base::{Error, ErrorKind};

/// Why no levels can be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LevelFault {
    /// The pegs are fewer than the goal's, or more than the holes.
    #[error("a level on this board has from {least} to {most} pegs, not {found}")]
    #[non_exhaustive]
    Pegs {
        /// The number that was asked for.
        found: u32,
        /// The goal's.
        least: u32,
        /// The board's holes.
        most: u32,
    },
    /// The solutions of a level are too many to go through.
    #[error(
        "the solutions of a level of {pegs} pegs on this board take too long to count; ask for fewer pegs"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The level's pegs.
        pegs: u32,
        /// What came of the count.
        source: Error,
    },
}

impl From<LevelFault> for Error {
    fn from(fault: LevelFault) -> Self {
        let kind = match &fault {
            LevelFault::Pegs { .. } => ErrorKind::Input,
            LevelFault::TooLarge { source, .. } => source.kind(),
        };
        Self::of(kind, fault)
    }
}
