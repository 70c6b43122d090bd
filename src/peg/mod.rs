//! The rules of peg solitaire: boards, positions, jumps and puzzles, and their strict text form.

mod board;
mod class;
mod colouring;
mod direction;
mod drawing;
mod graph;
mod hole;
mod jump;
mod legal;
mod lines;
mod name;
mod named;
mod network;
mod obstacle;
mod orbits;
mod position;
mod puzzle;
mod setup;
mod simple_graph;
mod sized;
mod subgroup;
mod symbols;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
mod text;

pub use board::{Board, Lattice};
pub(crate) use class::{COLOUR_BITS, Classes, colours};
pub use colouring::Colouring;
pub(crate) use direction::Direction;
pub use hole::Hole;
pub use jump::{Jump, Move};
pub use legal::LegalJumps;
pub(crate) use lines::name_in_json;
pub use obstacle::Obstacle;
pub(crate) use obstacle::Obstacles;
pub(crate) use orbits::Orbits;
pub use position::Position;
pub(crate) use position::places;
pub use puzzle::{Goal, Puzzle};
pub use setup::Setup;
pub use simple_graph::SimpleGraph;
pub(crate) use subgroup::MOST_SYMMETRIES;
pub use symbols::Symbols;
pub(crate) use symmetry::Symmetry;
pub(crate) use text::column_named;
