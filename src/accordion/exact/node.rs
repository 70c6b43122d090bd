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
    barren: Steps<P>,
}

impl<P: Packed> Node<P> {
    #[inline]
    pub fn new(cards: &[Card]) -> Self {
        let (row, set) = (P::pack(cards), CardSet::of(cards));
        Self { row, piles: cards.len(), set, barren: Steps::new(0, 0) }
    }

    /// The legal moves that are not known to be barren.
    #[inline]
    pub fn open(&self) -> Steps<P> {
        self.row.steps(self.piles).without(self.barren)
    }

    /// Notes that there is nothing to find after a move. That still holds after any move that lies
    /// wholly to one side of it, since the two could have been played in the other order.
    #[inline]
    pub fn rule_out(&mut self, step: Step) {
        self.barren.insert(step);
    }

    #[inline]
    pub fn after(&self, step: Step) -> Self {
        Self {
            row: self.row.after(step),
            piles: self.piles - 1,
            set: self.set.without(self.row.card(step.target())),
            barren: self.barren.beside(step),
        }
    }

    /// No play leaves fewer piles than this. The leftmost card cannot move, so it joins no two
    /// [groups](CardSet::groups) of the others; and if it matches none of them, it stays.
    #[inline]
    pub fn floor(&self) -> usize {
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
            barren: self.barren.shortened(),
        })
    }
}
