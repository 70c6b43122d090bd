//! Solves peg solitaire and Accordion completely.
//!
//! ```
//! let puzzle: lastpeg::peg::Puzzle = "english".parse()?;
//! let finish = lastpeg::Solver::from(puzzle.clone()).solve(puzzle.start())?;
//! assert_eq!(finish.jumps.len(), 31);
//! # Ok::<(), lastpeg::Error>(())
//! ```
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
//! A solver that has a [`Cache`] keeps the tables that it builds, for the next program that needs them:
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
//! Every answer is exact. A question that would take more time or memory than its [`Limits`] allow fails
//! with [`ErrorKind::Undecided`], which is never a "no".
//!
//! The library never prints: long work tells a [`Reporter`] what it is doing, and asks it whether
//! to stop. Parallel work runs on the current [rayon] thread pool. The fastest instruction set that
//! the processor has is chosen at run time, unless `LASTPEG_KERNEL` names another.
//!
//! The features `cli`, `serve` and `pictures` are on by default. A program that only asks questions can
//! turn them off with `default-features = false`.

pub mod accordion;
pub mod base;
pub mod coach;
mod engine;
pub mod explore;
pub mod formats;
pub mod peg;
pub mod solver;
pub mod store;

// The unit tests share the plain solvers of the suite, which know this crate by its name.
#[cfg(test)]
extern crate self as lastpeg;
#[cfg(test)]
#[path = "../tests/plain/mod.rs"]
mod plain;

pub use base::{Count, Error, ErrorKind, Limit, Limits, Reporter, Result, Silent, Size, Verdict};
pub use explore::Explore;
pub use formats::{batch, record, render};
pub use solver::{Census, Levels, Problems, Sampler, Solver};
pub use store::{Cache, Store};
