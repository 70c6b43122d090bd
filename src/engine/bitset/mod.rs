//! A set of positions as a bitset: how positions map to bits, where the bits lie, and the kernels
//! that move them.

mod arena;
mod block;
mod bound;
mod kernels;
mod layer;
mod layout;
mod parts;
mod pattern;
mod pieces;
mod place;
mod pool;
mod record;
mod routes;
mod scratch;
mod shape;
mod slicing;
mod square;
mod step;
mod symmetry;
#[cfg(test)]
pub mod testing;
mod tile;

pub use arena::{Arena, ArenaWriter};
pub use block::{Block, word_of};
pub use bound::{BoundLists, Bounds};
#[cfg(test)]
pub use kernels::DenseRanks;
pub use kernels::{
    Compiled, Landing, Link, Loops, Origins, PathAdder, Recorder, compiled_for, loops,
};
pub use layer::Layer;
pub use layout::{Density, Layout};
pub use parts::{Entrant, Fetched, Part, Parts};
pub use pattern::Pattern;
pub use pieces::{PieceList, PiecePage};
pub use place::{Entry, Place};
pub use pool::Pool;
pub use record::{Head, PartFile, Records, append_keyed};
pub use routes::Routes;
pub use scratch::ScratchFile;
pub use slicing::{Slicing, Slot, Tally, gather, scatter};
pub use square::{MOST_ROWS, PackedSquare, RowPairs, SIDE};
pub use step::Step;
pub use symmetry::TileSymmetry;
pub use tile::{PackedRows, Paths, ROW_PADDING, Rows, Sum, Tile, WholeTile, index_blocks};
