//! One plain solver for each game, to which every fast path is held. They have the rules and a memory,
//! and nothing cleverer. The unit tests, the suite and the benchmarks all include this folder.
#![allow(dead_code, reason = "each of those uses a part")]

pub mod accordion;
pub mod peg;
