//! The list of levels that a seed gives.

use std::sync::Arc;

use super::grades::{Difficulty, Grades};
use super::rate::Level;
use super::rules::{Room, Unwinding, Wanted};
use super::stream::{Stream, Supply};
use crate::base::{Error, Limits, Result};
use crate::peg::Puzzle;

/// A seeded list of levels with one board and goal, no two of which a symmetry makes alike. It is the
/// same on any number of threads, and a shorter list of one size is the start of a longer one.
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
    pub(super) wanted: Wanted,
    difficulty: Option<Difficulty>,
}

impl Levels {
    /// Levels with that many `pegs`, and the board and the goal of `puzzle`. The seed is 0.
    pub fn new(puzzle: &Puzzle, pegs: u32) -> Self {
        let rules = Arc::new(Unwinding::new(puzzle));
        Self {
            wanted: Wanted { rules, pegs, most_pegs: pegs, seed: 0, unique: false },
            difficulty: None,
        }
    }

    /// Levels with any number of pegs up to `most_pegs` too. Those that are asked for then come in order, the one that a
    /// [careful player](Level::careful_win) wins most often first, and a grade is a third of them all.
    pub fn up_to(self, most_pegs: u32) -> Self {
        Self { wanted: Wanted { most_pegs, ..self.wanted }, ..self }
    }

    /// The list of this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { wanted: Wanted { seed, ..self.wanted }, ..self }
    }

    /// Whether to give only levels with one solution, up to the order of its jumps.
    pub fn unique(self, unique: bool) -> Self {
        Self { wanted: Wanted { unique, ..self.wanted }, ..self }
    }

    /// Only levels of that grade.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// The first `count` levels, or as many as there are.
    pub fn take<'a>(
        &self,
        count: u64,
        limits: impl Into<Limits<'a>>,
    ) -> Result<(Vec<Level>, Supply)> {
        let mut levels = Vec::new();
        let keep = |level| {
            levels.push(level);
            Ok::<_, Error>(())
        };
        let supply = self.each(count, limits, keep)?;
        Ok((levels, supply))
    }

    /// Gives each of those to `found` as it comes. A level whose solutions can't be counted in about a
    /// minute is an [undecided](crate::ErrorKind::Undecided) error.
    pub fn each<'a, E: From<Error>>(
        &self,
        count: u64,
        limits: impl Into<Limits<'a>>,
        mut found: impl FnMut(Level) -> Result<(), E>,
    ) -> Result<Supply, E> {
        let limits = limits.into();
        if self.wanted.pegs == self.wanted.most_pegs {
            return self.as_drawn(count, limits, found);
        }
        let mut levels = Vec::new();
        let supply = self.as_drawn(count, limits, |level| {
            levels.push(level);
            Ok::<_, Error>(())
        });
        levels.sort_by(|a, b| b.careful_win.total_cmp(&a.careful_win));
        levels.into_iter().try_for_each(&mut found)?;
        Ok(supply?)
    }

    fn as_drawn<E: From<Error>>(
        &self,
        count: u64,
        limits: Limits,
        mut found: impl FnMut(Level) -> Result<(), E>,
    ) -> Result<Supply, E> {
        let Wanted { ref rules, pegs, most_pegs, .. } = self.wanted;
        rules.puzzle.goal().check_is_whole("a level")?;
        if most_pegs < pegs {
            return Err(Error::input(format_args!(
                "a range of pegs has the fewer first: {most_pegs}-{pegs}"
            ))
            .into());
        }
        let (least, most) = (rules.puzzle.goal().pegs(), rules.puzzle.board().holes().len() as u32);
        if let Some(pegs) = [pegs, most_pegs].iter().find(|pegs| !(least..=most).contains(pegs)) {
            return Err(Error::input(format_args!(
                "a level on this board has from {least} to {most} pegs, not {pegs}"
            ))
            .into());
        }
        let graded = self.difficulty.filter(|_| count > 0);
        let graded =
            graded.map(|difficulty| self.grades(&limits).map(|grades| (grades, difficulty)));
        let mut stream = Stream::new(&self.wanted, graded.transpose()?, Room::new(limits));
        for made in 0..count {
            let level = stream.next(made, count);
            if limits.is_noticeable() {
                limits.reporter().finished();
            }
            match level? {
                Ok(level) => found(level)?,
                Err(supply) => return Ok(supply),
            }
        }
        Ok(Supply::Enough)
    }

    /// By the first levels of seed 0, whatever their number of solutions.
    fn grades(&self, limits: &Limits) -> Result<Grades> {
        let count = match self.wanted.rules.jumps_from(self.wanted.most_pegs) {
            ..=12 => 300,
            13..=17 => 90,
            _ => 30,
        };
        let plain = Self { difficulty: None, ..self.clone() }.seed(0).unique(false);
        let sizes = u64::from(self.wanted.most_pegs - self.wanted.pegs + 1);
        Ok(Grades::of(&plain.take(count.max(3 * sizes), limits)?.0))
    }
}
