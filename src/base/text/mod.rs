//! Text as people write and save it: files, their lines, tables and moves, and notes on how they were read.

mod file;
mod lines;
mod moves;
mod note;
mod spreadsheet;

pub use self::file::read_text;
pub(crate) use self::file::{MAX_TEXT, check_decoded, is_undecoded, name_of, read};
pub use self::lines::{Line, Lines};
pub(crate) use self::moves::{Names, Phrase, Token};
pub use self::note::{Doubt, Note, Otherwise};
pub(crate) use self::spreadsheet::{Column, check_cells, error_cell};
