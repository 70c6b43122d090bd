//! Solutions in the fewest moves, where one peg's run of jumps is one move.
//!
//! A [`Meeting`] proves how few there can be, and a [`Beam`] finds short solutions where that would
//! take too long.

mod beam;
mod meeting;
mod regions;
mod side;
#[cfg(test)]
mod tests;
mod trace;
mod train;
mod value;

pub use beam::Beam;
pub use meeting::{Ground, Meeting};
pub use regions::Regions;
pub use trace::{ShortSolution, Shortest};
