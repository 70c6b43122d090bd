//! Deals of any of the games.

use std::path::Path;

use super::card::{Card, Rank, Suit};
use super::deal::shuffled;
use super::notation::stated_last;
use super::pysol::{Numbered, SUITS, numbers};
use super::row::{DECK, Row};
use super::rule_set::{Relative, RuleSet};
use crate::base::random::Random;
use crate::base::words::quoted;
use crate::base::{Error, Result, text};

/// Makes the rows of one of the games: from a seed, from a PySolFC game number, or from text.
///
/// ```
/// use lastpeg::accordion::{Dealer, RuleSet, Solver};
/// use lastpeg::{Silent, Verdict};
///
/// let row = Dealer::new().rules(RuleSet::RoyalMarriage).pysol("1")?;
/// assert!(row.to_string().starts_with("QH JD 2D"));
/// assert_eq!(Solver::new().solve(&row, &Silent)?.verdict, Verdict::Won);
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Dealer {
    rules: Option<RuleSet>,
    last: Option<Card>,
    cards: Option<usize>,
}

impl Dealer {
    /// One of whole decks of plain Accordion.
    pub fn new() -> Self {
        Self::default()
    }

    /// One of the game and the card to end on that these name, where they are given.
    pub fn named(rules: Option<&str>, last: Option<&str>) -> Result<Self> {
        let (rules, last) = (rules.map(str::parse).transpose()?, last.map(str::parse).transpose()?);
        Ok(Self { rules, last, cards: None })
    }

    /// Deals this game.
    pub fn rules(self, rules: RuleSet) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Deals Accordion's Revenge, to end on `card`. Without this, a shuffle draws the card as PySolFC
    /// does, and a text must state it.
    pub fn last(self, card: Card) -> Self {
        Self { last: Some(card), ..self }
    }

    /// Deals only the first so many cards. Royal Marriage still ends with its king.
    pub fn cards(self, cards: impl Into<Option<usize>>) -> Self {
        Self { cards: cards.into(), ..self }
    }

    /// The game that it deals.
    pub fn rule_set(&self) -> RuleSet {
        self.rules.or(self.last.map(|_| RuleSet::Revenge)).unwrap_or_default()
    }

    /// How many cards each of its shuffles has.
    pub(crate) fn row_length(&self) -> usize {
        self.cards.unwrap_or(DECK)
    }

    /// The game's form of [`Row::seeded`].
    pub fn seeded(&self, seed: u64, index: u64) -> Result<Row> {
        self.seeded_for_tally(seed, index).and_then(with_its_last)
    }

    /// The same, where a card to end on that was not dealt makes a lost game and no error.
    #[inline]
    pub(crate) fn seeded_for_tally(&self, seed: u64, index: u64) -> Result<Row> {
        let mut random = Random::new(seed, index);
        self.dealt(shuffled(&mut random), |among| random.below(among as u64) as usize)
    }

    /// The game's form of [`Row::pysol`].
    pub fn pysol(&self, number: &str) -> Result<Row> {
        let mut games = numbers(number)?;
        match (games.next(), games.next()) {
            (Some(game), None) => self.numbered(game),
            _ => Err(Error::input(format_args!(
                "{} is a range of games, but one is needed here",
                quoted(number)
            ))),
        }
    }

    /// The game's form of [`Row::pysol_range`].
    pub fn pysol_range(self, range: &str) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
        Ok(numbers(range)?.map(move |game| self.numbered(game)))
    }

    /// The row of `text`, in the order given. It may state the card to end on, as `# last 7C` or as the
    /// field `last` of its JSON.
    pub fn parse(&self, text: &str) -> Result<Row> {
        let row = self.cut(text.parse()?)?;
        let unstated = || {
            Error::input("Accordion's Revenge needs the card to end on")
                .advise("give --last CARD, or end the row with `# last CARD`")
        };
        self.ruled(row, || stated_last(text)?.ok_or_else(unstated)).and_then(with_its_last)
    }

    /// The same from a file, as [`Row::read`] reads it.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Row> {
        let path = path.as_ref();
        let in_file =
            |error: Error| if path == Path::new("-") { error } else { error.at(path.display()) };
        self.parse(&text::read(path, Row::MAX_TEXT)?).map_err(in_file)
    }

    /// `row`, which is of its game, cut to its length. Fails if that loses the card to end on.
    pub fn shortened(&self, row: Row) -> Result<Row> {
        self.cut(row).and_then(with_its_last)
    }

    fn numbered(&self, game: Numbered) -> Result<Row> {
        let (cards, draw) = game.shuffled();
        self.dealt(cards, draw).and_then(with_its_last)
    }

    #[inline]
    fn cut(&self, row: Row) -> Result<Row> {
        self.cards.map_or(Ok(row), |cards| row.first(cards))
    }

    /// `draw` goes on from the shuffle, and picks one of so many.
    #[inline]
    fn dealt(&self, mut cards: [Card; DECK], mut draw: impl FnMut(usize) -> usize) -> Result<Row> {
        let card = |suit, rank| Card::new(Rank::all().nth(rank).expect("one of thirteen"), suit);
        if self.rule_set() == RuleSet::RoyalMarriage {
            let [queen, king] = [11, 12].map(|rank| card(Suit::Hearts, rank));
            cards.sort_by_key(|&card| (card != queen, card == king));
            cards[self.row_length().clamp(2, DECK) - 1..].rotate_right(1);
        }
        let row = self.cut(Row::of_distinct(&cards))?;
        self.ruled(row, || {
            let allowed = may_be_last(row.cards());
            let drawn = std::iter::repeat_with(|| card(SUITS[draw(4)], draw(13)));
            Ok(drawn.take(1 << 16).find(|card| allowed.contains(card)).unwrap_or(allowed[0]))
        })
    }

    /// `last` is asked for the card to end on, if one is needed and none was given.
    #[inline]
    fn ruled(&self, row: Row, last: impl FnOnce() -> Result<Card>) -> Result<Row> {
        let (rules, given) = (self.rule_set(), self.last);
        let last = match rules {
            RuleSet::Revenge => Some(given.map_or_else(last, Ok)?),
            _ if given.is_some() => {
                let only = "only Accordion's Revenge has";
                return Err(Error::input(format_args!(
                    "{} has no card to end on; {only}",
                    rules.title()
                )));
            }
            _ => None,
        };
        Ok(row.under(Relative { rules, last }))
    }
}

impl Row {
    /// Reads one row from a file of at most [`MAX_TEXT`](Self::MAX_TEXT) bytes, in UTF-8, or
    /// in UTF-16 with a byte-order mark. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Dealer::new().read(path)
    }

    /// The row that PySolFC deals for a game number: 1 to 10^20, or `ms1` to `ms8589934591`.
    /// The digits may be grouped, as in PySolFC's status bar: `#1234-5678-9012-3456-7890`.
    ///
    /// ```
    /// let row = lastpeg::accordion::Row::pysol("1")?;
    /// assert!(row.to_string().starts_with("JD 2D 9H JC"));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn pysol(number: &str) -> Result<Self> {
        Dealer::new().pysol(number)
    }

    /// The rows of a range of PySolFC games, such as `1-3`, `1000..2000` or `ms1-ms9`, or of one game.
    ///
    /// ```
    /// assert_eq!(lastpeg::accordion::Row::pysol_range("1-3")?.count(), 3);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn pysol_range(range: &str) -> Result<impl Iterator<Item = Self> + use<>> {
        Ok(numbers(range)?.map(|game| Self::of_distinct(&game.shuffled().0)))
    }
}

/// The cards from which Accordion's Revenge draws the one to end on. In the first two places a card can never end
/// on top, unless they are all the row.
pub(crate) fn may_be_last(cards: &[Card]) -> &[Card] {
    &cards[(cards.len() - 1).min(2)..]
}

fn with_its_last(row: Row) -> Result<Row> {
    match row.last().filter(|&last| row.place(last).is_none()) {
        Some(card) => {
            Err(Error::input(format_args!("the card to end on, {card}, is not in the row")))
        }
        None => Ok(row),
    }
}
