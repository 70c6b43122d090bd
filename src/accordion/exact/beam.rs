//! Beam search, which wins the rows that playouts miss: layer by layer, keeping the most promising rows of each.
//!
//! The exact search can spend long under one bad move, so it takes turns with ever wider beams. A
//! beam proves nothing: its line is replayed.
//!
//! This is not the engine's layered search, which stores and merges every successor: here most are
//! dropped as 16 bytes of score and link, before they are made into rows.

use super::depth;
use super::limits::{check, fits};
use super::node::Node;
use super::packed::{Long, Packed};
use super::promise::{MOST_PROMISE, promise};
use crate::accordion::rules::row::Row;
use crate::accordion::rules::rule_set::{RuleSet, Variant, by_variant};
use crate::accordion::rules::step::Step;
use crate::base::{Error, Limit, Limits, Result, Size};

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

/// A winning line for any row, or `None` if there is none. It is undecided once the exact search has
/// visited more rows than `most_visits`.
pub(crate) fn decide(row: &Row, most_visits: u64, limits: &Limits) -> Result<Option<Vec<Step>>> {
    by_variant!(row, |variant| in_turn(Node::new(row.cards(), variant), most_visits, limits))
}

fn in_turn(
    start: Node<Long, impl Variant>,
    most_visits: u64,
    limits: &Limits,
) -> Result<Option<Vec<Step>>> {
    let mut width = FIRST_WIDTH;
    let is_first_choice = start.variant.rules() != RuleSet::Accordion && start.piles > SOON_PROVED;
    let visits = if is_first_choice { 1 } else { VISITS_PER_BEAM_ROW };
    depth::decide(start, limits, |visited, held| {
        if visited > most_visits {
            return Err(Error::undecided(Limit::Width, "the search was cut short"));
        }
        if visited < visits * (width * start.piles) as u64 {
            return Ok(None);
        }
        let needed = Size(held.0 + BYTES_PER_BEAM_ROW * width as u64);
        if !fits(needed, limits) {
            return Err(Error::out_of_memory());
        }
        let line = search(start, width, || check(needed, limits));
        width *= WIDENING;
        line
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
    check: impl Fn() -> Result<()>,
) -> Result<Option<Vec<Step>>> {
    let (mut layer, rules) = (vec![start], start.variant.rules());
    let mut links_by_layer: Vec<Vec<Link>> = Vec::new();
    // The best rows have few parents each, so this many children nearly fill the layer.
    let (mut children, enough) = (Vec::new(), 4 * width);
    // Every move takes as many piles, and only rows that may be won are kept, so a layer wins as one.
    while !layer[0].is_won() {
        children.clear();
        for (node, parent) in layer.iter().zip(0..) {
            if parent % 1024 == 0 {
                check()?;
                // A row may have a hundred moves, and all their children would not fit.
                if children.len() > 3 * enough {
                    keep_best(&mut children, enough);
                }
            }
            let child = |step| Some((key(&node.after(step))?, Link { parent, step }));
            children.extend(node.open().flat_map(|step| step.ways(rules)).filter_map(child));
        }
        keep_best(&mut children, enough);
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
    Ok(Some(line))
}

fn keep_best(children: &mut Vec<(u64, Link)>, most: usize) {
    if children.len() > most {
        children.select_nth_unstable(most);
        children.truncate(most);
    }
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

    #[test]
    fn a_beam_alone_wins_most_deals() {
        let mut won = 0;
        for row in (0..20).map(|index| Row::seeded(4, index)) {
            if let Some(line) =
                search(Node::new(row.cards(), row.variant()), 256, || Ok(())).unwrap()
            {
                row.replay(&line, Row::is_won).unwrap();
                won += 1;
            }
        }
        assert!(won >= 15, "{won}");
    }
}
