//! Which tables a puzzle has, and when those that it lacks are built and stored.

mod catalog;
mod lazy;
#[cfg(test)]
mod tests;
mod verdicts;

pub use catalog::{Catalog, Places, SearchFrom, having};
pub use lazy::{LazyTable, QUICK};
