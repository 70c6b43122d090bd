//! Answers from the tables.

mod audit;
mod export;
mod ranks;
mod sample;
mod shortest;
mod solver;
mod source;
mod store;

pub use export::{Export, ExportFault, Format};
pub use sample::{Method, Sampler};
pub use solver::{Finish, Hint, Obstacle, Solver};
pub use store::{Store, Verified};
