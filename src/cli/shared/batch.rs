//! Files with one question a line, answered in order and in constant memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::Context;
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;

use super::console::{json_line, stdout};
use super::exit::{BadInput, is_bad_input};

/// The longest line of a batch, in bytes.
const MAX_LINE: usize = 1 << 16;

/// A line past the limit is passed over, but one this long may have no end, and stops the batch.
const ENDLESS: usize = 1 << 26;

/// Answers each line of `path` (`-` is standard input), `at_once` lines in parallel. `answer`
/// writes its record, with the newline. Blank lines and those that `is_comment` are passed over. A
/// line of bad input gets an error record in its place, and fails the whole at the end.
pub fn answer_lines(
    path: &Path,
    json: bool,
    at_once: usize,
    is_comment: impl Fn(&str) -> bool,
    answer: impl Fn(&str, &mut Vec<u8>) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let mut lines = Lines::open(path)?;
    let mut out = stdout();
    let mut bad = 0;
    let mut chunk = Chunk::default();
    while lines.fill(&mut chunk, at_once, &is_comment)? {
        let share = chunk.lines.len().div_ceil(rayon::current_num_threads() * 8).max(1);
        let parts: Vec<_> = (chunk.lines.par_chunks(share))
            .map(|lines| answer_all(&chunk.text, lines, json, &answer))
            .collect();
        for part in parts {
            out.write_all(&part.records)?;
            bad += part.bad;
            if let Some(failure) = part.failure {
                out.flush()?;
                return Err(failure);
            }
        }
        out.flush()?;
    }
    match bad {
        0 => Ok(()),
        1 => Err(BadInput("1 line could not be read".to_owned()).into()),
        _ => Err(BadInput(format!("{bad} lines could not be read")).into()),
    }
}

#[derive(Default)]
struct Answers {
    records: Vec<u8>,
    bad: u64,
    failure: Option<anyhow::Error>,
}

fn answer_all(
    text: &str,
    lines: &[Line],
    json: bool,
    answer: &impl Fn(&str, &mut Vec<u8>) -> anyhow::Result<()>,
) -> Answers {
    let mut answers = Answers::default();
    for line in lines {
        let before = answers.records.len();
        let result = match &line.span {
            Some(span) => answer(&text[span.clone()], &mut answers.records),
            None => Err(BadInput(format!("it is longer than the limit, {MAX_LINE} bytes")).into()),
        };
        let Err(error) = result else { continue };
        answers.records.truncate(before);
        if !is_bad_input(&error) {
            answers.failure = Some(error);
            break;
        }
        answers.bad += 1;
        let (line, error) = (line.number, super::wording::worded(&error));
        let written = match json {
            true => json_line(&mut answers.records, &ErrorRecord { line, error }),
            false => writeln!(answers.records, "error: line {line}: {error}"),
        };
        written.expect("a vector takes any write");
    }
    answers
}

#[derive(serde::Serialize)]
struct ErrorRecord {
    line: u64,
    error: String,
}

struct Line {
    number: u64,
    /// `None` for a line past the limit.
    span: Option<std::ops::Range<usize>>,
}

#[derive(Default)]
struct Chunk {
    text: String,
    lines: Vec<Line>,
}

struct Lines {
    reader: BufReader<Box<dyn Read>>,
    name: String,
    number: u64,
    after_return: bool,
    endless: bool,
}

impl Lines {
    fn open(path: &Path) -> anyhow::Result<Self> {
        let (name, source): (String, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            if path.is_dir() {
                return Err(BadInput(format!("{name} is a folder, not a file")).into());
            }
            let file =
                File::open(path).map_err(|e| BadInput(format!("cannot open {name}: {e}")))?;
            (name, Box::new(file))
        };
        // A byte-order mark is dropped, and one that says UTF-16 is obeyed.
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let reader = BufReader::with_capacity(1 << 20, Box::new(text) as Box<dyn Read>);
        Ok(Self { reader, name, number: 0, after_return: false, endless: false })
    }

    /// Reads up to `most` lines, but none that would mean waiting while others are unanswered.
    fn fill(
        &mut self,
        chunk: &mut Chunk,
        most: usize,
        is_comment: impl Fn(&str) -> bool,
    ) -> anyhow::Result<bool> {
        chunk.text.clear();
        chunk.lines.clear();
        let mut bytes = Vec::new();
        while chunk.lines.len() < most && chunk.text.len() < 4 << 20 {
            let waiting = matches!(self.reader.buffer(), [] | [b'\n']);
            if waiting && !chunk.lines.is_empty()
                || !self.read(&mut bytes).with_context(|| format!("cannot read {}", self.name))?
            {
                break;
            }
            // What is not UTF-8 was most likely saved on Windows.
            let legacy = |_| WINDOWS_1252.decode_without_bom_handling(&bytes).0;
            let line = str::from_utf8(&bytes).map_or_else(legacy, Cow::Borrowed);
            if bytes.len() > MAX_LINE {
                chunk.lines.push(Line { number: self.number, span: None });
            } else if !line.trim().is_empty() && !is_comment(&line) {
                let start = chunk.text.len();
                chunk.text.push_str(&line);
                chunk.lines.push(Line { number: self.number, span: Some(start..chunk.text.len()) });
            }
        }
        if self.endless && chunk.lines.is_empty() {
            let (name, line) = (&self.name, self.number + 1);
            let cause = format!("line {line} of {name} is longer than the limit, {MAX_LINE} bytes");
            return Err(BadInput(cause).into());
        }
        Ok(!chunk.lines.is_empty())
    }

    /// Reads one line, ended by LF, CRLF or CR. False at the end, or at an endless line.
    fn read(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        let mut len = 0;
        line.clear();
        while !self.endless {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                self.number += u64::from(!line.is_empty());
                return Ok(!line.is_empty());
            }
            let skip = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let buffer = &buffer[skip..];
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let part = &buffer[..end.unwrap_or(buffer.len())];
            line.extend_from_slice(&part[..part.len().min(MAX_LINE + 1 - line.len())]);
            len += part.len();
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = skip + end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            self.endless = len > ENDLESS;
            if end.is_some() && !self.endless {
                self.number += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
