//! What the routes answer.

use lastpeg::peg::{Jump, Move, Puzzle};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::server::Server;

pub fn serve(flags: &[&str]) -> (Server, TempDir) {
    let home = tempdir().unwrap();
    (Server::start(home.path(), flags), home)
}

fn last(list: &Value) -> &Value {
    list.as_array().unwrap().last().unwrap()
}

#[test]
fn the_page_and_all_that_it_names_are_embedded() {
    let (server, _home) = serve(&[]);
    let get = |path: &str| server.send(&format!("GET {path}"), &["Host: localhost"], "");
    let page = get("/");
    assert!(page.head.contains("text/html") && page.head.contains("default-src 'self'"));
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/web/page")).unwrap();
    for file in folder.map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let reply = if name == "index.html" { get("/") } else { get(&format!("/page/{name}")) };
        match name.as_str() {
            "tsconfig.json" => assert_eq!(reply.status, 404),
            _ => assert_eq!(reply.body, std::fs::read_to_string(file.path()).unwrap(), "{name}"),
        }
    }
    assert_eq!((get("/page/../Cargo.toml").status, get("/api/peg").status), (404, 405));
}

#[test]
fn a_peg_game_is_replayed_and_spelt_one_way() {
    let (server, home) = serve(&[]);
    let game = server.ask("peg", json!({"moves": ["D2 d4"]}));
    assert_eq!(game["game"], json!({"board": "english", "start": "8589869055", "goal": "d4"}));
    assert_eq!((&game["moves"], &game["goal"]), (&json!(["d2-d4"]), &json!(["d4"])));
    let first = json!({"move": "b4-d4", "from": "b4", "over": "c4", "to": "d4"});
    assert_eq!(game["states"][0]["legal"][0], first);
    assert_eq!(game["states"][1]["pieces"].as_array().unwrap().len(), 31);
    assert_eq!(game["states"][1]["legal"].as_array().unwrap().len(), 3);
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0, "no table is needed");

    for setup in [
        json!({"board": "french", "start": "cross", "goal": "D4"}),
        json!({"board": "triangle10", "start": "   O\r\n  P P\r\n P P P\r\nP P P P", "goal": "3"}),
        json!({"board": "x\n. x\nx x x", "lattice": "triangular"}),
        json!({"board": "oo.o"}),
    ] {
        let read = server.ask("peg", json!({"game": setup}));
        let again = server.ask("peg", json!({"game": read["game"]}));
        for field in ["game", "holes", "goal", "states"] {
            assert_eq!(read[field], again[field], "{setup}");
        }
        assert_eq!(read["notes"] != json!([]), setup == json!({"board": "oo.o"}), "{setup}");
    }
    let reversed = server.ask("peg", json!({"game": {"board": "oo.o", "peg": "."}}));
    assert_eq!(reversed["states"][0]["pieces"], json!(["c1"]));
}

#[test]
fn the_peg_coach_counts_the_published_solutions() {
    let (server, _home) = serve(&[]);
    let ask = |ask: &str, moves: &[&str]| {
        server.ask("peg", json!({"game": {"board": "triangle15"}, "moves": moves, "ask": ask}))
    };
    let half = |jump: &str| json!({"move": jump, "solvable": true, "solutions": "14880"});
    assert_eq!(ask("hints", &[])["hints"], json!([half("a3-a1"), half("c3-a1")]));

    let line = ["a3-a1", "c4-a2", "a1-a3", "a4-a2"];
    let lost = json!({"move": "a1-a3", "solvable": false, "solutions": "0"});
    assert_eq!(ask("hints", &line[..2])["hints"][0], lost);
    assert_eq!(ask("solvable", &line[..2])["solvable"], true);
    assert_eq!(ask("solvable", &line), json!({"solvable": false, "obstacle": null}));
    assert_eq!(ask("last-winnable", &line)["after"], 2);
    assert_eq!(ask("solution", &line)["solvable"], false);

    let layers = ask("layers", &[])["layers"].take();
    let positions = layers.as_array().unwrap().iter().map(|l| l["positions"].as_u64().unwrap());
    assert_eq!(positions.sum::<u64>(), 3016);
    assert_eq!(*last(&layers), json!({"depth": 13, "positions": 4, "winning": 4}));

    let hopeless = |ask| server.ask("peg", json!({"game": {"goal": "d3"}, "ask": ask}));
    let verdict = json!({"solvable": false, "obstacle": "wrong position class"});
    assert_eq!(hopeless("solvable"), verdict);
    assert_eq!(hopeless("last-winnable")["after"], Value::Null);
}

#[test]
fn a_loss_has_a_reason_in_a_players_words() {
    let (server, _home) = serve(&[]);
    let reason = |kind, game: Value| {
        server.ask(kind, json!({"game": game, "ask": "reason"}))["reason"].take()
    };
    let class = reason("peg", json!({"board": "triangle15", "goal": "b2"}));
    assert_eq!(class["finishes"], json!(["a1", "a4", "b3", "c5", "d4"]));
    assert_eq!(class["words"], "the last peg could only end in a1, a4, b3, c5 or d4, never in b2");
    assert!(class["counts"][0].as_str().unwrap().contains("They number 4, 5 and 5, so A stays"));
    assert_eq!(
        json!(["a1", "a2", "b2"].map(|hole| &class["colours"][hole])),
        json!(["A", "B", "C"])
    );
    let central = reason("peg", json!({"board": "european", "vacate": "d4"}));
    assert_eq!((&central["kind"], &central["finishes"]), (&json!("class"), &json!([])));
    for (kind, game, expected) in [
        ("peg", json!({"board": "triangle10", "start": "3", "goal": "7"}), json!("too-few-pegs")),
        ("peg", json!({"board": "x.x"}), json!("no-move")),
        ("peg", json!({"board": "xx."}), Value::Null),
        ("accordion", json!({"row": "2C 3D"}), json!("no-move")),
        ("accordion", json!({"row": "2C 3C 9H"}), json!("search")),
        ("accordion", json!({"row": "2C 3C"}), Value::Null),
    ] {
        assert_eq!(reason(kind, game.clone())["kind"], expected, "{game}");
    }
}

#[test]
fn a_chart_builds_no_large_table() {
    let (server, home) = serve(&["--threads", "8"]);
    let layers = |game: Value| server.ask("peg", json!({"game": game, "ask": "layers-at-hand"}));
    for board in ["european", "wiegleb", &["xxxxxxxxx"; 9].join("/").replacen('x', ".", 1)] {
        assert_eq!(layers(json!({"board": board})), json!({"layers": []}));
    }
    assert_eq!(layers(json!({"board": "european", "vacate": "d4"})), json!({"layers": []}));
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
    assert_eq!(last(&layers(json!({"board": "triangle15"}))["layers"])["depth"], 13);
}

#[test]
fn peg_solutions_win_and_the_shortest_has_nine_moves() {
    let (server, _home) = serve(&[]);
    let game = json!({"board": "triangle15", "start": "x/xx/xxx/xxxx/xx.xx"});
    let board = Puzzle::named("triangle15").unwrap().board().clone();
    let solve = |strategy: Option<&str>, seed: u64| -> Vec<Jump> {
        let question = json!({"game": game, "ask": "solution", "strategy": strategy, "seed": seed});
        let moves = server.ask("peg", question)["moves"].take();
        let replayed = server.ask("peg", json!({"game": game, "moves": moves}));
        assert_eq!(last(&replayed["states"])["won"], true);
        moves.as_array().unwrap().iter().map(|j| board.jump(j.as_str().unwrap()).unwrap()).collect()
    };
    assert_eq!(solve(None, 0).len(), 13);
    assert_eq!(Move::group(&solve(Some("shortest"), 0)).len(), 9);
    assert_eq!(solve(Some("random"), 1), solve(Some("random"), 1));
    assert_ne!(solve(Some("random"), 1), solve(Some("random"), 2));
}

#[test]
fn a_costly_table_is_named_and_not_built() {
    let (server, home) = serve(&["--threads", "1"]);
    let reply = server.settle("peg", &json!({"game": {"board": "wiegleb"}, "ask": "layers"}));
    assert_eq!(reply.status, 503, "{}", reply.body);
    assert!(reply.body.contains("run `lastpeg explore --board wiegleb"), "{}", reply.body);
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_advice_for_a_pasted_board_is_a_command_that_runs() {
    let (server, home) = serve(&["--threads", "1"]);
    let board = "  xxx\n  xxx\n  xxx\nxxxxxxxxx\nxxx.xxxxx\nxxxxxxxxx\n  xxx\n  xxx";
    let reply = server.settle("peg", &json!({"game": {"board": board}, "ask": "layers"}));
    let error = reply.json()["error"].as_str().unwrap().to_owned();
    assert!(reply.status == 503 && !error.contains("--no-counts"), "{error}");
    let command = error.split('`').nth(1).unwrap();
    let mut program = assert_cmd::cargo::cargo_bin_cmd!("lastpeg");
    program.args(command.split(' ').skip(1)).args(["--max-depth", "1", "--json"]);
    let run = program.env("LASTPEG_HOME", home.path()).current_dir(home.path()).assert().success();
    let summary: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(summary["layers"][1]["positions"], 4, "{command}");
}

#[test]
fn a_table_that_was_removed_still_answers() {
    let (server, home) = serve(&[]);
    let hints = |moves: &[&str]| {
        let game = json!({"board": "triangle21"});
        server.ask("peg", json!({"game": game, "moves": moves, "ask": "hints"}))["hints"].take()
    };
    let ways = |hint: &Value| hint["solutions"].as_str().unwrap().parse::<u64>().unwrap();
    let mut explore = assert_cmd::cargo::cargo_bin_cmd!("lastpeg");
    explore.args(["explore", "--board", "triangle21"]).env("LASTPEG_HOME", home.path());
    explore.assert().success();
    let first = hints(&[])[0].take();
    let entries = std::fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().path());
    let stores = entries.filter(|path| path.is_dir());
    assert_ne!(stores.map(|store| std::fs::remove_dir_all(store).unwrap()).count(), 0);
    let next = hints(&[first["move"].as_str().unwrap()]);
    assert_eq!(next.as_array().unwrap().iter().map(ways).sum::<u64>(), ways(&first));
    assert_ne!(ways(&first), 0);
}

#[test]
fn accordion_is_dealt_coached_and_played_by_every_strategy() {
    let (server, _home) = serve(&[]);
    let drawn = server.ask("accordion", json!({}));
    assert_eq!(server.ask("accordion", json!({"game": drawn["game"]})), drawn);

    // The first deal of the FreeCell numbering starts JD 2D 9H JC.
    let short = server.ask("accordion", json!({"game": {"pysol": "1", "cards": "4"}}));
    assert_eq!(short["states"][0]["pieces"], json!(["JD", "2D", "9H", "JC"]));

    let ask = |ask: &str, moves: &[&str]| {
        server.ask("accordion", json!({"game": {"row": "2c 7♣ 7H"}, "moves": moves, "ask": ask}))
    };
    let hint = |name: &str, wins: bool| json!({"move": name, "solvable": wins, "solutions": null});
    assert_eq!(ask("hints", &[])["hints"], json!([hint("7C>2C", true), hint("7H>7C", false)]));
    assert_eq!(ask("solvable", &["7H>7C"]), json!({"solvable": false, "obstacle": "no move left"}));
    assert_eq!(ask("last-winnable", &["7H>7C"])["after"], 0);

    let mut verdicts = Vec::new();
    for strategy in drawn["strategies"].as_array().unwrap() {
        let game = json!({"seed": "1"});
        let line = json!({"game": game, "ask": "solution", "strategy": strategy});
        let line = server.ask("accordion", line);
        let replayed = server.ask("accordion", json!({"game": game, "moves": line["moves"]}));
        assert_eq!(last(&replayed["states"])["won"], line["solvable"] == true, "{strategy}");
        verdicts.push(line["solvable"].as_bool());
    }
    assert_eq!((verdicts.len(), verdicts[0]), (5, Some(true)));
    assert!(verdicts.contains(&None), "a strategy that fails proves nothing");
    assert!(!verdicts.contains(&Some(false)));
}

#[test]
fn bad_questions_name_their_fault() {
    let (server, _home) = serve(&[]);
    for (game, body, cause) in [
        ("peg", "", "cannot read the request"),
        ("peg", "7", "expected an object"),
        ("peg", r#"{"ask": "all"}"#, "unknown variant `all`"),
        ("peg", r#"{"game": {"bord": "x"}}"#, "unknown field `bord`"),
        ("peg", r#"{"game": {"board": "englsh"}}"#, "no board is named 'englsh'"),
        ("peg", r#"{"game": {"lattice": "triangular"}}"#, "the board english is square"),
        ("peg", r#"{"game": {"start": "0"}}"#, "the start has no pegs"),
        ("peg", r#"{"game": {"goal": "a1"}}"#, "goal: the board english has no hole 'a1'"),
        ("peg", r#"{"moves": ["d2-d4", "d2-d4"]}"#, "move 2: d2-d4 is not legal: d2 is empty"),
        ("peg", r#"{"moves": ["d1-d3"]}"#, "move 1: d1-d3 is not legal: d3 is taken"),
        ("peg", r#"{"ask": "solution", "strategy": "best"}"#, "strategies are random, shortest"),
        ("accordion", r#"{"game": {"seed": "-1"}}"#, "a seed is a whole number"),
        ("accordion", r#"{"game": {"seed": "1", "pysol": "1"}}"#, "only one of"),
        ("accordion", r#"{"game": {"cards": "53"}}"#, "cannot deal 53 cards"),
        ("accordion", r#"{"game": {"row": "2C 3D"}, "moves": ["3D>2C"]}"#, "move 1: "),
        ("accordion", r#"{"ask": "layers"}"#, "only peg solitaire"),
    ] {
        let reply = server.post(game, body);
        assert_eq!(reply.status, 400, "{body}: {}", reply.body);
        assert!(reply.json()["error"].as_str().unwrap().contains(cause), "{body}: {}", reply.body);
    }
}
