//! Text of any length, a line at a time.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::file::{Decoded, name_of, open};
use crate::base::{Error, Result};

/// A line past the limit is passed over, but one this long may have no end.
const ENDLESS: usize = 1 << 26;

const ENDS: [char; 2] = ['\n', '\r'];

/// The lines of a file or a pipe, read in constant memory. The text is UTF-8, or UTF-16 with a
/// byte-order mark, and its lines end in LF, CRLF or CR.
///
/// ```
/// let mut lines = lastpeg::base::Lines::new("moves", &b"\xef\xbb\xbfd2-d4\r\nquit"[..]);
/// assert_eq!(lines.read()?.unwrap().text?, "d2-d4");
/// assert_eq!(lines.read()?.unwrap().number, 2);
/// assert!(lines.read()?.is_none());
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub struct Lines<'a> {
    source: Decoded<Box<dyn Read + 'a>>,
    name: PathBuf,
    limit: usize,
    text: String,
    /// `text[next..whole]` is the whole lines that have not been read.
    next: usize,
    whole: usize,
    /// Whether the last line ended in CR, so that an LF belongs to it.
    after_return: bool,
    number: u64,
    is_of_a_file: bool,
}

/// One of some [`Lines`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// Its text, without the line end; an error if it is longer than the limit.
    pub text: Result<&'a str>,
}

impl<'a> Lines<'a> {
    /// The longest line, in bytes, unless [`with_limit`](Self::with_limit) sets another.
    pub const LIMIT: usize = 1 << 16;

    /// The lines of a file. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let is_of_a_file = path != Path::new("-") && path.is_file();
        Ok(Self { is_of_a_file, ..Self::new(name_of(path), open(path)?) })
    }

    /// The lines of `source`, which errors call `name`.
    pub fn new(name: impl Into<PathBuf>, source: impl Read + 'a) -> Self {
        Self {
            source: Decoded::new(Box::new(source)),
            name: name.into(),
            limit: Self::LIMIT,
            text: String::new(),
            next: 0,
            whole: 0,
            after_return: false,
            number: 0,
            is_of_a_file: false,
        }
    }

    /// Sets the longest line, in bytes.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The next line, or `None` at the end. It waits for nothing past that line's end.
    pub fn read(&mut self) -> Result<Option<Line<'_>>> {
        let dropped = if self.is_ready() { 0 } else { self.fill()? };
        let rest = &self.text.as_bytes()[self.next..];
        if rest.is_empty() && dropped == 0 {
            return Ok(None);
        }
        let len = rest.iter().position(|&byte| byte == b'\n' || byte == b'\r');
        self.after_return = len.is_some_and(|len| rest[len] == b'\r');
        let line = self.next..self.next + len.unwrap_or(rest.len());
        self.next = line.end + usize::from(len.is_some());
        self.pass_line_feed();
        self.number += 1;
        let text = match dropped + line.len() > self.limit {
            true => Err(too_long(self.limit)),
            false => Ok(&self.text[line]),
        };
        Ok(Some(Line { number: self.number, text }))
    }

    /// Whether [`read`](Self::read) has a line to give without asking the source for more.
    pub(crate) fn is_ready(&self) -> bool {
        self.next < self.whole
    }

    /// Whether the source is an ordinary file, so that reading never waits for another program.
    pub(crate) fn is_of_a_file(&self) -> bool {
        self.is_of_a_file
    }

    /// Whether any text has come that has not been read, be it only the start of a line.
    pub(crate) fn has_begun(&self) -> bool {
        self.next < self.text.len()
    }

    /// Reads until a line is whole or the source ends. Gives the number of bytes that were dropped
    /// from the start of that line because it is too long.
    fn fill(&mut self) -> Result<usize> {
        self.text.drain(..self.next);
        (self.next, self.whole) = (0, 0);
        let mut dropped = 0;
        while !self.is_ready() {
            if self.text.len() - self.next > self.limit {
                dropped += self.text.len() - self.next;
                self.text.truncate(self.next);
            }
            if dropped > ENDLESS {
                let (name, line, limit) = (self.name.display(), self.number + 1, self.limit);
                return Err(Error::input(format_args!(
                    "line {line} of {name} is longer than the limit, {limit} bytes"
                )));
            }
            let old = self.text.len();
            let more = self.source.append_to(&mut self.text);
            if !more.map_err(|cause| Error::io("read", &self.name, cause))? {
                break;
            }
            self.pass_line_feed();
            self.whole = self.text[old..].rfind(ENDS).map_or(0, |end| old + end + 1);
        }
        Ok(dropped)
    }

    fn pass_line_feed(&mut self) {
        if let Some(&byte) = self.text.as_bytes().get(self.next) {
            self.next += usize::from(std::mem::take(&mut self.after_return) && byte == b'\n');
        }
    }
}

pub(super) fn too_long(limit: usize) -> Error {
    Error::input(format_args!("it is longer than the limit, {limit} bytes"))
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    /// Gives its bytes a few at a time, as a pipe may.
    struct Trickle<'a>(std::slice::Chunks<'a, u8>);

    impl Read for Trickle<'_> {
        fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
            self.0.next().unwrap_or_default().read(to)
        }
    }

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let text = "\u{feff}a·\r\n\r\n\n0123456789\rb\r\r\n0123456789";
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for (bytes, step) in (1..30).flat_map(|step| [(text.as_bytes(), step), (&utf16, step)]) {
            let mut lines = Lines::new("pipe", Trickle(bytes.chunks(step))).with_limit(4);
            let mut found = Vec::new();
            while let Some(Line { number, text }) = lines.read().unwrap() {
                found.push(format!("{number}{}", text.unwrap_or("!")));
            }
            assert_eq!(found, ["1a·", "2", "3", "4!", "5b", "6", "7!"], "{step}");
        }
    }

    #[test]
    fn a_line_is_given_before_more_is_asked_for() {
        let folder = tempfile::tempdir().unwrap();
        let unreadable = std::fs::File::create(folder.path().join("file")).unwrap();
        let mut lines = Lines::new("pipe", b"2\n".chain(unreadable));
        assert_eq!(lines.read().unwrap().unwrap().text.unwrap(), "2");
        assert_eq!(lines.read().unwrap_err().kind(), crate::base::ErrorKind::Io);
    }

    #[test]
    fn a_line_without_end_is_an_error() {
        let mut lines = Lines::new("zeros", b"1\n".chain(io::repeat(0)));
        lines.read().unwrap();
        let error = lines.read().unwrap_err();
        assert_eq!(error.kind(), crate::base::ErrorKind::Input);
        assert_eq!(error.to_string(), "line 2 of zeros is longer than the limit, 65536 bytes");
    }
}
