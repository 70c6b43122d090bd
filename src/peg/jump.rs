//! Jumps, and the moves that runs of them make.

use std::fmt;

use serde_with::SerializeDisplay;

use super::Hole;

/// A peg leaps over its neighbour into the empty hole beyond, and the neighbour is taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay)]
pub struct Jump {
    pub(super) from: Hole,
    pub(super) over: Hole,
    pub(super) to: Hole,
    /// Whether another jump has the same ends, so that its name must say which peg it takes.
    pub(super) has_twin: bool,
}

impl Jump {
    /// Where the peg starts.
    pub fn from(self) -> Hole {
        self.from
    }

    /// The hole whose peg is taken.
    pub fn over(self) -> Hole {
        self.over
    }

    /// Where the peg lands.
    pub fn to(self) -> Hole {
        self.to
    }

    /// The three bits of a position's number that the jump flips.
    #[inline]
    pub(crate) fn holes(self) -> u128 {
        self.from.bit() | self.over.bit() | self.to.bit()
    }
}

/// As in `d2-d4`. Where two lines of a board have the same ends, the peg that is taken follows: `a-c/b`.
impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.has_twin {
            true => f.pad(&format!("{}-{}/{}", self.from, self.to, self.over)),
            false => Hole::spell([self.from, self.to], f),
        }
    }
}

/// One peg's run of jumps.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay)]
pub struct Move(Vec<Jump>);

impl Move {
    /// Groups a line of jumps into its moves.
    pub fn group(line: &[Jump]) -> Vec<Self> {
        line.chunk_by(|a, b| a.to == b.from).map(|run| Self(run.to_vec())).collect()
    }

    /// The jumps of all `moves`, in order.
    pub fn joined(moves: &[Self]) -> Vec<Jump> {
        moves.iter().flat_map(Self::jumps).copied().collect()
    }

    /// The jumps, in order; never empty.
    pub fn jumps(&self) -> &[Jump] {
        &self.0
    }
}

/// As in `d7-d5-f5`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0[0].from.fmt(f)?;
        self.0.iter().try_for_each(|jump| match jump.has_twin {
            true => write!(f, "-{}/{}", jump.to, jump.over),
            false => write!(f, "-{}", jump.to),
        })
    }
}
