//! `lastpeg levels`, and labelled samples.

use std::collections::BTreeSet;
use std::fs;

use lastpeg::peg::{Puzzle, Setup};

use super::{records, replay, strings};
use crate::common::Home;
use crate::plain::peg::Plain;

#[test]
fn a_level_s_grid_is_its_own_board_and_a_plain_search_recounts_it() {
    let home = Home::new();
    for flags in [
        "--pegs 12",
        "--board wiegleb --pegs 11 --difficulty hard",
        "--board triangle21 --goal a1 --pegs 9",
    ] {
        let line = format!("lastpeg levels {flags} -n 25 --seed 3 --json");
        let text = home.text(&line);
        assert_eq!(text, home.text(&format!("{line} --threads 3")));
        assert_eq!(text.lines().count(), 25);
        for level in records(&text) {
            let (mut setup, field) =
                (Setup::default(), |name: &str| level[name].as_str().map(str::to_owned));
            (setup.board, setup.lattice, setup.goal) =
                (field("grid"), field("lattice"), field("goal"));
            let puzzle = setup.resolve(&mut Vec::new()).unwrap();
            let mut plain = Plain::new(&puzzle);
            let (ways, chance) =
                (plain.outcome(puzzle.start()).0, plain.random_win(puzzle.start()));
            assert_eq!(level["solutions"], ways.to_string());
            assert!((level["random_win"].as_f64().unwrap() / chance - 1.0).abs() < 1e-12);
            assert!(puzzle.goal().is_met_by(replay(
                puzzle.board(),
                puzzle.start(),
                strings(&level["jumps"])
            )));
        }
    }
    assert!(!home.path("cache").exists());
}

#[test]
fn a_seed_gives_the_levels_and_the_labelled_positions_that_it_always_has() {
    let home = Home::new();
    for row in crate::common::rows(include_str!("../data/seeded-draws.tsv")) {
        let text = home.text(row[0]);
        let starts: Vec<_> = match text.starts_with('{') {
            true => records(&text)
                .iter()
                .map(|level| level["start"].as_str().unwrap().to_owned())
                .collect(),
            false => text
                .lines()
                .skip(1)
                .map(|line| line.split(',').next().unwrap().to_owned())
                .collect(),
        };
        assert_eq!(starts.join(" "), row[1], "{}", row[0]);
    }
}

#[test]
fn too_few_levels_are_said_to_be_so_and_bad_flags_are_refused() {
    let home = Home::new();
    let output = home.run("lastpeg levels --board triangle15 --pegs 14 -n 100 --seed 1 --json");
    assert_eq!((output.status, output.stdout.lines().count()), (0, 4));
    assert!(output.stderr.contains("there are only 4 levels of 14 pegs"), "{}", output.stderr);
    let output = home.run("lastpeg levels --pegs 33 --seed 1");
    assert!(output.stdout.is_empty() && output.stderr.contains("there are no levels"));
    for (flags, cause) in [
        ("--pegs 34", "from 1 to 33 pegs, not 34"),
        ("--pegs 5-34", "from 1 to 33 pegs, not 34"),
        ("--pegs 9-5", "the fewer first: 5-9"),
        ("--pegs 5-", "a range such as 6-12"),
        ("--pegs 5 --reach d1", "fixed number of pegs"),
        ("--pegs 0", "from 1 to 33 pegs, not 0"),
        ("--pegs 5 --difficulty evil", "easy, medium and hard"),
        ("--pegs 5 --sheet a.png", "name it .html"),
        ("--pegs 5 -n 10001 --sheet a.html", "at most 10,000"),
    ] {
        home.fails(&format!("lastpeg levels {flags}"), 2, cause);
    }
    home.fails("lastpeg levels --pegs 5 --sheet missing/a.html", 1, "cannot write missing/a.html");
}

#[test]
fn a_sheet_has_the_solutions_apart_and_keeps_names_as_text() {
    let home = Home::new();
    let board = r#"{"name": "<i>", "holes": ["<a>", "b", "c", "d"], "lines": [["<a>", "b", "c"], ["b", "c", "d"]], "empty": ["d"]}"#;
    fs::write(home.path("board.json"), board).unwrap();
    let levels =
        home.text("lastpeg levels --board board.json --pegs 2 -n 2 --seed 1 --sheet a.html --json");
    let sheet = fs::read_to_string(home.path("a.html")).unwrap();
    let (puzzles, solutions) = sheet.split_once("<h2>Solutions").unwrap();
    assert_eq!((puzzles.matches("<svg").count(), solutions.matches("<li>").count()), (2, 2));
    for level in records(&levels) {
        let jump = strings(&level["jumps"])[0].replace('<', "&lt;").replace('>', "&gt;");
        assert!(
            solutions.contains(&format!(">{jump}<")) && !puzzles.contains(&format!(">{jump}<"))
        );
    }
    assert!(!sheet.contains("<a>") && !sheet.contains("<i>") && sheet.contains("&lt;a&gt;"));
}

#[test]
fn labelled_positions_are_of_their_depth_with_the_counts_of_a_plain_search() {
    let (home, puzzle) = (Home::new(), Puzzle::named("triangle21").unwrap());
    let export = |what: &str| {
        home.text(&format!("lastpeg-query export {what} --board triangle21 --depth 11"))
    };
    let rows = |text: String| -> Vec<Vec<u64>> {
        text.lines()
            .skip(1)
            .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
            .collect()
    };
    let (states, mut known) =
        (BTreeSet::from_iter(rows(export("states")).concat()), Plain::new(&puzzle));
    let all = rows(export("labelled --all-images -n 1000000 --seed 1"));
    assert!(all.len() == states.len() && states == all.iter().map(|row| row[0]).collect());
    for row in &all {
        let ways = u64::try_from(known.outcome(row[0]).0).unwrap();
        assert_eq!(row[1..], [u64::from(ways > 0), ways]);
    }
    assert_eq!(rows(export("labelled --all-images -n 500 --seed 1 --threads 3")), all[..500]);
    // Neither the high bits nor the label has a say in what is drawn.
    let other = rows(export("labelled --all-images -n 2000 --seed 2"));
    let median = *states.iter().nth(states.len() / 2).unwrap();
    let share = |rows: &[Vec<u64>]| {
        rows.iter().filter(|row| row[1] == 1).count() as f64 / rows.len() as f64
    };
    assert!((920..1080).contains(&other.iter().filter(|row| row[0] < median).count()));
    assert!(other[..500] != all[..500] && (share(&other) - share(&all)).abs() < 0.04);

    let balanced = rows(export("labelled --all-images -n 101 --seed 1 --balanced"));
    assert!(
        balanced.len() == 101
            && balanced.iter().zip([1, 0].iter().cycle()).all(|(row, &won)| row[1] == won)
    );
    export("labelled --all-images -n 101 --seed 1 --balanced --out a.npy");
    let file = npyz::NpyFile::new(fs::File::open(home.path("a.npy")).unwrap()).unwrap();
    assert_eq!(file.shape(), [101, 3]);
    assert_eq!(file.into_vec::<u64>().unwrap(), balanced.concat());
}

#[test]
fn labels_are_never_taken_from_a_store_that_lacks_them() {
    let home = Home::new();
    for (store, flag, cause) in [
        ("a", "--no-counts", "lacks the numbers of solutions"),
        ("b", "--winning-only", "only the winning positions"),
        ("c", "--width 20", "error"),
        ("d", "--max-depth 8", "error"),
    ] {
        home.text(&format!("lastpeg explore --board triangle15 --store {store} {flag}"));
        home.fails(
            &format!("lastpeg-query export labelled --store {store} --depth 5 -n 3"),
            2,
            cause,
        );
    }
    home.fails("lastpeg-query export labelled --depth 5", 2, "-n");
    home.fails("lastpeg-query export states --depth 5 -n 3", 2, "-n is for");
}
