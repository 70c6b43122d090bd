//! How likely a row looks to be won. It affects only the speed of a [beam](super::beam).
//!
//! The relatives' weights were tuned one at a time, for the most deals won by a narrow beam.

use super::node::Node;
use super::packed::{Long, Packed};
use crate::accordion::rules::card::RANK_BITS;
use crate::accordion::rules::rule_set::{FAR, RuleSet, Variant};

pub const MOST_PROMISE: u32 = (1 << 12) - 1;

/// The piles at the right end, where cards of one rank can sweep up the rest.
const TAIL: usize = 6;

/// `node` has that many `moves`.
#[inline]
pub fn promise(node: &Node<Long, impl Variant>, moves: u32) -> u32 {
    let (rules, Node { row, piles, set, .. }) = (node.variant.rules(), *node);
    // For a near move, a far one, two cards of a rank, and a card of the last one's rank in the tail.
    let [near, far, pair, in_tail] = match rules {
        RuleSet::Accordion => return set.rank_pairs() + 4 * moves,
        _ if piles == 0 => return 0,
        RuleSet::Relaxed => [10, 4, 10, 0],
        RuleSet::Skidoo => [16, 10, 10, 6],
        RuleSet::Revenge => [10, 16, 16, 14],
        _ => [16, 10, 22, 0],
    };
    let far_moves = row.targets(piles, FAR).count_ones();
    let tail = row.alike(row.card(piles - 1), RANK_BITS) >> piles.saturating_sub(TAIL);
    let mut promise = near * (moves - far_moves)
        + far * far_moves
        + pair * set.rank_pairs()
        + in_tail * tail.count_ones();
    if let Some(last) = node.variant.last() {
        // It has to come to the right end, with cards to its left that it can cover. Few suits help there.
        let place = row.alike(last, u8::MAX).trailing_zeros();
        promise += 18 * (52 + place - piles as u32) + 8 * place.min(6);
        promise += 6 * row.alike(last, RANK_BITS).count_ones()
            + 48 * set.suit_squares() / (piles as u32 + 4);
    }
    promise.min(MOST_PROMISE)
}
