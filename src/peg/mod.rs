//! The rules of peg solitaire: boards, positions, jumps and puzzles, and their notations.

mod board;
mod jump;
mod named;
mod notation;
mod position;
mod puzzle;

pub use board::{Board, Hole, Lattice};
pub use jump::{Jump, Move};
pub(crate) use notation::MAX_TEXT;
pub use notation::Reading;
pub use position::Position;
pub use puzzle::{Goal, Puzzle};
