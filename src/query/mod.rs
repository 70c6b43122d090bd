//! Answers from open tables and winning sets. Nothing here decides what to build.

mod audit;
mod export;
mod fork;
mod labelled;
pub(crate) mod lookup;
mod obstacle;
mod paths;
mod ranks;
mod sample;
mod solutions;
mod store;

pub use export::{Export, ExportFault, Format};
pub use labelled::Labelled;
pub use obstacle::Obstacle;
pub(crate) use obstacle::Obstacles;
pub use sample::{Method, Sampler};
pub(crate) use solutions::Solutions;
pub use store::{Store, Verified};
