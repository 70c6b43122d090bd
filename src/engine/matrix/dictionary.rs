//! Blocks with each repeat replaced by a reference.
//!
//! Most rows of a submatrix equal an earlier one. Finding just those is over ten times quicker than zstd, and
//! leaves zstd a third of the bytes if the submatrix goes to disk after all.

use std::hint::select_unpredictable;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::engine::bitset::Block;

/// So many blocks share a dictionary. A reference is a place in it from 1, or 0 for a block that is new.
const RUN: usize = u16::MAX as usize;

const REFERENCES_A_BLOCK: usize = size_of::<Block>() / size_of::<u16>();

/// The most blocks that `len` blocks are encoded as.
pub fn most_encoded(len: usize) -> usize {
    len.div_ceil(REFERENCES_A_BLOCK) + len + 1
}

/// Writes a reference for each of `blocks`, and then the new ones. Tells how much of `room` that takes.
#[inline(always)]
pub fn encode(blocks: &[Block], room: &mut [Block]) -> usize {
    const SLOT_BITS: u32 = 14;
    let (head, mut rest) = room.split_at_mut(blocks.len().div_ceil(REFERENCES_A_BLOCK));
    let mut used = head.len();
    head.last_mut().into_iter().for_each(|padded| *padded = Block::EMPTY);
    for (blocks, references) in
        blocks.chunks(RUN).zip(cast_slice_mut::<_, u16>(head).chunks_mut(RUN))
    {
        // By hash, the newest block. The first is new whatever the table says.
        let (mut newest, mut len) = ([0u16; 1 << SLOT_BITS], 1);
        (rest[0], references[0]) = (blocks[0], 0);
        for (block @ Block([a, b, c, d]), reference) in blocks.iter().zip(references).skip(1) {
            let mixed = (a ^ c.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let mixed = mixed ^ (b ^ d.rotate_left(29)).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
            let slot = &mut newest[(mixed >> (64 - SLOT_BITS)) as usize];
            let Block(known) = rest[usize::from(*slot)];
            let is_new = (known[0] ^ a) | (known[1] ^ b) | (known[2] ^ c) | (known[3] ^ d) != 0;
            // A repeat is written too, to spare a branch: the next block overwrites it.
            rest[len] = *block;
            *reference = select_unpredictable(is_new, 0, *slot + 1);
            *slot = select_unpredictable(is_new, len as u16, *slot);
            len += usize::from(is_new);
        }
        (used, rest) = (used + len, &mut rest[len..]);
    }
    used
}

/// Undoes [`encode`] into `blocks`, which have their old length.
#[inline(always)]
pub fn decode(encoded: &[Block], blocks: &mut [Block]) {
    let (head, mut rest) = encoded.split_at(blocks.len().div_ceil(REFERENCES_A_BLOCK));
    for (blocks, references) in blocks.chunks_mut(RUN).zip(cast_slice::<_, u16>(head).chunks(RUN)) {
        let mut len = 0;
        for (block, &reference) in blocks.iter_mut().zip(references) {
            len += usize::from(reference == 0);
            *block = rest[select_unpredictable(reference == 0, len, reference.into()) - 1];
        }
        rest = &rest[len..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn blocks_come_back_and_repeats_take_two_bytes() {
        let mut random = Random::new(0, 0);
        for (len, kinds) in
            [(1, 1), (17, 3), (5000, 20), (RUN, u64::MAX), (2 * RUN + 1, 20), (RUN + 9, 1 << 16)]
        {
            let block = |kind: u64| {
                Block(std::array::from_fn(|word| kind * u64::from(kind as usize % 4 == word)))
            };
            let blocks: Vec<_> = (0..len).map(|_| block(random.below(kinds))).collect();
            let (mut room, mut back) =
                (vec![Block::FULL; most_encoded(len)], vec![Block::FULL; len]);
            let used = encode(&blocks, &mut room);
            decode(&room[..used], &mut back);
            assert!(
                back == blocks && (kinds > 20 || used <= len / 16 + 50),
                "{len} of {kinds}: {used}"
            );
        }
    }
}
