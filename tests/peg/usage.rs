//! Bad usage, batches, pipes and the cache.

use std::fs;
use std::process::Stdio;

use super::records;
use crate::common::Home;

#[test]
fn bad_usage_gets_one_line_that_names_the_cause() {
    let home = Home::new();
    for (line, cause) in [
        ("lastpeg explore --frobnicate", "--frobnicate"),
        ("lastpeg explore --threads 0", "--threads"),
        ("lastpeg explore --max-depth -1", "--max-depth"),
        ("lastpeg explore --store s --count-only", "cannot be used with"),
        ("lastpeg explore --width 0", "from 1 up"),
        ("lastpeg explore --keep compact", "--width"),
        ("lastpeg explore --memory lots", "not a size"),
        ("lastpeg explore --board inglish", "english"),
        ("lastpeg explore --vacate a1", "a1"),
        ("lastpeg explore --start 0", "no pegs"),
        ("lastpeg-query solvable 8589934592", "too large"),
        ("lastpeg-query solvable 1 --batch b", "POSITION"),
        ("lastpeg-query solvable --frobnicate", "unexpected argument"),
        ("lastpeg-query solvable d4", "is a hole"),
        ("lastpeg-query solvable 1.txt", "a file that exists"),
        ("lastpeg-query solvable 8589869055,8589934063", "more than one column"),
        ("lastpeg-query info --store nowhere", "no store"),
        ("lastpeg-query count --batch nowhere", "nowhere"),
        ("lastpeg cache remove nothing", "no store named"),
    ] {
        home.fails(line, 2, cause);
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn a_folder_that_is_not_this_store_is_left_untouched() {
    let home = Home::new();
    fs::create_dir(home.path("mine")).unwrap();
    for name in ["notes.txt", "manifest", "layer-00"] {
        fs::write(home.path("mine").join(name), "precious").unwrap();
        home.fails("lastpeg explore --store mine", 2, "not a lastpeg store");
    }
    let kept = fs::read_dir(home.path("mine"))
        .unwrap()
        .map(|file| fs::read(file.unwrap().path()).unwrap());
    assert!(kept.eq([b"precious"; 3]));
    home.fails("lastpeg explore --store mine/notes.txt", 2, "not a folder");
    home.fails("lastpeg explore --store mine/notes.txt/below", 1, "cannot create");

    let before = home.json("lastpeg explore --board triangle15 --store s");
    for other in ["", "--board triangle15 --goal c5", "--board triangle15 --width 5"] {
        home.fails(&format!("lastpeg explore --store s {other}"), 2, "another puzzle");
    }
    home.fails("lastpeg-query info --store s --board english", 2, "not of english");
    assert_eq!(home.json("lastpeg-query info --store s"), before);
    assert_eq!(home.json("lastpeg-query count 16383 --store s --goal c5")["solutions"], "16128");
}

#[test]
fn a_bad_line_of_a_batch_gets_a_record_in_its_place() {
    let home = Home::new();
    let batch = "\u{feff}16383\r\n\r\n# a note\r\n99999\r\no/··/···/····/·····\r\nx/x?\r\n1";
    fs::write(home.path("batch"), batch).unwrap();
    let output = home.run("lastpeg-query count --board triangle15 --batch batch --json");
    let records = records(&output.stdout);
    assert_eq!((output.status, records.len()), (2, 5));
    assert_eq!([0, 2, 4].map(|index| &records[index]["solutions"]), ["29760", "29760", "1"]);
    assert_eq!([1, 3].map(|index| &records[index]["line"]), [4, 6]);
    assert!(records[1]["error"].as_str().unwrap().contains("too large"));

    fs::write(home.path("batch"), format!("1\n{}\n2\n", "7".repeat(1 << 17))).unwrap();
    let output = home.run("lastpeg-query count --board triangle15 --batch batch --json");
    let records = super::records(&output.stdout);
    assert_eq!((output.status, records.len()), (2, 3));
    assert!(records[1]["error"].as_str().unwrap().contains("longer than the limit"));
}

#[test]
fn a_batch_tells_when_it_joins_digits() {
    let home = Home::new();
    fs::write(home.path("batch"), "sep=;\n```\n16,383\n16383 # the start\n```\n").unwrap();
    let output = home.run("lastpeg-query count --board triangle15 --batch batch");
    assert_eq!((output.status, &*output.stdout), (0, "16383\t29760\n16383\t29760\n"));
    assert!(output.stderr.contains("read as one number"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle21");
    for verb in ["sample -n 1000000000 --seed 1", "export transitions --depth 10 --format csv"] {
        let mut command = home.command(&format!("lastpeg-query {verb} --board triangle21"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn a_query_builds_its_table_once_and_the_cache_lists_and_removes_it() {
    let home = Home::new();
    assert!(home.run("lastpeg-query count --board triangle28").stderr.contains("building"));
    assert_eq!(home.run("lastpeg-query count --board triangle28").stderr, "");
    home.text("lastpeg explore --board triangle10");
    fs::create_dir(home.path("cache/mine")).unwrap();
    let listed = records(&home.text("lastpeg cache list --json"));
    assert_eq!(listed.len(), 2);
    assert!(
        listed.iter().all(|store| store["bytes"].as_u64() > Some(0) && store["finished"] == true)
    );
    home.text("lastpeg explore --board french --max-depth 1");
    fs::write(home.path("row.txt"), "xx.").unwrap();
    home.text("lastpeg explore --board row.txt");
    home.text("lastpeg cache remove triangle28 french row.txt");
    assert_eq!(records(&home.text("lastpeg cache list --json")), listed[..1]);
    home.text("lastpeg cache remove --all");
    assert_eq!(fs::read_dir(home.path("cache")).unwrap().count(), 1);
}

#[test]
fn both_programs_write_completions() {
    for (program, verb) in [("lastpeg", "explore"), ("lastpeg-query", "solvable")] {
        assert!(Home::new().text(&format!("{program} completions bash")).contains(verb));
    }
}
