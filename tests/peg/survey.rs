//! `problems`, `census`, `explore --distinct` and `shortest --width`, against published figures.

use lastpeg::peg::{Board, Lattice, Puzzle};
use serde_json::{Value, json};

use super::{column, records, replay, strings};
use crate::common::{Home, rows};

fn triangle(side: usize) -> String {
    (1..=side).map(|holes| "x".repeat(holes)).collect::<Vec<_>>().join("/")
}

/// The number of `moves`, which must lead from the one hole empty to a peg in the other alone.
fn replayed(board: &Board, vacate: &str, finish: &str, moves: &Value) -> usize {
    let start = board.full().toggled(board.hole(vacate).unwrap());
    assert_eq!(replay(board, start, strings(moves)), board.hole(finish).unwrap().into());
    strings(moves).len()
}

#[test]
fn problems_have_their_published_lengths() {
    let (home, published) = (Home::new(), include_str!("../data/problems.tsv"));
    for row in rows(published).filter(|row| row[0] == "triangle15") {
        let (vacate, finish) = (row[1], row[2]);
        let line =
            format!("lastpeg-query shortest --board triangle15 --vacate {vacate} --goal {finish}");
        let found = home.json(&line);
        assert_eq!(found["optimal"], true);
        assert_eq!(found["lower_bound"].to_string(), row[3].replace("none", "null"), "{line}");
    }
    let lengths = |flags: &str, board: &str| {
        let table =
            home.text(&format!("lastpeg problems --shortest --json --board {board} {flags}"));
        let length = |row: &Value| {
            let [vacate, finish] = ["vacate", "finish"].map(|field| row[field].as_str().unwrap());
            let board = Puzzle::named(board).unwrap().board().clone();
            let moves =
                (row["solvable"] == true).then(|| replayed(&board, vacate, finish, &row["moves"]));
            assert_eq!(row["fewest_moves"], json!(moves));
            (finish.to_owned(), moves)
        };
        records(&table).iter().map(length).collect::<Vec<_>>()
    };
    let of = |keep: &dyn Fn(&Vec<&str>) -> bool| -> Vec<_> {
        rows(published).filter(keep).map(|row| (row[2].to_owned(), row[3].parse().ok())).collect()
    };
    for vacate in ["d4", "c1"] {
        let mut expected = of(&|row| row[..2] == ["english", vacate]);
        expected.sort_by_key(|(finish, _)| finish.chars().rev().collect::<String>());
        assert_eq!(lengths(&format!("--vacate {vacate}"), "english"), expected);
    }
    let [ours, bell] = [lengths("", "triangle15"), of(&|row| row[0] == "triangle15")].map(|all| {
        let mut lengths: Vec<_> = all.into_iter().map(|row| row.1).collect();
        lengths.sort_unstable();
        lengths
    });
    assert_eq!(ours, bell);
}

/// From G. Bell, Solving Triangular Peg Solitaire, JIS 11 (2008), Table 3.
#[test]
fn triangles_have_their_published_numbers_of_problems() {
    let home = Home::new();
    for (side, feasible, solvable) in
        [(4, 3, 1), (5, 17, 12), (6, 29, 29), (7, 27, 27), (8, 80, 80)]
    {
        let line =
            format!("lastpeg problems --json --lattice triangular --board {}", triangle(side));
        let table = records(&home.text(&line));
        let solved = table.iter().filter(|row| row["solvable"] == true).count();
        assert_eq!((table.len(), solved), (feasible, solvable), "{side}");
    }
}

#[test]
fn a_table_is_readable_and_an_open_row_is_a_failure() {
    let home = Home::new();
    let table = home.text("lastpeg problems --board triangle10 --shortest --count");
    let lines: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        lines[0],
        ["vacate", "finish", "solvable", "solutions", "moves", "line", "or", "reason"]
    );
    assert!(lines.iter().any(|line| line.starts_with(&["a2", "b2", "yes", "14", "5"])), "{table}");
    assert!(table.ends_with("triangle10: 1 of 3 problems solved\n"), "{table}");

    let csv = home.text("lastpeg problems --board triangle10 --all --csv");
    let mut lines = csv.lines();
    assert_eq!(
        lines.next(),
        Some(
            "board,vacate,finish,solvable,reason,jumps,fewest_moves,moves,solutions,lattice,error"
        )
    );
    assert_eq!(lines.next(), Some("triangle10,a1,a1,false,wrong position class,,,,,,"));
    let ends = Vec::from_iter(lines.map(|line| [12, 11, 15, 14].map(|at| line.as_bytes()[at])));
    assert!(ends.is_sorted() && ends.len() == 18, "{csv}");

    let hurried = "lastpeg problems --board wiegleb --vacate e5 --time-limit 0";
    home.fails(hurried, 1, "problems left open: undecided after 0 seconds");
    let open = records(&home.run(&format!("{hurried} --json")).stdout);
    assert!(!open.is_empty() && open.iter().all(|row| row["solvable"].is_null()));
    home.fails("lastpeg problems --goal d4", 2, "its own start and goal");
    home.fails("lastpeg problems --vacate d4,d5", 2, "only one");
    home.fails("lastpeg problems --vacate z9", 2, "z9");
    let none = home.run("lastpeg problems --board european --vacate d4");
    assert_eq!((none.status, &*none.stdout, none.stderr.contains("position class")), (0, "", true));
}

/// The games are Bill Butler's counts, and the odds are from Bell's Table 2.
#[test]
fn the_triangle_has_its_published_games_and_odds() {
    let home = Home::new();
    for (vacate, wins, games, quickest, odds) in [
        ("a1", "29760", "568630", 6, 146.0),
        ("a2", "14880", "294543", 6, 291.0),
        ("a3", "85258", "1149568", 7, 141.0),
        ("b3", "1550", "137846", 4, 579.0),
    ] {
        let census = home.json(&format!("lastpeg census --board triangle15 --vacate {vacate}"));
        assert_eq!((&census["solutions"], &census["games"]), (&json!(wins), &json!(games)));
        assert_eq!(strings(&census["quickest_dead_end"]).len(), quickest);
        assert_eq!(census["random_win"].as_f64().unwrap().recip().round(), odds);
    }
    let text = home.text("lastpeg census --board triangle15 --numbered");
    assert!(text.contains("complete games     568,630") && text.contains("1 in 146"), "{text}");
}

#[test]
fn the_english_census_has_the_published_layers() {
    let home = Home::new();
    let census = home.json("lastpeg census --memory 64M");
    let reference = |index: usize| -> Vec<_> {
        rows(include_str!("../data/english-layers.tsv")).map(|row| row[index].to_owned()).collect()
    };
    for (field, index) in [("positions", 1), ("distinct", 2), ("dead_ends", 5), ("sequences", 6)] {
        let cells: Vec<_> =
            column(&census, field).iter().map(|cell| cell.replace('"', "")).collect();
        assert_eq!(cells, reference(index), "{field}");
    }
    assert_eq!(
        (&census["games"], &census["fewest_moves"]),
        (&json!("577116156815309849672"), &json!(18))
    );
    assert_eq!(format!("{:.9e}", census["random_win"].as_f64().unwrap()), "1.348881958e-8");

    // The goal has fewer symmetries than the start.
    let count = home.json("lastpeg explore --distinct --goal d1 --max-depth 12");
    assert_eq!(column(&count, "distinct"), reference(2)[..13]);
    assert_eq!(home.json("lastpeg explore --distinct --count-only")["distinct"], 23_475_688);
    // The sum of OEIS A112738.
    assert_eq!(home.json("lastpeg explore --distinct --winning-only")["distinct"], 1_679_072);
    home.fails("lastpeg explore --distinct --width 5", 2, "--width");
    home.fails("lastpeg census --board xxxxxxxx/xxxxxxxx/xxx.xxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx", 1, "a census of this game would take");
}

#[test]
fn a_narrow_search_gives_a_short_line_and_a_true_bound_on_any_threads() {
    let (home, grid) = (Home::new(), triangle(11));
    let line = format!(
        "lastpeg-query shortest --lattice triangular --board {grid} --vacate a2 --goal j11"
    );
    let [found, again] =
        [1, 3].map(|threads| home.json(&format!("{line} --width 3000 --threads {threads}")));
    assert_eq!(found, again);
    let cells = (0..11).flat_map(|row| (0..=row).map(move |column| (column, row)));
    let moves = replayed(
        &Board::new("", Lattice::Triangular, cells).unwrap(),
        "a2",
        "j11",
        &found["moves"],
    );
    // 22 is the best known, and a line that takes no care has some 50.
    assert!((22..=30).contains(&moves), "{moves}");
    assert_eq!((&found["optimal"], &found["lower_bound"]), (&json!(false), &json!(18)));
    home.fails(&format!("{line} --width 99999999999"), 1, "of memory");
    home.fails(&format!("{line} --width 0"), 2, "--width");

    let small =
        home.json("lastpeg-query shortest --board triangle21 --vacate c5 --goal a1 --width 5000");
    assert_eq!((&small["optimal"], strings(&small["moves"]).len()), (&json!(true), 9));
    let lost = home.json("lastpeg-query shortest --board european --vacate d4 --width 5");
    assert_eq!((&lost["solvable"], &lost["lower_bound"]), (&json!(false), &Value::Null));
    home.fails("lastpeg-query shortest --board wiegleb --time-limit 1", 1, "--width");
}

/// From OEIS A350998, and from Bill Butler's tables of the triangle.
#[test]
fn the_fool_s_games_leave_the_published_pegs() {
    let home = Home::new();
    let triangle =
        ["a1", "a2", "a3", "b3"].map(|hole| format!("--board triangle15 --vacate {hole}"));
    for (flags, pegs) in triangle.iter().map(String::as_str).chain([""]).zip([8, 8, 7, 10, 26]) {
        let found = home.json(&format!("lastpeg-query fool {flags}"));
        assert_eq!(json!([found["pegs_left"], found["optimal"]]), json!([pegs, true]), "{flags}");
    }
    assert_eq!(home.json("lastpeg-query fool --board square9 --time-limit 0")["optimal"], false);
}
