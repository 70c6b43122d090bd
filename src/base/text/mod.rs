//! Text files as people save them. Bytes become text here, and nowhere else.
//!
//! Text is UTF-8, unless a byte-order mark says that it is UTF-16. A byte that makes no sense
//! becomes U+FFFD, which does no harm in a title or a comment; the readers of holes and cards refuse
//! it with [`check_decoded`].

mod lines;
mod moves;
mod note;
mod spreadsheet;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, UTF_8};

pub use self::lines::{Line, Lines};
pub(crate) use self::moves::{Names, Phrase, phrases};
pub use self::note::{Doubt, Note, Otherwise};
pub(crate) use self::spreadsheet::{Column, check_cells, error_cell};
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Result};

/// The longest text of a position or a board, in bytes.
pub(crate) const MAX_TEXT: usize = 1 << 20;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextFault {
    /// The path names a folder.
    #[error("{} is a folder, not a file", path.display())]
    #[non_exhaustive]
    Folder {
        /// The path.
        path: PathBuf,
    },
    /// The file is missing, or may not be read.
    #[error("cannot open {}: {source}", path.display())]
    #[non_exhaustive]
    CannotOpen {
        /// The file.
        path: PathBuf,
        /// The system's answer.
        source: io::Error,
    },
    /// The file is longer than any that makes sense.
    #[error("{} is larger than the limit, {limit} bytes", path.display())]
    #[non_exhaustive]
    TooLarge {
        /// The file.
        path: PathBuf,
        /// The most bytes allowed.
        limit: usize,
    },
    /// The file has zero bytes in it, as UTF-16 without a byte-order mark has.
    #[error("{} is not a text file in UTF-8; save it as UTF-8", path.display())]
    #[non_exhaustive]
    NotText {
        /// The file.
        path: PathBuf,
    },
    /// Among the holes or cards is a byte of some other encoding.
    #[error("the text is not in UTF-8; save it as UTF-8")]
    NotUtf8,
    /// One line is too long. Those after it can still be read.
    #[error("it is longer than the limit, {limit} bytes")]
    #[non_exhaustive]
    LongLine {
        /// The most bytes allowed.
        limit: usize,
    },
    /// A line is so long that it may have no end.
    #[error("line {line} of {} is longer than the limit, {limit} bytes", path.display())]
    #[non_exhaustive]
    EndlessLine {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: u64,
        /// The most bytes allowed.
        limit: usize,
    },
    /// A cell holds a spreadsheet's error value, such as `#N/A`.
    #[error("{} is a spreadsheet's error value; mend that cell", crate::base::words::quoted(found))]
    #[non_exhaustive]
    ErrorCell {
        /// The value.
        found: String,
    },
    /// A row of a table has nothing in the column that is read.
    #[error("the cell in column {column} is empty")]
    #[non_exhaustive]
    EmptyCell {
        /// The column, from 1.
        column: usize,
    },
    /// A row of a table is longer than the header.
    #[error("the row has {found} cells, but the header has {expected}")]
    #[non_exhaustive]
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

/// The text of a position or board file, for [`Board::read_position`](crate::peg::Board::read_position)
/// or [`Puzzle::read`](crate::peg::Puzzle::read). It may be UTF-8, or UTF-16 with a byte-order mark,
/// and of at most 1 MiB. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    read(path, MAX_TEXT)
}

/// The text of a file of at most `limit` bytes, its lines ended by LF. `-` is standard input.
pub(crate) fn read(path: &Path, limit: usize) -> Result<String> {
    // Leaving early also leaves the decoder's tables out of the page's download.
    if !IS_NATIVE {
        return Err(Error::io("read", path, io::ErrorKind::Unsupported.into()));
    }
    read_from(open(path)?, name_of(path), limit)
}

/// What messages call the file at `path`.
pub(crate) fn name_of(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("standard input") } else { path }
}

/// Whether `c` is what is left of a byte in some other encoding.
pub(crate) fn is_undecoded(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '\0')
}

/// Fails if `text`, which should be holes or cards, had bytes of some other encoding.
pub(crate) fn check_decoded(text: &str) -> Result<()> {
    if text.contains(is_undecoded) { Err(TextFault::NotUtf8.into()) } else { Ok(()) }
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        return Err(TextFault::Folder { path: path.to_owned() }.into());
    }
    let cannot_open = |source| TextFault::CannotOpen { path: path.to_owned(), source };
    Ok(Box::new(File::open(path).map_err(cannot_open)?))
}

fn read_from(source: impl Read, path: &Path, limit: usize) -> Result<String> {
    // A pipe or a device has no length to ask for, so read one byte more than is allowed.
    let mut source = source.take(limit as u64 + 1);
    let (mut decoded, mut text) = (Decoded::new(&mut source), String::new());
    while decoded.append_to(&mut text).map_err(|cause| Error::io("read", path, cause))? {}
    if source.limit() == 0 {
        return Err(TextFault::TooLarge { path: path.to_owned(), limit }.into());
    }
    if text.contains('\0') {
        return Err(TextFault::NotText { path: path.to_owned() }.into());
    }
    // Programs of the DOS era end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A source of bytes, as text.
struct Decoded<R> {
    source: R,
    bytes: Vec<u8>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
}

impl<R: Read> Decoded<R> {
    fn new(source: R) -> Self {
        Self { source, bytes: vec![0; 1 << 18], decoder: Some(UTF_8.new_decoder()) }
    }

    /// Appends the text of one read, so it waits for no more than a pipe has. False at the end.
    fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let len = match self.source.read(&mut self.bytes) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => return Ok(true),
            read => read?,
        };
        text.reserve(
            decoder.max_utf8_buffer_length(len).expect("a read is far shorter than memory"),
        );
        // With that much room it takes every byte.
        _ = decoder.decode_to_string(&self.bytes[..len], text, len == 0);
        if len == 0 {
            self.decoder = None;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> Result<String> {
        read_from(bytes, Path::new("file"), 32)
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn encodings_and_line_ends_read_alike() {
        for bytes in [
            "·o\n··\n".into(),
            "\u{feff}·o\r\n··\r\n".into(),
            "·o\r··\r\x1a".into(),
            utf16("\u{feff}·o\r\n··\r\n", u16::to_le_bytes),
            utf16("\u{feff}·o\n··\n", u16::to_be_bytes),
        ] {
            assert_eq!(decoded(&bytes).unwrap(), "·o\n··\n", "{bytes:?}");
        }
    }

    #[test]
    fn other_encodings_are_not_guessed() {
        for bytes in [utf16("xo\n", u16::to_le_bytes), utf16("xo\n", u16::to_be_bytes)] {
            assert!(matches!(
                decoded(&bytes).unwrap_err().fault(),
                Some(TextFault::NotText { .. })
            ));
        }
        assert_eq!(decoded(b"\xb7o\n\xe2").unwrap(), "\u{fffd}o\n\u{fffd}");
    }

    #[test]
    fn the_limit_holds_for_a_source_without_end() {
        assert!(decoded(&[b'x'; 32]).is_ok());
        let error = read_from(io::repeat(0), Path::new("file"), 32).unwrap_err();
        assert_eq!(error.to_string(), "file is larger than the limit, 32 bytes");
    }

    #[test]
    fn what_is_not_a_text_file_is_bad_input() {
        let folder = tempfile::tempdir().unwrap();
        let missing = folder.path().join("missing");
        for result in [read(folder.path(), 9), read(&missing, 9), decoded(b"PK\x03\x04\0\0")] {
            assert_eq!(result.unwrap_err().kind(), ErrorKind::Input);
        }
    }
}
