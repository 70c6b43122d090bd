//! The row of piles, and the plain rules.

use std::fmt;

use serde_with::SerializeDisplay;

use super::card::{Card, CardSet};
use super::rule_set::{Effect, FAR, Relative, RuleSet, Variant, by_variant};
use super::step::Step;
use crate::base::{Error, Result};

/// The cards in a deck, and so the most piles in a row.
pub(crate) const DECK: usize = 52;

/// One pile put on another, each named by its top card. Prints and parses as `7H>7C`. In a game that
/// [has pairs](RuleSet::has_pairs), it is the right card of the pair and then the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay)]
pub struct Move {
    /// The top card of the pile that moves.
    pub card: Card,
    /// The card that it covers.
    pub onto: Card,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.card, self.onto)
    }
}

/// The top cards of up to 52 piles, leftmost first, and the rules that they are played by. Covered cards
/// play no further part. A [`Dealer`](super::dealer::Dealer) makes the rows of Accordion's relatives.
///
/// ```
/// use lastpeg::accordion::Row;
///
/// let row: Row = "7C 2D KS 7H".parse()?;
/// let only = row.moves().next().unwrap();
/// assert_eq!(only.to_string(), "7H>7C");
/// assert_eq!(row.play(only)?.to_string(), "7H 2D KS");
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Row {
    /// Blank from `piles` on.
    cards: [Card; DECK],
    piles: u8,
    variant: Relative,
}

const BLANK: Card = Card::from_code(0);

/// The places of the first card that comes twice, counted from 1.
pub(super) fn first_repeat(cards: &[Card]) -> Option<(usize, usize)> {
    let mut places = [0; 64];
    (1..).zip(cards).find_map(|(second, card)| {
        let first = std::mem::replace(&mut places[usize::from(card.code())], second);
        (first != 0).then_some((first, second))
    })
}

pub(super) fn repeated(card: impl fmt::Display, (first, second): (usize, usize)) -> Error {
    Error::input(format_args!("{card} is repeated: it is card {first} and card {second}"))
}

impl Row {
    /// A row of these cards. Fails if there are none, or if one is repeated.
    pub fn new(cards: &[Card]) -> Result<Self> {
        if cards.is_empty() {
            return Err(Error::input("the row is empty: give 1 to 52 cards, such as AS TH 7C"));
        }
        match first_repeat(cards) {
            Some(places) => Err(repeated(cards[places.0 - 1], places)),
            None => Ok(Self::of_distinct(cards)),
        }
    }

    pub(crate) fn of_distinct(cards: &[Card]) -> Self {
        let mut row =
            Self { cards: [BLANK; DECK], piles: cards.len() as u8, variant: Relative::default() };
        row.cards[..cards.len()].copy_from_slice(cards);
        row
    }

    /// The top cards, leftmost first.
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.piles()]
    }

    /// The same cards in another game.
    pub(crate) fn under(self, variant: Relative) -> Self {
        Self { variant, ..self }
    }

    pub(crate) fn variant(&self) -> Relative {
        self.variant
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> RuleSet {
        self.variant.rules
    }

    /// In Accordion's Revenge, the card that must be on top at the end.
    pub fn last(&self) -> Option<Card> {
        self.variant.last
    }

    /// Its rules in two sentences, for a player.
    pub fn rules_in_words(&self) -> String {
        self.rules().words(self.last())
    }

    /// Whether the game is won.
    pub fn is_won(&self) -> bool {
        self.piles() <= self.rules().winning_piles()
            && self.last().is_none_or(|last| self.cards[0] == last)
    }

    /// How many piles there are. Only a won game of Bayan has none.
    pub fn piles(&self) -> usize {
        self.piles.into()
    }

    /// Where this card is on top, counting from 0 at the left.
    pub fn place(&self, card: Card) -> Option<usize> {
        self.cards().iter().position(|&top| top == card)
    }

    /// The legal moves, by their right cards from left to right, the nearer first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps().map(|step| self.name(step))
    }

    /// The row after a move. Fails, saying why, if the move is not legal.
    pub fn play(&self, played: Move) -> Result<Self> {
        Ok(self.after(self.step_of(played)?))
    }

    /// The two cards of a pair may come in either order.
    pub(crate) fn step_of(&self, played: Move) -> Result<Step> {
        let (Move { card, onto }, rules) = (played, self.rules());
        let find = |card| self.place(card).ok_or_else(|| Self::not_on_top(card));
        let (source, target) = (find(card)?, find(onto)?);
        let (distance, may_turn) =
            (source.abs_diff(target), rules.is_two_way() || rules.has_pairs());
        if !rules.reaches(distance) || source < target && !may_turn {
            return Err(Error::input(format_args!("{onto} is not {} {card}", rules.reach())));
        }
        if !card.matches(onto) {
            return Err(Error::input(format_args!(
                "{card} and {onto} share neither suit nor rank"
            )));
        }
        let step = Step::new(source.min(target), distance == FAR);
        Ok(if source < target && rules.is_two_way() { step.reversed() } else { step })
    }

    /// The error for a move that names a card which is covered, or not in the row.
    pub(crate) fn not_on_top(card: Card) -> Error {
        Error::input(format_args!("no pile has {card} on top"))
    }

    pub(crate) fn set(&self) -> CardSet {
        CardSet::of(self.cards())
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        let rules = self.rules();
        let from = move |right: usize| {
            [rules.near(), FAR]
                .map(|by| right.checked_sub(by).map(|left| Step::new(left, by == FAR)))
        };
        let pairs = (1..self.piles()).flat_map(from).flatten();
        pairs.filter(move |&step| self.allows(step, rules)).flat_map(move |step| step.ways(rules))
    }

    #[inline(always)]
    fn allows(&self, step: Step, rules: RuleSet) -> bool {
        let right = step.right(rules);
        right < self.piles() && self.cards[right].matches(self.cards[step.left()])
    }

    pub(crate) fn name(&self, step: Step) -> Move {
        self.name_by(step, self.rules())
    }

    #[inline(always)]
    fn name_by(&self, step: Step, rules: RuleSet) -> Move {
        let (source, target) = step.ends(rules);
        Move { card: self.cards[source], onto: self.cards[target] }
    }

    pub(crate) fn after(mut self, step: Step) -> Self {
        self.apply(step, self.rules());
        self
    }

    /// `rules` are its own, which the caller may know at compile time.
    #[inline(always)]
    pub(crate) fn apply(&mut self, step: Step, rules: RuleSet) {
        if rules.effect() == Effect::OneCovers {
            let (source, target) = step.ends(rules);
            self.cards[target] = self.cards[source];
            return self.close(source);
        }
        let (first, second) = step.taken(rules);
        self.close(first);
        second.inspect(|&place| self.close(place));
    }

    #[inline(always)]
    fn close(&mut self, place: usize) {
        self.cards.copy_within(place + 1.., place);
        self.cards[DECK - 1] = BLANK;
        self.piles -= 1;
    }

    /// Plays a search's line by the plain rules, and names its moves. No line leaves the library
    /// unless it is legal and ends as was claimed.
    pub(crate) fn replay(
        mut self,
        line: &[Step],
        is_as_claimed: impl Fn(&Self) -> bool,
    ) -> Result<Vec<Move>> {
        let mut moves = Vec::with_capacity(line.len());
        by_variant!(self, |variant| for &step in line {
            if !self.allows(step, variant.rules()) {
                return Err(Error::internal(format_args!("a search broke the rules at {self}")));
            }
            moves.push(self.name_by(step, variant.rules()));
            self.apply(step, variant.rules());
        });
        match is_as_claimed(&self) {
            true => Ok(moves),
            false => Err(Error::internal(format_args!("a search stopped short at {self}"))),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.cards().split_first() else { return Ok(()) };
        first.fmt(f)?;
        rest.iter().try_for_each(|card| write!(f, " {card}"))
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_refuses_an_illegal_or_unfinished_line() {
        let row: Row = "7C 7D 2D".parse().unwrap();
        let [first, second] = [0, 1].map(|target| Step::new(target, false));
        assert_eq!(row.replay(&[first, first], Row::is_won).unwrap().len(), 2);
        for line in [&[first][..], &[second, first], &[Step::new(0, true), first]] {
            assert_eq!(
                row.replay(line, Row::is_won).unwrap_err().kind(),
                crate::base::ErrorKind::Internal
            );
        }
    }
}
