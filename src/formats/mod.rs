//! What people write, and what is written for them: positions and puzzles as text, files of
//! questions, JSON records and pictures.

pub mod batch;
pub(crate) mod paste;
pub mod record;
pub mod render;

pub use crate::base::words::{counted, grouped, names, one_line};
pub use paste::{Notation, Parsed};
