//! Small text files, as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// The longest text of a position or a board, in bytes.
pub(crate) const MAX_TEXT: usize = 1 << 20;

/// The text of a position or board file, for [`Board::read_position`](crate::peg::Board::read_position)
/// or [`Puzzle::read`](crate::peg::Puzzle::read). It may be UTF-8, UTF-16 or Windows-1252, and of at
/// most 1 MiB. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    read(path, MAX_TEXT)
}

/// What messages call the file at `path`.
pub(crate) fn name_of(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("standard input") } else { path }
}

/// The text of a file of at most `limit` bytes, its lines ended by LF. `-` is standard input.
pub(crate) fn read(path: &Path, limit: usize) -> Result<String> {
    if path == Path::new("-") {
        return read_from(io::stdin().lock(), Path::new("standard input"), limit);
    }
    let name = path.display();
    if path.is_dir() {
        return Err(Error::input(format_args!("{name} is a folder, not a file")));
    }
    let file = File::open(path)
        .map_err(|cause| Error::input(format_args!("cannot open {name}: {cause}")))?;
    read_from(file, path, limit)
}

fn read_from(source: impl Read, path: &Path, limit: usize) -> Result<String> {
    let name = path.display();
    // A pipe or a device has no length to ask for, so read one byte more than is allowed.
    let mut bytes = Vec::new();
    (source.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, cause))?;
    if bytes.len() > limit {
        return Err(Error::input(format_args!("{name} is larger than the limit, {limit} bytes")));
    }
    let text = encoding(&bytes).decode_with_bom_removal(&bytes).0;
    if text.contains('\0') {
        return Err(Error::input(format_args!("{name} is not a text file")));
    }
    // Programs of the DOS era end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // Unmarked UTF-16 shows itself by the zero half of each ASCII character.
    let zeros = |from| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, 0) if str::from_utf8(bytes).is_ok() => UTF_8,
        (0, 0) => WINDOWS_1252,
        (even, odd) if even > odd => UTF_16BE,
        _ => UTF_16LE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn decoded(bytes: &[u8]) -> Result<String> {
        read_from(bytes, Path::new("file"), 32)
    }

    #[test]
    fn encodings_and_line_ends_read_alike() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "·o\n··\n".into(),
            "\u{feff}·o\r\n··\r\n".into(),
            b"\xb7o\r\xb7\xb7\r\x1a".to_vec(),
            utf16("\u{feff}·o\r\n··\r\n", u16::to_le_bytes),
            utf16("\u{feff}·o\n··\n", u16::to_be_bytes),
            utf16("·o\n··\n", u16::to_le_bytes),
            utf16("·o\n··\n", u16::to_be_bytes),
        ] {
            assert_eq!(decoded(&bytes).unwrap(), "·o\n··\n", "{bytes:?}");
        }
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
