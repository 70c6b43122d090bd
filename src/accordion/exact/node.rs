//! A row as the searches see it, with the two facts by which they pass over most of the game.

use std::hint::select_unpredictable;

use super::packed::{Long, Packed, Short};
use super::steps::StepSet;
use crate::accordion::rules::card::{Card, CardSet};
use crate::accordion::rules::row::Row;
use crate::accordion::rules::rule_set::{Effect, RuleSet, Variant};
use crate::accordion::rules::step::Step;

/// False only if `row` can't be won.
pub(crate) fn may_win(row: &Row) -> bool {
    row.is_won() || Node::<Long, _>::new(row.cards(), row.variant()).may_win()
}

pub(crate) fn successors_that_may_win(row: Row) -> impl Iterator<Item = Row> {
    let node = Node::<Long, _>::new(row.cards(), row.variant());
    let steps = node.open().flat_map(move |step| step.ways(row.rules()));
    steps.filter(move |&step| node.may_win_after(step)).map(move |step| row.after(step))
}

#[derive(Clone, Copy)]
pub(crate) struct Node<P, V> {
    pub row: P,
    pub piles: usize,
    pub set: CardSet,
    pub variant: V,
    /// Moves after which there is known to be nothing to find.
    ruled_out: StepSet<P>,
}

impl<P: Packed, V: Variant> Node<P, V> {
    #[inline]
    pub fn new(cards: &[Card], variant: V) -> Self {
        let (row, set) = (P::pack(cards), CardSet::of(cards));
        Self { row, piles: cards.len(), set, variant, ruled_out: StepSet::new(0, 0) }
    }

    /// The legal moves that have not been ruled out.
    #[inline]
    pub fn open(&self) -> StepSet<P> {
        StepSet::legal(&self.row, self.piles, self.variant.rules()).without(self.ruled_out)
    }

    /// Notes that there is nothing to find after a move, nor after its reverse. That still holds after
    /// any move that lies wholly to one side of it, since the two could have been played in the other order.
    #[inline]
    pub fn rule_out(&mut self, step: Step) {
        self.ruled_out.insert(step);
    }

    #[inline(always)]
    pub fn after(&self, step: Step) -> Self {
        let rules = self.variant.rules();
        let (first, second) = step.taken(rules);
        let set = self.set.without(self.row.card(first));
        Self {
            row: self.row.after(step, rules),
            piles: self.piles - 1 - usize::from(second.is_some()),
            set: second.map_or(set, |place| set.without(self.row.card(place))),
            variant: self.variant,
            ruled_out: self.ruled_out.beside(step, rules),
        }
    }

    #[inline]
    pub fn is_won(&self) -> bool {
        self.piles <= self.variant.rules().winning_piles()
            && self.variant.last().is_none_or(|last| self.set.contains(last))
    }

    /// No play leaves fewer piles than this. Where piles move only to the left, the leftmost cards
    /// cannot. So they join no two [groups](CardSet::groups) of the others, and one that matches none of
    /// those stays.
    #[inline]
    pub fn lower_bound(&self) -> usize {
        let rules = self.variant.rules();
        match rules.effect() {
            Effect::BothLeave => self.set.unpaired(),
            Effect::BetweenLeave => self.piles.min(2),
            Effect::OneCovers if rules.is_two_way() => self.set.groups(),
            Effect::OneCovers => {
                let fixed = [self.row.card(0), self.row.card(rules.near() - 1)];
                let others = self.set.without(fixed[0]).without(fixed[1]);
                let stays = |card| usize::from(!others.has_match_for(card));
                others.groups()
                    + stays(fixed[0])
                    + if rules.near() == 2 && self.piles > 1 { stays(fixed[1]) } else { 0 }
            }
        }
    }

    /// Whether the card to end on, if there is one, may still end on top. From the first place it can't
    /// cover the last pile, and in the second it keeps the pile next to it from ever moving.
    #[inline]
    pub fn may_end_well(&self) -> bool {
        self.variant.last().is_none_or(|last| {
            let is_early = |place: usize| self.piles > place + 1 && self.row.card(place) == last;
            self.set.contains(last) && !is_early(0) && !is_early(1)
        })
    }

    /// False only if it can't be won.
    #[inline]
    pub fn may_win(&self) -> bool {
        self.lower_bound() <= self.variant.rules().winning_piles() && self.may_end_well()
    }

    /// Whether the row after `step` [may win](Self::may_win). Most don't, and in plain Accordion the cards
    /// tell that before the move is made.
    #[inline(always)]
    pub fn may_win_after(&self, step: Step) -> bool {
        let rules = self.variant.rules();
        if rules != RuleSet::Accordion {
            return self.after(step).may_win();
        }
        // One card leaves the others: it is covered, or else it becomes the leftmost.
        let (first, covers_first) = (self.row.card(0), step.left() == 0);
        let gone =
            self.row.card(select_unpredictable(covers_first, step.right(rules), step.left()));
        let (others, first) = (
            self.set.without(first).without(gone),
            select_unpredictable(covers_first, gone, first),
        );
        others.groups() <= usize::from(others.has_match_for(first))
    }

    /// The same in the short packing, if it fits.
    #[inline]
    pub fn shortened(&self) -> Option<Node<Short, V>> {
        (P::WIDTH == Short::WIDTH || self.piles <= Short::PILES).then(|| Node {
            row: self.row.shortened(),
            piles: self.piles,
            set: self.set,
            variant: self.variant,
            ruled_out: self.ruled_out.shortened(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::accordion::exact::testing::short_rows;
    use crate::plain::accordion::search as plain;

    #[test]
    fn no_line_beats_the_lower_bound() {
        let mut tight = 0;
        for row in short_rows() {
            let node = Node::<Long, _>::new(row.cards(), row.variant());
            let (bound, (wins, fewest)) = (node.lower_bound(), plain(&row));
            assert!(bound <= fewest && (wins == 0 || node.may_win()), "{} {row}", row.rules());
            tight += usize::from(bound == fewest && bound > 1);
        }
        assert!(tight > 20, "{tight}");
    }

    #[test]
    fn a_node_keeps_its_cards_and_open_moves_through_a_move_and_a_shortening() {
        for row in short_rows() {
            let (mut node, rules) = (Node::<Long, _>::new(row.cards(), row.variant()), row.rules());
            let mut tried: Vec<Step> = Vec::new();
            for step in node.open() {
                let (next, plain) = (node.after(step), row.after(step));
                assert_eq!((next.piles, next.set), (plain.piles(), plain.set()));
                assert_eq!(node.may_win_after(step), next.may_win(), "{row}");
                let apart =
                    |s: &&Step| s.right(rules) < step.left() || s.left() > step.right(rules);
                let closed: Vec<_> = tried.iter().filter(apart).map(|&s| row.name(s)).collect();
                let mut open: Vec<_> = plain
                    .steps()
                    .filter(|&s| !s.is_rightwards(rules) && !closed.contains(&plain.name(s)))
                    .collect();
                open.sort_by(|a, b| b.cmp(a));
                assert_eq!(next.open().collect::<Vec<_>>(), open, "{row}");
                assert_eq!(next.shortened().unwrap().open().collect::<Vec<_>>(), open, "{row}");
                node.rule_out(step);
                tried.push(step);
            }
        }
    }
}
