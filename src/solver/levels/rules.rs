//! What levels are to be made, and what there is to make them with.

use std::sync::Arc;

use crate::base::{Limits, Size};
use crate::peg::{Direction, Orbits, Position, Puzzle, Symmetry};
use crate::solver::endings::{Steps, positions_in};

/// A puzzle's jumps both ways, and its symmetries.
pub struct Unwinding {
    pub puzzle: Puzzle,
    pub goals: Vec<Position>,
    pub onward: Steps,
    back: Steps,
    /// Two levels are the same puzzle if they lie in one of these.
    pub orbits: Orbits,
    fold: Vec<Symmetry>,
}

impl Unwinding {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, goal) = (puzzle.board(), puzzle.goal().position());
        let [onward, back] = Direction::BOTH.map(|way| Steps::new(board, way));
        let (orbits, fold) =
            (Orbits::new(board, goal.as_slice()), Symmetry::group(board, goal.as_slice()));
        Self {
            puzzle: puzzle.clone(),
            goals: puzzle.goal().positions(board),
            onward,
            back,
            orbits,
            fold,
        }
    }

    /// Where each jump that can have been the last came from.
    pub fn predecessors(&self, at: Position) -> impl Iterator<Item = Position> + '_ {
        self.back.at(at).map(|(_, before)| before)
    }

    /// The least image of `position` under the symmetries that a search folds by.
    pub fn folded(&self, position: Position) -> Position {
        self.fold.iter().map(|symmetry| symmetry.position(position)).fold(position, Position::min)
    }

    /// The jumps of a solution from so many pegs.
    pub fn jumps_from(&self, pegs: u32) -> u32 {
        pegs - self.puzzle.goal().pegs()
    }
}

/// Which levels are wanted, whatever their grade.
#[derive(Clone)]
pub struct Wanted {
    pub rules: Arc<Unwinding>,
    pub pegs: u32,
    pub seed: u64,
    pub unique: bool,
}

/// The limits of a run, shared out among the searches that it makes side by side.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub limits: Limits<'a>,
    threads: usize,
    /// What the transposition table of each may hold.
    pub positions: usize,
}

impl<'a> Room<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        /// No search of a level needs more.
        const AMPLE: u64 = 256 << 20;
        let memory = limits.memory().0;
        let threads = (memory / AMPLE).clamp(1, rayon::current_num_threads() as u64);
        Self { limits, threads: threads as usize, positions: positions_in(Size(memory / threads)) }
    }

    /// The fewest of so many `searches` that a thread must take on, for the others to have room.
    pub fn least_share(&self, searches: usize) -> usize {
        if self.threads < rayon::current_num_threads() {
            searches.div_ceil(self.threads).max(1)
        } else {
            1
        }
    }
}
