//! A move by its places, as the searches hold it.

use super::rule_set::{Effect, FAR, RuleSet};

/// Twice the place of the move's left card, plus one if the other is [`FAR`] from it; and the top bit if
/// the left one moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step(pub u8);

const RIGHTWARDS: u8 = 0x80;

impl Step {
    #[inline]
    pub fn new(left: usize, far: bool) -> Self {
        Self(2 * left as u8 + u8::from(far))
    }

    /// The same two cards, of which the left one moves.
    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 | RIGHTWARDS)
    }

    /// This move, and its reverse if the rules have that.
    #[inline]
    pub fn ways(self, rules: RuleSet) -> impl Iterator<Item = Self> {
        (0..1 + u8::from(rules.is_two_way())).map(move |way| Self(self.0 | (way * RIGHTWARDS)))
    }

    #[inline]
    pub fn is_far(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn is_rightwards(self, rules: RuleSet) -> bool {
        rules.is_two_way() && self.0 & RIGHTWARDS != 0
    }

    #[inline]
    pub fn left(self) -> usize {
        usize::from((self.0 & !RIGHTWARDS) >> 1)
    }

    #[inline]
    pub fn right(self, rules: RuleSet) -> usize {
        self.left() + rules.near() + (FAR - rules.near()) * usize::from(self.is_far())
    }

    /// The places of the card that a move names first, and of the other.
    #[inline]
    pub fn ends(self, rules: RuleSet) -> (usize, usize) {
        let (left, right) = (self.left(), self.right(rules));
        if self.is_rightwards(rules) { (left, right) } else { (right, left) }
    }

    /// The place of a card that goes, and of a second if one does, which is further left.
    #[inline]
    pub fn taken(self, rules: RuleSet) -> (usize, Option<usize>) {
        let (left, right) = (self.left(), self.right(rules));
        match rules.effect() {
            Effect::OneCovers => (self.ends(rules).1, None),
            Effect::BothLeave => (right, Some(left)),
            Effect::BetweenLeave => (right - 1, self.is_far().then_some(left + 1)),
        }
    }

    /// Where the card at `place` is after this move, which covers a card, unless it is that one.
    pub fn new_place(self, rules: RuleSet, place: usize) -> Option<usize> {
        let (source, target) = self.ends(rules);
        let place = Some(place).filter(|&place| place != target)?;
        let place = if place == source { target } else { place };
        Some(place - usize::from(place > source))
    }
}
