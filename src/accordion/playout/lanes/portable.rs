//! Sixteen lanes on any processor: with its baseline vectors (SSE2, NEON) where it has them.

use wide::i8x16;

use super::vector::Lanes;

#[derive(Clone, Copy)]
pub(super) struct PortableLanes(i8x16);

impl Lanes for PortableLanes {
    const WIDTH: usize = 16;

    /// All ones for yes.
    type Mask = i8x16;

    #[inline(always)]
    fn splat(value: i8) -> Self {
        Self(i8x16::splat(value))
    }

    #[inline(always)]
    fn load(from: &[i8]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..Self::WIDTH])))
    }

    #[inline(always)]
    fn store(self, to: &mut [i8]) {
        to[..Self::WIDTH].copy_from_slice(&self.0.to_array());
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> i8x16 {
        self.0.simd_eq(other.0)
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> i8x16 {
        self.0.simd_gt(other.0)
    }

    #[inline(always)]
    fn both(a: i8x16, b: i8x16) -> i8x16 {
        a & b
    }

    #[inline(always)]
    fn either(a: i8x16, b: i8x16) -> i8x16 {
        a | b
    }

    #[inline(always)]
    fn select(mask: i8x16, yes: Self, no: Self) -> Self {
        Self(yes.0 & mask | no.0 & !mask)
    }

    #[inline(always)]
    fn only(self, mask: i8x16) -> Self {
        Self(self.0 & mask)
    }
}
