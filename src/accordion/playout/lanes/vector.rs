//! What each back end provides.

/// A vector with one `i8` in each lane. No operation mixes lanes, so every width gives the same.
pub trait Lanes: Copy {
    const WIDTH: usize;

    /// A yes or no for each lane.
    type Mask: Copy;

    fn splat(value: i8) -> Self;

    /// Reads the first `WIDTH` numbers.
    fn load(from: &[i8]) -> Self;

    /// Writes the first `WIDTH` numbers.
    fn store(self, to: &mut [i8]);

    /// The sum, saturating.
    fn plus(self, other: Self) -> Self;

    /// The difference, saturating.
    fn minus(self, other: Self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;

    fn exceeds(self, other: Self) -> Self::Mask;

    fn both(a: Self::Mask, b: Self::Mask) -> Self::Mask;

    fn either(a: Self::Mask, b: Self::Mask) -> Self::Mask;

    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// This where the mask says yes, and zero elsewhere.
    fn only(self, mask: Self::Mask) -> Self;
}

/// Work that is written once for every back end.
pub trait Work {
    /// Must be `#[inline(always)]`, with all that it calls, to be compiled for the instruction set.
    fn run<V: Lanes>(self);
}
