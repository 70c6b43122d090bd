//! Solves peg solitaire and Accordion completely.
//!
//! | To | Use |
//! |---|---|
//! | name a board, a position or a puzzle | [`peg`] |
//! | enumerate a puzzle's positions, and store them | [`Explore`] |
//! | ask whether a position can be won, how, and in how many ways | [`Solver`] |
//! | list a board's problems, with their fewest moves | [`Problems`] |
//! | count a game's dead ends, and the odds of random play | [`Census`] |
//! | make puzzles, graded by difficulty | [`Levels`] |
//! | draw random solutions | [`Sampler`] |
//! | describe, check or export a store | [`Store`] |
//! | win an Accordion deal, or prove it lost | [`accordion`] |
//! | play either game with a coach, or review one | [`coach`] |
//! | answer a file of questions, or write the programs' JSON | [`batch`], [`record`] |
//! | make pictures | [`render`] |
//!
//! ```
//! use lastpeg::{Cache, Solver, peg::Puzzle};
//!
//! let folder = tempfile::tempdir()?;
//! let puzzle = Puzzle::default(); // The English central game.
//! let solver = Solver::new(puzzle.clone(), Cache::at(folder.path()));
//!
//! let grid = "__xxx/__xxx/xxxxxxx/xxxx..x/xxxxxxx/__xxx/__xxx";
//! let position = puzzle.board().read_position(grid, None)?.value;
//! assert!(solver.solvable(position)?);
//! assert_eq!(solver.count(position)?.to_string(), "10215411760019992");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints: long work tells a [`Reporter`] what it is doing, and asks it whether
//! to stop. Parallel work runs on the current [rayon] thread pool. The fastest instruction set that
//! the processor has is chosen at run time, unless `LASTPEG_KERNEL` names another.

pub mod accordion;
pub mod batch;
mod bitset;
#[doc(hidden)]
pub mod carrier;
mod catalog;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
pub mod coach;
mod count;
mod direct;
mod error;
mod explore;
mod fewest;
mod kernel;
mod levels;
mod map;
mod memory;
mod packing;
mod paste;
pub mod peg;
mod platform;
mod query;
mod random;
pub mod record;
pub mod render;
mod report;
mod search;
mod solver;
mod store;
mod survey;
mod text;
mod words;

pub use count::Count;
pub use error::{Error, ErrorKind, Result};
pub use explore::{DepthSummary, Explore, Forecast, Summary};
pub use levels::{Difficulty, Level, Levels, Supply};
// For the programs alone, and promised to no other caller.
#[doc(hidden)]
pub use map::release_code;
pub use memory::Size;
pub use paste::Notation;
pub use query::{Export, Format, Labelled, Method, Obstacle, Sampler, Store, Verified};
pub use report::{Reporter, Silent};
pub use search::Keep;
pub use solver::{Finish, Hint, Mark, Proof, ShortSolution, Solver, Weights};
pub use store::{Cache, CachedStore};
pub use survey::{Census, CensusDepth, Problem, Problems};
pub use text::{Doubt, Line, Lines, Note, Otherwise, read_text};

/// What an [`Error`] can be about. [`Error::fault`] gives one of these.
pub mod fault {
    pub use crate::accordion::fault::AccordionFault;
    pub use crate::accordion::rules::deal_fault::DealFault;
    pub use crate::coach::fault::CoachFault;
    pub use crate::error::Fault;
    pub use crate::explore::ExploreFault;
    pub use crate::kernel::KernelFault;
    pub use crate::levels::LevelFault;
    pub use crate::paste::PasteFault;
    pub use crate::peg::fault::{LineFault, PegFault};
    pub use crate::query::ExportFault;
    pub use crate::render::fault::RenderFault;
    pub use crate::search::SearchFault;
    pub use crate::solver::SolverFault;
    pub use crate::store::{Claim, Damage, StoreFault};
    pub use crate::text::TextFault;
}

/// Locks `mutex`. A thread that panicked with it has already failed the whole job.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
