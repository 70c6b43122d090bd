//! The integers that hold a position during a search.

use std::ops::{BitAnd, BitXor};

/// A position of a board of up to 64 holes, or of up to 128.
pub trait Word:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + Into<u128>
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + 'static
{
    /// The low bits of `wide`.
    fn of(wide: u128) -> Self;

    /// The bits from `shift` up, as far as they fit.
    fn bits_from(self, shift: u32) -> usize;

    fn pegs(self) -> u32;

    /// A hash whose high bits depend on all of the position.
    fn mixed(self) -> u64;
}

/// 2^64 over the golden ratio: its multiples spread most evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

impl Word for u64 {
    #[inline(always)]
    fn of(wide: u128) -> Self {
        wide as Self
    }

    #[inline(always)]
    fn bits_from(self, shift: u32) -> usize {
        self.wrapping_shr(shift) as usize
    }

    #[inline(always)]
    fn pegs(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn mixed(self) -> u64 {
        // A product carries only upwards, so the high half is folded down first.
        (self ^ self >> 29).wrapping_mul(SPREAD)
    }
}

impl Word for u128 {
    #[inline(always)]
    fn of(wide: u128) -> Self {
        wide
    }

    #[inline(always)]
    fn bits_from(self, shift: u32) -> usize {
        self.wrapping_shr(shift) as usize
    }

    #[inline(always)]
    fn pegs(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn mixed(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).mixed()).mixed()
    }
}
