//! Which bits of a block a layer can use, and how they pack into a row.

use super::block::Block;

/// The most bits of one word that a shape may use: that many survive a shift by up to seven, so
/// one unaligned load or store moves them.
pub const MOST_IN_WORD: u32 = 56;

const _: () = assert!(MOST_IN_WORD + 7 < u64::BITS);

/// The addresses whose inner holes have one peg count and one signature. A *row* is a block with
/// only these bits, in order, padded to whole bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub mask: Block,
    /// Where the bits of each word after the first start in the row.
    pub starts: [Start; 3],
    /// The length of a row.
    pub bytes: u8,
    /// How many bits of its last byte are padding.
    pub spare_bits: u8,
}

/// A place in a row, in the form that a load and a shift take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub byte: u8,
    pub bit: u8,
}

impl Start {
    pub fn of(bit: usize) -> Self {
        Self { byte: (bit / 8) as u8, bit: (bit % 8) as u8 }
    }
}

impl Shape {
    pub fn new(mask: Block) -> Self {
        let starts = [64, 128, 192].map(|address| Start::of(mask.rank(address) as usize));
        let (bits, bytes) = (mask.count(), mask.count().div_ceil(8));
        Self { mask, starts, bytes: bytes as u8, spare_bits: (8 * bytes - bits) as u8 }
    }
}

/// Spreads the low bits of each word over a mask in six shifts, for processors without `pdep`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    /// `arrivals[stage]` has the places that take the bit from `1 << stage` below.
    pub arrivals: [Block; 6],
}

impl Spread {
    /// Each bit travels by the binary digits of its distance, largest first. Distances never fall
    /// from one bit to the next, so no two bits meet.
    pub fn new(mask: Block) -> Self {
        let mut spread = Self::default();
        for (word, &bits) in mask.0.iter().enumerate() {
            for (from, to) in crate::peg::places(bits).enumerate() {
                let distance = to - from;
                for stage in (0..6).filter(|stage| distance >> stage & 1 == 1) {
                    let arrival = from + (distance >> stage << stage);
                    spread.arrivals[stage].set((64 * word + arrival) as u8);
                }
            }
        }
        spread
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_the_mask_s_bits_in_whole_bytes() {
        let shape = Shape::new(Block([0b111, 0, u64::MAX << 55, 1]));
        assert_eq!(
            (shape.starts, shape.bytes, shape.spare_bits),
            ([3, 3, 12].map(Start::of), 2, 3)
        );
    }
}
