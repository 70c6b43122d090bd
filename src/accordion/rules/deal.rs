//! Deals from a seed.

use super::card::{Card, Rank, Suit};
use super::row::{DECK, Row};
use crate::base::random::Random;
use crate::base::{Error, Result};

/// The deck with each suit in turn, from ace to king.
pub(crate) fn deck_by_suit(suits: [Suit; 4]) -> [Card; DECK] {
    let mut cards = suits.into_iter().flat_map(|suit| Rank::all().map(move |r| Card::new(r, suit)));
    std::array::from_fn(|_| cards.next().expect("four suits of thirteen fill a deck"))
}

#[inline]
pub(super) fn shuffled(random: &mut Random) -> [Card; DECK] {
    let mut cards = deck_by_suit(Suit::ALL);
    for place in 0..DECK - 1 {
        cards.swap(place, place + random.below((DECK - place) as u64) as usize);
    }
    cards
}

impl Row {
    /// Deal number `index`, counting from 0, of a seed: a uniform shuffle of the deck that is the
    /// same in every release and on every machine.
    pub fn seeded(seed: u64, index: u64) -> Self {
        Self::of_distinct(&shuffled(&mut Random::new(seed, index)))
    }

    /// The row of this one's leftmost `cards` cards. Fails unless that is from one to all of them.
    pub fn first(&self, cards: usize) -> Result<Self> {
        match self.cards().get(..cards) {
            Some(kept @ [_, ..]) => Ok(Self::of_distinct(kept).under(self.variant())),
            _ => Err(Error::input(format_args!(
                "cannot deal {cards} cards: a row has 1 to {}",
                self.piles()
            ))),
        }
    }
}
