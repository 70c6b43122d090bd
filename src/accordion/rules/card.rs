//! Cards, and sets of them.

use std::fmt;

use serde_with::SerializeDisplay;

/// One of the four suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Suit {
    /// ♣, written `C`.
    Clubs,
    /// ♦, written `D`.
    Diamonds,
    /// ♥, written `H`.
    Hearts,
    /// ♠, written `S`.
    Spades,
}

impl Suit {
    pub(crate) const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// `♣`, `♦`, `♥` or `♠`.
    pub fn sign(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// Whether this is diamonds or hearts.
    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&"CDHS"[*self as usize..][..1])
    }
}

/// Ace to king. Prints as `A`, `2` to `9`, `T`, `J`, `Q` or `K`; also parses from 1 to 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay)]
pub struct Rank(u8);

impl Rank {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=13).map(Self)
    }

    pub(crate) fn from_number(number: u8) -> Option<Self> {
        (1..=13).contains(&number).then_some(Self(number))
    }

    /// From 1 for the ace to 13 for the king.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&"A23456789TJQK"[usize::from(self.0) - 1..][..1])
    }
}

/// A playing card. Prints as `TH`; parses from that and from `10h`, `H10`, `10-H` or `10♥`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay)]
pub struct Card(u8);

/// The bits of a card's code that hold its rank, 1 to 13, so that no card's code is zero.
/// The two bits above them hold its suit.
pub(crate) const RANK_BITS: u8 = 0x0f;

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self((suit as u8) << 4 | rank.0)
    }

    /// Its rank.
    pub fn rank(self) -> Rank {
        Rank(self.0 & RANK_BITS)
    }

    /// Its suit.
    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 >> 4 & 3)]
    }

    /// Whether the two share a suit or a rank.
    pub fn matches(self, other: Self) -> bool {
        // Both are tested, since a branch here could not be predicted.
        (self.rank() == other.rank()) | (self.suit() == other.suit())
    }

    pub(crate) fn code(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_code(code: u8) -> Self {
        Self(code)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rank().fmt(f)?;
        self.suit().fmt(f)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// A set of cards: one bit for each code, which gives each suit a field of 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CardSet(u64);

/// The lowest bit of each suit's field.
const FIELDS: u64 = 0x0001_0001_0001_0001;

impl CardSet {
    pub fn of(cards: &[Card]) -> Self {
        Self(cards.iter().fold(0, |set, card| set | 1 << card.0))
    }

    pub fn contains(self, card: Card) -> bool {
        self.without(card) != self
    }

    #[inline]
    pub fn without(self, card: Card) -> Self {
        Self(self.0 & !(1 << card.0))
    }

    #[inline]
    pub fn has_match_for(self, card: Card) -> bool {
        // A code's suit bits are the place of its suit's field, and its rank bits the place in each.
        self.0 & (0xffff << (card.0 & !RANK_BITS) | FIELDS << (card.0 & RANK_BITS)) != 0
    }

    /// How many pairs of cards share a rank.
    #[inline]
    pub fn rank_pairs(self) -> u32 {
        // Turning the word by one field lines up four of the six pairs of suits, and its halves line
        // up the other two.
        let opposite = self.0 as u32 & (self.0 >> 32) as u32;
        (self.0 & self.0.rotate_right(16)).count_ones() + opposite.count_ones()
    }

    /// So many cards at least are left if matching pairs are taken away: one for each suit that has an odd
    /// number and shares no rank, and one if the rest are odd.
    #[inline]
    pub fn unpaired(self) -> usize {
        let shared =
            self.0 & (self.0.rotate_right(16) | self.0.rotate_right(32) | self.0.rotate_left(16));
        let is_odd_one = |&field: &u32| {
            (shared >> field) as u16 == 0 && ((self.0 >> field) as u16).count_ones() % 2 == 1
        };
        let odd = [0, 16, 32, 48].into_iter().filter(is_odd_one).count();
        odd + (self.0.count_ones() as usize - odd) % 2
    }

    /// The sum of the squares of each suit's number of cards.
    #[inline]
    pub fn suit_squares(self) -> u32 {
        [0, 16, 32, 48].iter().map(|field| ((self.0 >> field) as u16).count_ones().pow(2)).sum()
    }

    /// Into how many groups the cards fall, if cards that match are in one group. A card covers
    /// only cards of its own group, so no play leaves fewer piles than this.
    ///
    /// Each suit is within one group, so the answer depends only on which suits are present and
    /// which pairs of suits share a rank: twelve bits, looked up in a table.
    #[inline]
    pub fn groups(self) -> usize {
        // No rank reaches a field's top bit, so adding 0x7fff sets it just if the field is not empty.
        let occupied = |fields: u64| (fields + 0x7fff * FIELDS) >> 15 & FIELDS;
        let sharing = |suits_on: u32| occupied(self.0 & self.0.rotate_right(16 * suits_on));
        let facts = occupied(self.0) | sharing(1) << 1 | sharing(2) << 2;
        // The product has the three facts of suit s at bit 48 + 3s. The other partial products
        // fall on bits of their own, below 48 or above 59, so nothing carries into those.
        let gathered = facts.wrapping_mul(1 << 48 | 1 << 35 | 1 << 22 | 1 << 9) >> 48;
        GROUPS[gathered as usize & 0xfff].into()
    }
}

/// Bit 3s of the index: suit s is present. Bit 3s + k: it shares a rank with suit s + k, modulo 4.
static GROUPS: [u8; 4096] = {
    let mut table = [0; 4096];
    let mut facts = 0;
    while facts < table.len() {
        // Each suit takes the least label of those that it is linked to; three rounds settle it.
        let mut label = [0, 1, 2, 3];
        let mut step = 0;
        while step < 3 * 8 {
            let (suit, on) = (step % 4, 1 + step / 4 % 2);
            let other = (suit + on) % 4;
            if facts >> (3 * suit + on) & 1 == 1 {
                let least = if label[suit] < label[other] { label[suit] } else { label[other] };
                (label[suit], label[other]) = (least, least);
            }
            step += 1;
        }
        let mut suit = 0;
        while suit < 4 {
            table[facts] += (facts >> (3 * suit) & 1 == 1 && label[suit] == suit) as u8;
            suit += 1;
        }
        facts += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    fn plain_groups(mut cards: Vec<Card>) -> usize {
        let mut groups = 0;
        while let Some(first) = cards.pop() {
            groups += 1;
            let mut open = vec![first];
            while let Some(card) = open.pop() {
                open.extend(cards.extract_if(.., |other| other.matches(card)));
            }
        }
        groups
    }

    /// Four ranks are enough to link the suits in every way that matters.
    #[test]
    fn groups_and_pairs_agree_with_plain_counts() {
        let ranks = [1, 2, 12, 13].map(Rank);
        for subset in 0..1 << 16 {
            let cards: Vec<_> = (0..16)
                .filter(|place| subset >> place & 1 == 1)
                .map(|place| Card::new(ranks[place / 4], Suit::ALL[place % 4]))
                .collect();
            let set = CardSet::of(&cards);
            let count = |rank| cards.iter().filter(|card| card.rank() == rank).count() as u32;
            let pairs = ranks.map(|rank| (0..count(rank)).sum::<u32>());
            assert_eq!(set.rank_pairs(), pairs.iter().sum::<u32>(), "{cards:?}");
            let probe = Card::new(ranks[subset % 4], Suit::ALL[subset % 7 % 4]);
            assert_eq!(set.has_match_for(probe), cards.iter().any(|card| card.matches(probe)));
            assert_eq!(set.groups(), plain_groups(cards.clone()), "{cards:?}");
        }
    }
}
