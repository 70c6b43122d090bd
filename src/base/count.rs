//! Numbers of paths.

use std::fmt;

use ruint::aliases::U512;
use serde_with::SerializeDisplay;

use crate::base::{Error, Result};

/// A number of solutions. It cannot wrap: a game in a table has under 64 jumps, each one of at most
/// 2^8, or under 57 of at most 2^9, and this has 512 bits. On larger boards every sum is checked.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay)]
pub struct Count(pub(crate) U512);

impl Count {
    /// The most bytes that a count has.
    pub(crate) const BYTES: usize = 64;

    /// Whether there are none.
    pub fn is_zero(self) -> bool {
        self.0.is_zero()
    }

    /// The number, if it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.try_into().ok()
    }

    pub(crate) fn checked_add(self, more: Self) -> Option<Self> {
        self.0.checked_add(more.0).map(Self)
    }

    /// The sum, or an error where it would wrap.
    pub(crate) fn plus(self, more: Self) -> Result<Self> {
        self.checked_add(more).ok_or_else(|| Error::internal("a count overflowed"))
    }

    /// From at most [`BYTES`](Self::BYTES) bytes, least significant first.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(U512::from_le_slice(bytes))
    }

    pub(crate) fn parse(digits: &str) -> Option<Self> {
        U512::from_str_radix(digits, 10).ok().map(Self)
    }
}

impl From<u128> for Count {
    fn from(number: u128) -> Self {
        Self(U512::from(number))
    }
}

/// In decimal.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// About how many ways there are to choose `k` of `n`.
pub fn choose(n: u32, k: u32) -> f64 {
    if k > n { 0.0 } else { (0..k).map(|i| f64::from(n - i) / f64::from(i + 1)).product() }
}
