//! The levels of a seed, in order: first those that are drawn, and then any that the draws have missed.
//!
//! Candidates are prepared many at a time on all threads, but taken strictly one after another.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::grades::{Difficulty, Grades};
use super::rate::{self, Rating};
use super::{Level, Levels, Supply, every, walk};
use crate::base::random::Random;
use crate::base::{Limits, Result};
use crate::peg::Position;
use rayon::prelude::*;

/// After so many draws in a row that give no level, the drawing ends.
const MISSES: u32 = 1000;

/// The most candidates that are prepared at once, for each thread.
const AT_ONCE: usize = 64;

/// A position, with its rating if that came quickly.
type Candidate = (Position, Option<Rating>);

pub struct Stream<'a> {
    levels: &'a Levels,
    graded: Option<(Grades, Difficulty)>,
    limits: &'a Limits<'a>,
    seen: FxHashSet<u128>,
    draws: u64,
    misses: u32,
    /// Once the drawing has ended, the positions that are still to be tried.
    rest: Option<Vec<Position>>,
    /// `None` is a draw that failed.
    ready: VecDeque<Option<Candidate>>,
}

impl<'a> Stream<'a> {
    pub fn new(
        levels: &'a Levels,
        graded: Option<(Grades, Difficulty)>,
        limits: &'a Limits<'a>,
    ) -> Self {
        let (seen, draws, misses, rest, ready) = Default::default();
        Self { levels, graded, limits, seen, draws, misses, rest, ready }
    }

    /// The next level, or why there is none. So many are still `wanted`.
    pub fn next(&mut self, wanted: u64) -> Result<Result<Level, Supply>> {
        loop {
            if self.misses == MISSES && self.rest.is_none() {
                let Some(mut rest) = every::candidates(self.levels, self.limits)? else {
                    return Ok(Err(Supply::NoneFound));
                };
                Random::new(self.levels.seed, u64::MAX).shuffle(&mut rest);
                self.rest = Some(rest);
                self.ready.clear();
            }
            if self.ready.is_empty() {
                self.prepare(wanted.saturating_add(self.misses.into()))?;
            }
            let Some(candidate) = self.ready.pop_front() else { return Ok(Err(Supply::NoMore)) };
            match candidate.map(|candidate| self.judge(candidate)).transpose()?.flatten() {
                Some(level) => {
                    self.misses = 0;
                    return Ok(Ok(level));
                }
                None => self.misses = MISSES.min(self.misses + 1),
            }
        }
    }

    fn prepare(&mut self, wanted: u64) -> Result<()> {
        let (levels, seen, limits) = (self.levels, &self.seen, self.limits);
        let threads = rayon::current_num_threads();
        let count = wanted.clamp(threads as u64, (AT_ONCE * threads) as u64);
        let rated = |position: Option<Position>| {
            limits.check()?;
            let is_new = |&position: &_| !seen.contains(&levels.rules.likeness.key(position));
            let rated = |position| Ok((position, rate::quickly(&levels.rules, position)?));
            position.filter(is_new).map(rated).transpose()
        };
        let ready: Result<Vec<_>> = match &mut self.rest {
            Some(rest) => {
                let next: Vec<_> = std::iter::from_fn(|| rest.pop()).take(count as usize).collect();
                next.into_par_iter().with_max_len(1).map(Some).map(rated).collect()
            }
            None => {
                let drawn = |more| walk::drawn(levels, self.draws + more as u64);
                (0..count as usize).into_par_iter().with_max_len(1).map(drawn).map(rated).collect()
            }
        };
        (self.ready, self.draws) = (ready?.into(), self.draws + count);
        Ok(())
    }

    /// The level, if it is new and of the kind that is asked for.
    fn judge(&mut self, (position, rating): Candidate) -> Result<Option<Level>> {
        if !self.seen.insert(self.levels.rules.likeness.key(position)) {
            return Ok(None);
        }
        let at_length = || rate::at_length(self.levels, position, self.limits);
        let Rating::Won(level) = rating.map_or_else(at_length, Ok)? else { return Ok(None) };
        let is_graded = self.graded.is_none_or(|(grades, wanted)| grades.grade(&level) == wanted);
        Ok((is_graded && (level.unique || !self.levels.unique)).then_some(*level))
    }
}
