//! The search that decides any row: layer by layer, keeping the most promising rows of each, and
//! again with wider layers until it wins or has left nothing out. The latter is a proof of loss.
//!
//! Rows of one layer have the same number of piles, so no row is in two layers and only the
//! latest has to be held. The result does not depend on the number of threads.

use rayon::prelude::*;

use super::card::CardSet;
use super::limits::{Budget, Limit, memory_or_default};
use super::packed::{Long, Packed};
use super::row::{Row, Step};
use crate::{Result, Size};

const FIRST_WIDTH: usize = 32;
const WIDENING: usize = 4;

/// Less work than this is not worth sharing among threads.
const SHARE: usize = 1 << 12;

/// A search this wide is slow enough to report, and large enough to need a memory limit.
const WIDE: usize = 1 << 11;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Won(Vec<Step>),
    Lost,
    Stopped(Limit),
}

pub(super) fn decide(row: &Row, budget: &Budget) -> Result<Outcome> {
    let mut width = FIRST_WIDTH;
    let outcome = loop {
        let memory = match budget.memory {
            None if width < WIDE => Size(u64::MAX),
            memory => memory_or_default(memory),
        };
        match Beam::new(row, width, memory).run(budget).transpose() {
            Some(outcome) => break outcome,
            None => width = width.saturating_mul(WIDENING).min(u32::MAX as usize),
        }
    };
    if width > WIDE {
        budget.reporter.finished();
    }
    outcome
}

#[derive(Clone, Copy)]
struct Node {
    row: Long,
    set: CardSet,
}

impl Node {
    #[inline]
    fn after(&self, step: Step) -> Self {
        Self { row: self.row.after(step), set: self.set.without(self.row.card(step.target())) }
    }

    /// Rows sort by this, the most promising first and equal rows side by side. `None` if the row
    /// is lost for certain: it has no move, or its cards fall into several groups.
    #[inline]
    fn key(&self, piles: usize) -> Option<u64> {
        let (near, far) = (self.row.targets(piles, 1), self.row.targets(piles, 3));
        if near | far == 0 && piles > 1 || self.set.groups() > 1 {
            return None;
        }
        let moves = near.count_ones() + far.count_ones();
        let promise = self.set.rank_pairs() + 4 * moves;
        Some(u64::from(511 - promise) << 55 | self.row.mix() >> 9)
    }
}

/// How a row came from the layer before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed)]
struct Link {
    parent: u32,
    step: Step,
}

type Child = (u64, Link);

struct Beam {
    width: usize,
    memory: Size,
    piles: usize,
    /// The most promising first.
    layer: Vec<Node>,
    trail: Vec<Vec<Link>>,
    cut_by_width: bool,
    cut_by_memory: bool,
}

impl Beam {
    fn new(row: &Row, width: usize, memory: Size) -> Self {
        Self {
            width,
            memory,
            piles: row.piles(),
            layer: vec![Node { row: Long::pack(row.cards()), set: row.set() }],
            trail: Vec::new(),
            cut_by_width: false,
            cut_by_memory: false,
        }
    }

    /// `None` if only a wider search can tell.
    fn run(mut self, budget: &Budget) -> Result<Option<Outcome>> {
        while self.piles > 1 && !self.layer.is_empty() {
            if self.width > WIDE {
                let done = self.trail.len() as f64 / (self.trail.len() + self.piles) as f64;
                budget.reporter.progress(&format!("searching {} rows wide", self.width), done);
            }
            let Some(children) = self.children(budget)? else {
                return Ok(Some(Outcome::Stopped(Limit::Time)));
            };
            self.advance(children);
        }
        Ok(match self.layer.is_empty() {
            false => Some(Outcome::Won(self.line())),
            true if self.cut_by_memory => Some(Outcome::Stopped(Limit::Memory)),
            true if self.cut_by_width => None,
            true => Some(Outcome::Lost),
        })
    }

    /// Drops the least promising rows until their children fit in memory, and counts those.
    fn fit_memory(&mut self) -> usize {
        let links: usize = self.trail.iter().map(Vec::len).sum();
        let held = links * size_of::<Link>() + self.layer.len() * size_of::<Node>();
        let fits = |children: usize| {
            let kept = children.min(self.width) * (size_of::<Node>() + size_of::<Link>());
            (held + children * size_of::<Child>() + kept) as u64 <= self.memory.0
        };
        let mut children = 0;
        for (place, node) in self.layer.iter().enumerate() {
            let moves = |distance| node.row.targets(self.piles, distance).count_ones() as usize;
            let more = children + moves(1) + moves(3);
            if !fits(more) {
                self.layer.truncate(place);
                self.cut_by_memory = true;
                break;
            }
            children = more;
        }
        children
    }

    /// The layer's children that may yet win, or `None` if time runs out.
    fn children(&mut self, budget: &Budget) -> Result<Option<Vec<Child>>> {
        let mut children = Vec::with_capacity(self.fit_memory());
        let expand = |first: usize, children: &mut Vec<Child>| {
            for (node, parent) in self.layer[first..].iter().take(SHARE).zip(first as u32..) {
                for step in node.row.steps(self.piles) {
                    let key = node.after(step).key(self.piles - 1);
                    children.extend(key.map(|key| (key, Link { parent, step })));
                }
            }
        };
        const SHARES_AT_ONCE: usize = 16;
        for start in (0..self.layer.len()).step_by(SHARE * SHARES_AT_ONCE) {
            if budget.is_out_of_time()? {
                return Ok(None);
            }
            let firsts = (start..self.layer.len()).step_by(SHARE).take(SHARES_AT_ONCE);
            if firsts.len() == 1 {
                expand(start, &mut children);
                continue;
            }
            let mut shares: Vec<_> = firsts.map(|first| (first, Vec::new())).collect();
            shares.par_iter_mut().for_each(|(first, share)| expand(*first, share));
            shares.iter().for_each(|(_, share)| children.extend_from_slice(share));
        }
        Ok(Some(children))
    }

    /// Makes the next layer of the most promising distinct children.
    fn advance(&mut self, mut children: Vec<Child>) {
        // The best rows have few parents each, so this many children nearly fill the layer.
        let enough = self.width.saturating_mul(4);
        if children.len() > enough {
            children.select_nth_unstable(enough);
            children.truncate(enough);
            self.cut_by_width = true;
        }
        match children.len() > 8 * SHARE {
            true => children.par_sort_unstable(),
            false => children.sort_unstable(),
        }
        let node = |link: Link| self.layer[link.parent as usize].after(link.step);
        // Keys only bring equal rows together; a row is dropped only for one that is the same.
        children.dedup_by(|a, b| a.0 == b.0 && node(a.1).row == node(b.1).row);
        self.cut_by_width |= children.len() > self.width;
        let links: Vec<_> = children.iter().take(self.width).map(|child| child.1).collect();
        drop(children);
        self.layer = match links.len() > SHARE {
            true => links.par_iter().map(|&link| node(link)).collect(),
            false => links.iter().map(|&link| node(link)).collect(),
        };
        self.trail.push(links);
        self.piles -= 1;
    }

    /// The line to the first row of the layer.
    fn line(&self) -> Vec<Step> {
        let back = self.trail.iter().rev().scan(0, |place, links| {
            let link = links[*place];
            *place = link.parent as usize;
            Some(link.step)
        });
        let mut line: Vec<_> = back.collect();
        line.reverse();
        line
    }
}
