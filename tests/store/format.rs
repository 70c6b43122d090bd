//! The format: the stores of each released version, and later versions.

use std::path::Path;

use lastpeg::{Silent, Store};

use super::{Files, read, write};
use crate::common::Home;

/// A home whose store `s` is that fixture.
fn with_fixture(version: u32, name: &str) -> (Home, Files) {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let (home, files) = (Home::new(), read(&data.join(format!("store-v{version}/{name}"))));
    write(&home.path("s"), &files);
    (home, files)
}

#[test]
fn stores_of_every_version_open_whole() {
    for (version, name, flags, positions, solutions, backward) in [
        (1, "plus", "--start plus --goal d4", Some(153), "16", None),
        (1, "triangle15", "--board triangle15", Some(3016), "29760", Some(13_935)),
        (2, "plus", "--start plus --goal d4", Some(153), "16", None),
        (2, "triangle15", "--board triangle15 --winning-only", None, "29760", None),
    ] {
        let (home, files) = with_fixture(version, name);
        let info = home.json("lastpeg-query info --store s");
        assert_eq!(
            (info["positions"].as_u64(), &info["solutions"]),
            (positions, &solutions.into())
        );
        assert_eq!(home.json("lastpeg-query verify --deep --store s")["sampled"], false);
        let store = Store::open(home.path("s"), &Silent).unwrap();
        assert_eq!(store.backward().map(|store| store.summary().unwrap().positions), backward);
        assert_eq!(home.json(&format!("lastpeg explore {flags} --store s")), info);
        assert!(read(&home.path("s")) == files, "a finished store is used as it is");
    }
}

#[test]
fn a_table_of_verdicts_of_version_3_opens_whole() {
    let (home, files) = with_fixture(3, "triangle15");
    assert_eq!(home.json("lastpeg-query verify --deep --store s")["sampled"], false);
    home.text("lastpeg-query export bitset --store s --out stored");
    home.text("lastpeg-query export bitset --board triangle15 --out fresh");
    let [stored, fresh] = ["stored", "fresh"].map(|name| std::fs::read(home.path(name)).unwrap());
    assert!(stored == fresh && stored.iter().map(|byte| byte.count_ones()).sum::<u32>() == 13_935);
    assert!(read(&home.path("s")) == files && files.iter().any(|(name, _)| name == "verdicts"));
}

#[test]
fn a_count_resumes_from_a_checkpoint_of_version_2() {
    let name = "european-checkpoint-8b8db1fdf212";
    let (home, files) = with_fixture(2, name);
    write(&home.path("cache").join(name), &files);
    let run = home.run("lastpeg explore --board european --vacate d4 --count-only");
    assert!(run.stderr.contains("resuming from the checkpoint at depth 6"), "{}", run.stderr);
    assert!(run.stdout.contains("2,993,979,754"), "{}", run.stdout);
    assert!(!home.path("cache").join(name).exists());
}

#[test]
fn both_versions_give_the_same_answers_and_samples() {
    let homes = [1, 2].map(|version| with_fixture(version, "triangle15").0);
    for question in [
        "sample -n 200 --seed 5",
        "sample -n 200 --seed 5 --method stepwise",
        "hints 16383",
        "count 16383",
        "shortest 16383",
        "export winning --depth 6",
    ] {
        let [old, new] = [0, 1].map(|at| {
            let text = homes[at].text(&format!("lastpeg-query {question} --store s"));
            let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
            // An export has no particular order.
            lines.sort_by_key(|line| {
                line.parse::<u64>().ok().filter(|_| question.contains("export"))
            });
            lines
        });
        assert!(old == new && !old.is_empty(), "{question}");
    }
}

#[test]
fn a_store_of_version_1_is_mended_whichever_file_it_has_lost() {
    let (home, files) = with_fixture(1, "plus");
    let info = home.json("lastpeg-query info --store s");
    for name in files.keys() {
        std::fs::remove_dir_all(home.path("s")).unwrap();
        write(&home.path("s"), &files);
        std::fs::remove_file(home.path("s").join(name)).unwrap();
        let mended = home.json("lastpeg explore --start plus --goal d4 --store s");
        assert_eq!(
            (&mended["layers"], &mended["solutions"]),
            (&info["layers"], &info["solutions"])
        );
        home.text("lastpeg-query verify --deep --store s");
    }
}

#[test]
fn an_unfinished_store_of_version_1_is_finished() {
    let (home, _) = with_fixture(1, "unfinished");
    home.fails("lastpeg-query verify --store s", 1, "unfinished");
    let so_far = Store::unfinished(home.path("s")).unwrap();
    assert_eq!((so_far.layers.len(), so_far.positions, so_far.solutions), (14, 3016, None));
    let output = home.run("lastpeg explore --store s");
    assert!(output.stderr.contains("resuming") && output.stdout.contains("29,760"));
    home.text("lastpeg-query verify --deep --store s");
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
