//! Solves peg solitaire and Accordion completely.

mod error;
mod kernel;
mod memory;
pub mod peg;
mod random;
pub mod render;
mod report;
mod text;

pub use error::{Error, ErrorKind, Result};
pub use memory::Size;
pub use report::{Reporter, Silent};
pub use text::read_text;
