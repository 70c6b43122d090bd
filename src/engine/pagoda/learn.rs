//! Finding the potentials that cut one search down, while it runs.
//!
//! A *trial* plays on at random from a position of the newest layer until a pagoda function shows that
//! the game is lost. That function, sharpened, is likely to refute many of the layer's positions too.
//!
//! The sum of two pagoda functions is one too. Sharpened, it often refutes what neither does, since a region
//! must then take one way that suits both. A sum needs no linear program, so each trial is followed by many.
//!
//! Say a sample has 512 positions, and three potentials refute 200, 150 and 40 of them. The first is
//! taken into use. If it refutes all but two of the second's 150 as well, the second stays in reserve,
//! since it would not pay for its lane; the third is used if a few of its 40 are still left.

use rustc_hash::FxHashSet;

use super::lanes::{LANES, Potentials};
use super::potential::{Potential, Sharpener};
use super::propose::Proposer;
use super::rules::{Aim, FILLINGS, Rules};
use super::weights::{Pagoda, images};
use crate::base::random::Random;
use crate::base::{Limits, Result};
use rayon::prelude::*;

/// The most potentials in use, and in reserve.
const MOST_USED: usize = 12 * LANES;
const MOST_KEPT: usize = 2000;

/// A potential must drop more than one position in this many.
const WORTH_A_LANE: usize = 500;

/// How many positions of a layer stand for it.
const SAMPLE: usize = 2048;

/// How many sums follow each trial, and the most trials of one study that they follow.
const SUMS: usize = 40;
const MOST_SUMMED: usize = 8;

/// The parts of a sum are scaled up to about this, so that each counts as much.
const PART: i32 = 100;

/// Finds the potentials for one goal. All that it does follows from the layers that it is shown, so a
/// search takes the same course on any number of threads.
pub struct Learner<'a> {
    rules: &'a Rules,
    sharpener: &'a Sharpener,
    pub goal: Aim,
    pub potentials: Potentials,
    /// Potentials that have not yet dropped enough to be worth a lane.
    reserve: Vec<Potential>,
    /// What the trials have found, as a set and in order.
    known: FxHashSet<Pagoda>,
    found: Vec<Pagoda>,
    /// The positions searched, less those that have paid for a trial.
    credit: usize,
    trials: u64,
    /// How many potentials fit its memory, if that is limited.
    room: Option<usize>,
}

impl<'a> Learner<'a> {
    pub fn new(rules: &'a Rules, sharpener: &'a Sharpener, goal: Aim) -> Self {
        let (potentials, reserve, known) = Default::default();
        Self {
            rules,
            sharpener,
            goal,
            potentials,
            reserve,
            known,
            found: Vec::new(),
            credit: 0,
            trials: 0,
            room: None,
        }
    }

    /// The bytes that each of so many `learners` may take, if the memory is limited.
    pub fn share(limits: &Limits, learners: usize) -> Option<u64> {
        limits.given_memory().map(|memory| memory.0 / 4 / learners.max(1) as u64)
    }

    /// Learns no more than fits in that `share`.
    pub fn keep_within(&mut self, share: Option<u64>) {
        let each = self.sharpener.0.len() * size_of::<[i16; FILLINGS]>();
        self.room = share.map(|share| (share / each as u64).min(u32::MAX.into()) as usize);
    }

    /// The most potentials in use, which get a vector at a time, and in reserve.
    fn most(&self) -> (usize, usize) {
        let room = self.room.unwrap_or(usize::MAX) / 2;
        (MOST_USED.min(room / LANES * LANES), MOST_KEPT.min(room))
    }

    /// The first trials drop the most, so each costs more positions than the one before.
    fn price(&self) -> usize {
        let step = 2 + self.trials.min(20) as usize;
        step * step * (175 + 14 * self.trials.min(20) as usize)
    }

    /// Takes note of a layer whose nodes each have a `word`, and studies a sample of it if a trial is due.
    pub fn see<T>(
        &mut self,
        layer: &[T],
        word: impl Fn(&T) -> u128,
        limits: &Limits,
    ) -> Result<()> {
        if !self.is_due(layer.len()) {
            return Ok(());
        }
        let sample = layer.iter().step_by(layer.len().div_ceil(SAMPLE)).map(word);
        self.study(&Vec::from_iter(sample), limits)
    }

    /// Takes note of a layer of `len` positions, and says whether a trial is due.
    pub fn is_due(&mut self, len: usize) -> bool {
        self.credit += len;
        self.credit >= 2 * self.price() && len > 0 && self.potentials.len() < self.most().0
    }

    /// Learns from `sample`, which passes the potentials in use.
    pub fn study(&mut self, sample: &[u128], limits: &Limits) -> Result<()> {
        if self.room.is_none() {
            self.keep_within(Self::share(limits, 1));
        }
        let mut trials = Vec::new();
        while self.credit >= self.price() && trials.len() < 64 {
            self.credit -= self.price();
            self.trials += 1;
            trials.push(self.trials);
        }
        let found = trials.par_iter().map(|&trial| self.trial(sample, trial, limits));
        let found = found.collect::<Result<Vec<_>>>()?;
        let mut fresh: Vec<_> = found
            .iter()
            .flatten()
            .flat_map(|pagoda| images(self.rules, pagoda, self.goal))
            .collect();
        fresh.retain(|pagoda| self.known.insert(pagoda.clone()));
        self.found.extend_from_slice(&fresh);
        let sums = (SUMS * trials.len().min(MOST_SUMMED)).min(self.most().1 / 2);
        let sums = (0..sums as u64).into_par_iter().filter_map(|index| self.sum(index));
        fresh.drain(..fresh.len().saturating_sub(self.most().1 / 2));
        let sharpen =
            |pagoda: &Pagoda| self.sharpener.sharpened(self.rules, pagoda, self.goal, None);
        let fresh: Vec<_> = fresh.par_iter().filter_map(sharpen).chain(sums).collect();
        self.reserve.extend(fresh);
        self.reserve.drain(..self.reserve.len().saturating_sub(self.most().1));
        self.choose(sample);
        Ok(())
    }

    /// Plays on at random from one of `sample`, where no potential objects, until a pagoda function shows that
    /// the game is lost. Sharpened, that function tells so some jumps sooner.
    fn trial(&self, sample: &[u128], trial: u64, limits: &Limits) -> Result<Vec<Pagoda>> {
        let mut random = Random::new(0, trial);
        let mut pick = |words: &[u128]| words[random.below(words.len() as u64) as usize];
        let mut game = vec![pick(sample)];
        loop {
            let mut next = Vec::new();
            self.rules.each_successor(game[game.len() - 1], |word| next.push(word));
            next.retain(|&word| {
                word.count_ones() > self.goal.pegs.count_ones()
                    && !self.goal.has(word)
                    && self.potentials.passes(word)
            });
            if next.is_empty() {
                break;
            }
            game.push(pick(&next));
        }
        let last = game.len() - 1;
        let steps = (2..last).step_by(2).chain([last]);
        let mut proposer = Proposer::new(self.rules, self.sharpener, self.goal);
        for step in steps {
            limits.check()?;
            if proposer.refutes(game[step]) {
                break;
            }
        }
        Ok(proposer.found)
    }

    /// Two of the functions found, added up and sharpened.
    fn sum(&self, index: u64) -> Option<Potential> {
        let (mut random, mut sum) =
            (Random::new(self.trials, index), vec![0; self.rules.holes.len()]);
        for _ in 0..2 {
            let part = self.found.get(random.below(self.found.len().max(1) as u64) as usize)?;
            let times = (PART / part.iter().fold(1, |most, weight| weight.abs().max(most))).max(1);
            sum.iter_mut().zip(part).for_each(|(sum, weight)| *sum += times * weight);
        }
        self.sharpener.sharpened(self.rules, &sum, self.goal, (index % 2 == 1).then_some(random))
    }

    /// Takes into use, best first, the potentials that drop more of `sample`.
    fn choose(&mut self, sample: &[u128]) {
        let dropped = |potential: &Potential| -> Vec<usize> {
            (0..sample.len()).filter(|&index| potential.at(sample[index]) < 0).collect()
        };
        let mut dropped: Vec<_> = self.reserve.par_iter().map(dropped).collect();
        let mut left = vec![true; sample.len()];
        while self.potentials.len() < self.most().0
            && let Some(best) = (0..dropped.len()).max_by_key(|&index| dropped[index].len())
            && dropped[best].len() > sample.len() / WORTH_A_LANE
        {
            let potential = self.reserve.swap_remove(best);
            let gone = dropped.swap_remove(best);
            if self.sharpener.holds(self.rules, &potential, self.goal) {
                self.potentials.add(&potential);
                gone.iter().for_each(|&index| left[index] = false);
                dropped.iter_mut().for_each(|indexes| indexes.retain(|&index| left[index]));
            }
        }
    }
}
