use std::collections::BTreeSet;

use super::*;
use crate::engine::bitset::{Pool, append_keyed};
use crate::engine::search::Engine;
use crate::peg::{Direction, Puzzle};
use crate::store::TableInfo;

/// Every English position six jumps from the start, found one at a time, and one frame with them all.
struct Example {
    slicing: std::sync::Arc<Slicing>,
    positions: Vec<Position>,
    pegs: u32,
    bytes: Vec<u8>,
    /// The frame of their counts, which are all `WAYS`.
    counts: Vec<u8>,
}

const WAYS: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

impl Example {
    fn new() -> Self {
        let puzzle = Puzzle::default();
        let (board, mut layer) = (puzzle.board(), BTreeSet::from([puzzle.start()]));
        for _ in 0..6 {
            layer = layer.iter().flat_map(|&at| board.successors(at)).map(|next| next.1).collect();
        }
        let positions: Vec<_> = layer.into_iter().collect();
        let slicing = std::sync::Arc::new(Slicing::plan(board, &TableInfo::group(board, None), 32));
        let pool = Pool::new(1 << 26, Vec::new());
        let engine = Engine::new(slicing.clone(), Direction::Forward, Kernel::Portable, pool);
        let (pegs, mut bytes, mut counts) = (positions[0].pegs(), Vec::new(), Vec::new());
        let (bits, counted) = (engine.layer_of(pegs, &positions).unwrap(), engine.builder(pegs, 0));
        for entry in bits.entries() {
            let held = bits.hold(entry).unwrap();
            let len = engine.positions(&held.tile()).unwrap().len();
            let ways = Count::from_bytes(&WAYS).0.as_limbs()[..2].repeat(len);
            engine.add_counted(&held.tile(), 2, ways, &counted).unwrap();
        }
        let layer = counted.finish();
        for entry in layer.entries() {
            let held = layer.hold(entry).unwrap();
            append_keyed(entry.key, &mut bytes, |out| engine.append_body(&held.tile(), out))
                .unwrap();
            append_keyed(entry.key, &mut counts, |out| append_counts(entry, &held.tile(), out));
        }
        Self { slicing, positions, pegs, bytes, counts }
    }

    fn parse(&self, kind: Body, bytes: &[u8]) -> Option<Frame> {
        Frame::parse(Kernel::Portable, &self.slicing, kind, self.pegs, bytes)
    }
}

#[test]
fn every_kernel_reads_back_the_positions_that_were_written_and_no_others() {
    let Example { slicing, positions, pegs, bytes, .. } = Example::new();
    for kernel in Kernel::available() {
        let frame = Frame::parse(kernel, &slicing, Body::Bits, pegs, &bytes).unwrap();
        let mut listed: Vec<_> = frame.tiles.iter().flat_map(|tile| tile.list(&slicing)).collect();
        listed.sort_unstable();
        assert_eq!(listed, positions);

        // Turning the ends of a position's number about keeps its pegs, and mostly leaves the layer.
        let turned = |at: &Position| Position((at.0 >> 3) | ((at.0 & 7) << 30));
        for position in positions.iter().flat_map(|at| [*at, turned(at)]) {
            let slot = slicing.locate(position).1;
            let tile = frame.keys.binary_search(&slot.key).ok().map(|index| &frame.tiles[index]);
            let found = tile.and_then(|tile| tile.block_with(&slicing, slot)).is_some();
            assert_eq!(found, positions.binary_search(&position).is_ok(), "{position}");
        }
    }
}

#[test]
fn a_winning_tile_numbers_its_positions_in_order() {
    let example = Example::new();
    let frame = || example.parse(Body::Numbered, &example.bytes).unwrap();
    for tile in frame().with_counts(&example.counts).unwrap().tiles {
        for (ordinal, position) in tile.list(&example.slicing).into_iter().enumerate() {
            let slot = example.slicing.locate(position).1;
            assert_eq!(tile.ordinal(&example.slicing, slot), Some(ordinal));
            assert_eq!(tile.count(ordinal), WAYS);
            assert_eq!(tile.short_count(ordinal), 0x09_0807_0605_0403_0201);
        }
    }
    assert!(example.parse(Body::Joined, &example.bytes).is_none());
    let without_first = &example.counts[12 + split(&example.counts).unwrap()[0].1.len()..];
    assert!(frame().with_counts(without_first).is_none());
}

#[test]
fn a_body_of_any_other_length_is_refused() {
    let example = Example::new();
    let (key, body) = split(&example.bytes).unwrap()[0];
    for len in 0..body.len() + 3 {
        let mut bytes = Vec::new();
        append_keyed(key, &mut bytes, |out| out.extend(body.iter().chain(&[0; 3]).take(len)));
        assert_eq!(example.parse(Body::Bits, &bytes).is_some(), len == body.len(), "{len}");
    }
}

#[test]
fn tiles_must_fill_their_frame_with_rising_keys() {
    let frame = |keys: [u64; 2]| {
        let mut bytes = Vec::new();
        keys.into_iter().for_each(|key| append_keyed(key, &mut bytes, |out| out.extend(b"body")));
        bytes
    };
    assert_eq!(split(&frame([1, 2])).unwrap(), [(1, &b"body"[..]), (2, b"body")]);
    assert!(split(&frame([2, 2])).is_none() && split(&frame([2, 1])).is_none());
    assert!((17..32).all(|len| split(&frame([1, 2])[..len]).is_none()));
}

#[test]
fn counting_a_row_by_words_agrees_with_counting_it_by_bits() {
    let row: Vec<u8> = (0..32u8).map(|byte| byte.wrapping_mul(157) ^ 0x5a).collect();
    for bits in 0..=256 {
        assert_eq!(ones(&row, bits), row.view_bits::<Lsb0>()[..bits].count_ones(), "{bits}");
    }
}
