//! The unit of all vector work: 256 positions, one bit each.

use std::array;

use bytemuck::{Pod, Zeroable};

/// How many holes a block's bit address spells out.
pub const ADDRESS_BITS: u32 = 8;

/// 256 bits. Bit `address` is bit `address % 64` of word `address / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Block(pub [u64; 4]);

const _: () = assert!(1 << ADDRESS_BITS == 8 * size_of::<Block>() && ADDRESS_BITS == u8::BITS);

impl Block {
    pub const EMPTY: Self = Self([0; 4]);
    pub const FULL: Self = Self([u64::MAX; 4]);

    /// The addresses that pass `test`.
    pub fn of(test: impl Fn(u8) -> bool) -> Self {
        Self(array::from_fn(|word| word_of(|bit| test((64 * word + bit) as u8))))
    }

    pub fn has(&self, address: u8) -> bool {
        self.0[usize::from(address / 64)] >> (address % 64) & 1 == 1
    }

    pub fn set(&mut self, address: u8) {
        self.0[usize::from(address / 64)] |= 1 << (address % 64);
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// How many set bits lie below `address`.
    pub fn rank(&self, address: u8) -> u32 {
        let word = usize::from(address / 64);
        let below = self.0[..word].iter().map(|word| word.count_ones()).sum::<u32>();
        below + (self.0[word] & ((1 << (address % 64)) - 1)).count_ones()
    }

    pub fn addresses(self) -> impl Iterator<Item = u8> {
        (0..4).flat_map(move |word| {
            crate::peg::places(self.0[word]).map(move |bit| (word * 64 + bit) as u8)
        })
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Moves each bit to the address that differs in all of its low `bits` bits.
    #[inline(always)]
    pub fn reversed(self, bits: u32) -> Self {
        let words = (1 << bits.saturating_sub(6)) - 1;
        // A block of fewer than 64 addresses has them at the bottom of its first word.
        let spare = 64 - (1 << bits.min(6));
        Self(array::from_fn(|word| self.0[(word ^ words) % 4].reverse_bits() >> spare))
    }

    pub fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// How many bits of `bits` lie below bit `at % 64`, and a word of ones if that is set, else zero.
#[inline(always)]
pub fn rank(bits: u64, at: usize) -> (usize, usize) {
    let up_to = bits << (!at % 64);
    ((up_to << 1).count_ones() as usize, (up_to as i64 >> 63) as usize)
}

/// The word whose bits are those that pass `test`.
pub fn word_of(test: impl Fn(usize) -> bool) -> u64 {
    (0..64).fold(0, |word, bit| word | u64::from(test(bit)) << bit)
}

/// Moves the bits whose address is `before` in the places `flip` to `address ^ flip`.
///
/// On those bits the XOR adds one constant to the address within a word and never carries, so a
/// shuffle of words and one shift do it. The other bits end up as rubbish, for a mask to remove.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The XOR on the word index.
    pub words: usize,
    /// The same as a shuffle of eight 32-bit lanes.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub lanes: Block,
    /// The shift to the left, signed, in every word.
    pub shift: Block,
}

impl Motion {
    pub fn new(flip: u8, before: u8) -> Self {
        let words = usize::from(flip / 64);
        let lanes: [u32; 8] = array::from_fn(|lane| (lane ^ (2 * words)) as u32);
        let shift = shift_within_word(flip.into(), before.into());
        Self { words, lanes: bytemuck::cast(lanes), shift: Block([shift as u64; 4]) }
    }
}

/// What flipping the bits `flip` adds to the low six bits of an index that has `before` there.
pub fn shift_within_word(flip: usize, before: usize) -> i64 {
    ((before ^ flip) % 64) as i64 - (before % 64) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_the_set_of_its_addresses() {
        for modulus in [1, 3, 7, 64, 255] {
            let plain: Vec<u8> = (0..=u8::MAX).filter(|address| address % modulus == 0).collect();
            let (block, mut set) = (Block::of(|address| plain.contains(&address)), Block::EMPTY);
            plain.iter().for_each(|&address| set.set(address));
            assert_eq!(block, set);
            assert_eq!(block.addresses().collect::<Vec<_>>(), plain);
            assert_eq!(block.count() as usize, plain.len());
            for address in 0..=u8::MAX {
                assert_eq!(block.has(address), plain.contains(&address));
                assert_eq!(block.not().has(address), !plain.contains(&address));
                assert_eq!(block.rank(address) as usize, plain.partition_point(|&a| a < address));
            }
        }
    }

    #[test]
    fn a_motion_is_the_xor_on_the_addresses_that_it_is_meant_for() {
        for (flip, address) in (0..=u8::MAX).flat_map(|f| (0..=u8::MAX).map(move |a| (f, a))) {
            let motion = Motion::new(flip, address & flip);
            let word = usize::from(address / 64) ^ motion.words;
            let bit = i64::from(address % 64) + motion.shift.0[0] as i64;
            assert_eq!(
                (word, bit),
                (usize::from((address ^ flip) / 64), i64::from((address ^ flip) % 64))
            );
        }
    }
}
