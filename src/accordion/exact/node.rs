//! A row as the searches see it, with the two facts by which they pass over most of the game.

use super::packed::{Packed, Short};
use super::steps::Steps;
use crate::accordion::rules::card::{Card, CardSet};
use crate::accordion::rules::row::Step;

#[derive(Clone, Copy)]
pub(crate) struct Node<P> {
    pub row: P,
    pub piles: usize,
    pub set: CardSet,
    /// Moves after which there is known to be nothing to find.
    ruled_out: Steps<P>,
}

impl<P: Packed> Node<P> {
    #[inline]
    pub fn new(cards: &[Card]) -> Self {
        let (row, set) = (P::pack(cards), CardSet::of(cards));
        Self { row, piles: cards.len(), set, ruled_out: Steps::new(0, 0) }
    }

    /// The legal moves that have not been ruled out.
    #[inline]
    pub fn open(&self) -> Steps<P> {
        self.row.steps(self.piles).without(self.ruled_out)
    }

    /// Notes that there is nothing to find after a move. That still holds after any move that lies
    /// wholly to one side of it, since the two could have been played in the other order.
    #[inline]
    pub fn rule_out(&mut self, step: Step) {
        self.ruled_out.insert(step);
    }

    #[inline]
    pub fn after(&self, step: Step) -> Self {
        Self {
            row: self.row.after(step),
            piles: self.piles - 1,
            set: self.set.without(self.row.card(step.target())),
            ruled_out: self.ruled_out.beside(step),
        }
    }

    /// No play leaves fewer piles than this. The leftmost card cannot move, so it joins no two
    /// [groups](CardSet::groups) of the others; and if it matches none of them, it stays.
    #[inline]
    pub fn lower_bound(&self) -> usize {
        let leftmost = self.row.card(0);
        let others = self.set.without(leftmost);
        others.groups() + usize::from(!others.has_match_for(leftmost))
    }

    /// The same in the short packing, if it fits.
    #[inline]
    pub fn shortened(&self) -> Option<Node<Short>> {
        (P::WIDTH == Short::WIDTH || self.piles <= Short::PILES).then(|| Node {
            row: self.row.shortened(),
            piles: self.piles,
            set: self.set,
            ruled_out: self.ruled_out.shortened(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::exact::packed::Long;
    use crate::accordion::exact::plain::{short_rows, wins_and_fewest_piles};

    #[test]
    fn no_line_beats_the_lower_bound() {
        let mut tight = 0;
        for row in short_rows() {
            let bound = Node::<Long>::new(row.cards()).lower_bound();
            let (_, fewest) = wins_and_fewest_piles(row);
            assert!(bound <= fewest, "{row}");
            tight += usize::from(bound == fewest && bound > 1);
        }
        assert!(tight > 20, "{tight}");
    }

    #[test]
    fn a_node_keeps_its_cards_and_open_moves_through_a_move_and_a_shortening() {
        for row in short_rows() {
            let mut node = Node::<Long>::new(row.cards());
            let mut tried: Vec<Step> = Vec::new();
            for step in node.open() {
                let (next, plain) = (node.after(step), row.after(step));
                assert_eq!((next.piles, next.set), (plain.piles(), plain.set()));
                let apart = |s: &&Step| s.source() < step.target() || s.target() > step.source();
                let closed: Vec<_> = tried.iter().filter(apart).map(|&s| row.name(s)).collect();
                let mut open: Vec<_> =
                    plain.steps().filter(|&s| !closed.contains(&plain.name(s))).collect();
                open.sort_by(|a, b| b.cmp(a));
                assert_eq!(next.open().collect::<Vec<_>>(), open, "{row}");
                assert_eq!(next.shortened().unwrap().open().collect::<Vec<_>>(), open, "{row}");
                node.rule_out(step);
                tried.push(step);
            }
        }
    }
}
