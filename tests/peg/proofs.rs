//! `--certificate`, the checker as a program, and the short proofs.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::records;
use crate::common::{Home, Output, rows};

fn check(home: &Home, files: &[String]) -> Output {
    let checker = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/check/check.py");
    Output::of(Command::new("python3").arg(checker).args(files).current_dir(home.path("")))
}

/// What the checker says of the certificate that a command writes.
fn claim(home: &Home, line: &str) -> String {
    home.text(&format!("{line} --certificate c.json"));
    let checked = check(home, &["c.json".to_owned()]);
    assert_eq!((checked.status, &*checked.stderr), (0, ""), "{line}");
    checked.stdout
}

#[test]
fn the_checker_prints_each_claim_with_its_board() {
    let home = Home::new();
    for (line, says) in [
        (
            "lastpeg-query solvable --board xx.x/xx.. --goal d2",
            "  x x . x\n  x x . .\ncannot reach this one:\n  . . . .\n  . . . x",
        ),
        ("lastpeg-query solvable --goal any --json", "can reach one peg in any hole"),
        ("lastpeg-query solvable --board european --vacate d4 --csv", "cannot reach one peg"),
        (
            "lastpeg-query shortest --board triangle15 --numbered=1 --goal 1",
            "takes 10 move(s), and no fewer",
        ),
        ("lastpeg-query shortest --board triangle15 --goal b3", "cannot reach"),
        ("lastpeg-query shortest --board square7 --width 1 --time-limit 0.5", "can reach"),
        ("lastpeg accordion solve 7C 2D 7D 7H", "this row is won:\n  7C 2D 7D 7H"),
        (
            "lastpeg accordion solve 7C 2D 7D 7H --rules revenge --last 2D",
            "to end on 2D, this row is lost",
        ),
    ] {
        let said = claim(&home, line);
        assert!(said.contains(says), "{line}: {said}");
    }
    let lost = rows(include_str!("../data/english-positions.tsv")).filter(|row| row[2] == "0");
    for row in lost.step_by(20) {
        assert!(
            claim(&home, &format!("lastpeg-query solvable {}", row[0])).contains("cannot reach")
        );
    }
}

#[test]
fn a_malformed_file_is_refused_with_the_cause() {
    let home = Home::new();
    claim(&home, "lastpeg-query solvable --board triangle15 --goal b3");
    let text = fs::read_to_string(home.path("c.json")).unwrap();
    let changed = |field: &str, value: Value| {
        let mut file: Value = serde_json::from_str(&text).unwrap();
        file[field] = value;
        file.to_string()
    };
    for (text, cause) in [
        (String::new(), "Expecting value"),
        (text[..text.len() / 2].to_owned(), "line 1 column"),
        ("[".repeat(100_000), "recursion"),
        ("[]".to_owned(), "one JSON object"),
        ("{}".to_owned(), "missing: 'holes'"),
        (changed("position", json!("99999999")), "no position of the board"),
        (changed("position", json!(7)), "no position of the board"),
        (changed("goal", json!("\u{1b}[2J")), r"'\x1b[2J' is no position"),
        (changed("row", json!(["AS"])), "two claims"),
        (
            text.replacen(r#"["a1",0,0],["a2",0,1]"#, r#"["a2",0,1],["a1",0,0]"#, 1),
            "column by column",
        ),
        (text.replace("b3", "top"), "not named by their places"),
        (changed("lattice", json!("lines")), "not in one row"),
        (changed("solvable", json!("no")), "no clear claim"),
        (changed("fewest_moves", json!(1.5)), "no whole number"),
    ] {
        fs::write(home.path("bad.json"), text).unwrap();
        let checked = check(&home, &["bad.json", "c.json"].map(String::from));
        assert_eq!((checked.status, checked.stderr.lines().count()), (1, 1), "{}", checked.stderr);
        assert!(
            checked.stderr.contains(cause) && checked.stdout.starts_with("'c.json': proved"),
            "{}",
            checked.stderr
        );
    }
    assert_eq!([check(&home, &[]).status, check(&home, &["absent".to_owned()]).status], [1, 1]);
}

#[test]
fn a_certificate_that_cannot_be_made_leaves_the_verdict_and_the_old_file() {
    let home = Home::new();
    fs::write(home.path("old"), "7C 2D").unwrap();
    let run = home.run(
        "lastpeg accordion solve --seed 1 --strategy highest-first --endgame 0 --certificate old",
    );
    assert!(
        run.status == 1
            && run.stdout.starts_with("unknown")
            && run.stderr.contains("no certificate was written")
    );
    home.fails(
        "lastpeg accordion solve old --certificate old",
        2,
        "a file that this command reads",
    );
    home.fails("lastpeg-query solvable --batch old --certificate c.json", 2, "cannot be used with");
    assert_eq!(fs::read_to_string(home.path("old")).unwrap(), "7C 2D");
    fs::write(home.path("position"), "7").unwrap();
    home.fails(
        "lastpeg-query solvable position --certificate position",
        2,
        "a file that this command reads",
    );
}

#[test]
fn each_row_of_problems_is_certified_and_feeds_puzzles() {
    let home = Home::new();
    let ring = json!({"holes": ["../a", "B", "b", "[c]"], "lines": [["../a", "B", "b"], ["B", "b", "[c]"], ["b", "[c]", "../a"]]});
    fs::write(home.path("ring.json"), ring.to_string()).unwrap();
    let boards = [
        "triangle15 --shortest",
        "triangle10 --numbered=0",
        "xxx/x.x/xxx --lattice diagonal",
        "ring.json",
    ];
    for (folder, board) in boards.iter().enumerate() {
        let table = home.text(&format!(
            "lastpeg problems --all --json --certificates {folder} --board {board}"
        ));
        let files = fs::read_dir(home.path(folder.to_string())).unwrap();
        let files = Vec::from_iter(files.map(|file| file.unwrap().path().display().to_string()));
        let (checked, problems) = (check(&home, &files), records(&table));
        let lost = problems.iter().filter(|row| row["solvable"] == false).count();
        assert_eq!((checked.status, files.len()), (0, problems.len()), "{}", checked.stderr);
        assert_eq!(checked.stdout.matches("cannot reach").count(), lost);
        assert!(problems.iter().all(|row| row["reason"].is_null() == row["jumps"].is_array()));

        fs::write(home.path("table"), &table).unwrap();
        let answers = records(&home.text("lastpeg-query solvable --puzzles table --json"));
        assert_eq!(answers.len(), problems.len());
        for (answer, row) in answers.iter().zip(&problems) {
            assert_eq!(
                [&answer["goal"], &answer["solvable"]],
                [&row["finish"], &row["solvable"]],
                "{board}"
            );
        }
    }
}

#[test]
fn a_proof_by_class_shows_its_colouring_and_counts() {
    let home = Home::new();
    let text = home.text("lastpeg-query solvable --board xx.x/xxxx --goal a1");
    assert!(
        text.contains("They number 3, 3 and 1")
            && text.ends_with(" [A] [B]  C  [A]\n [B] [C] [A] [B]\n"),
        "{text}"
    );
    let record = home.json("lastpeg-query solvable --board european --vacate d4 --proof");
    assert_eq!(record["colourings"][0]["counts"], json!([12, 12, 12]));
}
