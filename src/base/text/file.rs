//! Text files as people save them. Bytes become text here, and nowhere else.
//!
//! Text is UTF-8, unless a byte-order mark says that it is UTF-16. A byte that makes no sense
//! becomes U+FFFD, which does no harm in a title or a comment; the readers of holes and cards refuse
//! it with [`check_decoded`].

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Decoder, UTF_8};

use crate::base::platform::IS_NATIVE;
use crate::base::{Error, Result};

/// The longest text of a position or a board, in bytes.
pub(crate) const MAX_TEXT: usize = 1 << 20;

/// The text of a position or board file, of at most 1 MiB. It may be UTF-8, or UTF-16 with a
/// byte-order mark. `-` is standard input.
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
    match text.contains(is_undecoded) {
        true => Err(Error::input("the text is not in UTF-8; save it as UTF-8")),
        false => Ok(()),
    }
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        return Err(Error::input(format_args!("{} is a folder, not a file", path.display())));
    }
    let cannot_open = |cause| Error::input(format_args!("cannot open {}: {cause}", path.display()));
    Ok(Box::new(File::open(path).map_err(cannot_open)?))
}

fn read_from(source: impl Read, path: &Path, limit: usize) -> Result<String> {
    // A pipe or a device has no length to ask for, so read one byte more than is allowed.
    let mut source = source.take(limit as u64 + 1);
    let (mut decoded, mut text) = (Decoded::new(&mut source), String::new());
    while decoded.append_to(&mut text).map_err(|cause| Error::io("read", path, cause))? {}
    let name = path.display();
    if source.limit() == 0 {
        return Err(Error::input(format_args!("{name} is larger than the limit, {limit} bytes")));
    }
    if text.contains('\0') {
        return Err(Error::input(format_args!(
            "{name} is not a text file in UTF-8; save it as UTF-8"
        )));
    }
    // Programs of the DOS era end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A source of bytes, as text.
pub(super) struct Decoded<R> {
    source: R,
    bytes: Vec<u8>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
}

impl<R: Read> Decoded<R> {
    pub fn new(source: R) -> Self {
        Self { source, bytes: vec![0; 1 << 18], decoder: Some(UTF_8.new_decoder()) }
    }

    /// Appends the text of one read, so it waits for no more than a pipe has. False at the end.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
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
    use crate::base::ErrorKind;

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
            let error = decoded(&bytes).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Input);
            assert!(error.to_string().starts_with("file is not a text file in UTF-8"), "{error}");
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
