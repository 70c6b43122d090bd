//! The exact verdict on a short row, depth first.

use std::cell::RefCell;

use super::card::{Card, CardSet};
use super::packed::{Packed, Short};
use super::row::{Row, Step};

/// The longest row for which this search is the fastest way to a verdict.
pub(super) const MOST_PILES: usize = 20;

/// Rows this short are searched faster than they are looked up.
const FORGOTTEN_PILES: usize = 4;

const SLOT_BITS: u32 = 14;

thread_local! {
    /// Whole rows known to be lost, each in the slot that its hash names until another takes it.
    /// A lost row is lost in any deal, so the table is never cleared and changes no answer.
    static LOST: RefCell<Box<[Short; 1 << SLOT_BITS]>> =
        RefCell::new(vec![Short::default(); 1 << SLOT_BITS].try_into().expect("lengths agree"));
}

/// A winning line, or `None` if there is none.
pub(super) fn win(cards: &[Card]) -> Option<Vec<Step>> {
    let set = CardSet::of(cards);
    if set.groups() > 1 {
        return None;
    }
    let mut line = Vec::new();
    let won = LOST.with_borrow_mut(|lost| Search { lost, line: &mut line }.long(cards, set));
    line.reverse();
    won.then_some(line)
}

struct Search<'a> {
    lost: &'a mut [Short; 1 << SLOT_BITS],
    /// Written as the search returns from a win, so last move first.
    line: &'a mut Vec<Step>,
}

impl Search<'_> {
    fn long(&mut self, cards: &[Card], set: CardSet) -> bool {
        if cards.len() <= Short::PILES {
            return self.short(Short::pack(cards), cards.len(), set);
        }
        let row = Row::of_distinct(cards);
        let winning = row.steps().find(|&step| {
            let left = set.without(cards[step.target()]);
            left.groups() == 1 && self.long(row.after(step).cards(), left)
        });
        self.line.extend(winning);
        winning.is_some()
    }

    fn short(&mut self, row: Short, piles: usize, set: CardSet) -> bool {
        if piles == 1 {
            return true;
        }
        if piles > FORGOTTEN_PILES {
            // Marked at once: a win takes the mark back, and no row is its own descendant.
            let slot = &mut self.lost[(row.mix() >> (64 - SLOT_BITS)) as usize];
            if std::mem::replace(slot, row) == row {
                return false;
            }
        }
        for step in row.steps(piles) {
            let left = set.without(row.card(step.target()));
            if left.groups() == 1 && self.short(row.after(step), piles - 1, left) {
                self.lost[(row.mix() >> (64 - SLOT_BITS)) as usize] = Short::default();
                self.line.push(step);
                return true;
            }
        }
        false
    }
}
