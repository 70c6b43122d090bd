//! Puzzles with so many pegs that are sure to be solvable, graded by difficulty.
//!
//! Which puzzles a seed gives is promised, so the limits and the order of the draws here are too.

mod alike;
mod every;
mod fault;
mod grades;
mod rate;
mod rules;
mod stream;
#[cfg(test)]
mod tests;
mod unique;
mod walk;

use std::sync::Arc;

pub use fault::LevelFault;
pub use grades::Difficulty;
use grades::Grades;
use rules::Unwinding;
use stream::Stream;

use crate::base::{Count, Limits, Result, Size};
use crate::peg::{Jump, Puzzle};

/// A puzzle that can be won.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The board, the start and the goal.
    pub puzzle: Puzzle,
    /// The first of its solutions, in the order of the board's jumps.
    pub jumps: Vec<Jump>,
    /// The number of jump sequences that reach the goal.
    pub solutions: Count,
    /// The chance of reaching the goal when each jump is drawn evenly from the legal ones.
    pub random_win: f64,
    /// Whether all its solutions have the same jumps, in some order.
    pub unique: bool,
}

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

/// A seeded list of levels with one board and goal, no two of which a symmetry makes alike. It is the
/// same on any number of threads, and a shorter list is the start of a longer one.
///
/// ```
/// use lastpeg::solver::Difficulty;
/// use lastpeg::{Levels, Silent};
/// use lastpeg::peg::Puzzle;
///
/// let levels = Levels::new(&Puzzle::default(), 8).seed(1).difficulty(Difficulty::Hard);
/// for level in levels.take(3, &Silent)?.0 {
///     let end = level.jumps.iter().try_fold(level.puzzle.start(), |at, &jump| at.after(jump));
///     assert_eq!(end, level.puzzle.goal().position());
/// }
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Levels {
    rules: Arc<Unwinding>,
    pegs: u32,
    seed: u64,
    unique: bool,
    difficulty: Option<Difficulty>,
    memory: Option<Size>,
}

impl Levels {
    /// Levels with that many `pegs`, and the board and the goal of `puzzle`. The seed is 0.
    pub fn new(puzzle: &Puzzle, pegs: u32) -> Self {
        let rules = Arc::new(Unwinding::new(puzzle));
        Self { rules, pegs, seed: 0, unique: false, difficulty: None, memory: None }
    }

    /// The list of this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to give only levels with one solution, up to the order of its jumps.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Only levels of that grade.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Counts the solutions of a large level within about `memory`.
    pub fn memory(self, memory: Size) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// The first `count` levels, or as many as there are.
    pub fn take<'a>(
        &self,
        count: u64,
        limits: impl Into<Limits<'a>>,
    ) -> Result<(Vec<Level>, Supply)> {
        let limits = &limits.into();
        let mut levels = Vec::new();
        let keep = |level| {
            levels.push(level);
            Ok::<_, crate::base::Error>(())
        };
        let supply = self.each(count, limits, keep)?;
        Ok((levels, supply))
    }

    /// Gives each of those to `found` as it comes. A level whose solutions can't be counted in about a
    /// minute is an [undecided](crate::base::ErrorKind::is_undecided) error.
    pub fn each<'a, E: From<crate::base::Error>>(
        &self,
        count: u64,
        limits: impl Into<Limits<'a>>,
        mut found: impl FnMut(Level) -> Result<(), E>,
    ) -> Result<Supply, E> {
        let limits = &limits.into();
        let puzzle = &self.rules.puzzle;
        let (least, most) = (puzzle.goal().pegs(), puzzle.board().holes().len() as u32);
        if !(least..=most).contains(&self.pegs) {
            return Err(crate::base::Error::from(LevelFault::Pegs {
                found: self.pegs,
                least,
                most,
            })
            .into());
        }
        let graded = self.difficulty.filter(|_| count > 0);
        let graded = graded.map(|wanted| Grades::of(self, limits).map(|grades| (grades, wanted)));
        let mut stream = Stream::new(self, graded.transpose()?, limits);
        for made in 0..count {
            match stream.next(count - made)? {
                Ok(level) => found(level)?,
                Err(supply) => return Ok(supply),
            }
        }
        Ok(Supply::Enough)
    }
}
