//! The library and both programs, from outside.

mod accordion;
mod common;
mod layout;
#[cfg(unix)]
mod manual;
mod notation;
mod outputs;
mod peg;
mod plain;
mod play;
mod store;
mod symmetry;
