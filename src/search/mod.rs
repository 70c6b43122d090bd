//! The search: one bitset a depth, expanded a block at a time.

mod arena;
mod block;
mod engine;
mod kernels;
mod layer;
mod layout;
mod shape;
mod slicing;
mod step;
mod tile;
mod transitions;
mod turn;
mod width;
mod winning;

pub use arena::Pool;
pub use block::Block;
pub use engine::{Engine, Tick};
pub use kernels::compiled_for;
pub use layer::{Entry, Layer};
pub use layout::Layout;
pub use slicing::{Slicing, Spot, Tally};
pub use step::Direction;
pub use tile::{Paths, ROW_PADDING, Rows, Tile};
pub use transitions::Transitions;
pub use width::{Keep, Width};
