//! The levels of a seed, in order: first those that are drawn, and then any that the draws have missed.
//!
//! Candidates are prepared many at a time on all threads, but taken strictly one after another.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::grades::{Difficulty, Grades};
use super::rate::{self, Level, Rating};
use super::rules::{Room, Wanted};
use super::{every, walk};
use crate::base::Result;
use crate::base::random::Random;
use crate::peg::Position;

/// After so many draws in a row that give no level, the drawing ends.
const MISSES: u32 = 1000;

/// The most candidates that are prepared at once, for each thread.
const AT_ONCE: usize = 64;

/// Whether there were as many levels as were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Supply {
    /// There were.
    Enough,
    /// There are no others.
    NoMore,
    /// No others were found, but the puzzles of that size are too many to try them all.
    NoneFound,
}

/// A position, with its rating if that came quickly.
type Candidate = (Position, Option<Rating>);

pub struct Stream<'a> {
    wanted: &'a Wanted,
    graded: Option<(Grades, Difficulty)>,
    room: Room<'a>,
    seen: FxHashSet<Position>,
    draws: u64,
    misses: u32,
    /// Once the drawing has ended, the positions that are still to be tried.
    rest: Option<Vec<Position>>,
    /// `None` is a draw that failed. An error counts only once its turn has come.
    ready: VecDeque<Result<Option<Candidate>>>,
}

impl<'a> Stream<'a> {
    pub fn new(wanted: &'a Wanted, graded: Option<(Grades, Difficulty)>, room: Room<'a>) -> Self {
        let (seen, draws, misses, rest, ready) = Default::default();
        Self { wanted, graded, room, seen, draws, misses, rest, ready }
    }

    /// The next level, or why there is none. So many have been `made`, of `count`.
    pub fn next(&mut self, made: u64, count: u64) -> Result<Result<Level, Supply>> {
        loop {
            if self.room.limits.is_noticeable() {
                self.room.limits.progress("making levels", made as f64 / count as f64)?;
            }
            if self.misses == MISSES && self.rest.is_none() {
                let mut rest = Vec::new();
                for nth in 0..=self.wanted.most_pegs - self.wanted.pegs {
                    match every::candidates(&self.wanted.of_one_size(nth.into()), self.room)? {
                        Some(more) => rest.extend(more),
                        None => return Ok(Err(Supply::NoneFound)),
                    }
                }
                Random::new(self.wanted.seed, u64::MAX).shuffle(&mut rest);
                self.rest = Some(rest);
                self.ready.clear();
            }
            if self.ready.is_empty() {
                self.prepare((count - made).saturating_add(self.misses.into()));
            }
            let Some(candidate) = self.ready.pop_front() else { return Ok(Err(Supply::NoMore)) };
            match candidate?.map(|candidate| self.judge(candidate)).transpose()?.flatten() {
                Some(level) => {
                    self.misses = 0;
                    return Ok(Ok(level));
                }
                None => self.misses = MISSES.min(self.misses + 1),
            }
        }
    }

    /// About so many candidates are still `needed`.
    fn prepare(&mut self, needed: u64) {
        let (wanted, seen, room) = (self.wanted, &self.seen, self.room);
        let threads = rayon::current_num_threads();
        let count = needed.clamp(threads as u64, (AT_ONCE * threads) as u64) as usize;
        let rest = self.rest.as_mut().map(|rest| rest.split_off(rest.len().saturating_sub(count)));
        let candidate = |index: usize| {
            room.limits.check()?;
            let position = match &rest {
                Some(rest) => Some(rest[rest.len() - 1 - index]),
                None => {
                    let draw = self.draws + index as u64;
                    walk::drawn(&wanted.of_one_size(draw), draw, room)?
                }
            };
            let is_new = |&position: &_| !seen.contains(&wanted.rules.orbits.canonical(position));
            let rated = |position| Ok((position, rate::quickly(&wanted.rules, position, room)?));
            position.filter(is_new).map(rated).transpose()
        };
        let indexes = (0..rest.as_ref().map_or(count, Vec::len)).into_par_iter();
        self.ready =
            indexes.with_max_len(1).with_min_len(room.least_share(count)).map(candidate).collect();
        self.draws += count as u64;
    }

    /// The level, if it is new and of the kind that is asked for.
    fn judge(&mut self, (position, rating): Candidate) -> Result<Option<Level>> {
        if !self.seen.insert(self.wanted.rules.orbits.canonical(position)) {
            return Ok(None);
        }
        let at_length = || rate::at_length(&self.wanted.rules, position, &self.room.limits);
        let Rating::Won(level) = rating.map_or_else(at_length, Ok)? else { return Ok(None) };
        let is_graded = self.graded.is_none_or(|(grades, wanted)| grades.grade(&level) == wanted);
        Ok((is_graded && (level.unique || !self.wanted.unique)).then_some(*level))
    }
}
