//! The row of piles, and the plain rules.

use std::fmt;

use super::card::{Card, CardSet};
use crate::accordion::fault::AccordionFault;
use crate::{Error, Result};

/// The cards in a deck, and so the most piles in a row.
pub(crate) const DECK: usize = 52;

/// How far to the left a pile may move.
pub(crate) const DISTANCES: [usize; 2] = [1, 3];

/// One pile put on another, each named by its top card. Prints and parses as `7H>7C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// A move by its places, as the searches hold it: twice the target's place, plus one for a move
/// over three places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step(pub u8);

impl Step {
    #[inline]
    pub fn new(target: usize, far: bool) -> Self {
        Self(2 * target as u8 + u8::from(far))
    }

    #[inline]
    pub fn target(self) -> usize {
        usize::from(self.0 >> 1)
    }

    #[inline]
    pub fn is_far(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn source(self) -> usize {
        self.target() + 1 + 2 * usize::from(self.is_far())
    }

    /// Where the card at `place` is after this move, unless it is covered.
    pub fn new_place(self, place: usize) -> Option<usize> {
        match place {
            _ if place == self.target() => None,
            _ if place == self.source() => Some(self.target()),
            _ => Some(place - usize::from(place > self.source())),
        }
    }
}

/// The top cards of 1 to 52 piles, leftmost first. Covered cards play no further part.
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
}

const BLANK: Card = Card::from_code(0);

impl Row {
    /// A row of these cards. Fails if there are none, or if one is repeated.
    pub fn new(cards: &[Card]) -> Result<Self> {
        if cards.is_empty() {
            return Err(AccordionFault::EmptyRow.into());
        }
        let mut places = [0; 64];
        for (second, &card) in (1..).zip(cards) {
            let first = std::mem::replace(&mut places[usize::from(card.code())], second);
            if first != 0 {
                return Err(AccordionFault::RepeatedCard { card, first, second }.into());
            }
        }
        Ok(Self::of_distinct(cards))
    }

    pub(crate) fn of_distinct(cards: &[Card]) -> Self {
        let mut row = Self { cards: [BLANK; DECK], piles: cards.len() as u8 };
        row.cards[..cards.len()].copy_from_slice(cards);
        row
    }

    /// The top cards, leftmost first.
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.piles()]
    }

    /// How many piles there are. One pile is a won game.
    pub fn piles(&self) -> usize {
        self.piles.into()
    }

    /// Where this card is on top, counting from 0 at the left.
    pub fn place(&self, card: Card) -> Option<usize> {
        self.cards().iter().position(|&top| top == card)
    }

    /// The legal moves, by source from left to right, the nearer target first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps().map(|step| self.name(step))
    }

    /// The row after a move. Fails, saying why, if the move is not legal.
    pub fn play(&self, played: Move) -> Result<Self> {
        let Move { card, onto } = played;
        let find = |card| self.place(card).ok_or(AccordionFault::NotOnTop { card });
        let (source, target) = (find(card)?, find(onto)?);
        if !DISTANCES.contains(&source.wrapping_sub(target)) {
            return Err(AccordionFault::WrongDistance { played }.into());
        }
        if !card.matches(onto) {
            return Err(AccordionFault::NoMatch { played }.into());
        }
        Ok(self.after(Step::new(target, source - target == 3)))
    }

    pub(crate) fn set(&self) -> CardSet {
        CardSet::of(self.cards())
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        let from = |source: usize| {
            DISTANCES.map(|by| source.checked_sub(by).map(|target| Step::new(target, by == 3)))
        };
        (1..self.piles()).flat_map(from).flatten().filter(|&step| self.allows(step))
    }

    fn allows(&self, step: Step) -> bool {
        step.source() < self.piles() && self.cards[step.source()].matches(self.cards[step.target()])
    }

    pub(crate) fn name(&self, step: Step) -> Move {
        Move { card: self.cards[step.source()], onto: self.cards[step.target()] }
    }

    pub(crate) fn after(mut self, step: Step) -> Self {
        self.apply(step);
        self
    }

    fn apply(&mut self, step: Step) {
        self.cards[step.target()] = self.cards[step.source()];
        self.cards.copy_within(step.source() + 1.., step.source());
        self.cards[DECK - 1] = BLANK;
        self.piles -= 1;
    }

    /// Plays a search's line by the plain rules, and names its moves. No line leaves the library
    /// unless it is legal and ends with the number of piles that was claimed.
    pub(crate) fn replay(mut self, line: &[Step], piles_left: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::with_capacity(line.len());
        for &step in line {
            if !self.allows(step) {
                return Err(Error::internal(format_args!("a search broke the rules at {self}")));
            }
            moves.push(self.name(step));
            self.apply(step);
        }
        match self.piles() == piles_left {
            true => Ok(moves),
            false => Err(Error::internal(format_args!("a search stopped short at {self}"))),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards[0].fmt(f)?;
        self.cards()[1..].iter().try_for_each(|card| write!(f, " {card}"))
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
        assert_eq!(row.replay(&[first, first], 1).unwrap().len(), 2);
        for line in [&[first][..], &[second, first], &[Step::new(0, true), first]] {
            assert_eq!(row.replay(line, 1).unwrap_err().kind(), crate::ErrorKind::Internal);
        }
    }
}
