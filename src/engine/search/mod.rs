//! The algorithms that go from one layer to the next.
//!
//! A [`Search`] makes each step in the cheaper of two forms: as tiles of bits, by the [`Engine`], or
//! as plain numbers, in [`sparse`]. Transitions and the winning set are always found on tiles.

mod builder;
mod cost;
mod engine;
mod frontier;
mod mirror;
mod moves;
mod share;
mod sparse;
mod stream;
#[cfg(test)]
mod testing;
mod totals;
mod transitions;
mod width;
mod winning;

pub use builder::LayerBuilder;
pub use cost::{Costs, LayerSize};
pub use engine::Engine;
pub use frontier::{Forms, Frontier, Plan, Search};
pub use mirror::Mirror;
pub use moves::{Approach, Landings, Limit, Mover};
pub use stream::{Begun, Scratch, Spool};
pub use totals::Totals;
pub use transitions::Transitions;
pub use width::{Keep, Width};
