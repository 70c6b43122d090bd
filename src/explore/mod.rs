//! Enumerating a puzzle's positions, depth by depth.
//!
//! An [`Explore`] describes a search, in `search`. `run` carries it out: by `counted` if it only counts,
//! and by `stored` and `winning` if it makes a table. Both step from depth to depth by a `sweep`, and keep
//! a `forecast` of what is left. `cached` and `unasked` are for the tables that questions need.
//! `cluster` has the steps made by the workers of an executor.

mod advice;
mod backlog;
mod cached;
mod checkpoint;
mod cluster;
mod counted;
mod distinct;
mod forecast;
mod games;
mod meter;
mod model;
mod outlook;
mod run;
mod search;
mod stored;
mod sweep;
mod table_run;
#[cfg(test)]
mod tests;
mod tile_task;
mod unasked;
mod verdicts;
mod winning;

pub(crate) use advice::WITHOUT_COUNTS;
pub use cluster::{Cluster, Executor, Worker};
pub use forecast::Forecast;
pub use games::CensusDepth;
pub(crate) use games::Games;
pub(crate) use meter::Meter;
pub use search::Explore;
pub(crate) use sweep::pool;
pub(crate) use winning::{BLOCKS_A_TRIAL, Pruning};

pub(crate) use crate::base::memory::Budget;
pub use crate::engine::search::Keep;
pub use crate::store::Summary;
