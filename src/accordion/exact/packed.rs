//! Rows packed into words, so that a few operations find all their moves or play one.
//!
//! Two packed rows are equal only if the rows are, length included, since no rank is zero.

use bytemuck::{Pod, Zeroable};

use crate::accordion::rules::card::{Card, RANK_BITS};
use crate::accordion::rules::rule_set::RuleSet;
use crate::accordion::rules::step::Step;

/// A packed row. The caller keeps count of its piles.
pub(crate) trait Packed: Copy + Eq + Pod {
    /// The bits that each pile has in a word.
    const WIDTH: usize;

    fn pack(cards: &[Card]) -> Self;

    fn card(&self, place: usize) -> Card;

    /// The piles that match the one `distance` places to their right: the lowest bit of each.
    fn targets(&self, piles: usize, distance: usize) -> u64;

    fn after(&self, step: Step, rules: RuleSet) -> Self;

    /// The same row, which must have at most [`Short::PILES`] piles.
    fn shortened(&self) -> Short;

    /// A hash, whose high bits are its best.
    fn mix(&self) -> u64;
}

/// Mixes two words: the halves of their product, in which each bit of either reaches many. The
/// constants keep a word of zeros from hiding the other.
#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// Plays a move on a word that gives each pile a field of `WIDTH` bits.
#[inline(always)]
fn play<const WIDTH: usize>(word: u64, step: Step, rules: RuleSet) -> u64 {
    // The fields below a place stay, and those above it come down by one to close the gap.
    let closed = |staying: u64, place: usize, word: u64| {
        let below = (1 << (WIDTH * place)) - 1;
        staying & below | word >> WIDTH & !below
    };
    if rules.has_pairs() {
        let (first, second) = step.taken(rules);
        let word = closed(word, first, word);
        return second.map_or(word, |place| closed(word, place, word));
    }
    let ((source, target), apart) = (step.ends(rules), WIDTH * (step.right(rules) - step.left()));
    let moved = if step.is_rightwards(rules) { word << apart } else { word >> apart };
    // `a ^ (a ^ b) & mask` is `b` under the mask and `a` elsewhere: the source's field on the target.
    let covered = word ^ (word ^ moved) & ((1 << WIDTH) - 1) << (WIDTH * target);
    closed(covered, source, if step.is_rightwards(rules) { covered } else { word })
}

/// Moves each of a word's low 16 bits from place `k` to place `4 * k`. Each line halves the groups
/// (of 8 bits, 4, 2, 1): it copies the word up by three times a group's length, and the mask keeps
/// the lower half of each old group from the original and the upper half from the copy.
#[inline]
pub(crate) fn spread(word: u64) -> u64 {
    let word = (word | word << 24) & 0x0000_00ff_0000_00ff;
    let word = (word | word << 12) & 0x000f_000f_000f_000f;
    let word = (word | word << 6) & 0x0303_0303_0303_0303;
    (word | word << 3) & 0x1111_1111_1111_1111
}

/// Up to 16 piles, each with four bits of either word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Short {
    ranks: u64,
    suits: u64,
}

impl Short {
    pub const PILES: usize = 16;
}

impl Packed for Short {
    const WIDTH: usize = 4;

    #[inline]
    fn pack(cards: &[Card]) -> Self {
        cards.iter().rfold(Self::default(), |row, card| Self {
            ranks: row.ranks << 4 | u64::from(card.code() & RANK_BITS),
            suits: row.suits << 4 | u64::from(card.code() >> 4),
        })
    }

    #[inline]
    fn card(&self, place: usize) -> Card {
        let field = |word: u64| (word >> (4 * place)) as u8 & 15;
        Card::from_code(field(self.suits) << 4 | field(self.ranks))
    }

    #[inline]
    fn targets(&self, piles: usize, distance: usize) -> u64 {
        const LOW: u64 = 0x7777_7777_7777_7777;
        // `present` has the top bit of each pile's field. After the XOR, a field is zero where the
        // two piles agree.
        let (present, shift) = (!LOW >> (64 - 4 * piles), 4 * distance);
        let (ranks, suits) = (self.ranks ^ self.ranks >> shift, self.suits ^ self.suits >> shift);
        // Adding 7 to a field's low three bits carries into its top bit unless they are zero, and
        // never into the next field. A rank may also differ in its top bit; a suit has only two.
        (!((((ranks & LOW) + LOW) | ranks) & (suits + LOW)) & present >> shift) >> 3
    }

    #[inline(always)]
    fn after(&self, step: Step, rules: RuleSet) -> Self {
        Self {
            ranks: play::<4>(self.ranks, step, rules),
            suits: play::<4>(self.suits, step, rules),
        }
    }

    #[inline]
    fn shortened(&self) -> Short {
        *self
    }

    #[inline]
    fn mix(&self) -> u64 {
        fold(self.ranks, self.suits)
    }
}

/// Up to 52 piles: word `k` holds bit `k` of each card's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Long([u64; 6]);

impl Long {
    /// The places whose cards have the code of `card` at those `bits`, which include the rank's.
    #[inline]
    pub fn alike(&self, card: Card, bits: u8) -> u64 {
        let words = self.0.iter().enumerate().filter(|&(bit, _)| bits >> bit & 1 == 1);
        words.fold(u64::MAX, |all, (bit, &word)| {
            all & if card.code() >> bit & 1 == 1 { word } else { !word }
        })
    }
}

impl Packed for Long {
    const WIDTH: usize = 1;

    fn pack(cards: &[Card]) -> Self {
        Self(std::array::from_fn(|bit| {
            cards.iter().rfold(0, |word, card| word << 1 | u64::from(card.code() >> bit & 1))
        }))
    }

    #[inline]
    fn card(&self, place: usize) -> Card {
        Card::from_code(self.0.iter().rfold(0, |code, word| code << 1 | (word >> place) as u8 & 1))
    }

    #[inline]
    fn targets(&self, piles: usize, distance: usize) -> u64 {
        // Two piles differ in rank if any of the first four words differs at their places, and in
        // suit if either of the last two does. The mask drops targets whose source is past the end.
        let differ = |words: &[u64]| words.iter().fold(0, |any, w| any | w ^ w >> distance);
        !(differ(&self.0[..4]) & differ(&self.0[4..])) & ((1 << piles) - 1) >> distance
    }

    #[inline(always)]
    fn after(&self, step: Step, rules: RuleSet) -> Self {
        let mut words = self.0;
        for word in &mut words {
            *word = play::<1>(*word, step, rules);
        }
        Self(words)
    }

    #[inline]
    fn shortened(&self) -> Short {
        // Spreading word `k` and shifting it by `k` puts bit `k` of each code in its pile's field.
        let fields = |words: &[u64]| words.iter().rfold(0, |all, &word| all << 1 | spread(word));
        Short { ranks: fields(&self.0[..4]), suits: fields(&self.0[4..]) }
    }

    #[inline]
    fn mix(&self) -> u64 {
        let [a, b, c, d, e, f] = self.0;
        fold(fold(a, b) ^ fold(c, d).rotate_left(23), fold(e, f))
    }
}

#[cfg(test)]
mod tests {
    use bitvec::prelude::*;

    use super::*;
    use crate::accordion::Dealer;

    fn follows_the_plain_rules<P: Packed + std::fmt::Debug>(most: usize) {
        for (index, &rules) in (0..6000).zip(RuleSet::ALL.iter().cycle()) {
            let row = Dealer::new()
                .rules(rules)
                .cards(1 + index as usize % most)
                .seeded(1, index)
                .unwrap();
            let packed = P::pack(row.cards());
            let cards: Vec<_> = (0..row.piles()).map(|place| packed.card(place)).collect();
            assert_eq!(cards, row.cards());
            for step in row.steps() {
                assert_eq!(packed.after(step, rules), P::pack(row.after(step).cards()), "{row}");
            }
            if row.piles() <= Short::PILES {
                assert_eq!(packed.shortened(), Short::pack(row.cards()));
            }
        }
    }

    #[test]
    fn spreading_moves_each_bit_to_four_times_its_place() {
        for word in 0..=u16::MAX {
            let mut plain = bitarr![u16, Lsb0; 0; 64];
            word.view_bits::<Lsb0>().iter_ones().for_each(|place| plain.set(4 * place, true));
            assert_eq!(spread(word.into()), plain.load_le::<u64>());
        }
    }

    #[test]
    fn packed_rows_follow_the_plain_rules() {
        follows_the_plain_rules::<Short>(Short::PILES);
        follows_the_plain_rules::<Long>(52);
    }
}
