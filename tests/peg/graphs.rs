//! Graphs as boards, and `lastpeg graphs`.

use std::fs;

use serde_json::json;

use super::records;
use crate::common::Home;

/// The counts are from the atlas at github.com/krishnatheaverage/peg-solitaire-atlas.
#[test]
fn families_have_their_published_counts() {
    let home = Home::new();
    for (list, counts) in [
        (include_str!("../data/trees9.s6"), [47, 24, 6]),
        (include_str!("../data/unicyclic8.g6"), [89, 80, 45]),
    ] {
        fs::write(home.path("list"), list).unwrap();
        let summary = home.json("lastpeg graphs list --summary");
        assert_eq!(
            ["graphs", "solvable", "freely_solvable"].map(|it| summary[it].clone()),
            counts.map(|it| json!(it))
        );
        let each = records(&home.text("lastpeg graphs list --json"));
        assert!(
            each.iter()
                .map(|it| &it["graph"])
                .eq(list.lines().filter(|line| !line.starts_with('#')))
        );
        for record in each.iter().step_by(9) {
            fs::write(home.path("one"), record["graph"].as_str().unwrap()).unwrap();
            let finish = home.json("lastpeg-query solve --board one --lattice graph --vacate 3");
            assert_eq!(finish["pegs_left"], record["fewest_pegs"][3]);
        }
    }
}

#[test]
fn a_bad_line_gets_an_error_record_and_the_rest_are_answered() {
    let home = Home::new();
    fs::write(home.path("list"), ">>graph6<<Ch\r\n\r\nC\r\nBw\r\n").unwrap();
    let run = home.run("lastpeg graphs list");
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!(
        (run.status, lines[0], lines[2]),
        (2, ">>graph6<<Ch\tsolvable\t2 1 1 2\t2 1 1 2", "Bw\tfreely solvable\t1 1 1\t1 1 1")
    );
    assert!(lines[1].starts_with("error: line 3: 'C' is not graph6"), "{}", lines[1]);
    fs::write(home.path("list"), format!("_{}", "~".repeat(83))).unwrap();
    home.fails("lastpeg graphs list --time-limit 0.05", 1, "1 line could not be decided");
}

#[test]
fn a_path_is_one_board_however_it_is_written() {
    let home = Home::new();
    for text in [
        include_str!("../data/inputs/edges.txt"),
        "# a path\r\nSource,Target\r\n2,1\r\n2,3\r\n\"3\",\"4\"\r\n4;5\r\n6 -- 5\r\n1 2 {}\r\n",
        "1-2/2-3/3-4/4-5/5-6",
        "target,source,remark\n1.0,2,a b\n2E+00,3,\n3,4,c\n4,5,c\n5,6,c",
        "2: 1, 3\n4: [3, 5]\n5: 6\n6:",
        r#"{"holes": [1, 2, 3, 4, 5, 6], "edges": [[1, 2], [2, 3], [3, 4], [4, 5], [5, 6]]}"#,
        r#"{"holes": [1, 2, 3, 4, 5, 6], "lines": [[1, 2, 3, 4, 5, 6]]}"#,
    ] {
        fs::write(home.path("path"), text).unwrap();
        let finish = home.json("lastpeg-query solve --board path --lattice graph --vacate 2");
        assert_eq!(finish["position"], "47", "{text}");
        assert_eq!(
            (finish["jumps"].as_array().unwrap().len(), &finish["solvable"]),
            (4, &json!(true))
        );
    }
    for (name, text) in [
        ("edges", include_str!("../data/inputs/edges.txt")),
        ("near", include_str!("../data/inputs/neighbours.txt")),
    ] {
        fs::write(home.path(name), text).unwrap();
        home.fails(&format!("lastpeg-query solve --board {name}"), 2, "--lattice graph");
    }
    assert_eq!(
        home.json("lastpeg-query solve --board near --lattice graph --vacate c")["jumps"],
        json!(["a-c", "d-b"])
    );
    for (text, cause) in [
        ("1 2\n2 3 0.5", "line 2: '2 3 0.5' is not an edge"),
        ("1 2\n2 2", "two different vertices"),
        ("", "no holes"),
        ("My graph\n1 2\n2 3", "line 1: 'My graph' is not joined"),
        ("from,to,w\n1,2,5\n,3,5", "line 3"),
        ("1 2\n3", "line 2: '3' is not an edge"),
    ] {
        fs::write(home.path("bad"), text).unwrap();
        home.fails("lastpeg-query solve --board bad --lattice graph", 2, cause);
    }
}
