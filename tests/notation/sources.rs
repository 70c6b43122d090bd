//! Files of the kinds that public programs and pages write, each with the result that it must give.

use serde_json::{Value, json};

use super::assert_none;
use super::files::home;

/// Whether `found` has the fields of `wanted`, where a number stands for the length of a list too.
fn has(found: &Value, wanted: &Value) -> bool {
    let is_same = |(name, value): (&String, &Value)| {
        found[name] == *value || found[name].as_array().is_some_and(|list| *value == list.len())
    };
    wanted.as_object().unwrap().iter().all(is_same)
}

#[test]
fn each_file_gives_its_answers() {
    let won = |jumps: u32| json!([{"solvable": true, "jumps": jumps}]);
    let played = |jumps: &str| json!([{"legal": true, "played": Vec::from_iter(jumps.split(' '))}]);
    let in_turn = json!([{"solvable": true}, {"solvable": false}]);
    let (home, numbered) =
        (home(), json!([{"legal": true, "played": ["4-1", "6-4"], "end": "24287"}]));
    let triangle = |file| format!("review --board triangle15 --numbered --moves {file}");
    let cases = [
        ("solve --board space-is-empty.txt", won(31)),
        ("review rows-from-bottom.txt --moves d6-d4", json!([{"legal": true, "won": true}])),
        (
            "solvable numbered-drawing.txt --numbered",
            json!([{"solvable": true, "position": "8589869055"}]),
        ),
        ("solve --board word-cells.txt --symbols PEG,EMPTY,NONE", json!([{"pegs_left": 2}])),
        ("solve --puzzles contest-boards.txt", json!([{"pegs_left": 2}, {"pegs_left": 2}])),
        (
            "solvable --puzzles puzzles-empty-cell.csv",
            json!([{"solvable": true}, {"solvable": true}]),
        ),
        ("solvable --batch quoted-newline.csv", in_turn),
        (&triangle("over-moves.txt"), numbered.clone()),
        (&triangle("hash-moves.txt"), numbered.clone()),
        (&triangle("worded-moves.txt"), numbered),
        (&triangle("start-in-title.txt --vacate 4"), played("1-4 6-1")),
        ("review --moves coordinate-moves.txt", played("d2-d4 b3-d3")),
        ("review --numbered --moves coordinate-moves.txt", played("5-17 8-10")),
        ("review --moves two-digit-moves.txt", played("d2-d4 b3-d3")),
        (
            "review --moves short-moves.txt",
            json!([{"played": ["d2-d4", "f3-d3", "e1-e3"], "end": "8589666271"}]),
        ),
        ("review --moves direction-moves.txt", played("d2-d4 f3-d3")),
        (
            "review --moves letter-moves.txt",
            json!([{"played": ["b4-d4", "c2-c4"], "solvable": true}]),
        ),
        ("solve --board underscore-rule.txt --symbols o_#", won(1)),
        ("count --board underscore-rule.txt --symbols o_#", json!([{"solutions": "2"}])),
        ("solve --board underscore-empty.txt", won(1)),
        ("count --board underscore-empty.txt", json!([{"solutions": "2"}])),
        ("solve --board dot-peg-advice.txt --peg .", won(1)),
        ("solve --board tuple-rows.txt", won(2)),
        ("accordion solve spaced-cards.txt", json!([{"verdict": "won", "moves": 3}])),
        ("accordion solve joined-cards.txt", json!([{"verdict": "won", "moves": 2}])),
        (
            "accordion review 7C 2D 7D --moves place-and-distance.txt",
            json!([{"played": ["7D>2D", "7D>7C"], "won": true}]),
        ),
        (
            "accordion review 9C 3D 9D --moves left-arrow-moves.txt",
            json!([{"played": ["9D>3D", "9D>9C"], "won": true}]),
        ),
    ];
    let faults = cases.iter().filter_map(|(question, wanted)| {
        let program = if question.starts_with("accordion") { "lastpeg" } else { "lastpeg-query" };
        let (run, wanted) = (home.run(&format!("{program} {question} --json")), wanted.as_array()?);
        let found: Vec<Value> = run.stdout.lines().flat_map(serde_json::from_str).collect();
        let is_right =
            found.len() == wanted.len() && found.iter().zip(wanted).all(|it| has(it.0, it.1));
        (run.status != 0 || !is_right).then(|| format!("{question}: {}{}", run.stdout, run.stderr))
    });
    assert_none(&faults.collect::<Vec<_>>());
}

#[test]
fn the_rest_are_refused_with_the_cause() {
    let home = home();
    for (file, cause) in [
        ("two-is-peg-midgame.txt", "give --symbols 120, or --symbols 210"),
        ("word-cells.txt", "--symbols PEG,EMPTY,NONE"),
        ("contest-boards.txt", "there are 2 grids"),
        ("comma-hole.txt", "line 2: unknown character ','"),
        ("side-by-side.txt", "there are 2 grids side by side"),
        ("flat-cells.txt", "; or as _.._/.x../.x../_.._"),
        ("goal-in-grid.txt", "line 2: unknown character 'E'"),
        ("goal-in-grid.txt", "--goal"),
    ] {
        home.fails(&format!("lastpeg-query solve --board {file}"), 2, cause);
    }
}
