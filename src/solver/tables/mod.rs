//! Which tables a puzzle has, and when those that it lacks are built and stored.

mod catalog;
mod entry;
#[cfg(test)]
mod tests;

pub use catalog::{Catalog, Places, SearchFrom, having};
pub use entry::{Entry, QUICK};
