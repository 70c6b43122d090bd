//! The moves of a game as people write them, for either game: which names go together.
//!
//! A move is the holes or cards that it names, whatever words stand between. Names that a dash, an arrow or a word
//! such as `to` joins are one move. Others go together as far as the next comma, bracket or end of line. Move
//! numbers, comments and a title are passed over.

use serde_json::Value;

use super::lines::too_long;
use super::{Column, MAX_TEXT, Note, check_cells, check_decoded};
use crate::base::{Error, Result};

/// What one game calls its holes or cards.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    /// The length of the name that some text begins with, unless that is a plain number.
    pub length: &'a dyn Fn(&str) -> Option<usize>,
    /// Turns the tokens of a line into those of the usual names. `None` if they name something else.
    pub rename: &'a dyn Fn(Vec<Token>) -> Option<Vec<Token>>,
    /// Whether numbers may stand among the other names, and so are not taken for those of moves.
    pub has_numbers: bool,
    /// A move, for messages.
    pub example: &'a str,
}

/// Names that go together, with the one that moves first.
#[derive(Debug, Default)]
pub(crate) struct Phrase {
    pub names: Vec<String>,
    /// What joins the first two. With nothing, they may be several moves.
    pub joint: Option<String>,
    /// The first word beside it that is no part of any notation.
    pub word: Option<String>,
    /// Its line, if the text has several.
    pub line: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Token {
    Name(String),
    /// Letters, or one sign.
    Word(String),
    Comma,
    /// A bracket, a full stop, or a move's number.
    Stop,
}

const SIGNS: &str = "-‐‑–—−>→⇒➔=:/×<←⇐↑↓^";
const JOINING_WORDS: [&str; 6] = ["to", "onto", "on", "over", "into", "x"];
const IDLE_WORDS: [&str; 8] = ["move", "moves", "jump", "jumps", "from", "then", "and", "deal"];

impl Token {
    /// Its text, if it is a word or a sign.
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn is_among(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|own| words.iter().any(|word| word.eq_ignore_ascii_case(own)))
    }

    /// Whether it joins the names on either side.
    pub fn joins(&self) -> bool {
        self.is_among(&JOINING_WORDS)
            || self.word().is_some_and(|it| SIGNS.contains(it) && !"↑↓^".contains(it))
    }

    /// Whether it is a word that means nothing here.
    fn is_free(&self) -> bool {
        self.word().is_some() && !self.joins() && !self.is_among(&IDLE_WORDS)
    }

    fn is_name(&self) -> bool {
        matches!(self, Self::Name(_))
    }
}

impl Names<'_> {
    /// The error for text, on a `line`, that is no move.
    pub fn unexpected(&self, found: &str, line: Option<usize>) -> Error {
        on_line(line)(Error::unexpected(format!("a move such as {}", self.example), found))
    }

    /// The phrases of `text`, which may also be a table or JSON.
    pub fn phrases(&self, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Phrase>> {
        if text.len() > MAX_TEXT {
            return Err(too_long(MAX_TEXT));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let text = serde_json::from_str(&text).ok().and_then(|json| listed(&json)).unwrap_or(text);
        let is_plain = |line: &str| {
            self.tokens(line)
                .is_ok_and(|it| it.iter().any(Token::is_name) && !it.iter().any(Token::is_free))
        };
        check_length(text.lines().count() / 4)?;
        let (has_plain, has_lines) = (text.lines().any(is_plain), text.trim().contains('\n'));
        let (mut found, mut columns, mut title) = (Vec::new(), Vec::<Column>::new(), None);
        let mut lines = text.lines().map(str::to_owned).zip(1..);
        while let Some((mut line, number)) = lines.next() {
            let place = has_lines.then_some(number);
            if found.is_empty()
                && columns.is_empty()
                && !is_plain(&line)
                && !header(&line).is_empty()
            {
                columns = header(&line);
                continue;
            } else if self
                .tokens(&line)
                .is_ok_and(|it| !it.iter().any(|it| it.is_name() || it.is_free()))
            {
                continue;
            } else if let Some(column) = columns.first() {
                // A quoted remark may take several lines.
                for _ in 0..100 {
                    let Some((more, _)) = column.is_cut_off(&line).then(|| lines.next()).flatten()
                    else {
                        break;
                    };
                    line = format!("{line}\n{more}");
                }
                line = columns
                    .iter()
                    .map(|it| it.cell(&line))
                    .collect::<Result<Vec<_>>>()
                    .map_err(on_line(place))?
                    .join(" - ");
            }
            let tokens = self.tokens(&line).map_err(on_line(place));
            let phrases = tokens.clone().and_then(|tokens| self.grouped(&tokens, place));
            // Words before the first move are a title, unless they name a move as the later lines do.
            let is_move = |it: &Phrase| {
                it.names.len() > 1 && (it.joint.is_some() || !has_plain) || it.word.is_none()
            };
            let has_words = tokens
                .as_ref()
                .map_or(line.contains(char::is_alphabetic), |it| it.iter().any(Token::is_free));
            let is_spoilt = phrases.is_err()
                && line
                    .split(|c: char| !c.is_alphanumeric())
                    .any(|it| (self.length)(it) == Some(it.len()));
            let is_title = has_words
                && (!is_spoilt || line.trim_end().ends_with(':'))
                && !phrases.iter().flatten().any(is_move);
            if is_title && found.is_empty() && columns.is_empty() && check_cells(&line).is_ok() {
                title.get_or_insert(
                    phrases.err().unwrap_or_else(|| self.unexpected(line.trim(), place)),
                );
                notes.push(Note::passed_over(number, &line, "a title"));
            } else {
                found.extend(phrases?);
                check_length(found.len())?;
            }
        }
        title.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }

    fn tokens(&self, line: &str) -> Result<Vec<Token>> {
        let (mut tokens, mut rest, mut open) = (Vec::<Token>::new(), line, 0usize);
        let has_signed_numbers = line
            .split('#')
            .skip(1)
            .filter(|it| {
                it.starts_with(char::is_numeric)
                    && !counts(it.trim_start_matches(char::is_numeric), 0)
            })
            .count()
            > 1;
        while let Some(first) = rest.chars().next() {
            let run = |text: &str, is_in: fn(char) -> bool| {
                text.len() - text.trim_start_matches(is_in).len()
            };
            let (digits, letters) =
                (run(rest, |c| c.is_ascii_digit()), run(rest, char::is_alphabetic));
            let name = (self.length)(rest).filter(|&length| length >= digits);
            let is_cross = || {
                let takes =
                    |after| (self.length)(after).is_some() || after.starts_with(char::is_numeric);
                tokens.last().is_some_and(Token::is_name)
                    && rest.strip_prefix(['x', 'X']).is_some_and(takes)
            };
            // `#4` is a number among others, after a word, or as that of a move. Otherwise it starts a comment.
            let is_number_sign = || {
                let digits = run(&rest[1..], |c| c.is_ascii_digit());
                digits > 0
                    && (has_signed_numbers
                        || tokens.last().and_then(Token::word).is_some()
                        || counts(&rest[1 + digits..], open))
            };
            let (token, length) = match (first, name) {
                _ if digits > 0
                    && !tokens
                        .iter()
                        .rfind(|it| !it.is_free())
                        .is_some_and(|it| it.joins() && tokens.iter().any(Token::is_name))
                    && counts(&rest[digits..], open)
                    && !tokens
                        .last()
                        .is_some_and(|it| it.is_free() && rest[digits..].starts_with('.')) =>
                {
                    (Some(Token::Stop), digits + 1)
                }
                _ if !self.has_numbers && is_cross() => (Some(Token::Word("x".into())), 1),
                (_, Some(length)) => (Some(Token::Name(rest[..length].into())), length),
                _ if digits > 0 => (Some(Token::Name(rest[..digits].into())), digits),
                ('#', _) if is_number_sign() => (None, 1),
                _ if ["#", "%", "//", "```", "sep="].iter().any(|mark| rest.starts_with(mark)) => {
                    check_cells(rest)?;
                    break;
                }
                _ if letters > 0 => (Some(Token::Word(rest[..letters].into())), letters),
                _ if SIGNS.contains(first) => (Some(Token::Word(first.into())), first.len_utf8()),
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
                    return check_decoded(found).and(Err(self.unexpected(found, None)));
                }
            };
            tokens.extend(token);
            check_length(tokens.len())?;
            rest = &rest[length..];
        }
        (self.rename)(tokens).ok_or_else(|| self.unexpected(line.trim(), None))
    }

    fn grouped(&self, tokens: &[Token], line: Option<usize>) -> Result<Vec<Phrase>> {
        // Each name with what follows it, up to the next.
        let runs: Vec<_> =
            tokens.chunk_by(|_, next| !next.is_name()).filter(|run| run[0].is_name()).collect();
        let free = tokens.iter().find(|it| it.is_free()).and_then(Token::word);
        let is_spoilt = |three: &[Token]| {
            three[0].is_free() && three[1].is_among(&["-", ">"]) && three[2].is_free()
        };
        if let Some(word) = free
            .filter(|_| runs.is_empty())
            .or(tokens.windows(3).find(|it| is_spoilt(it)).and_then(|it| it[0].word()))
        {
            return Err(self.unexpected(word, line));
        }
        let words = |run: &[Token]| run[1..].iter().take_while(|it| it.word().is_some()).count();
        let joint = |run: &[Token]| {
            run[1..=words(run)]
                .iter()
                .find(|it| it.joins())
                .and_then(Token::word)
                .map(str::to_lowercase)
        };
        // In `d2 d4, f3 d3` a comma parts moves, and in `d2,d4` holes.
        let commas_part = runs
            .iter()
            .rev()
            .skip(1)
            .any(|run| words(run) + 1 == run.len() && joint(run).is_none());
        let (mut phrases, mut before) = (Vec::<Phrase>::new(), None::<&[Token]>);
        for (index, &run) in runs.iter().enumerate() {
            let Token::Name(name) = &run[0] else { continue };
            let (follows, leads) = (before.and_then(joint), joint(run));
            if leads.is_some() && (words(run) + 1 < run.len() || index + 1 == runs.len()) {
                let word =
                    run[1..=words(run)].iter().rfind(|it| it.is_free()).and_then(Token::word);
                return Err(self.unexpected(word.unwrap_or(&format!("{name}-")), line));
            }
            let is_parted = before.is_none_or(|it| {
                it.contains(&Token::Stop) || commas_part && it.contains(&Token::Comma)
            });
            // Among words, a name by itself belongs to the move before it: it is the peg that is taken, say.
            let is_aside = free.is_some()
                && before.is_some_and(|it| !it.contains(&Token::Stop))
                && run[1..].contains(&Token::Stop) | (index + 1 == runs.len())
                && before.is_some_and(|it| it.iter().any(Token::is_free));
            let is_open = |last: &&mut Phrase| {
                follows.is_some()
                    || leads.is_none() && (is_aside || !is_parted && last.joint.is_none())
            };
            let is_origin = follows.as_deref().is_some_and(|it| "<←⇐".contains(it))
                || before.is_some_and(|it| it.iter().any(|it| it.is_among(&["from"])));
            match phrases.last_mut().filter(is_open) {
                Some(phrase) if is_origin && (follows.is_some() || phrase.names.len() == 1) => {
                    phrase.names.insert(0, name.clone())
                }
                Some(phrase) => phrase.names.push(name.clone()),
                None => phrases.push(Phrase {
                    names: vec![name.clone()],
                    joint: leads,
                    word: free.map(str::to_owned),
                    line,
                }),
            }
            before = Some(run);
        }
        let is_number = |name: &String| name.bytes().all(|byte| byte.is_ascii_digit());
        let last_move = phrases.iter().rposition(|phrase| phrase.names.len() > 1);
        for (index, phrase) in phrases
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.joint.is_none() || it.word.is_some() && it.names.len() > 2)
        {
            let has_others = !self.has_numbers && !phrase.names.iter().all(is_number);
            if has_others || phrase.names.len() == 1 && Some(index) < last_move {
                phrase.names.retain(|name| !is_number(name));
            }
        }
        phrases.retain(|phrase| !phrase.names.is_empty());
        Ok(phrases)
    }
}

/// No game is nearly so long, in moves or in the words of one line.
fn check_length(count: usize) -> Result<()> {
    const MOST: usize = 4096;
    match count {
        ..=MOST => Ok(()),
        _ => Err(Error::input(format_args!(
            "the game is over the limit, {MOST} moves or words on a line"
        ))),
    }
}

fn on_line(line: Option<usize>) -> impl Fn(Error) -> Error {
    move |error| line.iter().fold(error, |error, number| error.at(format_args!("line {number}")))
}

/// Whether digits are a move's number, by what comes `after` them within so many `open` brackets.
fn counts(after: &str, open: usize) -> bool {
    let rest = after.strip_prefix(['.', ':']).or(after.strip_prefix(')').filter(|_| open == 0));
    let is_joint = |rest: &str| after.starts_with(':') && rest.starts_with(char::is_numeric);
    rest.is_some_and(|rest| !rest.trim_start().is_empty() && !is_joint(rest))
}

/// A line for each move of a JSON list, or of the one in a record.
fn listed(json: &Value) -> Option<String> {
    let name = |name: &Value| name.as_str().map_or_else(|| name.to_string(), str::to_owned);
    let line = |one: &Value| match (one, one.get("from").zip(one.get("to"))) {
        (_, Some((from, to))) => format!("{} - {}", name(from), name(to)),
        (Value::Array(names), _) => names
            .iter()
            .map(name)
            .collect::<Vec<_>>()
            .join(if names.len() > 3 && names[0].is_number() { " " } else { " - " }),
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
