//! Looking for the pagoda function that, once sharpened, best shows one position to be lost.
//!
//! Each jump belongs to the outermost region that it touches. The linear program is told that every
//! region must go from its filling to the goal's by a mixture of real ways. Those are too many to
//! list, so it starts with one each, and each round adds the cheapest under the last round's weights
//! (column generation).

use super::potential::Sharpener;
use super::regions::REGION_HOLES;
use super::relax::{Change, endings, shortfall};
use super::rules::{Rules, filling, pegs};
use super::weights::{Pagoda, rounded};

const MOST_ROUNDS: usize = 20;

/// Weights that show this share of the most that any could are good enough.
const ENOUGH: f64 = 0.6;

/// Weights from -1 to 1 are rounded to whole numbers up to this.
const HEAVIEST: i32 = 128;

/// Losses are counted in steps of one over this, and a jump loses at most 3.
const FINENESS: f64 = 4096.0;

/// Proposes counts for one goal. The positions that it is shown one after another are much alike,
/// so each search begins with the weights that the last one ended with.
pub struct Proposer<'a> {
    rules: &'a Rules,
    sharpener: &'a Sharpener,
    goal: u128,
    weights: Vec<f64>,
}

impl<'a> Proposer<'a> {
    pub fn new(rules: &'a Rules, sharpener: &'a Sharpener, goal: u128) -> Self {
        Self { rules, sharpener, goal, weights: vec![1.0; rules.holes.len()] }
    }

    /// `None` if no count seems to show that `word` is lost.
    pub fn against(&mut self, word: u128) -> Option<Pagoda> {
        let regions = self.sharpener.0.len();
        let mut choices = vec![Vec::new(); regions];
        choices.push(endings(self.rules, &[self.goal]));
        let (mut most, mut best) = (f64::INFINITY, (0.0, None));
        for _ in 0..MOST_ROUNDS {
            let (mut short, mut is_new) = (self.weight(self.goal) - self.weight(word), false);
            for (region, known) in choices[..regions].iter_mut().enumerate() {
                let change = self.cheapest_change(region, word);
                short +=
                    change.iter().zip(&self.weights).map(|(&c, w)| f64::from(c) * w).sum::<f64>();
                if !known.contains(&change) {
                    known.push(change);
                    is_new = true;
                }
            }
            if short > best.0 + 1e-6 {
                best = (short, Some(self.weights.clone()));
            }
            if !is_new || best.0 >= ENOUGH * most {
                break;
            }
            let Some(found) = shortfall(self.rules, word, &choices) else { break };
            (most, self.weights) = (found.pegs, found.weights);
        }
        rounded(self.rules, &best.1?, HEAVIEST)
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
        let (from, to) = (filling(word, region), filling(self.goal, region));
        let way = self.sharpener.0[region].cheapest_way(&losses, from, to).unwrap_or_default();
        let mut change = vec![0i8; self.rules.holes.len()];
        for jump in way.into_iter().map(|jump| self.rules.jumps[jump]).filter(is_own) {
            for (bit, taken) in jump.into_iter().zip([1, 1, -1]) {
                change[bit] = change[bit].saturating_add(taken);
            }
        }
        change
    }
}
