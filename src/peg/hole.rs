//! A hole, and what it is called.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;

use serde_with::SerializeDisplay;

use super::name::Name;

/// The most rows, and the most columns, that a board may span. A hole keeps each in a byte.
pub(super) const MAX_SPAN: usize = 1 << u8::BITS;

/// A hole of some board. It is the same hole whether or not the board is
/// [numbered](super::Board::numbered).
#[derive(Clone, Copy, Debug, Eq, SerializeDisplay)]
pub struct Hole {
    pub(super) column: u8,
    pub(super) row: u8,
    pub(super) place: u8,
    /// One more than its number, on a board whose holes go by number.
    pub(super) label: Option<NonZeroU8>,
    pub(super) name: Option<Name>,
}

impl PartialEq for Hole {
    fn eq(&self, other: &Self) -> bool {
        (self.column, self.row, self.place) == (other.column, other.row, other.place)
    }
}

impl Hash for Hole {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.column, self.row, self.place).hash(state);
    }
}

impl Hole {
    /// The column, from 0 at the left; on a triangular lattice, the place in the row. The holes of a board
    /// of lines count as one row, in their order.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, from 0 at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Its number, if its board is [numbered](super::Board::numbered).
    pub fn number(self) -> Option<u8> {
        self.label.map(|label| label.get() - 1)
    }

    /// Which bit of a position's number is this hole's.
    pub(crate) fn place(self) -> usize {
        self.place.into()
    }

    /// That bit, from a table: a shift of 128 bits takes several instructions.
    #[inline]
    pub(crate) fn bit(self) -> u128 {
        static BITS: [u128; u128::BITS as usize] = {
            let (mut bits, mut place) = ([0; _], 0);
            while place < bits.len() {
                bits[place] = 1 << place;
                place += 1;
            }
            bits
        };
        BITS[self.place() % BITS.len()]
    }

    /// Writes the names of `holes`, joined by dashes, in one piece: millions are printed a second.
    pub(super) fn spell<const N: usize>(
        holes: [Self; N],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        if holes[0].name.is_some() && holes[0].label.is_none() {
            return f.pad(&holes.map(|hole| hole.name.map_or("", Name::text)).join("-"));
        }
        let (mut text, mut len) = ([0; 12], 0);
        let mut push = |wanted: bool, byte: u8| {
            text[len] = byte;
            len += usize::from(wanted);
        };
        for (index, hole) in holes.into_iter().enumerate() {
            let is_lettered = hole.label.is_none();
            let number = hole.number().map_or(u16::from(hole.row) + 1, u16::from);
            push(index > 0, b'-');
            push(is_lettered && hole.column >= 26, b'a' - 1 + hole.column / 26);
            push(is_lettered, b'a' + hole.column % 26);
            push(number >= 100, b'0' + (number / 100) as u8);
            push(number >= 10, b'0' + (number / 10 % 10) as u8);
            push(true, b'0' + (number % 10) as u8);
        }
        f.pad(str::from_utf8(&text[..len]).map_err(|_| fmt::Error)?)
    }
}

/// As in `d4`, where column `aa` follows `z`; or the name that a board of lines gives it; or its
/// [number](Hole::number).
impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::spell([*self], f)
    }
}
