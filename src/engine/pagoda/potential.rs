//! Pagoda functions, sharpened by solving each region exactly.
//!
//! A pagoda function lets pegs be split, borrowed and moved in any order. A region is small enough
//! to do better: for each way to fill it, find the least weight that the jumps must lose to leave
//! it as the goal has it, granting any help from outside. What one region has charged for a jump
//! is not charged again by the next (Seipp, Keller and Helmert's saturated cost partitioning), so
//! the regions' losses add up. The weight that a position has to spare, less those losses, is its
//! *potential*. No jump raises it, and the goal's is zero.
//!
//! Take a region that is a dead end of three holes, `abc`, where only `c` touches the rest of the board,
//! and give every hole the weight 1, so that each jump loses 1. The goal has no peg here. Filled as
//! `xx.`, the region is emptied by a-c and one jump out of `c`, and so must lose 2. Filled as `x..`, it
//! has fewer pegs, but needs a peg brought into `b` first, and must lose more. Counting pegs alone
//! can't see that. Where the regions together must lose more than the position has to spare, it is lost.

use super::changes::Changes;
use super::regions::REGION_HOLES;
use super::rules::{Aim, ByRegion, FILLINGS, Rules, filling, fold, tabulate};
use super::weights::total;
use crate::base::random::Random;

/// Weights are scaled up to about this, so that the potentials of different counts compare.
const UNIT: i32 = 64;

/// A number for each position, the sum of one for each region. Where it is negative, the goal is
/// out of reach.
pub struct Potential(pub ByRegion<i16>);

impl Potential {
    pub fn at(&self, word: u128) -> i32 {
        fold(&self.0, word, 0, |sum, &value| sum + i32::from(value))
    }
}

/// Makes and checks the potentials of one board.
pub struct Sharpener(pub Vec<Changes>);

impl Sharpener {
    pub fn new(rules: &Rules) -> Self {
        Self(
            (0..rules.holes.len().div_ceil(REGION_HOLES)).map(|r| Changes::new(rules, r)).collect(),
        )
    }

    /// The regions charge for their jumps from the rim inwards, or else in a `random` order. `None` if its values
    /// are too large for 16 bits.
    pub fn sharpened(
        &self,
        rules: &Rules,
        pagoda: &[i32],
        goal: Aim,
        random: Option<Random>,
    ) -> Option<Potential> {
        let scale = (UNIT / pagoda.iter().map(|weight| weight.abs()).max()?.max(1)).max(1);
        let weights: Vec<_> = pagoda.iter().map(|weight| weight * scale).collect();
        let room = i32::from(i16::MAX) - 2 * weights.iter().map(|w| w.abs()).sum::<i32>();
        let most = Some(room / self.0.len() as i32).filter(|&most| most >= 0)?;
        let loss = |&[from, over, to]: &[usize; 3]| weights[from] + weights[over] - weights[to];
        let mut losses: Vec<_> = rules.jumps.iter().map(loss).collect();
        let mut sums =
            tabulate(weights.len(), 0, |sum, hole, peg| sum + i32::from(peg) * weights[hole]);
        sums[0].iter_mut().for_each(|sum| *sum -= total(&weights, goal.pegs));
        let mut order = Vec::from_iter(self.0.iter().zip(sums).enumerate());
        // Pegs are seldom stranded in the middle, so that stays last.
        if let Some(mut random) = random {
            (1..order.len().saturating_sub(2))
                .for_each(|at| order.swap(at, random.below(at as u64 + 1) as usize));
        }
        let mut tables = vec![[0; FILLINGS]; order.len()];
        for (region, (changes, sums)) in order {
            let left_over = |end: usize| (end, sums[end] - sums[filling(goal.pegs, region)]);
            let ends = Vec::from_iter(goal.fillings(region).map(left_over));
            let least = changes.least_losses(&losses, &ends, most);
            let mut charged = vec![0; losses.len()];
            changes.add_falls(|filling| least[filling], &mut charged);
            losses.iter_mut().zip(charged).for_each(|(loss, charged)| *loss -= charged);
            tables[region] = std::array::from_fn(|filling| (sums[filling] - least[filling]) as i16);
        }
        Some(Potential(tables))
    }

    /// Whether no jump raises `potential`, no goal's is negative, and no sum of it overflows.
    /// This is all that a "no" rests on, however the tables were made.
    pub fn holds(&self, rules: &Rules, potential: &Potential, goal: Aim) -> bool {
        let (mut rises, mut largest) = (vec![0; rules.jumps.len()], 0);
        for (changes, table) in self.0.iter().zip(&potential.0) {
            changes.add_falls(|filling| -i32::from(table[filling]), &mut rises);
            largest += table.iter().map(|&value| i32::from(value).abs()).max().unwrap_or(0);
        }
        let least = |(region, table): (usize, &[i16; FILLINGS])| {
            goal.fillings(region).map(|end| i32::from(table[end])).min().unwrap_or(0)
        };
        let of_goal = potential.0.iter().enumerate().map(least).sum::<i32>();
        rises.iter().all(|&rise| rise <= 0) && of_goal >= 0 && largest <= i16::MAX.into()
    }
}
