//! The moves of a game as people write them, for either game: which names go together.
//!
//! Names that a dash, an arrow or a word such as `to` joins are one move. Others go together as far as the next
//! comma, bracket or end of line. Move numbers, comments and a title are passed over.

use serde_json::Value;

use super::lines::too_long;
use super::{Column, MAX_TEXT, Note, check_cells, check_decoded};
use crate::base::{Error, Result};

/// What one game calls its holes or cards.
pub(crate) struct Names<'a> {
    /// The length of the name that some text begins with, unless that is a plain number.
    pub length: &'a dyn Fn(&str) -> Option<usize>,
    /// Whether numbers may stand among the other names, and so are not taken for those of moves.
    pub has_numbers: bool,
    /// A move, for messages.
    pub example: &'a str,
}

impl Names<'_> {
    fn unexpected(&self, found: &str) -> Error {
        Error::unexpected(format!("a move such as {}", self.example), found)
    }
}

/// Names that go together.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub names: Vec<String>,
    /// Whether signs join them. If not, they may be several moves.
    pub is_joined: bool,
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Name(&'a str),
    Joint,
    Comma,
    /// A bracket, a full stop, or a move's number.
    Stop,
}

const JOINTS: &str = "-‐‑–—−>→⇒➔=:/×";
const JOINING_WORDS: [&str; 6] = ["to", "onto", "on", "over", "into", "x"];
const IDLE_WORDS: [&str; 8] = ["move", "moves", "jump", "jumps", "from", "then", "and", "deal"];

/// The phrases of `text`, which may also be a table or JSON.
pub(crate) fn phrases(text: &str, names: &Names, notes: &mut Vec<Note>) -> Result<Vec<Phrase>> {
    if text.len() > MAX_TEXT {
        return Err(too_long(MAX_TEXT));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = serde_json::from_str(&text).ok().and_then(|json| listed(&json)).unwrap_or(text);
    let (mut found, mut columns, mut title) = (Vec::new(), Vec::new(), None);
    for (line, number) in text.lines().zip(1..) {
        let placed = |error: Error| match text.trim().contains('\n') {
            true => error.at(format_args!("line {number}")),
            false => error,
        };
        if tokens(line, names)
            .is_ok_and(|tokens| !tokens.iter().any(|t| matches!(t, Token::Name(_))))
        {
            if found.is_empty() && columns.is_empty() {
                columns = header(line);
            }
            continue;
        }
        let cells: Result<Vec<_>> =
            columns.iter().map(|column: &Column| column.cell(line)).collect();
        let cells = cells.map_err(placed)?.join(" - ");
        match tokens(if columns.is_empty() { line } else { &cells }, names) {
            Ok(tokens) => found.extend(grouped(&tokens, names, number).map_err(placed)?),
            Err(_) if found.is_empty() && !header(line).is_empty() => columns = header(line),
            Err(error) if found.is_empty() && is_title(line, names) => {
                title.get_or_insert(placed(error));
                notes.push(Note::passed_over(number, line, "a title"));
            }
            Err(error) => return Err(placed(error)),
        }
    }
    match title.filter(|_| found.is_empty()) {
        Some(error) => Err(error).inspect_err(|_| notes.clear()),
        None => Ok(found),
    }
}

/// A line for each move of a JSON list, or of the one in a record.
fn listed(json: &Value) -> Option<String> {
    let name = |name: &Value| name.as_str().map_or_else(|| name.to_string(), str::to_owned);
    let line = |one: &Value| match (one, one.get("from").zip(one.get("to"))) {
        (_, Some((from, to))) => format!("{} - {}", name(from), name(to)),
        (Value::Array(names), _) => names.iter().map(name).collect::<Vec<_>>().join(" - "),
        _ => name(one.get("move").or(one.get("jump")).unwrap_or(one)),
    };
    let list = json.get("jumps").or(json.get("moves")).unwrap_or(json).as_array()?;
    (!list.iter().any(Value::is_number))
        .then(|| list.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// The columns of a table that hold its moves, if `line` is its header.
fn header(line: &str) -> Vec<Column> {
    let named = |names| Column::named(line, names);
    match named(&["from", "card"]).zip(named(&["to", "onto"])) {
        Some((from, to)) => vec![from, to],
        None => Vec::from_iter(named(&["jump"]).or(named(&["move"])).filter(|c| !c.is_alone())),
    }
}

fn is_title(line: &str, names: &Names) -> bool {
    let is_name = |word: &str| (names.length)(word) == Some(word.len());
    line.trim_end().ends_with(':')
        || line.contains(char::is_alphabetic)
            && check_cells(line).is_ok()
            && !line.split(|c: char| !c.is_alphanumeric()).any(is_name)
}

fn tokens<'a>(line: &'a str, names: &Names) -> Result<Vec<Token<'a>>> {
    let (mut tokens, mut rest, mut open) = (Vec::new(), line, 0usize);
    while let Some(first) = rest.chars().next() {
        let run = |is_in: fn(char) -> bool| rest.len() - rest.trim_start_matches(is_in).len();
        let (digits, word) = (run(|c| c.is_ascii_digit()), &rest[..run(char::is_alphabetic)]);
        let is_one_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        let follows_name = matches!(tokens.last(), Some(Token::Name(_)));
        let name = (names.length)(rest).filter(|&length| length >= digits);
        let is_cross = || {
            let takes = |after| (names.length)(after).is_some() || name.is_none();
            follows_name && rest.strip_prefix(['x', 'X']).is_some_and(takes) && word.len() <= 3
        };
        let (token, length) = match (first, name) {
            _ if digits > 0
                && tokens.last() != Some(&Token::Joint)
                && counts(&rest[digits..], open) =>
            {
                (Some(Token::Stop), digits + 1)
            }
            _ if !names.has_numbers && is_cross() => (Some(Token::Joint), 1),
            (_, Some(length)) => (Some(Token::Name(&rest[..length])), length),
            _ if digits > 0 => (Some(Token::Name(&rest[..digits])), digits),
            _ if is_one_of(&JOINING_WORDS) => (follows_name.then_some(Token::Joint), word.len()),
            _ if is_one_of(&IDLE_WORDS) => (None, word.len()),
            _ if ["#", "%", "//", "```", "sep="].iter().any(|mark| rest.starts_with(mark)) => {
                check_cells(rest)?;
                break;
            }
            // Before any name, a dash is a bullet.
            _ if JOINTS.contains(first) => (follows_name.then_some(Token::Joint), first.len_utf8()),
            (',' | ';' | '|', _) => (Some(Token::Comma), 1),
            ('(' | '[' | ')' | ']' | '.', _) => {
                open = (open + usize::from("([".contains(first)))
                    .saturating_sub(")]".contains(first).into());
                (Some(Token::Stop), 1)
            }
            _ if first.is_whitespace() || "\"'“”‘’`*•!?\u{200b}\u{feff}".contains(first) => {
                (None, first.len_utf8())
            }
            _ => {
                let found = rest.split([' ', '\t', ',', ';']).next().unwrap_or(rest);
                check_decoded(found)?;
                return Err(names.unexpected(found));
            }
        };
        tokens.extend(token);
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// Whether digits are a move's number, by what comes `after` them within so many `open` brackets.
fn counts(after: &str, open: usize) -> bool {
    let rest = after.strip_prefix(['.', ':']).or(after.strip_prefix(')').filter(|_| open == 0));
    let is_joint = |rest: &str| after.starts_with(':') && rest.starts_with(char::is_numeric);
    rest.is_some_and(|rest| !rest.trim().is_empty() && !is_joint(rest))
}

fn grouped(tokens: &[Token], names: &Names, line: usize) -> Result<Vec<Phrase>> {
    // In `d2 d4, f3 d3` a comma parts moves, and in `d2,d4` holes.
    let commas_part = tokens.windows(2).any(|two| matches!(two, [Token::Name(_), Token::Name(_)]));
    let (mut phrases, mut is_open) = (Vec::<Phrase>::new(), false);
    for (index, &token) in tokens.iter().enumerate() {
        let Token::Name(name) = token else {
            is_open &= token == Token::Comma && !commas_part;
            continue;
        };
        let is_joint = |at: Option<usize>| at.and_then(|at| tokens.get(at)) == Some(&Token::Joint);
        let (follows, leads) = (is_joint(index.checked_sub(1)), is_joint(Some(index + 1)));
        if leads && !matches!(tokens.get(index + 2), Some(Token::Name(_))) {
            return Err(names.unexpected(&format!("{name}-")));
        }
        match phrases.last_mut().filter(|_| follows || is_open && !leads) {
            Some(phrase) => phrase.names.push(name.to_owned()),
            None => phrases.push(Phrase { names: vec![name.to_owned()], is_joined: leads, line }),
        }
        is_open = !follows && !leads;
    }
    let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
    let last = phrases.len().saturating_sub(1);
    for (index, phrase) in phrases.iter_mut().enumerate().filter(|(_, phrase)| !phrase.is_joined) {
        let has_others = !names.has_numbers && !phrase.names.iter().all(is_number);
        if has_others || phrase.names.len() == 1 && index < last {
            phrase.names.retain(|name| !is_number(name));
        }
    }
    phrases.retain(|phrase| !phrase.names.is_empty());
    match phrases.iter().find(|phrase| phrase.names.len() == 1) {
        Some(alone) => Err(alone.misfit(names)),
        None => Ok(phrases),
    }
}

impl Phrase {
    /// The error for names that make no whole moves.
    pub fn misfit(&self, names: &Names) -> Error {
        names.unexpected(&self.names.join(" "))
    }
}
