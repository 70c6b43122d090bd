//! What is kept from one question to the next.

use std::sync::OnceLock;

use super::known::Known;
use crate::base::kernel::Kernel;
use crate::base::{Result, Size};
use crate::peg::{Goal, Obstacles, Puzzle};
use crate::solver::catalog::{Catalog, Places};
use crate::solver::direct::{Searcher, SolutionTally};

/// All that is known about reaching one goal.
pub struct Aim {
    pub obstacles: Obstacles,
    pub catalog: Catalog,
    pub known: Known,
    tally: OnceLock<SolutionTally>,
}

impl Aim {
    pub fn puzzle(&self) -> &Puzzle {
        &self.catalog.puzzle
    }

    pub fn tally(&self) -> &SolutionTally {
        self.tally.get_or_init(|| SolutionTally::new(self.puzzle().board(), self.puzzle().goal()))
    }
}

/// A puzzle's goal, and the other two that its questions are about. Nothing is prepared before it is
/// needed, since a batch may have a new puzzle on each line.
pub struct Aims {
    pub own: Aim,
    pub places: Places,
    anywhere: OnceLock<Box<Aim>>,
    mirrored: OnceLock<Box<Aim>>,
    searcher: OnceLock<Searcher>,
}

impl Aims {
    pub fn new(puzzle: Puzzle, places: Places) -> Self {
        let own = aim(Obstacles::new(&puzzle), puzzle, &places);
        let (anywhere, mirrored, searcher) = Default::default();
        Self { own, places, anywhere, mirrored, searcher }
    }

    /// One peg in any hole.
    pub fn anywhere(&self) -> &Aim {
        self.other(&self.anywhere, Goal::Any)
    }

    /// The start, which has an empty hole, with its pegs and empty holes exchanged. The start leads
    /// to a position exactly when that position, so exchanged, leads here.
    pub fn mirrored(&self) -> &Aim {
        let puzzle = self.own.puzzle();
        self.other(&self.mirrored, Goal::Position(puzzle.board().complement(puzzle.start())))
    }

    /// What one search may take.
    pub fn memory(&self) -> Size {
        self.places.memory.map_or_else(Size::safe_share, Size::addressable)
    }

    pub fn searcher(&self) -> Result<&Searcher> {
        if let Some(searcher) = self.searcher.get() {
            return Ok(searcher);
        }
        let kernel = Kernel::selected()?;
        Ok(self.searcher.get_or_init(|| Searcher::new(self.own.puzzle().board(), kernel)))
    }

    fn other<'a>(&'a self, slot: &'a OnceLock<Box<Aim>>, goal: Goal) -> &'a Aim {
        if goal == self.own.puzzle().goal() {
            return &self.own;
        }
        slot.get_or_init(|| {
            let puzzle = self.own.puzzle().clone().with_goal(goal).expect("the goal has a peg");
            Box::new(aim(self.own.obstacles.toward(&puzzle), puzzle, &self.places))
        })
    }
}

fn aim(obstacles: Obstacles, puzzle: Puzzle, places: &Places) -> Aim {
    let catalog = Catalog::new(puzzle, places);
    Aim { obstacles, catalog, known: Known::default(), tally: OnceLock::new() }
}
