//! A puzzle's jumps, both ways, as the making of levels uses them.

use super::alike::Likeness;
use crate::peg::{Direction, LegalJumps, Position, Puzzle};

pub struct Unwinding {
    pub puzzle: Puzzle,
    pub goals: Vec<Position>,
    pub likeness: Likeness,
    onward: LegalJumps,
    back: LegalJumps,
    flips: Vec<u128>,
}

impl Unwinding {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let [onward, back] = Direction::BOTH.map(|way| LegalJumps::in_direction(board, way));
        Self {
            puzzle: puzzle.clone(),
            goals: puzzle.goal().positions(board),
            likeness: Likeness::new(puzzle),
            onward,
            back,
            flips: board.jumps().iter().map(|jump| jump.holes()).collect(),
        }
    }

    /// Each legal jump's index, with where it leads.
    #[inline(always)]
    pub fn successors(&self, at: Position) -> impl Iterator<Item = (usize, Position)> + '_ {
        self.onward.at(at).map(move |jump| (jump, Position(at.0 ^ self.flips[jump])))
    }

    /// Where each jump that can have been the last came from.
    pub fn predecessors(&self, at: Position) -> impl Iterator<Item = Position> + '_ {
        self.back.at(at).map(move |jump| Position(at.0 ^ self.flips[jump]))
    }

    /// The jumps of a solution from so many pegs.
    pub fn jumps_from(&self, pegs: u32) -> u32 {
        pegs - self.puzzle.goal().pegs()
    }
}
