//! Answers from open tables. Nothing here decides what to build.

mod audit;
mod export;
pub(crate) mod lookup;
mod obstacle;
mod ranks;
mod sample;
pub(crate) mod shortest;
mod store;

pub use export::{Export, ExportFault, Format};
pub use obstacle::Obstacle;
pub(crate) use obstacle::Obstacles;
pub use sample::{Method, Sampler};
pub use store::{Store, Verified};
