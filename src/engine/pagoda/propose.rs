//! Looking for the pagoda function that, once sharpened, best shows one position to be lost.
//!
//! Each jump belongs to the outermost region that it touches. The linear program is told that every
//! region must go from its filling to the goal's by a mixture of real ways. Those are too many to
//! list, so it starts with one each, and each round adds the cheapest under the last round's weights
//! (column generation).

use super::potential::Sharpener;
use super::regions::REGION_HOLES;
use super::relax::{Change, endings, shortfall};
use super::rules::{Aim, Rules, filling, pegs};
use super::weights::{Pagoda, rounded};

const MOST_ROUNDS: usize = 20;

/// Weights that show this share of the most that any could are good enough.
const ENOUGH: f64 = 0.3;

/// Weights that come within this of refuting a position may refute others, once they are sharpened.
const NEAR_MISS: f64 = 0.3;

/// A position that falls short by less than this is not worth more rounds.
const SLIGHT: f64 = 0.1;

/// Weights from -1 to 1 are rounded to whole numbers up to this.
const HEAVIEST: i32 = 128;

/// Losses are counted in steps of one over this, and a jump loses at most 3.
const FINENESS: f64 = 4096.0;

/// Proposes counts for one goal. The positions that it is shown one after another are much alike,
/// so each search begins with the weights that the last one ended with, and with the ways of the regions that are as they were.
pub struct Proposer<'a> {
    rules: &'a Rules,
    sharpener: &'a Sharpener,
    goal: Aim,
    weights: Vec<f64>,
    last: u128,
    /// For each region, the ways that are known from its filling in `last`; and then the goal.
    choices: Vec<Vec<Change>>,
    /// The counts that have refuted a position, or nearly.
    pub found: Vec<Pagoda>,
}

impl<'a> Proposer<'a> {
    pub fn new(rules: &'a Rules, sharpener: &'a Sharpener, goal: Aim) -> Self {
        let mut choices = vec![Vec::new(); sharpener.0.len()];
        choices.push(endings(rules, &[goal.pegs]));
        Self {
            rules,
            sharpener,
            goal,
            weights: vec![1.0; rules.holes.len()],
            last: 0,
            choices,
            found: Vec::new(),
        }
    }

    /// Whether a count seems to show that `word` is lost.
    pub fn refutes(&mut self, word: u128) -> bool {
        let (regions, changed) =
            (self.sharpener.0.len(), word ^ std::mem::replace(&mut self.last, word));
        for region in (0..regions).filter(|&region| filling(changed, region) != 0) {
            self.choices[region].clear();
        }
        let (mut most, mut best) = (f64::INFINITY, 0.0);
        for _ in 0..MOST_ROUNDS {
            let (mut short, mut is_new) = (self.weight(self.goal.pegs) - self.weight(word), false);
            for region in 0..regions {
                let change = self.cheapest_change(region, word);
                short +=
                    change.iter().zip(&self.weights).map(|(&c, w)| f64::from(c) * w).sum::<f64>();
                if !self.choices[region].contains(&change) {
                    self.choices[region].push(change);
                    is_new = true;
                }
            }
            if short > -NEAR_MISS
                && let Some(pagoda) = rounded(self.rules, &self.weights, HEAVIEST)
            {
                best = short.max(best);
                self.found.push(pagoda);
            }
            if !is_new || best >= ENOUGH * most {
                break;
            }
            let found = shortfall(self.rules, &[word], &self.choices, self.goal.free);
            let Some(found) = found.filter(|found| found.pegs >= SLIGHT) else { break };
            (most, self.weights) = (found.pegs, found.weights);
        }
        best > 1e-6
    }

    fn weight(&self, word: u128) -> f64 {
        pegs(word).map(|bit| self.weights[bit]).sum()
    }

    /// What the region's own jumps take, on the way to its goal that loses the least weight.
    fn cheapest_change(&self, region: usize, word: u128) -> Change {
        let is_own = |jump: &[usize; 3]| jump[0].min(jump[1]).min(jump[2]) / REGION_HOLES == region;
        let loss = |jump: &[usize; 3]| {
            let [from, over, to] = jump.map(|bit| self.weights[bit]);
            1 + if is_own(jump) { ((from + over - to).max(0.0) * FINENESS) as i32 } else { 0 }
        };
        let losses: Vec<_> = self.rules.jumps.iter().map(loss).collect();
        let left_over = |end: usize| (end as u128) << (region * REGION_HOLES) & self.goal.free;
        let end = |end| (end, (self.weight(left_over(end)).max(0.0) * FINENESS) as i32);
        let (from, ends) =
            (filling(word, region), Vec::from_iter(self.goal.fillings(region).map(end)));
        let (way, end) =
            self.sharpener.0[region].cheapest_way(&losses, from, &ends).unwrap_or_default();
        let mut change = vec![0i8; self.rules.holes.len()];
        pegs(left_over(end)).for_each(|bit| change[bit] = 1);
        for jump in way.into_iter().map(|jump| self.rules.jumps[jump]).filter(is_own) {
            for (bit, taken) in jump.into_iter().zip([1, 1, -1]) {
                change[bit] = change[bit].saturating_add(taken);
            }
        }
        change
    }
}
