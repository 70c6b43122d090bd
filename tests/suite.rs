//! The library and both programs, from outside.

mod accordion;
mod common;
mod layout;
mod notation;
mod peg;
mod play;
mod store;
