//! What can be wrong with a board, a position or a puzzle.

use super::{Board, Hole, Position, Puzzle};
use crate::words::quoted;
use crate::{Error, ErrorKind};

/// Why something is not a board, a hole, a jump, a position or a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PegFault {
    /// A board needs a hole.
    #[error("the board has no holes")]
    NoHoles,
    /// The board has more than [`Board::MAX_HOLES`].
    #[error("the board has {holes} holes; the largest accepted has {}", Board::MAX_HOLES)]
    #[non_exhaustive]
    TooManyHoles {
        /// How many it has.
        holes: usize,
    },
    /// The board's holes lie too far apart.
    #[error("the board spans more than {limit} rows or columns")]
    #[non_exhaustive]
    TooWide {
        /// The most rows, and the most columns.
        limit: usize,
    },
    /// A number has more bits than the board has holes.
    #[error("{found} is too large: positions of the {}-hole board end at {full}", full.pegs())]
    #[non_exhaustive]
    NumberTooLarge {
        /// The number.
        found: String,
        /// The board's largest.
        full: Position,
    },
    /// No board has this name.
    #[error(
        "no board is named '{found}'; there are {}",
        Puzzle::names().collect::<Vec<_>>().join(", ")
    )]
    #[non_exhaustive]
    UnknownBoard {
        /// The name.
        found: String,
    },
    /// No lattice has this name.
    #[error("{} is not a lattice; there are square and triangular", quoted(found))]
    #[non_exhaustive]
    UnknownLattice {
        /// The name.
        found: String,
    },
    /// A game needs a peg to start with.
    #[error("the start has no pegs")]
    EmptyStart,
    /// No game ends with no pegs.
    #[error("the goal has no pegs, but a game always keeps one")]
    EmptyGoal,
    /// Some text is not the name of a hole on any board.
    #[error(
        "{} is not a hole; write its {}, as in {example}",
        quoted(found),
        if example.number().is_some() { "number" } else { "column letter and row number" }
    )]
    #[non_exhaustive]
    NotAHole {
        /// The text.
        found: String,
        /// A hole that the board has.
        example: Hole,
    },
    /// The board has no hole of this name.
    #[error("the board {board} has no hole {}", quoted(found))]
    #[non_exhaustive]
    NoSuchHole {
        /// The board's name.
        board: String,
        /// The hole's.
        found: String,
    },
    /// Some text does not name two holes.
    #[error("{} is not a jump; write the two holes, as in d2-d4", quoted(found))]
    #[non_exhaustive]
    NotAJump {
        /// The text.
        found: String,
    },
    /// No jump joins two holes.
    #[error("{from}-{to} is not a jump: the holes must be in line, with one hole between them")]
    #[non_exhaustive]
    NotInLine {
        /// The first hole.
        from: Hole,
        /// The second.
        to: Hole,
    },
    /// Some text does not name the three characters of a grid.
    #[error(
        "{} is not three different characters for a peg, an empty hole and off the board, as in 120",
        quoted(found)
    )]
    #[non_exhaustive]
    NotSymbols {
        /// The text.
        found: String,
    },
}

impl From<PegFault> for Error {
    fn from(fault: PegFault) -> Self {
        Self::of(ErrorKind::Input, fault)
    }
}
