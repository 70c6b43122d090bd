//! `lastpeg accordion`, run as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use lastpeg::accordion::Row;
use serde_json::{Value, json};

use super::two_last_moves;
use crate::plain::accordion::played;

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastpeg"));
    command.arg("accordion").args(arguments.split(' '));
    command
}

/// Standard output and standard error, once the exit status has been checked.
fn outputs(command: Command, input: &str, status: i32) -> (String, String) {
    let run = assert_cmd::Command::from_std(command).write_stdin(input).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn run(arguments: &str) -> String {
    outputs(command(arguments), "", 0).0
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_has_the_fixed_fields() {
    assert_eq!(
        run("solve 7C 7H --json"),
        "{\"verdict\":\"won\",\"moves\":[\"7H>7C\"],\"cards\":2}\n"
    );
    assert_eq!(
        objects(&run("solve 7C 8H --json")),
        [json!({"verdict": "lost", "moves": [], "cards": 2})]
    );
    let endgame =
        json!({"verdict": "won", "wins": "1", "fewest_piles": 1, "moves": ["7H>7C"], "cards": 2});
    assert_eq!(objects(&run("endgame 7C 7H --json")), [endgame]);
    let tally = &objects(&run("simulate --strategy best -n 50 --seed 1 --cards 1 --json"))[0];
    assert_eq!(["deals", "won", "lost", "unknown"].map(|field| &tally[field]), [50, 50, 0, 0]);
}

#[test]
fn text_can_show_each_row() {
    let shown = "won in 2 moves (3 cards)\n           7C 7D 2D\n 1. 7D>7C  7D 2D\n 2. 2D>7D  2D\n";
    assert_eq!(run("solve 7C 7D 2D --rows"), shown);
    assert_eq!(
        run("endgame 7C 7D 2S"),
        "lost (3 cards)\nwinning sequences: 0\nfewest piles: 2\n7D>7C\n"
    );
    assert_eq!(
        run("solve 7C 8H --strategy highest-first"),
        "unknown: highest-first left 2 piles (2 cards)\n"
    );
    let report = run("simulate --strategy sweepers -n 10000 --seed 1");
    assert!(report.ends_with("34.32% (95% confidence interval 33.40% to 35.26%)\n"), "{report}");
}

#[test]
fn dealt_rows_are_solved_alike_by_any_threads_and_kernel() {
    let deals = run("deal --seed 5 -n 300");
    let solved = |arguments: &str, deals: &str, kernel: &str| {
        let mut command = command(&format!("solve --json --batch - {arguments}"));
        command.env("LASTPEG_KERNEL", kernel);
        outputs(command, deals, 0).0
    };
    let answers = solved("--threads 3", &deals, "");
    assert_eq!(answers, solved("--threads 1", &run("deal --seed 5 -n 300 --json"), "portable"));
    assert_eq!(answers.lines().count(), 300);
    assert!(answers.starts_with(&run("solve --seed 5 --json")));
    for (deal, answer) in deals.lines().zip(objects(&answers)) {
        let moves = answer["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
        assert_eq!(played(&deal.parse().unwrap(), &Vec::from_iter(moves)).0, 1);
    }
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let (deal, note) = outputs(command("deal"), "", 0);
    assert_eq!(run(&format!("deal --{}", note.trim())), deal);
    let (line, note) = outputs(command("solve --seed 1 --strategy random"), "", 0);
    assert_eq!(run(&format!("solve --seed 1 --strategy random --play-{}", note.trim())), line);
}

#[test]
fn a_batch_answers_around_its_bad_lines() {
    let batch = "\u{feff}sep=,\r\n7C,7H\r\n,,\r\n# a note\r\n\r\n7C,ZZ\r\n7C,7c\r\nAS,2H";
    for verb in ["solve", "endgame"] {
        let (out, error) = outputs(command(&format!("{verb} --json --batch -")), batch, 2);
        let [won, unknown_card, repeat, lost] = &objects(&out)[..] else { panic!("{out}") };
        assert_eq!([&won["verdict"], &lost["verdict"]], ["won", "lost"]);
        assert_eq!([&unknown_card["line"], &repeat["line"]], [6, 7]);
        assert_eq!(repeat["error"], "7C is repeated: it is card 1 and card 2");
        assert_eq!(error, "error: 2 lines could not be read\n");
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let mut command = command("solve --batch -");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("7C 7H\n", "won 7H>7C\t2 cards"), ("7C 8H\n", "lost\t2 cards")] {
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn limits_are_reported_and_do_not_end_a_batch() {
    let slow = two_last_moves(11);
    for (option, limit) in [("--time-limit 0.01", "time"), ("--memory 100K", "memory")] {
        let answer = objects(&run(&format!("solve {slow} {option} --json")));
        assert_eq!(
            answer,
            [json!({"verdict": "unknown", "moves": [], "limit": limit, "cards": slow.piles()})]
        );
    }
    let (_, error) = outputs(command("endgame --seed 1 --memory 1M"), "", 1);
    assert!(error.contains("raise --memory"), "{error}");
    let batch = format!("{}\n7C 7H\n", Row::seeded(1, 0));
    let (out, _) = outputs(command("endgame --batch - --memory 1M"), &batch, 2);
    assert!(
        out.starts_with("error: line 1: ") && out.ends_with("\nwon 1 1 7H>7C\t2 cards\n"),
        "{out}"
    );
}

#[test]
fn every_verb_that_searches_keeps_both_limits_and_names_the_one_that_it_hit() {
    let slow = two_last_moves(11);
    for (option, limit) in
        [("--time-limit 0.01", "; --time-limit"), ("--memory 100K", "memory limit")]
    {
        let (_, error) = outputs(command(&format!("endgame {slow} {option}")), "", 1);
        assert!(error.contains(limit), "{option}: {error}");
        let review = run(&format!("review {slow} --moves= {option}"));
        assert!(review.contains("undecided within the limits"), "{option}: {review}");
    }
    let batch = format!("{slow}\n7C 7H\n");
    let (out, _) = outputs(command("endgame --batch - --time-limit 0.01"), &batch, 1);
    assert!(out.contains("; --time-limit") && out.ends_with("\nwon 1 1 7H>7C\t2 cards\n"), "{out}");
    let tally = objects(&run("simulate -n 200 --cards 22 --seed 14 --memory 1K --json"));
    assert!(tally[0]["unknown"] != 0 && tally[0]["won"] != 0, "{tally:?}");
}

#[test]
fn a_row_of_a_batch_may_take_the_whole_memory_limit() {
    let batch = format!("{}\n", Row::seeded(1, 0).first(18).unwrap());
    let answer = |threads: u32| {
        outputs(command(&format!("endgame --batch - --memory 4M --threads {threads}")), &batch, 0)
    };
    assert_eq!(answer(200), answer(1));
}

#[test]
fn files_are_read_and_pictures_written() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &str, status: i32| {
        let mut command = command(arguments);
        command.current_dir(folder.path());
        outputs(command, "", status)
    };
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "deal.json",
        "\u{feff}{\r\n \"accordion\": [\r\n  [\"7C\"],\r\n  [\"7H\"]\r\n ]\r\n}\r\n",
    );
    write("twice.json", "{\n \"accordion\": [\"7C\", \"7C\"]\n}\n");
    write("line.json", "{\"accordion\": [\"7C\", \"7H\"]}\n");
    for arguments in ["deal.json --picture a.png", "--batch deal.json", "7C 7H --picture a.svg"] {
        assert_eq!(
            in_folder(&format!("solve {arguments}"), 0).0,
            "won in 1 move (2 cards)\n7H>7C\n"
        );
    }
    assert_eq!(in_folder("solve --batch line.json", 0).0, "won 7H>7C\t2 cards\n");
    assert!(in_folder("solve --batch twice.json", 2).1.contains("twice.json: 7C is repeated"));
    assert!(fs::read(folder.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert_eq!([svg.matches("7♣").count(), svg.matches("7♥").count()], [1, 2]);
}

#[test]
fn bad_usage_gets_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("solve", "no row was given"),
        ("solve AS XX", "card 2: 'XX' is not a card"),
        ("solve missing.txt", "cannot open missing.txt"),
        ("solve -", "the row is empty"),
        ("solve AS --seed 1", "cannot be used with"),
        ("solve AS --strategy worst", "'worst' is not a strategy"),
        ("solve AS --sweeper 14", "'14' is neither a rank"),
        ("solve AS --time-limit nan", "a number of seconds"),
        ("solve AS 2S --cards 3", "cannot deal 3 cards"),
        ("endgame --batch missing.txt", "cannot open missing.txt"),
        ("deal --pysol 0", "'0' is not a PySolFC game number"),
        ("simulate -n 0", "'0'"),
        ("simulate -n 1 --cards 53", "'53'"),
    ] {
        let (out, error) = outputs(command(arguments), "", 2);
        assert!(out.is_empty() && error.lines().count() == 1 && error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_is_played_from_a_script() {
    let script = "2D 7C\n3 2\ncheck\nundo\nhint\nfinish\n";
    let (out, _) = outputs(command("play 7C 7D 2D"), script, 0);
    let mut rest = &out[..];
    for reply in [
        "7C is not one or three places to the left of 2D",
        "Played 2D>7D.",
        "can no longer be won",
        "Took back 2D>7D.",
        "Try 7D>7C.",
        "Played 7D>7C 2D>7D.",
        "The game is won!",
    ] {
        rest = rest.split_once(reply).unwrap_or_else(|| panic!("no '{reply}' in {out}")).1;
    }
}

#[test]
fn the_odds_are_the_reference_values() {
    for row in crate::common::rows(include_str!("../data/accordion-odds.tsv")) {
        let odds = &objects(&run(&format!("odds --cards {} --json", row[0])))[0];
        let fields = ["cards", "patterns", "winnable_patterns", "deals", "winnable"];
        assert_eq!(fields.map(|it| odds[it].to_string().replace('"', "")), row[..]);
    }
    assert!(run("odds --cards 2").starts_with("780 of 2,652 deals can be won: 29.4118%"));
    assert!(outputs(command("odds --cards 17"), "", 2).1.contains("1 to 16 cards"));
    assert!(outputs(command("odds --cards 16 --time-limit 0.1"), "", 1).1.contains("undecided"));
}

#[test]
fn hints_agree_with_the_plain_search() {
    for rules in lastpeg::accordion::RuleSet::ALL {
        let deals = run(&format!("deal --seed 4 -n 30 --cards 10 --rules {rules}"));
        let (records, _) =
            outputs(command(&format!("hints --batch - --json --rules {rules}")), &deals, 0);
        assert_eq!(records.lines().count(), 30);
        for (deal, record) in deals.lines().zip(objects(&records)) {
            let row = lastpeg::accordion::Dealer::new().rules(*rules).parse(deal).unwrap();
            let plain = row.moves().map(|open| {
                let wins = crate::plain::accordion::search(&row.play(open).unwrap()).0 > 0;
                json!({"move": open.to_string(), "verdict": if wins { "won" } else { "lost" }})
            });
            assert_eq!(record["moves"], json!(Vec::from_iter(plain)), "{rules} {deal}");
        }
    }
    assert!(run(&format!("hints {} --time-limit 0.01", two_last_moves(11))).contains("unknown"));
}

#[test]
fn a_simulation_that_plays_games_out_counts_the_piles_left() {
    let (mut plain, deals) = (vec![0; 20], run("deal --seed 5 -n 3000 --cards 20"));
    for record in objects(&outputs(command("solve --batch - --as-dealt --json"), &deals, 0).0) {
        plain[record["piles"].as_array().unwrap().len() - 1] += 1;
    }
    let piles = |flags| {
        objects(&run(&format!("simulate --seed 5 -n 3000 --cards 20 --json {flags}")))[0]["piles_left"].clone()
    };
    assert_eq!(piles("--as-dealt"), json!(plain));
    assert!(
        piles("--strategy random --endgame 0").is_array() && piles("--strategy random").is_null()
    );
}
