//! The format: the stores of each released version, and later versions.

use std::path::Path;

use lastpeg::{Silent, Store};

use super::{read, write};
use crate::common::Home;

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
    let text = "lastpeg store 7\nanything\n";
    let sealed = format!("{text}crc32 {:08x}\n", crc32fast::hash(text.as_bytes()));
    for name in ["lastpeg-store", "manifest"] {
        std::fs::write(home.path("s").join(name), &sealed).unwrap();
    }
    let before = read(&home.path("s"));
    home.fails("lastpeg-query info --store s", 1, "format version 7");
    home.fails("lastpeg explore --board triangle10 --store s", 1, "format version 7");
    assert!(read(&home.path("s")) == before);
}
