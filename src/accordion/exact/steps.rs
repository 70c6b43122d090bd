//! Sets of moves, as bit masks that line up with a packed row.

use std::marker::PhantomData;

use super::packed::{Packed, Short, spread};
use crate::accordion::rules::rule_set::{FAR, RuleSet};
use crate::accordion::rules::step::Step;

/// A set of moves, each marked at the lowest bit of its left card, and standing for its reverse too.
/// Iterates from the right.
#[derive(Clone, Copy)]
pub(crate) struct StepSet<P> {
    near: u64,
    far: u64,
    layout: PhantomData<P>,
}

impl<P: Packed> StepSet<P> {
    #[inline]
    pub fn new(near: u64, far: u64) -> Self {
        Self { near, far, layout: PhantomData }
    }

    /// The pairs of `row` that make a legal move.
    #[inline]
    pub fn legal(row: &P, piles: usize, rules: RuleSet) -> Self {
        match rules.winning_piles() == 0 && piles == 0 {
            true => Self::new(0, 0),
            false => Self::new(row.targets(piles, rules.near()), row.targets(piles, FAR)),
        }
    }

    #[inline]
    pub fn has_several(self) -> bool {
        // Taking one away clears the lowest mark, and leaves any others.
        let places = self.near | self.far;
        (places & places.wrapping_sub(1)) | (self.near & self.far) != 0
    }

    #[inline]
    pub fn size(self) -> u32 {
        self.near.count_ones() + self.far.count_ones()
    }

    #[inline]
    pub fn insert(&mut self, step: Step) {
        let (place, is_far) = (P::WIDTH * step.left(), u64::from(step.is_far()));
        self.near |= (is_far ^ 1) << place;
        self.far |= is_far << place;
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self::new(self.near & !others.near, self.far & !others.far)
    }

    /// The moves that lie wholly to one side of `step`, at their places once it is played. Each
    /// leads to the same row whether it is played before `step` or after it.
    #[inline]
    pub fn beside(self, step: Step, rules: RuleSet) -> Self {
        // A move is to the left if its right card, `distance` above its mark, is below `step`'s left one.
        // It is to the right if its mark is above `step`'s right card, and then it comes down a place for
        // each card that goes.
        let (left, right) =
            ((1 << (P::WIDTH * step.left())) - 1, !0 << (P::WIDTH * step.right(rules)));
        let further = P::WIDTH * usize::from(step.taken(rules).1.is_some());
        let kept = |marks: u64, distance: usize| {
            marks & left >> (P::WIDTH * distance) | (marks >> P::WIDTH & right) >> further
        };
        Self::new(kept(self.near, rules.near()), kept(self.far, FAR))
    }

    /// The same moves, on the [shortened](Packed::shortened) row.
    #[inline]
    pub fn shortened(self) -> StepSet<Short> {
        match P::WIDTH {
            Short::WIDTH => StepSet::new(self.near, self.far),
            _ => StepSet::new(spread(self.near), spread(self.far)),
        }
    }
}

impl<P: Packed> Iterator for StepSet<P> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let place = (self.near | self.far).checked_ilog2()?;
        // No mark is above `place`, so this is 0 or 1. A far move goes before a near one there.
        let is_far = self.far >> place;
        self.far ^= is_far << place;
        self.near ^= (is_far ^ 1) << place;
        Some(Step::new(place as usize / P::WIDTH, is_far == 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::Dealer;
    use crate::accordion::exact::packed::Long;

    fn finds_the_moves_of_the_plain_rules<P: Packed>(most: usize) {
        for (index, &rules) in (0..6000).zip(RuleSet::ALL.iter().cycle()) {
            let piles = 1 + index as usize % most;
            let row = Dealer::new().rules(rules).cards(piles).seeded(1, index).unwrap();
            let mut steps: Vec<_> = row.steps().filter(|step| !step.is_rightwards(rules)).collect();
            steps.sort_by(|a, b| b.cmp(a));
            let found = StepSet::legal(&P::pack(row.cards()), piles, rules);
            assert_eq!(found.collect::<Vec<_>>(), steps, "{row}");
        }
    }

    #[test]
    fn the_legal_moves_are_those_of_the_plain_rules() {
        finds_the_moves_of_the_plain_rules::<Short>(Short::PILES);
        finds_the_moves_of_the_plain_rules::<Long>(52);
    }

    fn moves_beside_another_commute_with_it<P: Packed>(piles: usize) {
        for (index, &rules) in (0..700).zip(RuleSet::ALL.iter().cycle()) {
            let row = Dealer::new().rules(rules).cards(piles).seeded(2, index).unwrap();
            let steps = StepSet::legal(&P::pack(row.cards()), piles, rules);
            for step in row.steps() {
                let apart = |other: &Step| {
                    other.right(rules) < step.left() || other.left() > step.right(rules)
                };
                let expected: Vec<_> = steps.filter(apart).map(|other| row.name(other)).collect();
                let after = row.after(step);
                let found: Vec<_> =
                    steps.beside(step, rules).map(|other| after.name(other)).collect();
                assert_eq!(found, expected, "{row}");
                for other in found {
                    let swapped = row.play(other).unwrap().play(row.name(step)).unwrap();
                    assert_eq!(after.play(other).unwrap(), swapped);
                }
            }
        }
    }

    #[test]
    fn moves_that_lie_apart_commute() {
        moves_beside_another_commute_with_it::<Short>(Short::PILES);
        moves_beside_another_commute_with_it::<Long>(52);
    }
}
