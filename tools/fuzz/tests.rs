//! Stores taken apart by the manual alone, and put together again with good checksums.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use lastpeg::peg::{Board, Hole, Position, Puzzle};
use lastpeg::{Silent, Store};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::tempdir;

use crate::forgery::{self, Unpacked};

/// The bits of `value` under `mask`, side by side.
fn gather(value: u64, mask: u64) -> u64 {
    (0..64).filter(|bit| mask >> bit & 1 == 1).rev().fold(0, |all, bit| all << 1 | value >> bit & 1)
}

/// The key and the body of each tile in the one frame of a file.
fn tiles<'a>(store: &'a Unpacked, name: &str) -> impl Iterator<Item = (u64, &'a [u8])> + use<'a> {
    let mut bytes = &store.files[name][0][..];
    std::iter::from_fn(move || {
        let key = u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?);
        let len = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        Some((key, bytes.split_off(..len as usize)?))
    })
}

/// The numbers of the positions of each tile in a file of the 15-hole triangle, in order.
fn listed(store: &Unpacked, stem: &str, depth: u32, colours: &[u64]) -> Vec<Vec<u64>> {
    let [free, dependent, middle] = ["free", "dependent", "middle"]
        .map(|set| store.manifest["forward"]["layout"][set].as_u64().unwrap());
    let top = 0x7fff ^ free ^ dependent ^ middle;
    let key = |number: u64| {
        let pegs = (0..15).filter(|place| number >> place & 1 == 1);
        gather(number, top) << 4 | pegs.fold(0, |sum, place| sum ^ colours[place])
    };
    let of_tile = |(tile, mut body): (u64, &[u8])| {
        let (present, mut found) = (body.split_off(..8).unwrap(), Vec::new());
        for block in (0..64).filter(|block| present[block / 8] >> (block % 8) & 1 == 1) {
            let mut row: Vec<_> = (0..1 << 15)
                .filter(|&n: &u64| {
                    n.count_ones() == 14 - depth && gather(n, middle) == block as u64
                })
                .filter(|&number| key(number) == tile)
                .collect();
            row.sort_by_key(|&number| gather(number, free));
            let bits = body.split_off(..row.len().div_ceil(8)).unwrap();
            found.extend(
                (0..row.len()).filter(|at| bits[at / 8] >> (at % 8) & 1 == 1).map(|at| row[at]),
            );
        }
        found
    };
    tiles(store, &format!("{stem}-{depth:02}")).map(of_tile).collect()
}

/// The position with that number, and its image in the one reflection that keeps the start.
fn with_image(board: &Board, number: u64) -> [Position; 2] {
    let position = board.position(number.into()).unwrap();
    let image = |hole: Hole| board.hole_at(hole.row() - hole.column(), hole.row()).unwrap();
    [position, board.pegs(position).map(image).fold(Position::default(), Position::toggled)]
}

#[test]
fn a_reader_written_from_the_manual_finds_the_right_positions_and_counts() {
    let ([old, new], puzzle) =
        ([1, 2].map(|v| Unpacked::fixture(v, "triangle15")), Puzzle::named("triangle15").unwrap());
    let board = puzzle.board();
    let colours: Vec<u64> =
        serde_json::from_value(new.manifest["rules"]["colours"].clone()).unwrap();
    let by_formula = board.holes().iter().rev().map(|hole| 1 + (hole.column() + hole.row()) % 3);
    assert!(by_formula.eq(colours.iter().map(|&colour| colour as usize)));

    let next = |layer: &BTreeSet<_>| {
        Some(layer.iter().flat_map(|&from| board.successors(from)).map(|next| next.1).collect())
    };
    let layers: Vec<_> =
        successors(Some(BTreeSet::from([puzzle.start()])), next).take(14).collect();
    let mut ways: BTreeMap<_, u64> = layers[13].iter().map(|&goal| (goal, 1)).collect();
    for (depth, layer) in (0..14).zip(&layers).rev() {
        let all = listed(&old, "layer", depth, &colours).concat();
        assert_eq!(&all.iter().flat_map(|&n| with_image(board, n)).collect::<BTreeSet<_>>(), layer);

        if depth < 13 {
            let sum = |from| board.successors(from).filter_map(|(_, to)| ways.get(&to)).sum();
            ways = layer.iter().map(|&from| (from, sum(from))).filter(|at| at.1 > 0).collect();
        }
        let (counts, mut found) = (tiles(&new, &format!("counts-{depth:02}")), BTreeMap::new());
        for (tile, (_, planes)) in listed(&new, "winning", depth, &colours).iter().zip(counts) {
            for (index, &number) in tile.iter().enumerate() {
                let bytes = planes.chunks(tile.len()).map(|plane| u64::from(plane[index]));
                let count = bytes.rfold(0, |count, byte| count << 8 | byte);
                found.extend(with_image(board, number).map(|position| (position, count)));
            }
        }
        assert_eq!(found, ways);
    }
}

#[test]
fn the_deep_check_catches_each_forged_bit_of_a_frame() {
    let home = tempdir().unwrap();
    let deep = |store: &Unpacked| {
        store.write(&home.path().join("s"));
        let store = Store::open(home.path().join("s"), &Silent).unwrap();
        store.verify(&Silent).unwrap();
        store.verify_deep(0, &Silent)
    };
    for (version, game, end) in
        [(1, "plus", "winning-04"), (2, "plus", "04"), (2, "triangle15", "02")]
    {
        let honest = Unpacked::fixture(version, game);
        deep(&honest).unwrap();
        for (name, frames) in honest.files.iter().filter(|(name, _)| name.ends_with(end)) {
            for bit in 0..8 * frames[0].len() {
                let mut forged = honest.clone();
                forged.files.get_mut(name).unwrap()[0][bit / 8] ^= 1 << (bit % 8);
                assert!(deep(&forged).is_err(), "{name}, bit {bit}");
            }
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
