//! Text as people write and save it: files, their lines, tables and moves, and notes on how they were read.

mod file;
mod lines;
mod moves;
mod note;
mod spreadsheet;

pub use self::file::read_text;
pub(crate) use self::file::{MAX_TEXT, check_decoded, is_undecoded, name_of, read};
pub use self::lines::{Line, Lines};
pub(crate) use self::moves::{Names, Phrase, phrases};
pub use self::note::{Doubt, Note, Otherwise};
pub(crate) use self::spreadsheet::{Column, check_cells, error_cell};
use crate::base::{Error, ErrorKind};

/// What is wrong with a row of a table.
#[derive(Debug, thiserror::Error)]
enum TextFault {
    /// A cell holds a spreadsheet's error value, such as `#N/A`.
    #[error("{} is a spreadsheet's error value; mend that cell", crate::base::words::quoted(found))]
    ErrorCell {
        /// The value.
        found: String,
    },
    /// A row of a table has nothing in the column that is read.
    #[error("the cell in column {column} is empty")]
    EmptyCell {
        /// The column, from 1.
        column: usize,
    },
    /// A row of a table is longer than the header.
    #[error("the row has {found} cells, but the header has {expected}")]
    TooManyCells {
        /// The header's cells.
        expected: usize,
        /// The row's.
        found: usize,
    },
}

impl From<TextFault> for Error {
    fn from(fault: TextFault) -> Self {
        Self::of(ErrorKind::Input, fault)
    }
}
