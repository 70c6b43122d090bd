//! A search whose steps are made by the workers of an [`Executor`], which share a folder with its driver.
//!
//! The driver writes a *round* of tasks into that folder, and each task leaves its part of the next layer there. Only
//! the round's name and the tasks' counts go through the executor. `rounds` has that exchange, `task` and `worker` what
//! a task is and does, and `tiles` and `count` the driver's side.

mod count;
mod executor;
mod rounds;
mod task;
mod tiles;
mod worker;

pub(super) use count::count;
pub use executor::{Cluster, Executor};
pub(super) use tiles::SharedTiles;
pub use worker::Worker;
