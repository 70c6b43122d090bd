//! A table of verdicts: one bit for each position of the classes that can win, neither packed nor folded. It is
//! made from the layers of a backward search, and is read where it lies, so that processes share its pages.

mod bitset;
mod layout;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use layout::{FIRST_LINE, VerdictLayout};
pub use reader::Verdicts;
