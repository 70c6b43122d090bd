//! What is kept from one question to the next.

use std::sync::OnceLock;

use super::beam::Searcher;
use super::endings::SolutionCounts;
use super::known::Known;
use super::tables::{Catalog, Places};
use crate::base::kernel::Kernel;
use crate::base::{Limits, Result, Size};
use crate::peg::{Goal, LegalJumps, Obstacles, Position, Puzzle};
use crate::store::FileKind;

/// All that is known about reaching one goal.
pub struct Target {
    pub obstacles: Obstacles,
    pub catalog: Catalog,
    pub known: Known,
    memory: Option<Size>,
    counts: OnceLock<SolutionCounts>,
}

impl Target {
    pub fn puzzle(&self) -> &Puzzle {
        &self.catalog.puzzle
    }

    /// Is told of so many `lookups` to come, which may earn the tables that [`look_up`](Self::look_up) reads.
    pub fn expect_lookups<'a>(&self, lookups: u64, limits: impl Fn() -> Limits<'a>) -> Result<()> {
        /// The least core-seconds that a question takes by itself.
        const WORK: f64 = 2e-7;
        let Catalog { backward, verdicts, .. } = &self.catalog;
        if backward.open().is_none() {
            backward.charge(WORK * lookups as f64);
            backward.if_earned(false, &limits)?;
        }
        let table = backward.open().filter(|_| verdicts.open().is_none());
        table.map_or(Ok(()), |table| verdicts.expect(table, lookups, &limits()))
    }

    /// Sets each of `verdicts` to 1 for a position that wins, or to 0. False, with nothing done, if no table that
    /// has them all is open.
    pub fn look_up(&self, numbers: &[impl Copy + Into<u128>], verdicts: &mut [i8]) -> Result<bool> {
        if let Some(table) = self.catalog.verdicts.open() {
            return table.look_up(numbers, verdicts).map(|()| true);
        }
        let Some(table) = self.catalog.backward.open() else { return Ok(false) };
        let mut view = table.view();
        for (&number, verdict) in numbers.iter().zip(verdicts) {
            let position = Position(number.into());
            *verdict = (self.obstacles.has_a_goal_s_class(position)
                && view.contains(FileKind::Layer, position)?)
            .into();
            if view.is_full() {
                view = table.view();
            }
        }
        Ok(true)
    }

    pub fn counts(&self) -> &SolutionCounts {
        self.counts.get_or_init(|| {
            SolutionCounts::new(self.puzzle().board(), self.puzzle().goal(), self.memory)
        })
    }
}

/// A puzzle's goal, and the other two that its questions are about. Nothing is prepared before it is
/// needed, since a batch may have a new puzzle on each line.
pub struct Targets {
    pub own: Target,
    pub places: Places,
    anywhere: OnceLock<Box<Target>>,
    mirrored: OnceLock<Box<Target>>,
    searcher: OnceLock<Searcher>,
    legal: OnceLock<LegalJumps>,
}

impl Targets {
    pub fn new(puzzle: Puzzle, places: Places) -> Self {
        let own = target(Obstacles::new(&puzzle), puzzle, &places);
        let (anywhere, mirrored, searcher, legal) = Default::default();
        Self { own, places, anywhere, mirrored, searcher, legal }
    }

    /// One peg in any hole.
    pub fn anywhere(&self) -> &Target {
        self.other(&self.anywhere, Goal::Any)
    }

    /// The start, which has an empty hole, with its pegs and empty holes exchanged. The start leads
    /// to a position exactly when that position, so exchanged, leads here.
    pub fn mirrored(&self) -> &Target {
        let puzzle = self.own.puzzle();
        self.other(&self.mirrored, Goal::Position(puzzle.board().complement(puzzle.start())))
    }

    pub fn legal(&self) -> &LegalJumps {
        self.legal.get_or_init(|| LegalJumps::new(self.own.puzzle().board()))
    }

    pub fn searcher(&self) -> Result<&Searcher> {
        if let Some(searcher) = self.searcher.get() {
            return Ok(searcher);
        }
        let kernel = Kernel::selected()?;
        Ok(self.searcher.get_or_init(|| Searcher::new(self.own.puzzle().board(), kernel)))
    }

    fn other<'a>(&'a self, slot: &'a OnceLock<Box<Target>>, goal: Goal) -> &'a Target {
        if goal == self.own.puzzle().goal() {
            return &self.own;
        }
        slot.get_or_init(|| {
            let puzzle = self.own.puzzle().clone().with_goal(goal).expect("the goal has a peg");
            Box::new(target(self.own.obstacles.toward(&puzzle), puzzle, &self.places))
        })
    }
}

fn target(obstacles: Obstacles, puzzle: Puzzle, places: &Places) -> Target {
    let catalog = Catalog::new(puzzle, places);
    Target {
        obstacles,
        catalog,
        known: Known::default(),
        memory: places.memory,
        counts: OnceLock::new(),
    }
}
