//! Reading cards, moves and rows as people and other programs write them.

use std::str::FromStr;

use serde_json::Value;

use super::card::{Card, Rank, Suit};
use super::deal::deck_by_suit;
use super::row::{DECK, Move, Row, first_repeat, repeated};
use crate::base::words::listed;
use crate::base::{Doubt, Error, Note, Result, text};

impl Row {
    /// The most bytes of text that a row may be written in, comments included.
    pub const MAX_TEXT: usize = 1 << 16;

    /// The note for a row that is a card or a few short of the deck, which is seldom meant.
    pub fn shortfall(&self) -> Option<Note> {
        let missing = (DECK - 3..DECK).contains(&self.piles()).then(|| absent(self.cards()))?;
        let missing: Vec<_> = missing.map(|card| spelt_like(card, "AS", true)).collect();
        let taken = format!("the row has {} cards{}", self.piles(), missing_words(&missing));
        Some(Note::new(Doubt::Line, taken))
    }

    /// Whether a line holds nothing but separators and comments, so that a batch passes over it.
    pub fn is_blank(line: &str) -> bool {
        without_comment(line).chars().all(|c| is_gap(c) || is_invisible(c))
    }
}

/// The card to end on, if the text of a row states one: in a comment, or in its JSON.
pub(super) fn stated_last(text: &str) -> Result<Option<Card>> {
    if let Ok(deal) = serde_json::from_str::<Value>(text.trim_start_matches(is_invisible)) {
        return deal.get("last").and_then(Value::as_str).map(str::parse).transpose();
    }
    let comments =
        text.split(['\n', '\r']).filter_map(|line| Some(line.split_once('#')?.1.to_lowercase()));
    let stated = |comment: String| {
        let card = comment
            .trim_start()
            .strip_prefix("last")?
            .trim_start_matches(|c| c == ':' || c == '=' || is_gap(c));
        card_of(card.split(is_gap).next()?)
    };
    Ok(comments.filter_map(stated).next())
}

/// Markdown's fences and a spreadsheet's `sep=` line count as comments, and its error values
/// do not.
fn without_comment(line: &str) -> &str {
    let start = line.trim_start_matches(is_gap);
    match ["//", "```", "sep="].iter().any(|mark| start.starts_with(mark)) {
        true => "",
        false => {
            let is_comment = |&(at, _): &(usize, &str)| text::error_cell(&line[at..]).is_none();
            line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at])
        }
    }
}

/// Brackets and quotes come with a list that is pasted from a program or a spreadsheet.
fn is_gap(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '[' | ']' | '"' | '\'' | '“' | '”' | '‘' | '’')
}

const SUITS: [(Suit, &str, &str); 4] = [
    (Suit::Clubs, "club", "Cc♣♧"),
    (Suit::Diamonds, "diamond", "Dd♦♢"),
    (Suit::Hearts, "heart", "Hh♥♡"),
    (Suit::Spades, "spade", "Ss♠♤"),
];

const RANKS: [&str; 13] = [
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen",
    "king",
];

fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|it| it.0.eq_ignore_ascii_case(word)).map(|it| it.1)
}

/// The suit that `text` begins with, as a word, a letter or a sign, and what follows it.
fn suit_at(text: &str) -> Option<(Suit, &str)> {
    SUITS.iter().find_map(|&(suit, word, signs)| {
        let rest = after(word, text).map(|rest| after("s", rest).unwrap_or(rest));
        Some((suit, rest.or(text.strip_prefix(|c| signs.contains(c)))?))
    })
}

/// The rank that `text` begins with, as a word, a letter or a number, and what follows it.
fn rank_at(text: &str) -> Option<(Rank, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count().min(2);
    let number = text[..digits].parse().ok().map(|number| (number, &text[digits..]));
    let mut names = (1..).zip(RANKS).chain([(1, "a"), (10, "t"), (11, "j"), (12, "q"), (13, "k")]);
    let (number, rest) =
        number.or_else(|| names.find_map(|(number, name)| Some((number, after(name, text)?))))?;
    Some((Rank::from_number(number)?, rest))
}

/// Phones follow a suit sign with a variation selector, and web pages hide other marks in text.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\x1a'
    )
}

/// The card that `text` begins with, and its length. Its rank and suit may stand either way round, with a dash, a
/// space or `of` between them.
pub(super) fn card_at(text: &str) -> Option<(Card, usize)> {
    fn between(text: &str) -> &str {
        let text = text.trim_start_matches(is_invisible);
        let of = [" of ", "_of_", "-of-", "of"].iter().find_map(|of| after(of, text));
        of.or(text.strip_prefix(['-', '‐', '–', '−', ' ', '_'])).unwrap_or(text)
    }
    let rank_first = || {
        rank_at(text).and_then(|(rank, gap)| {
            suit_at(between(gap)).map(|(suit, rest)| (rank, suit, gap, rest))
        })
    };
    let suit_first = || {
        suit_at(text).and_then(|(suit, gap)| {
            rank_at(between(gap)).map(|(rank, rest)| (rank, suit, gap, rest))
        })
    };
    let (rank, suit, gap, rest) = rank_first().or_else(suit_first)?;
    // In `1 H7`, the suit belongs to the next card.
    let is_whole = !gap.starts_with(' ') || !rest.starts_with(char::is_alphanumeric);
    is_whole
        .then(|| (Card::new(rank, suit), text.len() - rest.trim_start_matches(is_invisible).len()))
}

fn card_of(token: &str) -> Option<Card> {
    // Nearly every card of a long batch is a rank and a suit.
    if let &[rank, suit] = token.as_bytes()
        && let Some((rank, suit)) = b"A23456789TJQK"
            .iter()
            .position(|&it| it == rank)
            .zip(b"CDHS".iter().position(|&it| it == suit))
    {
        return Some(Card::new(Rank::from_number(rank as u8 + 1)?, Suit::ALL[suit]));
    }
    let token = token.trim_matches(is_invisible);
    card_at(token).filter(|it| it.1 == token.len()).map(|it| it.0)
}

/// What stands between the gaps of a line, but for cards that take several such words or that share one.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches(|c| is_gap(c) || is_invisible(c));
        let word = line.find(is_gap).unwrap_or(line.len());
        let is_cards = |length: &usize| *length >= word || card_at(&line[*length..]).is_some();
        let length = card_of(&line[..word])
            .map_or_else(|| card_at(line).map(|it| it.1).filter(is_cards), |_| None);
        let token;
        (token, line) = line.split_at(length.unwrap_or(word));
        Some(token).filter(|token| !token.is_empty())
    })
}

impl FromStr for Rank {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        rank_at(text.trim())
            .filter(|it| it.1.is_empty())
            .map(|it| it.0)
            .ok_or_else(|| Error::unexpected("a rank: A, 2 to 10, J, Q or K", text))
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        card_of(text.trim()).ok_or_else(|| {
            let cause = text::check_decoded(text).and_then(|()| text::check_cells(text)).err();
            cause.unwrap_or_else(|| Error::unexpected("a card such as AS, 10h or 7♣", text))
        })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((card, onto)) = text.split_once('>') else {
            return Err(Error::unexpected("a move such as 7H>7C", text));
        };
        Ok(Self { card: card.parse()?, onto: onto.parse()? })
    }
}

/// Reads cards, leftmost first, set apart by spaces, commas, semicolons or new lines, with `#`
/// comments; or Solvitaire's `{"accordion": ["AC", …]}`. An error names the token and its place.
///
/// ```
/// use lastpeg::accordion::Row;
///
/// let row: Row = "1-S, 10h, ♣7  # a comment".parse()?;
/// assert_eq!(row.to_string(), "AS TH 7C");
/// # Ok::<(), lastpeg::Error>(())
/// ```
impl FromStr for Row {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > Self::MAX_TEXT {
            let most = Self::MAX_TEXT;
            return Err(Error::input(format_args!(
                "the row's text is longer than the limit, {most} bytes"
            )));
        }
        let text = text.trim_start_matches(is_invisible).replace("\r\n", "\n");
        let lines: Vec<_> = text.split(['\n', '\r']).map(without_comment).collect();
        let bare = lines.join("\n");
        if bare.trim_start().starts_with('{') {
            return from_tokens(solvitaire_tokens(&bare)?.iter().map(|token| (token.trim(), None)));
        }
        let has_lines = bare.trim_end().contains('\n');
        let tokens = lines.iter().zip(1..).flat_map(|(line, number)| {
            tokens(line).map(move |token| (token, has_lines.then_some(number)))
        });
        from_tokens(tokens)
    }
}

/// Each token comes with its line's number, where that would help to find it.
fn from_tokens<'a>(tokens: impl Iterator<Item = (&'a str, Option<usize>)>) -> Result<Row> {
    // One card more than a deck is sure to hold a repeat, which is then named.
    let (all, mut tokens) = (tokens.take(DECK + 2), Vec::with_capacity(DECK + 2));
    tokens.extend(all);
    if tokens
        .first()
        .is_some_and(|(count, line)| line.is_some() && count.parse() == Ok(tokens.len() - 1))
    {
        tokens.remove(0);
    }
    let cards = tokens.iter().zip(1..).map(|((token, line), place)| {
        token.parse().map_err(|error: Error| match line {
            Some(line) => error.at(format_args!("card {place}, on line {line}")),
            None => error.at(format_args!("card {place}")),
        })
    });
    let cards: Vec<Card> = cards.take(DECK + 1).collect::<Result<_>>()?;
    let Some(places) = first_repeat(&cards) else { return Row::new(&cards) };
    let (model, is_deck) = (tokens[places.0 - 1].0, cards.len().abs_diff(DECK) <= 1);
    let has_ten = tokens.iter().any(|(token, _)| token.contains("10"));
    let missing = absent(&cards).filter(|_| is_deck).map(|card| spelt_like(card, model, has_ten));
    let missing = missing_words(&missing.collect::<Vec<_>>());
    let error = repeated(model, places).reworded(|cause| format!("{cause}{missing}"));
    let follows_a_deck = places.1 == DECK + 1;
    Err(if follows_a_deck { error.advise("for several deals, give --batch FILE") } else { error })
}

/// The cards of the deck that are not among `cards`.
fn absent(cards: &[Card]) -> impl Iterator<Item = Card> {
    deck_by_suit(Suit::ALL).into_iter().filter(|card| !cards.contains(card))
}

/// As in `; 7H and 10D are missing`, or nothing if no card is.
fn missing_words(cards: &[String]) -> String {
    match cards.len() {
        0 => String::new(),
        count => format!("; {} {} missing", listed(cards), if count == 1 { "is" } else { "are" }),
    }
}

/// `card` in the manner of `model`: its suit first or last, as a sign or a letter, and in its case.
fn spelt_like(card: Card, model: &str, has_ten: bool) -> String {
    let rank = card.rank().to_string().replace('T', if has_ten { "10" } else { "T" });
    let suit = if model.is_ascii() { card.to_string().pop() } else { Some(card.suit().sign()) };
    let suit = String::from_iter(suit);
    let spelt = if rank_at(model).is_none() { suit + &rank } else { rank + &suit };
    if model.contains(char::is_uppercase) || !model.is_ascii() {
        spelt
    } else {
        spelt.to_lowercase()
    }
}

fn solvitaire_tokens(text: &str) -> Result<Vec<String>> {
    let deal: Value = serde_json::from_str(text)
        .map_err(|cause| Error::input(format_args!("the deal is not valid JSON: {cause}")))?;
    let Some(Value::Array(piles)) = deal.get("accordion") else {
        return Err(Error::input(r#"a JSON deal needs a list of cards: {"accordion": ["AC", …]}"#));
    };
    let token = |pile: &Value| {
        let card = match pile.as_array().map(Vec::as_slice) {
            Some([only]) => only,
            _ => pile,
        };
        card.as_str().map_or_else(|| card.to_string(), str::to_owned)
    };
    Ok(piles.iter().map(token).collect())
}
