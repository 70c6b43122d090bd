//! Stores taken apart by the manual alone, and put together again with good checksums.

use std::collections::BTreeSet;

use lastpeg::peg::{Hole, Position, Puzzle};
use lastpeg::{Silent, Store};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::tempdir;

use crate::forgery::{self, Unpacked};

/// The bits of `value` under `mask`, side by side.
fn gather(value: u64, mask: u64) -> u64 {
    (0..64).filter(|bit| mask >> bit & 1 == 1).rev().fold(0, |all, bit| all << 1 | value >> bit & 1)
}

#[test]
fn a_reader_written_from_the_manual_finds_the_right_positions() {
    let (store, puzzle) = (Unpacked::fixture("triangle15"), Puzzle::named("triangle15").unwrap());
    let board = puzzle.board();
    let [free, dependent, middle] = ["free", "dependent", "middle"]
        .map(|set| store.manifest["forward"]["layout"][set].as_u64().unwrap());
    let top = board.full().number() ^ free ^ dependent ^ middle;
    let key = |position: Position| {
        let colour =
            board.pegs(position).fold(0, |sum, hole| sum ^ (1 + (hole.column() + hole.row()) % 3));
        gather(position.number(), top) << 4 | colour as u64
    };
    let mirror = |position| {
        let image = |hole: Hole| board.hole_at(hole.row() - hole.column(), hole.row()).unwrap();
        board.pegs(position).map(image).fold(Position::default(), Position::toggled)
    };
    let mut layer = BTreeSet::from([puzzle.start()]);
    for depth in 0..14 {
        let (mut bytes, mut found) =
            (&store.files[&format!("layer-{depth:02}")][0][..], BTreeSet::new());
        while let Some(header) = bytes.split_off(..12) {
            let tile = u64::from_le_bytes(header[..8].try_into().unwrap());
            let present = bytes.split_off(..8).unwrap();
            for block in (0..64).filter(|block| present[block / 8] >> (block % 8) & 1 == 1) {
                let mut row: Vec<_> = (0..1 << 15)
                    .filter(|&n: &u64| {
                        n.count_ones() == 14 - depth && gather(n, middle) == block as u64
                    })
                    .map(|n| board.position(n).unwrap())
                    .filter(|&position| key(position) == tile)
                    .collect();
                row.sort_by_key(|position| gather(position.number(), free));
                let bits = bytes.split_off(..row.len().div_ceil(8)).unwrap();
                let set =
                    row.iter().enumerate().filter(|(at, _)| bits[at / 8] >> (at % 8) & 1 == 1);
                found.extend(set.flat_map(|(_, &position)| [position, mirror(position)]));
            }
        }
        assert_eq!(found, layer);
        layer = layer.iter().flat_map(|&from| board.successors(from)).map(|next| next.1).collect();
    }
}

#[test]
fn the_deep_check_catches_each_forged_bit_of_a_frame() {
    let (home, honest) = (tempdir().unwrap(), Unpacked::fixture("plus"));
    let deep = |store: &Unpacked| {
        store.write(&home.path().join("s"));
        let store = Store::open(home.path().join("s"), &Silent).unwrap();
        store.verify(&Silent).unwrap();
        store.verify_deep(0, &Silent)
    };
    deep(&honest).unwrap();
    for (name, frames) in honest.files.iter().filter(|(name, _)| name.ends_with("04")) {
        for bit in 0..8 * frames[0].len() {
            let mut forged = honest.clone();
            forged.files.get_mut(name).unwrap()[0][bit / 8] ^= 1 << (bit % 8);
            assert!(deep(&forged).is_err(), "{name}, bit {bit}");
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_forged_store_never_panics_and_passes_only_if_it_is_right(
        edits in prop::collection::vec(any::<u8>(), 1..20),
    ) {
        forgery::check(&edits, tempdir().unwrap().path());
    }
}
