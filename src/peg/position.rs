//! Which holes hold a peg.

use std::fmt;

use serde_with::SerializeDisplay;

use super::{Hole, Jump};

/// A set of pegs. Its number takes the holes column by column, the first as the highest bit.
///
/// A position does not know its board; [`Board::position`](super::Board::position) checks that a
/// number fits one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay)]
pub struct Position(pub(crate) u128);

impl Position {
    /// The position's number, on a board of up to 64 holes.
    ///
    /// # Panics
    ///
    /// If the number has more than 64 bits. [`wide_number`](Self::wide_number) serves every board.
    #[inline]
    pub fn number(self) -> u64 {
        self.0.try_into().expect("a position of over 64 bits has only a wide number")
    }

    /// The position's number, on any board.
    #[inline]
    pub fn wide_number(self) -> u128 {
        self.0
    }

    /// The position whose [`number`](Self::number) this is.
    #[inline]
    pub(crate) fn numbered(number: u64) -> Self {
        Self(number.into())
    }

    /// How many pegs there are.
    #[inline]
    pub fn pegs(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `hole` holds a peg.
    #[inline]
    pub fn has_peg(self, hole: Hole) -> bool {
        self.0 & hole.bit() != 0
    }

    /// This position with the peg in `hole` put in or taken out.
    #[must_use]
    pub fn toggled(self, hole: Hole) -> Self {
        Self(self.0 ^ hole.bit())
    }

    /// The position after `jump`, if it is legal here.
    #[inline]
    pub fn after(self, jump: Jump) -> Option<Self> {
        let holes = jump.holes();
        (self.0 & holes == holes ^ jump.to().bit()).then_some(Self(self.0 ^ holes))
    }

    /// The position after each jump of `line` in turn, if all are legal.
    pub fn after_line<'a>(self, line: impl IntoIterator<Item = &'a Jump>) -> Option<Self> {
        line.into_iter().try_fold(self, |at, &jump| at.after(jump))
    }

    /// The position from which `jump` leads here, if there is one.
    #[inline]
    pub fn before(self, jump: Jump) -> Option<Self> {
        let holes = jump.holes();
        (self.0 & holes == jump.to().bit()).then_some(Self(self.0 ^ holes))
    }
}

/// One peg, in that hole.
impl From<Hole> for Position {
    fn from(hole: Hole) -> Self {
        Self(hole.bit())
    }
}

/// Its [number](Position::wide_number).
impl From<Position> for u128 {
    fn from(position: Position) -> Self {
        position.0
    }
}

/// The position's number.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1; // The borrow stops at the lowest set bit, and clears it.
        Some(place as usize)
    })
}
