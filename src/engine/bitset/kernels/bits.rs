//! Writing and reading runs of bits, lowest first.

use crate::engine::bitset::block::Block;
use crate::engine::bitset::shape::Start;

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
    at: usize,
    last: u64,
    fill: u32,
}

impl BitWriter<'_> {
    /// Appends the low `count` bits of `run`: at most 56, with zeros above them.
    #[inline(always)]
    pub fn push(&mut self, run: u64, count: u32) {
        let (word, fill) = (self.last | run << self.fill, self.fill + count);
        self.bytes[self.at..][..8].copy_from_slice(&word.to_le_bytes());
        self.at += fill as usize / 8;
        // `fill` is under 64, so `fill & 56` is the bits of the bytes that are complete.
        (self.last, self.fill) = (word >> (fill & 56), fill % 8);
    }
}

/// No row is longer than a block, so no word that begins in one ends past so many bytes.
const REACH: usize = size_of::<Block>() + size_of::<u64>();

/// At least 56 bits of `row`, from `start`.
#[inline(always)]
fn bits_at(row: &[u8], Start { byte, bit }: Start) -> u64 {
    let word = row[usize::from(byte) % size_of::<Block>()..].first_chunk();
    u64::from_le_bytes(*word.expect("rows are padded")).wrapping_shr(bit.into())
}

/// [`bits_at`] the first bit of the row at `offset`, and at each of its `starts`.
#[inline(always)]
pub(super) fn words_at(bytes: &[u8], offset: usize, starts: &[Start; 3]) -> [u64; 4] {
    macro_rules! read {
        ($row:expr) => {{
            let (row, [b, c, d]) = ($row, starts);
            [bits_at(row, Start::default()), bits_at(row, *b), bits_at(row, *c), bits_at(row, *d)]
        }};
    }
    // This one check stands for those of all four reads. Only the last rows of a tile fail it.
    match bytes.get(offset..offset + REACH) {
        Some(ample) => read!(ample),
        None => read!(&bytes[offset..]),
    }
}

/// Undoes [`words_at`], for `runs` with no bits to spare. Some zeros are written after the row.
#[inline(always)]
pub(super) fn put_words(bytes: &mut [u8], offset: usize, starts: &[Start; 3], runs: [u64; 4]) {
    let (row, mut word, mut at) = (&mut bytes[offset..][..REACH], runs[0], 0);
    for (&Start { byte, bit }, run) in starts.iter().zip(&runs[1..]) {
        row[at..][..8].copy_from_slice(&word.to_le_bytes());
        // The next word begins with what this one has of its first byte.
        let next = usize::from(byte) % size_of::<Block>();
        (word, at) = (word >> (8 * (next - at)) | run << bit, next);
    }
    row[at..][..8].copy_from_slice(&word.to_le_bytes());
}

#[cfg(test)]
mod tests {
    use bitvec::prelude::*;

    use super::*;
    use crate::base::random::Random;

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
        // The last of these rows have less than a block after them.
        for offset in 0..plain.len() / 8 - 16 {
            let room = (plain.len() / 8 - offset - 8).min(size_of::<Block>());
            let bits = [(); 3].map(|()| random.below(8 * room as u64) as usize);
            let found = words_at(buffer.bytes(), offset, &bits.map(Start::of));
            for (word, bit) in found.into_iter().zip([0].into_iter().chain(bits)) {
                assert_eq!(word % (1 << 56), plain[8 * offset + bit..][..56].load_le::<u64>());
            }
        }
    }
}
