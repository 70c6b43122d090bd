//! The format: the stores of each released version, later versions, and forged contents.

use std::path::Path;

use lastpeg::{Silent, Store};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::Home;
use crate::forgery::{self, Unpacked};
use crate::{read, write};

#[test]
fn stores_of_version_1_open_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/store-v1");
    for (name, flags, positions, solutions, backward) in [
        ("plus", "--start plus --goal d4", 153, "16", None),
        ("triangle15", "--board triangle15", 3016, "29760", Some(13_935)),
    ] {
        let (home, files) = (Home::new(), read(&fixtures.join(name)));
        write(&home.path("s"), &files);
        let info = home.json("lastpeg-query info --store s");
        assert_eq!(
            (&info["positions"], &info["solutions"]),
            (&positions.into(), &solutions.into())
        );
        assert_eq!(home.json("lastpeg-query verify --deep --store s")["sampled"], false);
        let store = Store::open(home.path("s"), &Silent).unwrap();
        assert_eq!(store.backward().map(|store| store.summary().unwrap().positions), backward);
        assert_eq!(home.json(&format!("lastpeg explore {flags} --store s")), info);
        assert!(read(&home.path("s")) == files, "a finished store is used as it is");
    }
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_alone() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle10 --store s");
    for name in ["lastpeg-store", "manifest"] {
        std::fs::write(home.path("s").join(name), forgery::sealed(7, b"anything")).unwrap();
    }
    let before = read(&home.path("s"));
    home.fails("lastpeg-query info --store s", 1, "format version 7");
    home.fails("lastpeg explore --board triangle10 --store s", 1, "format version 7");
    assert!(read(&home.path("s")) == before);
}

#[test]
fn the_deep_check_catches_each_forged_bit_of_a_frame() {
    let (home, honest) = (Home::new(), Unpacked::fixture("plus"));
    let deep = |store: &Unpacked| {
        store.write(&home.path("s"));
        let store = Store::open(home.path("s"), &Silent).unwrap();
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
        forgery::check(&edits, &Home::new().path(""));
    }
}
