//! Reads a request, within limits of size and time. `httparse` does the parsing.

use std::io::{self, BufRead, Read, Write};

use httparse::Status::{Complete, Partial};

/// The largest body, in bytes.
pub const MAX_BODY: usize = 1 << 16;

/// The most bytes in the request line and the headers, or around the chunks of a body.
const MAX_HEAD: usize = 1 << 18;
const MAX_HEADERS: usize = 100;

pub struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    headers: Vec<(String, String)>,
    is_http_1_1: bool,
    pub body: Result<Vec<u8>, Unread>,
}

/// Why a request, or its body, was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unread {
    #[error("the request is not valid HTTP")]
    Malformed,
    #[error("the request was too slow to arrive")]
    Slow,
    #[error("the request is cut short or longer than {MAX_BODY} bytes")]
    BodySize,
    #[error("the request has too many headers, or too long a header")]
    HeadSize,
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => Self::Slow,
            _ => Self::BodySize,
        }
    }
}

impl Request {
    /// The next request of `input`. A client that waits for leave to send its body gets it on
    /// `output`.
    pub fn read(input: &mut impl BufRead, output: impl Write) -> Result<Self, Unread> {
        let mut request = parsed(input, Self::head)?;
        request.body = request.read_body(input, output);
        Ok(request)
    }

    /// The values of every header of this name.
    pub fn header<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let named = self.headers.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    }

    /// Whether another request may follow on the same connection.
    pub fn keeps_alive(&self) -> bool {
        self.is_http_1_1 && self.body.is_ok() && !self.lists("connection", "close")
    }

    fn lists(&self, name: &str, word: &str) -> bool {
        let mut words = self.header(name).flat_map(|value| value.split(','));
        words.any(|own| own.trim().eq_ignore_ascii_case(word))
    }

    fn head(bytes: &[u8]) -> Result<Option<(usize, Self)>, Unread> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let length = match head.parse(bytes) {
            Ok(Complete(length)) => length,
            Ok(Partial) => return Ok(None),
            Err(httparse::Error::TooManyHeaders) => return Err(Unread::HeadSize),
            Err(_) => return Err(Unread::Malformed),
        };
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let request = Self {
            method: head.method.unwrap_or_default().to_owned(),
            path: path_of(head.path.unwrap_or_default()).to_owned(),
            headers: head.headers.iter().map(|h| (h.name.to_owned(), text(h.value))).collect(),
            is_http_1_1: head.version == Some(1),
            body: Ok(Vec::new()),
        };
        Ok(Some((length, request)))
    }

    fn read_body(
        &self,
        input: &mut impl BufRead,
        mut output: impl Write,
    ) -> Result<Vec<u8>, Unread> {
        let values = |name| self.header(name).collect::<Vec<_>>();
        let length = match (&values("transfer-encoding")[..], &values("content-length")[..]) {
            ([], []) => return Ok(Vec::new()),
            ([], [digits]) => Some(digits.parse().map_err(|_| Unread::Malformed)?),
            ([coding], []) if coding.eq_ignore_ascii_case("chunked") => None,
            _ => return Err(Unread::Malformed),
        };
        if self.is_http_1_1 && self.lists("expect", "100-continue") {
            output.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = Vec::new();
        match length {
            Some(length) => append(input, length, &mut body)?,
            None => append_chunks(input, &mut body)?,
        }
        Ok(body)
    }
}

/// A request's target may be a whole address, and may have a query.
fn path_of(target: &str) -> &str {
    let target = target.split('?').next().unwrap_or_default();
    match target.strip_prefix("http://") {
        Some(address) => address.find('/').map_or("/", |slash| &address[slash..]),
        None => target,
    }
}

/// Reads until `parse` gives a value and its length in bytes, and takes no more than those.
fn parsed<T>(
    input: &mut impl BufRead,
    parse: impl Fn(&[u8]) -> Result<Option<(usize, T)>, Unread>,
) -> Result<T, Unread> {
    let mut bytes = Vec::new();
    while bytes.len() < MAX_HEAD {
        let before = bytes.len();
        bytes.extend_from_slice(input.fill_buf()?);
        if bytes.len() == before {
            return Err(Unread::BodySize);
        }
        if let Some((length, value)) = parse(&bytes)? {
            input.consume(length - before);
            return Ok(value);
        }
        input.consume(bytes.len() - before);
    }
    Err(Unread::HeadSize)
}

fn append(input: &mut impl Read, length: u64, body: &mut Vec<u8>) -> Result<(), Unread> {
    let start = body.len();
    if length > (MAX_BODY - start) as u64 {
        return Err(Unread::BodySize);
    }
    body.resize(start + length as usize, 0);
    Ok(input.read_exact(&mut body[start..])?)
}

fn append_chunks(input: &mut impl BufRead, body: &mut Vec<u8>) -> Result<(), Unread> {
    loop {
        let length = parsed(input, |bytes| match httparse::parse_chunk_size(bytes) {
            Ok(Complete(found)) => Ok(Some(found)),
            Ok(Partial) => Ok(None),
            Err(_) => Err(Unread::Malformed),
        })?;
        append(input, length, body)?;
        // An empty line ends a chunk. After the last, which has no bytes, headers may come first.
        let room = if length == 0 { MAX_HEADERS } else { 0 };
        parsed(input, |bytes| {
            match httparse::parse_headers(bytes, &mut vec![httparse::EMPTY_HEADER; room]) {
                Ok(Complete((length, _))) => Ok(Some((length, ()))),
                Ok(Partial) => Ok(None),
                Err(_) => Err(Unread::Malformed),
            }
        })?;
        if length == 0 {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each request's path and body, with `text` arriving `step` bytes at a time.
    fn read_all(text: &str, step: usize) -> Vec<Result<(String, String), Unread>> {
        let (mut input, mut all) = (io::BufReader::with_capacity(step, text.as_bytes()), vec![]);
        while all.iter().all(Result::is_ok) && !input.fill_buf().unwrap().is_empty() {
            let request = Request::read(&mut input, io::sink());
            all.push(request.and_then(|r| Ok((r.path, String::from_utf8(r.body?).unwrap()))));
        }
        all
    }

    #[test]
    fn requests_are_kept_apart_however_they_arrive() {
        let text = "POST /a?b HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}\
                    POST http://localhost/c HTTP/1.1\r\nTransfer-Encoding: Chunked\r\n\r\n\
                    2\r\nab\r\n1;x\r\nc\r\n0\r\nAfter: all\r\n\r\n\
                    GET / HTTP/1.0\r\n\r\n";
        let expected = [("/a", "{}"), ("/c", "abc"), ("/", "")];
        for step in 1..=text.len() {
            assert_eq!(read_all(text, step), expected.map(|(p, b)| Ok((p.into(), b.into()))));
        }
    }

    #[test]
    fn each_fault_is_told_apart() {
        let chunked = "Transfer-Encoding: chunked\r\n";
        for (rest, fault) in [
            ("no colon\r\n\r\n".to_owned(), Unread::Malformed),
            ("Content-Length: two\r\n\r\n".to_owned(), Unread::Malformed),
            (format!("{chunked}Content-Length: 0\r\n\r\n"), Unread::Malformed),
            (format!("{chunked}\r\n1\r\nab\r\n0\r\n\r\n"), Unread::Malformed),
            (format!("{chunked}\r\n1\r\na\r\n10000\r\n{}", "a".repeat(1 << 17)), Unread::BodySize),
            ("Content-Length: 3\r\n\r\n{}".to_owned(), Unread::BodySize),
            ("A: b\r\n".repeat(MAX_HEADERS + 1) + "\r\n", Unread::HeadSize),
            (format!("A: {}", "b".repeat(MAX_HEAD)), Unread::HeadSize),
        ] {
            let text = format!("POST / HTTP/1.1\r\n{rest}");
            assert_eq!(read_all(&text, 4096), [Err(fault)], "{text:.80}");
        }
    }
}
