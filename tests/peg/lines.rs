//! Diagonal jumps and boards of lines, from the command line.

use std::fs;

use lastpeg::peg::{Board, Goal, Jump, Puzzle, Setup};
use lastpeg::{Cache, Silent, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::{Home, rows, seeded};
use crate::plain::peg::Plain;

/// `board` in JSON, with its holes row by row and by other names.
fn as_lines(puzzle: &Puzzle) -> Value {
    let (board, name) =
        (puzzle.board(), |hole: lastpeg::peg::Hole| format!("{}.{}", hole.row(), hole.column()));
    let mut holes = board.holes().to_vec();
    holes.sort_by_key(|hole| hole.row());
    let line = |jump: &Jump| [jump.from(), jump.over(), jump.to()].map(name);
    json!({
        "holes": holes.iter().copied().map(name).collect::<Vec<_>>(),
        "lines": board.jumps().iter().map(line).collect::<Vec<_>>(),
        "empty": [puzzle.vacancy().map(name)],
    })
}

fn saved(board: &Value) -> Home {
    let home = Home::new();
    fs::write(home.path("board.json"), serde_json::to_string_pretty(board).unwrap()).unwrap();
    home
}

#[test]
fn a_lattice_board_written_as_lines_gives_the_same_tables() {
    for (name, flags) in
        [("triangle21", "--goal any"), ("hoppers", "--goal any"), ("english", "--count-only")]
    {
        let home = saved(&as_lines(&Puzzle::named(name).unwrap()));
        let [lattice, lines] = [name, "board.json"]
            .map(|board| home.json(&format!("lastpeg explore --board {board} --distinct {flags}")));
        for field in ["layers", "solutions", "distinct"] {
            assert_eq!(lattice[field], lines[field], "{name}: {field}");
        }
    }
}

#[test]
fn every_verb_and_store_works_on_both_kinds() {
    let mut board = as_lines(&Puzzle::named("triangle15").unwrap());
    board["lines"].as_array_mut().unwrap().push(json!(["0.0", "1.1", "2.0"]));
    let home = saved(&board);
    for (board, store) in [("board.json", "a"), ("x.xx/xxxx/xxxx --lattice diagonal", "b")] {
        let whole = home.json(&format!("lastpeg explore --board {board} --store {store}"));
        assert_ne!(whole["solutions"], "0");
        assert_eq!(
            home.json(&format!("lastpeg explore --board {board} --winning-only"))["solutions"],
            whole["solutions"]
        );
        assert_eq!(
            home.json(&format!("lastpeg-query count --store {store}"))["solutions"],
            whole["solutions"]
        );
        for verb in [
            "verify --deep",
            "info",
            "show",
            "step",
            "hints",
            "solve",
            "shortest",
            "shortest --width 50",
            "sample --method stepwise",
            "sample --pictures p --gif a.gif",
        ] {
            home.text(&format!("lastpeg-query {verb} --store {store}"));
        }
        let census = home.json(&format!("lastpeg census --board {board}"));
        assert_eq!(census["layers"][3]["positions"], whole["layers"][3]["positions"]);
        assert!(
            home.text(&format!("lastpeg problems --board {board} --shortest --count"))
                .contains("yes")
        );
    }
    home.fails("lastpeg explore --board x.xx/xxxx/xxxx --store b", 2, "with diagonals");
}

#[test]
fn a_board_reads_the_same_among_comments_and_in_a_fence() {
    let home = Home::new();
    let ring = r##"{"holes": ["#n", "e", "s", "w"], "empty": ["#n"], "lines": [
        ["#n", "e", "s"], ["e", "s", "w"], ["s", "w", "#n"], ["w", "#n", "e"]]}"##;
    for (before, after) in
        [("", ""), ("// a ring\r\n", "\n# done"), ("\u{feff}```json\n", "\n```\n")]
    {
        fs::write(home.path("ring.json"), format!("{before}{ring}{after}")).unwrap();
        assert_eq!(home.json("lastpeg-query count --board ring.json")["solutions"], "4");
    }
}

#[test]
fn the_fewest_diagonal_moves_are_the_published_ones() {
    let home = Home::new();
    for row in rows(include_str!("../data/diagonal.tsv")) {
        let [board, hole, published] = row[..] else { panic!("{row:?}") };
        let flags = format!("--board {board} --lattice diagonal");
        let fewest = if hole == "any" {
            let problems = home.text(&format!("lastpeg problems {flags} --shortest --json"));
            let records = problems.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            records.filter_map(|record| record["fewest_moves"].as_u64()).min()
        } else {
            let found =
                home.json(&format!("lastpeg-query shortest {flags} --vacate {hole} --goal {hole}"));
            assert_eq!(found["optimal"], true);
            found["moves"].as_array().map(|moves| moves.len() as u64)
        };
        assert_eq!(fewest, published.parse().ok(), "{board}");
    }
}

#[test]
fn the_named_boards_have_their_published_outlines() {
    for row in rows(include_str!("../data/boards.tsv")) {
        let board = Puzzle::named(row[0]).unwrap().board().clone();
        let lengths = (0..board.extent().1)
            .map(|at| board.holes().iter().filter(|hole| hole.row() == at).count());
        assert_eq!(lengths.map(|len| len.to_string()).collect::<Vec<_>>().join(","), row[3]);
        let jumps = ["square", "triangular", "diagonal"]
            .iter()
            .position(|&name| name == board.lattice().to_string());
        assert_eq!((4 + 2 * jumps.unwrap()).to_string(), row[2]);
    }
    let home = Home::new();
    fs::write(home.path("square7"), "xx.").unwrap();
    assert_eq!(home.json("lastpeg explore --board square7")["positions"], 2);
}

#[test]
fn a_malformed_board_is_refused_with_the_place_and_the_cause() {
    let many = |holes: usize| {
        (0..holes)
            .flat_map(move |a| (1..12).map(move |by| [a, (a + by) % holes, (a + 2 * by) % holes]))
    };
    let abc = |more: Value| {
        let mut board = json!({"holes": ["a", "b", "c"], "lines": [["a", "b", "c"]]});
        board.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        board
    };
    for (board, cause) in [
        (
            abc(json!({"lines": [["a", "b", "c"], ["a", "b", "z"]]})),
            "entry 2 of \"lines\": 'z' is an unknown hole",
        ),
        (
            abc(json!({"lines": [["a", "b", "a"]]})),
            "entry 1 of \"lines\": the hole 'a' is repeated",
        ),
        (
            abc(json!({"lines": [["a", "b"]]})),
            "entry 1 of \"lines\": a line has three holes or more, and this has 2",
        ),
        (
            abc(json!({"holes": ["a", "b", "c", "b"]})),
            "entry 4 of \"holes\": the hole 'b' is repeated",
        ),
        (
            abc(json!({"holes": ["a", "b", "c", "\u{1b}[2J"]})),
            "entry 4 of \"holes\": '\\u{1b}[2J' is not a name",
        ),
        (abc(json!({"holes": ["a", "b", "c", null]})), "is not a name"),
        (abc(json!({"holes": ["a", "b", "c", "Any"]})), "cannot be named 'any'"),
        (abc(json!({"holes": []})), "no holes"),
        (abc(json!({"empty": ["d"]})), "entry 1 of \"empty\": 'd' is an unknown hole"),
        (abc(json!({"emtpy": ["c"]})), "unknown field `emtpy`"),
        (abc(json!({"a\nb": []})), "unknown field `a\\nb`"),
        (abc(json!({"coordinates": {"a": [0, 0], "b": [1, 0]}})), "no [x, y] for 'c'"),
        (abc(json!({"coordinates": [[0, 0], [1, 0], [0, 0]]})), "put 'c' too close to 'a'"),
        (json!({"holes": ["a"]}), "missing field `lines`"),
        (json!({"holes": Vec::from_iter(0..129), "lines": []}), "129 holes"),
        (
            json!({"holes": Vec::from_iter(0..100), "lines": Vec::from_iter(many(100))}),
            "entry 513 of \"lines\": there are too many",
        ),
    ] {
        saved(&board).fails("lastpeg-query solve --board board.json", 2, cause);
    }
}

#[test]
fn names_are_text_wherever_they_are_written() {
    let holes = ["<a href=\"x\">&", "b\\ \"c\", a rather long name", "=1+1", "7"];
    let home =
        saved(&json!({"holes": holes, "lines": [&holes[..3], &holes[1..]], "empty": [holes[2]]}));
    let expected = json!([format!("{}-=1+1", holes[0]), format!("7-{}", holes[1])]);
    for verb in ["solve", "sample --pictures out --svg"] {
        assert_eq!(
            home.json(&format!("lastpeg-query {verb} --board board.json"))["jumps"],
            expected
        );
    }
    let svg = fs::read_to_string(home.path("out/solution-1.svg")).unwrap();
    assert!(svg.contains("&lt;a href") && !svg.contains("<a href"));
    fs::write(home.path("batch"), format!("7 =1+1\n{}\nxx.x\n13\n7, zz\n", json!([holes[0], "7"])))
        .unwrap();
    let answers = home.run("lastpeg-query solvable --board board.json --batch batch --json").stdout;
    let answers: Vec<Value> =
        answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(answers.iter().map(|answer| answer["solvable"].as_bool()).eq([
        Some(true),
        Some(false),
        Some(true),
        Some(true),
        None
    ]));
}

#[test]
fn a_huge_group_of_symmetries_is_no_hindrance() {
    let lines: Vec<_> = (0..12).map(|row| [3 * row, 3 * row + 1, 3 * row + 2]).collect();
    let empty: Vec<_> = lines.iter().map(|line| line[2]).collect();
    let home = saved(&json!({"holes": Vec::from_iter(0..40), "lines": lines, "empty": empty}));
    let summary = home.json("lastpeg explore --board board.json --distinct");
    assert_eq!([&summary["positions"], &summary["distinct"]], [1 << 12, 13]);
}

proptest! {
    #![proptest_config(seeded(1.0))]

    #[test]
    fn random_boards_of_lines_agree_with_brute_force(holes in 3..12usize, lines in vec([0..99usize, 0..99, 0..99], 0..22), empty: usize) {
        let lines = lines.iter().map(|line| line.map(|hole| hole % holes)).filter(|[a, b, c]| a < c && a != b && b != c);
        let lines = Vec::from_iter(std::collections::BTreeSet::from_iter(lines));
        let mut setup = Setup::default();
        setup.board = Some(json!({"holes": Vec::from_iter(0..holes), "lines": lines, "empty": [empty % holes]}).to_string());
        let puzzle = setup.resolve(&mut Vec::new()).unwrap();
        prop_assert_eq!(&puzzle.setup().resolve(&mut Vec::new()).unwrap(), &puzzle);
        let (board, start): (&Board, _) = (puzzle.board(), puzzle.start());
        prop_assert_eq!((puzzle.goal(), start.number() >> (holes - 1 - empty % holes) & 1), (Goal::Any, 0));
        prop_assert!(board.jumps().iter().all(|jump| board.jump(&jump.to_string()).unwrap() == *jump));

        let (mut plain, pegs) = (Plain::of_lines(&lines, None), ((1u64 << holes) - 1) ^ 1 << (empty % holes));
        let ways = plain.outcome(pegs).0;
        let folder = tempfile::tempdir().unwrap();
        let solver = Solver::read_only(puzzle.clone(), Cache::at(folder.path()));
        prop_assert_eq!((solver.solvable(start).unwrap(), solver.count(start).unwrap().to_string()), (ways > 0, ways.to_string()));
        prop_assert_eq!(solver.shortest(start).unwrap().map(|line| line.len()), plain.moves(pegs).map(|all| all.fewest_moves as usize));
        let table = lastpeg::Explore::new(puzzle).store(folder.path().join("store")).run(&Silent).unwrap();
        prop_assert_eq!(table.solutions.unwrap().to_string(), ways.to_string());
    }
}
