//! What is kept from one question to the next.

use std::sync::OnceLock;

use super::beam::Searcher;
use super::endings::SolutionCounts;
use super::known::Known;
use super::tables::{Catalog, Places};
use crate::base::kernel::Kernel;
use crate::base::{Result, Size};
use crate::peg::{Goal, Obstacles, Puzzle};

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
}

impl Targets {
    pub fn new(puzzle: Puzzle, places: Places) -> Self {
        let own = target(Obstacles::new(&puzzle), puzzle, &places);
        let (anywhere, mirrored, searcher) = Default::default();
        Self { own, places, anywhere, mirrored, searcher }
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
