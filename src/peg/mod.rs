//! The rules of peg solitaire: boards, positions, jumps and puzzles, and their strict text form.

mod board;
mod class;
mod direction;
pub(crate) mod fault;
mod jump;
mod legal;
mod named;
mod position;
mod puzzle;
mod reading;
#[cfg(test)]
pub(crate) mod samples;
mod setup;
mod symmetry;
mod text;

pub use board::{Board, Hole, Lattice};
pub(crate) use class::{COLOUR_BITS, Classes, colour};
pub(crate) use direction::Direction;
pub(crate) use fault::PegFault;
pub use jump::{Jump, Move};
pub(crate) use legal::LegalJumps;
pub use position::Position;
pub(crate) use position::places;
pub use puzzle::{Goal, Puzzle};
pub use reading::{Note, Reading};
pub use setup::Setup;
pub(crate) use symmetry::{MOST_SYMMETRIES, Symmetry};
pub(crate) use text::column_named;
