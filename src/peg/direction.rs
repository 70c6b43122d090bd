//! Playing forward from the start, or backward from the goal.

use super::{Jump, Position, Puzzle};

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Direction {
    /// From the start: each step makes a jump.
    Forward,
    /// From the goal: each step takes one back.
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// The positions at depth 0.
    pub fn origins(self, puzzle: &Puzzle) -> Vec<Position> {
        match self {
            Self::Forward => vec![puzzle.start()],
            Self::Backward => puzzle.goal().positions(puzzle.board()),
        }
    }

    /// How many pegs there are at depth 0.
    pub fn first_pegs(self, puzzle: &Puzzle) -> u32 {
        match self {
            Self::Forward => puzzle.start().pegs(),
            Self::Backward => puzzle.goal().pegs(),
        }
    }

    /// Which of the three holes of `jump` have a peg before the step.
    pub fn pegs_before(self, jump: Jump) -> u128 {
        match self {
            Self::Forward => jump.holes() ^ jump.to().bit(),
            Self::Backward => jump.to().bit(),
        }
    }

    /// How many pegs there are after `steps` steps from a position with `pegs`, if that can be.
    pub fn pegs_after(self, pegs: u32, steps: usize) -> Option<u32> {
        let steps = u32::try_from(steps).ok()?;
        match self {
            Self::Forward => pegs.checked_sub(steps),
            Self::Backward => pegs.checked_add(steps),
        }
    }
}
