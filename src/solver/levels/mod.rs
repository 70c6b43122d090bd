//! Puzzles with so many pegs that are sure to be solvable, graded by difficulty.
//!
//! Which puzzles a seed gives is promised, so the budgets and the order of the draws here are too.

mod every;
mod grades;
mod list;
mod player;
mod rate;
mod rules;
mod stream;
#[cfg(test)]
mod tests;
mod unique;
mod walk;

pub use grades::Difficulty;
pub use list::Levels;
pub use rate::Level;
pub use stream::Supply;
