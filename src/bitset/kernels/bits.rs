//! Writing runs of bits, lowest first.

/// A growing string of bits.
#[derive(Default)]
pub struct BitBuffer {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitBuffer {
    pub fn clear(&mut self) {
        self.bits = 0;
    }

    /// The bits so far, padded with zeros to whole bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.bits.div_ceil(8)]
    }

    /// Lets `write` append up to `most` bytes, and tells how many of the new bits are set.
    #[inline(always)]
    pub(super) fn append(&mut self, most: usize, write: impl FnOnce(&mut BitWriter)) -> u64 {
        let (at, fill) = (self.bits / 8, self.bits as u32 % 8);
        if self.bytes.len() < at + most + 16 {
            self.bytes.resize(at + most + 16, 0);
        }
        let last = u64::from(self.bytes[at]) & ((1 << fill) - 1);
        let mut writer = BitWriter { bytes: &mut self.bytes, at, last, fill };
        write(&mut writer);
        self.bits = writer.at * 8 + writer.fill as usize;
        let (words, rest) = self.bytes()[at..].as_chunks();
        let mut ones = rest.iter().map(|byte| byte.count_ones()).sum::<u32>();
        for &word in words {
            ones += u64::from_le_bytes(word).count_ones();
        }
        (ones - last.count_ones()).into()
    }
}

/// Stores a whole word for every run, so it never branches on a run's length.
pub(super) struct BitWriter<'a> {
    bytes: &'a mut [u8],
    /// The byte being filled, what it holds, and how many bits that is.
    pub at: usize,
    last: u64,
    fill: u32,
}

impl<'a> BitWriter<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, at: 0, last: 0, fill: 0 }
    }

    /// Appends the low `count` bits of `run`: at most 56, with zeros above them.
    #[inline(always)]
    pub fn push(&mut self, run: u64, count: u32) {
        let (word, fill) = (self.last | run << self.fill, self.fill + count);
        self.bytes[self.at..][..8].copy_from_slice(&word.to_le_bytes());
        self.at += fill as usize / 8;
        // `fill` is under 64, so `fill & 56` is the bits of the bytes that are complete.
        (self.last, self.fill) = (word >> (fill & 56), fill % 8);
    }

    /// Moves on to a byte boundary.
    #[inline(always)]
    pub fn align(&mut self) {
        self.at += usize::from(self.fill > 0);
        (self.last, self.fill) = (0, 0);
    }
}

/// At least 56 bits of `bytes`, from the one numbered `bit`.
#[inline(always)]
pub(super) fn bits_at(bytes: &[u8], bit: usize) -> u64 {
    let word = bytes[bit / 8..].first_chunk().expect("rows are padded");
    u64::from_le_bytes(*word) >> (bit % 8)
}

#[cfg(test)]
mod tests {
    use bitvec::prelude::*;

    use super::*;
    use crate::random::Random;

    #[test]
    fn runs_are_written_and_read_as_in_a_plain_bit_vector() {
        let (mut random, mut buffer) = (Random::new(0, 0), BitBuffer::default());
        let mut plain = BitVec::<u8, Lsb0>::new();
        for _ in 0..500 {
            let count = random.below(57) as u32;
            let run = random.below(1 << count);
            assert_eq!(
                buffer.append(8, |writer| writer.push(run, count)),
                u64::from(run.count_ones())
            );
            plain.extend((0..count).map(|bit| run >> bit & 1 == 1));
        }
        plain.set_uninitialized(false);
        assert_eq!(buffer.bytes(), plain.as_raw_slice());
        for bit in 0..plain.len() - 64 {
            assert_eq!(
                bits_at(buffer.bytes(), bit) % (1 << 56),
                plain[bit..][..56].load_le::<u64>()
            );
        }
    }
}
