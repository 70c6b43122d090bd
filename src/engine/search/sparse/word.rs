//! A position's number in as few machine words as its board allows.

use std::ops::{BitAnd, BitXor};

use bytemuck::Pod;

use crate::peg::Position;

/// `u64` for boards of up to 64 holes, and `u128` for the rest.
pub trait Word:
    Pod
    + Default
    + Ord
    + Send
    + Sync
    + From<u64>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    const ZERO: Self;
    const MAX: Self;

    fn of(position: Position) -> Self;

    /// Every bit of the result depends on every hole.
    fn hash(self) -> u64;

    #[inline(always)]
    fn position(self) -> Position {
        Position(self.into())
    }
}

impl Word for u64 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    #[inline(always)]
    fn of(position: Position) -> Self {
        position.0 as Self
    }

    /// A product's low half mixes each bit into those above it, and its high half into those below.
    #[inline(always)]
    fn hash(self) -> u64 {
        const TWO_TO_THE_64_OVER_THE_GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self) * TWO_TO_THE_64_OVER_THE_GOLDEN_RATIO;
        product as u64 ^ (product >> 64) as u64
    }
}

impl Word for u128 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    #[inline(always)]
    fn of(position: Position) -> Self {
        position.0
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        (((self >> 64) as u64).hash() ^ self as u64).hash()
    }
}
