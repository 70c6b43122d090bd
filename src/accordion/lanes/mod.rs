//! Vectors of small signed numbers, with one back end for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use crate::kernel::Kernel;

/// A vector with one `i8` in each lane. No operation mixes lanes, so every width gives the same.
pub(super) trait Lanes: Copy {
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
pub(super) trait Work {
    /// Must be `#[inline(always)]`, with all that it calls, to be compiled for the instruction set.
    fn run<V: Lanes>(self);
}

pub(super) fn run(kernel: Kernel, work: impl Work) {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => avx2::run(work),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => avx512::run(work),
        // On Arm the portable back end is NEON.
        _ => work.run::<portable::Vector>(),
    }
}
