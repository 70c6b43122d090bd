//! The few pagoda functions that cut a whole enumeration down the most.

use bitvec::prelude::*;

use super::relax::{endings, shortfall};
use super::rules::Rules;
use super::weights::{Pagoda, images, rounded, total};
use crate::base::Result;
use crate::base::random::Random;
use crate::peg::Position;
use rayon::prelude::*;

/// Weights are rounded to whole numbers up to this, since tables grow with them.
const HEAVIEST: i32 = 32;

/// A count must drop one position in this many to pay for testing them all.
const WORTH_A_TEST: usize = 64;
const MOST_USED: usize = 24;

/// How far a trial plays on before each try at a count.
const STRIDES: [usize; 6] = [0, 2, 2, 3, 4, 5];

/// How many games each trial in turn plays. Many find the commonest way to lose, and one a rare way.
const CROWDS: [usize; 4] = [64, 8, 32, 1];

/// Collects pagoda functions for each of some goals, as a search goes on.
pub struct Chooser<'a> {
    rules: &'a Rules,
    /// Each goal, with the counts that have been found for it.
    goals: Vec<(u128, Vec<Pagoda>)>,
    trials: u64,
}

impl<'a> Chooser<'a> {
    pub fn new(rules: &'a Rules, goals: &[Position]) -> Self {
        let goals = goals.iter().map(|&goal| (rules.word(goal), Vec::new())).collect();
        Self { rules, goals, trials: 0 }
    }

    /// Seeks so many more counts, against positions that `sample` leads to.
    pub fn study(
        &mut self,
        sample: &[Position],
        trials: usize,
        check: impl Fn() -> Result<()> + Sync,
    ) -> Result<()> {
        let numbers = self.trials..self.trials + trials as u64;
        self.trials = numbers.end;
        let found =
            numbers.into_par_iter().map(|number| check().map(|()| self.trial(sample, number)));
        for (index, pagoda) in found.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            let (goal, known) = &mut self.goals[index];
            for image in images(self.rules, &pagoda, (*goal).into()) {
                if !known.contains(&image) {
                    known.push(image);
                }
            }
        }
        Ok(())
    }

    /// Plays at random, where no known count objects, until a new one does. Tells for which goal.
    fn trial(&self, sample: &[Position], number: u64) -> Option<(usize, Pagoda)> {
        let (rules, index) = (self.rules, number as usize % self.goals.len());
        let (goal, known) = &self.goals[index];
        let passes = |word: &u128| known.iter().all(|p| total(p, *word) >= total(p, *goal));
        let mut random = Random::new(0, number);
        let mut pick = |words: &[u128]| {
            let first = random.below(words.len().max(1) as u64) as usize;
            words[first..].iter().chain(&words[..first]).copied().find(passes)
        };
        let sample: Vec<_> = sample.iter().map(|&position| rules.word(position)).collect();
        let games = CROWDS[number as usize / self.goals.len() % CROWDS.len()];
        let mut words = (0..games).map(|_| pick(&sample)).collect::<Option<Vec<_>>>()?;
        STRIDES.into_iter().find_map(|stride| {
            for _ in 0..stride {
                for word in words.iter_mut().filter(|w| w.count_ones() > goal.count_ones() + 1) {
                    let mut next = Vec::new();
                    rules.each_successor(*word, |word| next.push(word));
                    *word = pick(&next).unwrap_or(*word);
                }
            }
            let weights = shortfall(rules, &words, &[endings(rules, &[*goal])], 0)?.weights;
            Some((index, rounded(rules, &weights, HEAVIEST)?))
        })
    }

    /// For each goal, weights by place that no jump raises, such that most of what `sample` has that
    /// is known to be lost weighs less than each goal by one of that goal's.
    pub fn choose(&self, sample: &[Position]) -> Vec<Vec<Vec<i32>>> {
        let rules = self.rules;
        let words: Vec<_> = sample.iter().map(|&position| rules.word(position)).collect();
        let drops = |(goal, known): &(u128, Vec<Pagoda>)| -> Vec<BitVec> {
            let of = |pagoda: &Pagoda| {
                let least = total(pagoda, *goal);
                words.iter().map(|&word| total(pagoda, word) < least).collect()
            };
            known.par_iter().map(of).collect()
        };
        let drops: Vec<_> = self.goals.iter().map(drops).collect();
        let any =
            |drops: &Vec<BitVec>| drops.iter().fold(bitvec![0; words.len()], |all, d| all | d);
        let lost = drops.iter().map(any).fold(bitvec![1; words.len()], |all, any| all & any);
        let cover = |((_, known), drops): (&(u128, Vec<Pagoda>), &Vec<BitVec>)| {
            let (mut left, mut chosen) = (lost.clone(), Vec::new());
            let gains = |left: &BitVec| {
                let gains = drops.iter().map(|drops| (left.clone() & drops).count_ones());
                gains.zip(0..).max().filter(|&(gain, _)| gain > words.len() / WORTH_A_TEST)
            };
            while let Some((_, best)) = gains(&left).filter(|_| chosen.len() < MOST_USED) {
                left &= !drops[best].clone();
                chosen.push(rules.by_place(&known[best]));
            }
            chosen
        };
        self.goals.iter().zip(&drops).map(cover).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::kernel::Kernel;
    use crate::peg::places;
    use crate::peg::testing::small_puzzle;
    use crate::plain::peg::Plain;

    #[test]
    fn chosen_weights_drop_lost_positions_and_no_others() {
        let mut dropped = 0;
        for (puzzle, _) in (0..12).map(|seed| small_puzzle(seed, 4)) {
            let (board, mut plain) = (puzzle.board(), Plain::new(&puzzle));
            plain.outcome(puzzle.start());
            let (all, goals) = (plain.seen(), puzzle.goal().positions(board));
            let sample: Vec<_> = all.iter().step_by(1 + all.len() / 200).map(|at| at.0).collect();
            let rules = Rules::new(board, Kernel::Portable);
            let mut chooser = Chooser::new(&rules, &goals);
            chooser.study(&sample, 2 * goals.len(), || Ok(())).unwrap();
            let lists = chooser.choose(&sample);
            let weight = |by: &[i32], at: Position| places(at.number()).map(|p| by[p]).sum::<i32>();
            for &(position, ways) in &all {
                let is_kept = (lists.iter().zip(&goals)).any(|(list, &goal)| {
                    list.iter().all(|by| weight(by, position) >= weight(by, goal))
                });
                assert!(is_kept || ways == 0, "{puzzle:?}, {position}");
                dropped += usize::from(!is_kept);
            }
        }
        assert!(dropped > 100, "{dropped}");
    }
}
