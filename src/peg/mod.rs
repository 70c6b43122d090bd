//! The rules of peg solitaire: boards, positions, jumps and puzzles, and their notations.

mod board;
mod class;
mod jump;
mod legal;
mod named;
mod notation;
mod position;
mod puzzle;
mod symmetry;

pub use board::{Board, Hole, Lattice};
pub(crate) use class::{COLOUR_BITS, Classes, Span, colour};
pub use jump::{Jump, Move};
pub(crate) use legal::LegalJumps;
pub(crate) use notation::MAX_TEXT;
pub use notation::Reading;
pub use position::Position;
pub(crate) use position::places;
pub use puzzle::{Goal, Puzzle};
pub(crate) use symmetry::{MOST_SYMMETRIES, Symmetry};
