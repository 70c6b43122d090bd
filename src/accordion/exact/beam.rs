//! Winning the rows that playouts miss: layer by layer, keeping the most promising rows of each.
//!
//! The exact search can spend long under one bad move, so it takes turns with ever wider beams. A
//! beam proves nothing: its line is replayed.

use super::depth::{self, Outcome};
use super::limits::{Budget, Limit};
use super::node::Node;
use super::packed::{Long, Packed};
use super::promise::{MOST_PROMISE, promise};
use crate::accordion::rules::row::Row;
use crate::accordion::rules::rule_set::{RuleSet, Variant, by_variant};
use crate::accordion::rules::step::Step;
use crate::base::{Result, Size};

const FIRST_WIDTH: usize = 16;
const WIDENING: usize = 4;

/// A beam has its turn once the exact search has visited this many rows for each that the beam
/// would keep, which leaves most of the time to the exact search.
const VISITS_PER_BEAM_ROW: u64 = 16;

/// The relatives have no playouts, and a row of more piles than this is nearly always won. There the beams
/// have most of the time.
const SOON_PROVED: usize = 28;

/// More than a beam needs for each row of its width: two layers, the children and the links back.
const BYTES_PER_BEAM_ROW: u64 = 1 << 10;

/// Decides any row.
pub(crate) fn decide(row: &Row, budget: &Budget) -> Result<Outcome> {
    by_variant!(row, |variant| in_turn(Node::new(row.cards(), variant), budget))
}

fn in_turn(start: Node<Long, impl Variant>, budget: &Budget) -> Result<Outcome> {
    let mut width = FIRST_WIDTH;
    let is_first_choice = start.variant.rules() != RuleSet::Accordion && start.piles > SOON_PROVED;
    let visits = if is_first_choice { 1 } else { VISITS_PER_BEAM_ROW };
    depth::decide(start, budget, |visited, held| {
        if visited < visits * (width * start.piles) as u64 {
            return Ok(None);
        }
        if !budget.has_room_for(Size(held.0 + BYTES_PER_BEAM_ROW * width as u64)) {
            return Ok(Some(Outcome::Stopped(Limit::Memory)));
        }
        let outcome = search(start, width, budget);
        width *= WIDENING;
        outcome
    })
}

/// How a row came from the layer before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    step: Step,
}

/// `None` if this width finds no win.
fn search(
    start: Node<Long, impl Variant>,
    width: usize,
    budget: &Budget,
) -> Result<Option<Outcome>> {
    let (mut layer, rules) = (vec![start], start.variant.rules());
    let mut links_by_layer: Vec<Vec<Link>> = Vec::new();
    let mut children = Vec::new();
    // Every move takes as many piles, and only rows that may be won are kept, so a layer wins as one.
    while !layer[0].is_won() {
        if budget.is_out_of_time()? {
            return Ok(Some(Outcome::Stopped(Limit::Time)));
        }
        children.clear();
        for (node, parent) in layer.iter().zip(0..) {
            let child = |step| Some((key(&node.after(step))?, Link { parent, step }));
            children.extend(node.open().flat_map(|step| step.ways(rules)).filter_map(child));
        }
        // The best rows have few parents each, so this many children nearly fill the layer.
        let enough = 4 * width;
        if children.len() > enough {
            children.select_nth_unstable(enough);
            children.truncate(enough);
        }
        children.sort_unstable();
        children.dedup_by_key(|child| child.0);
        let links: Vec<_> = children.iter().take(width).map(|child| child.1).collect();
        if links.is_empty() {
            return Ok(None);
        }
        layer = links.iter().map(|link| layer[link.parent as usize].after(link.step)).collect();
        links_by_layer.push(links);
    }
    let back = links_by_layer.iter().rev().scan(0, |place, links| {
        let link = links[*place];
        *place = link.parent as usize;
        Some(link.step)
    });
    let mut line: Vec<_> = back.collect();
    line.reverse();
    Ok(Some(Outcome::Won(line)))
}

/// Rows sort by this, the most promising first and equal rows side by side. `None` if the row is
/// plainly lost.
#[inline]
fn key(node: &Node<Long, impl Variant>) -> Option<u64> {
    let moves = node.open().size();
    if moves == 0 && !node.is_won() || !node.may_win() {
        return None;
    }
    let score = promise(node, moves);
    // The score has the top bits, and the hash fills the rest.
    Some(u64::from(MOST_PROMISE - score) << 52 | node.row.mix() >> 12)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Silent;

    #[test]
    fn a_beam_alone_wins_most_deals() {
        let budget = Budget::new(None, None, &Silent);
        let mut won = 0;
        for row in (0..20).map(|index| Row::seeded(4, index)) {
            if let Some(Outcome::Won(line)) =
                search(Node::new(row.cards(), row.variant()), 256, &budget).unwrap()
            {
                row.replay(&line, Row::is_won).unwrap();
                won += 1;
            }
        }
        assert!(won >= 15, "{won}");
    }
}
