//! Random solutions, drawn from a table or a winning set.

mod fork;
mod paths;
mod ranks;
mod sampler;
mod solutions;

pub use paths::Paths;
pub use sampler::{Method, Sampler};
pub(crate) use solutions::Solutions;
