//! What can be wrong with a board, a position or a puzzle.

use super::{Board, Hole, Jump, Position, Puzzle};
use crate::base::words::{one_line, quoted};
use crate::base::{Error, ErrorKind};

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
    #[error("{} is not a lattice; there are square, triangular and diagonal", quoted(found))]
    #[non_exhaustive]
    UnknownLattice {
        /// The name.
        found: String,
    },
    /// Some text is not the JSON of a board of lines.
    #[error("this is not a board of holes and lines: {}", one_line(source))]
    #[non_exhaustive]
    NotLines {
        /// What is wrong with it, and where.
        source: serde_json::Error,
    },
    /// Something is wrong with one entry of a board of lines.
    #[error("entry {entry} of \"{field}\": {cause}")]
    #[non_exhaustive]
    BadEntry {
        /// The list that it is in.
        field: &'static str,
        /// Its place there, from 1.
        entry: usize,
        /// What is wrong.
        cause: LineFault,
    },
    /// The names of a board's holes have dashes or slashes that give two of its jumps one name.
    #[error("two jumps would both be written {}; rename one of their holes", quoted(found))]
    #[non_exhaustive]
    JumpsSpeltAlike {
        /// That name.
        found: String,
    },
    /// Some text names the ends of several jumps.
    #[error("several jumps have these ends; name the peg that is taken too, as in {example}")]
    #[non_exhaustive]
    SeveralJumps {
        /// One of them.
        example: Jump,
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

/// What is wrong with an entry of a board of lines.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineFault {
    /// It is no name for a hole.
    #[error(
        "{} is not a name: 1 to {} bytes of text, on one line",
        quoted(found),
        Board::MAX_NAME_BYTES
    )]
    #[non_exhaustive]
    NotAName {
        /// The entry.
        found: String,
    },
    /// `any` is a goal.
    #[error("a hole cannot be named 'any', which is the goal of one peg anywhere")]
    NamedAny,
    /// The boards that this program has read have too many different names between them.
    #[error("one run of the program takes at most {limit} different names of holes")]
    #[non_exhaustive]
    TooManyNames {
        /// The most.
        limit: usize,
    },
    /// It names a hole that the board lacks.
    #[error("{} is an unknown hole", quoted(found))]
    #[non_exhaustive]
    Unknown {
        /// The name.
        found: String,
    },
    /// It names a hole again.
    #[error("the hole {} is repeated", quoted(found))]
    #[non_exhaustive]
    Repeated {
        /// The name.
        found: String,
    },
    /// A line is not of three holes.
    #[error("a line has three holes, and this has {holes}")]
    #[non_exhaustive]
    NotThree {
        /// How many it has.
        holes: usize,
    },
    /// A line is past the most that the board may have.
    #[error("there are too many lines; a board of this size may have {limit}")]
    #[non_exhaustive]
    TooManyLines {
        /// The most.
        limit: usize,
    },
    /// The coordinates have nothing for a hole.
    #[error("the coordinates have no [x, y] for {}", quoted(found))]
    #[non_exhaustive]
    NoPoint {
        /// The hole's name.
        found: String,
    },
    /// There are more points than holes.
    #[error("there is no hole for this point")]
    SparePoint,
    /// Two holes would be drawn on each other.
    #[error("the coordinates put {} too close to {}", quoted(found), quoted(other))]
    #[non_exhaustive]
    TooClose {
        /// The later hole's name.
        found: String,
        /// The other's.
        other: String,
    },
}

impl From<PegFault> for Error {
    fn from(fault: PegFault) -> Self {
        let advice = peg_remedy(&fault);
        Self::of(ErrorKind::Input, fault).with_advice(advice)
    }
}

fn peg_remedy(fault: &PegFault) -> Option<String> {
    let is_digits = |text: &str, last| text.bytes().all(|byte| (b'0'..=last).contains(&byte));
    let remedy = match fault {
        PegFault::NotAHole { found, .. } if !found.is_empty() && is_digits(found, b'9') => {
            "for holes by number, give --numbered"
        }
        PegFault::NoSuchHole { found, .. } if found == "0" => "to count from 0, give --numbered=0",
        PegFault::NumberTooLarge { found, .. }
            if is_digits(found.trim_matches(['\'', '…']), b'2') =>
        {
            "if its digits are cells, name them as in --symbols 102"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
