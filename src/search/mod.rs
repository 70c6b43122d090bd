//! The algorithms that go from one layer to the next.

mod engine;
mod fault;
#[cfg(test)]
mod samples;
mod transitions;
mod width;
mod winning;

pub use engine::{Engine, Tick};
pub use fault::SearchFault;
pub use transitions::Transitions;
pub use width::{Keep, Width};
