//! The library and both programs, from outside.

mod accordion;
mod common;
mod notation;
mod peg;
mod play;
mod store;
