//! Finding the potentials that cut one search down, while it runs.

use rustc_hash::FxHashSet;

use super::potential::{Potential, Sharpener};
use super::propose::Proposer;
use super::rules::Rules;
use super::sieve::{LANES, Sieve};
use super::weights::{Pagoda, images};
use crate::base::random::Random;
use rayon::prelude::*;

/// The most potentials in a sieve, and in reserve.
const MOST_USED: usize = 12 * LANES;
const MOST_KEPT: usize = 2000;

/// A potential must drop more than one position in this many.
const WORTH_A_LANE: usize = 200;

/// How many positions of a layer stand for it.
pub const SAMPLE: usize = 512;

/// Fills the sieve for one goal. All that it does follows from the layers that it is shown, so a
/// search takes the same course on any number of threads.
pub struct Learner<'a> {
    rules: &'a Rules,
    sharpener: &'a Sharpener,
    pub goal: u128,
    pub sieve: Sieve,
    /// Potentials that have not yet dropped enough to be worth a lane.
    reserve: Vec<Potential>,
    known: FxHashSet<Pagoda>,
    /// The positions searched, less those that have paid for a lesson.
    credit: usize,
    lessons: u64,
}

impl<'a> Learner<'a> {
    pub fn new(rules: &'a Rules, sharpener: &'a Sharpener, goal: u128) -> Self {
        let (sieve, reserve, known) = Default::default();
        Self { rules, sharpener, goal, sieve, reserve, known, credit: 0, lessons: 0 }
    }

    /// The first lessons drop the most, so each costs more positions than the one before.
    fn price(&self) -> usize {
        let step = 2 + self.lessons.min(20) as usize;
        step * step * (500 + 40 * self.lessons.min(20) as usize)
    }

    /// Takes note of a layer of `len` positions, and says whether a lesson is due.
    pub fn is_due(&mut self, len: usize) -> bool {
        self.credit += len;
        self.credit >= 2 * self.price() && len > 0 && self.sieve.len() < MOST_USED
    }

    /// Learns from `sample`, which passes the sieve.
    pub fn study(&mut self, sample: &[u128]) {
        let mut lessons = Vec::new();
        while self.credit >= self.price() && lessons.len() < 64 {
            self.credit -= self.price();
            self.lessons += 1;
            lessons.push(self.lessons);
        }
        let found: Vec<_> =
            lessons.par_iter().filter_map(|&lesson| self.lesson(sample, lesson)).collect();
        let mut fresh: Vec<_> =
            found.iter().flat_map(|pagoda| images(self.rules, pagoda, self.goal)).collect();
        fresh.retain(|pagoda| self.known.insert(pagoda.clone()));
        let sharpen = |pagoda: &Pagoda| self.sharpener.sharpened(self.rules, pagoda, self.goal);
        let fresh: Vec<_> = fresh.par_iter().filter_map(sharpen).collect();
        self.reserve.extend(fresh);
        self.reserve.drain(..self.reserve.len().saturating_sub(MOST_KEPT));
        self.choose(sample);
    }

    /// Plays on at random from one of `sample`, within the sieve, until a resource count shows that
    /// the game is lost. Sharpened, that count tells so some jumps sooner.
    fn lesson(&self, sample: &[u128], lesson: u64) -> Option<Pagoda> {
        let mut random = Random::new(0, lesson);
        let mut pick = |words: &[u128]| words[random.below(words.len() as u64) as usize];
        let mut game = vec![pick(sample)];
        loop {
            let mut next = Vec::new();
            self.rules.each_successor(game[game.len() - 1], |word| next.push(word));
            next.retain(|&word| {
                word.count_ones() > self.goal.count_ones() && self.sieve.passes(word)
            });
            if next.is_empty() {
                break;
            }
            game.push(pick(&next));
        }
        let last = game.len() - 1;
        let mut steps = (2..last).step_by(2).chain([last]);
        let mut proposer = Proposer::new(self.rules, self.sharpener, self.goal);
        steps.find_map(|step| proposer.against(game[step]))
    }

    /// Moves into the sieve, best first, the potentials that drop more of `sample`.
    fn choose(&mut self, sample: &[u128]) {
        let dropped = |potential: &Potential| -> Vec<usize> {
            (0..sample.len()).filter(|&index| potential.at(sample[index]) < 0).collect()
        };
        let mut dropped: Vec<_> = self.reserve.par_iter().map(dropped).collect();
        let mut left = vec![true; sample.len()];
        while self.sieve.len() < MOST_USED
            && let Some(best) = (0..dropped.len()).max_by_key(|&index| dropped[index].len())
            && dropped[best].len() > sample.len() / WORTH_A_LANE
        {
            let potential = self.reserve.swap_remove(best);
            let gone = dropped.swap_remove(best);
            if self.sharpener.holds(self.rules, &potential, self.goal) {
                self.sieve.add(&potential);
                gone.iter().for_each(|&index| left[index] = false);
                dropped.iter_mut().for_each(|indexes| indexes.retain(|&index| left[index]));
            }
        }
    }
}
