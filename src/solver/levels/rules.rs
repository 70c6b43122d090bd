//! What levels are to be made, and what there is to make them with.

use std::sync::Arc;

use crate::base::{Limits, Size};
use crate::engine::pagoda::pegs;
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
    /// By place, the holes next to each hole, and the steps from it to each.
    pub neighbours: Vec<u128>,
    pub distances: Vec<Vec<u8>>,
    /// The steps from each hole to the nearest peg of the goal, if that is one position.
    pub steps_to_goal: Option<Vec<u8>>,
}

impl Unwinding {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, goal) = (puzzle.board(), puzzle.goal().position());
        let [onward, back] = Direction::BOTH.map(|way| Steps::new(board, way));
        let (orbits, fold) =
            (Orbits::new(board, goal.as_slice()), Symmetry::group(board, goal.as_slice()));
        let mut neighbours = vec![0; board.holes().len()];
        for (a, b) in board.jumps().iter().map(|jump| (jump.from(), jump.over())) {
            neighbours[a.place()] |= b.bit();
            neighbours[b.place()] |= a.bit();
        }
        let from = |mut near: u128| {
            let mut steps = vec![0; neighbours.len()];
            while let wider = pegs(near).fold(near, |all, place| all | neighbours[place])
                && wider != near
            {
                pegs(board.full().0 & !near).for_each(|place| steps[place] += 1);
                near = wider;
            }
            steps
        };
        Self {
            distances: (0..neighbours.len()).map(|place| from(1 << place)).collect(),
            steps_to_goal: goal.map(|goal| from(goal.0)),
            neighbours,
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
    /// The fewest pegs, and the most.
    pub pegs: u32,
    pub most_pegs: u32,
    pub seed: u64,
    pub unique: bool,
}

impl Wanted {
    /// Those of them with one number of pegs. The numbers take turns, and this is the `nth`.
    pub fn of_one_size(&self, nth: u64) -> Self {
        let pegs = self.pegs + (nth % u64::from(self.most_pegs - self.pegs + 1)) as u32;
        Self { pegs, most_pegs: pegs, ..self.clone() }
    }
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
