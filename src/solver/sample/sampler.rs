//! Random solutions.

use std::fmt;
use std::str::FromStr;

use ruint::aliases::U512;
use serde::Serialize;

use super::Solutions;
use super::paths::Paths;
use super::ranks::Ranker;
use crate::base::kernel::Kernel;
use crate::base::random::Random;
use crate::base::{Count, Error, Result, one_of};
use crate::peg::{Goal, Jump, Position};
use crate::store::FileKind;
use rayon::prelude::*;

/// How a solution is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Every solution is equally likely.
    #[default]
    Uniform,
    /// From the goal back, each incoming transition is equally likely. This favours solutions that
    /// pass through positions with few of them.
    Stepwise,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of(&[Self::Uniform, Self::Stepwise], "a method", text)
    }
}

/// An endless, seeded list of random solutions. Each depends only on the puzzle, the seed and its
/// index, in every release, so threads may draw them in any order.
///
/// ```
/// use lastpeg::{Cache, Solver};
/// use lastpeg::solver::Method;
/// use lastpeg::peg::Puzzle;
///
/// let folder = tempfile::tempdir()?;
/// let puzzle = Puzzle::named("triangle15")?;
/// let solver = Solver::new(puzzle.clone(), Cache::at(folder.path()));
/// let sampler = solver.sampler(puzzle.start(), Method::Uniform, 7)?.expect("it has solutions");
/// let end = sampler.path(0)?.iter().try_fold(puzzle.start(), |at, &jump| at.after(jump));
/// assert_eq!(end.map(|end| end.pegs()), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sampler {
    solutions: Solutions,
    from: Position,
    goal: Goal,
    method: Method,
    seed: u64,
    total: Count,
    /// For [`Method::Stepwise`], the goals that can be reached.
    goals: Vec<Position>,
    ranker: Ranker,
}

impl Sampler {
    /// `from` can be won; for [`Method::Stepwise`], it is where `solutions` start.
    pub(crate) fn new(
        solutions: Solutions,
        (from, goal): (Position, Goal),
        method: Method,
        seed: u64,
    ) -> Result<Self> {
        let (total, goals) = (solutions.ways(from)?, solutions.goals()?);
        if total.is_zero() || goals.is_empty() && method == Method::Stepwise {
            return Err(solutions.contradiction(FileKind::Winning, from));
        }
        let ranker = Ranker::new(solutions.board(), solutions.fold(), Kernel::selected()?);
        Ok(Self { solutions, from, goal, method, seed, total, goals, ranker })
    }

    /// The solution with that index.
    pub fn path(&self, index: u64) -> Result<Vec<Jump>> {
        let jumps = self.solutions.board().jumps();
        let paths = self.paths([index])?;
        Ok(paths[0].iter().map(|&jump| jumps[usize::from(jump)]).collect())
    }

    /// The solutions with those indexes, each as indexes into
    /// [`Board::jumps`](crate::peg::Board::jumps). Uniform solutions that are drawn together share
    /// their lookups, so many at a time come far faster than one by one. They use all threads.
    pub fn paths(&self, indexes: impl IntoIterator<Item = u64>) -> Result<Vec<Vec<u16>>> {
        let indexes: Vec<_> = indexes.into_iter().collect();
        let paths = self.draw(&indexes)?;
        Ok((0..indexes.len()).map(|index| paths.path(index).collect()).collect())
    }

    /// The same [`paths`](Self::paths), end to end. Each has room for a game down to the goal's [fewest pegs](Goal::pegs),
    /// and one that meets a partial goal sooner is filled up with [`Paths::END`].
    pub fn joined_paths(&self, indexes: impl IntoIterator<Item = u64>) -> Result<Vec<u16>> {
        self.draw(&indexes.into_iter().collect::<Vec<_>>()).map(Paths::joined)
    }

    /// The solutions with those indexes, each as the indexes of its jumps.
    pub fn draw(&self, indexes: &[u64]) -> Result<Paths> {
        let streams =
            indexes.par_iter().with_min_len(64).map(|&index| Random::new(self.seed, index));
        let len = self.from.pegs().saturating_sub(self.goal.pegs()) as usize;
        if self.method == Method::Stepwise {
            let paths = streams.map(|mut random| self.traced_back(&mut random));
            return Ok(Paths::by_path(paths.collect::<Result<_>>()?, len));
        }
        let ranks = streams.map(|mut random| below(self.total.0, &mut random));
        let (ranker, from) = (&self.ranker, self.from);
        let table = match &self.solutions {
            Solutions::Table(table) if !self.goal.is_partial() => table,
            solutions => {
                let paths = ranks.map(|rank| ranker.one_by_one(solutions, (from, self.goal), rank));
                return Ok(Paths::by_path(paths.collect::<Result<_>>()?, len));
            }
        };
        match self.total.0.bit_len() {
            ..=64 => {
                ranker.solutions(table, from, &ranks.map(|r| r.wrapping_to()).collect::<Vec<u64>>())
            }
            65..=128 => ranker.solutions(
                table,
                from,
                &ranks.map(|r| r.wrapping_to()).collect::<Vec<u128>>(),
            ),
            _ => ranker.solutions(table, from, &ranks.collect::<Vec<_>>()),
        }
    }

    fn traced_back(&self, random: &mut Random) -> Result<Vec<u16>> {
        let mut pick = |choices: usize| random.below(choices as u64) as usize;
        let (mut position, mut line) = (self.goals[pick(self.goals.len())], Vec::new());
        let incoming = self.solutions.incoming();
        while position != self.from {
            let steps = incoming(position)?;
            if steps.is_empty() {
                return Err(self.solutions.contradiction(FileKind::Winning, position));
            }
            let (jump, before) = steps[pick(steps.len())];
            line.push(jump as u16);
            position = before;
        }
        line.reverse();
        Ok(line)
    }
}

/// An exactly uniform draw from `0..bound`: as many random bits as `bound` has, until they fit.
fn below(bound: U512, random: &mut Random) -> U512 {
    let (words, spare) = (bound.bit_len().div_ceil(64), bound.leading_zeros() % 64);
    loop {
        let mut limbs = [0; 8];
        limbs[..words].fill_with(|| random.word());
        limbs[words - 1] >>= spare;
        if limbs[..words].iter().rev().lt(bound.as_limbs()[..words].iter().rev()) {
            return U512::from_limbs(limbs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_draws_fill_their_range() {
        let (bound, mut random) = (U512::from(3) << 190, Random::new(1, 0));
        let mut thirds = [0; 3];
        (0..3000).for_each(|_| thirds[(below(bound, &mut random) >> 190usize).to::<usize>()] += 1);
        assert!(thirds.iter().all(|count| (900..1100).contains(count)), "{thirds:?}");
    }
}
