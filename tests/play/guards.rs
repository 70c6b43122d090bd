//! What the server refuses.

use std::net::TcpListener;
use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use super::routes::serve;

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let (server, _home) = serve(&[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let (host, origin) =
        (format!("Host: {}", server.host), format!("Origin: http://{}", server.host));
    for (headers, status) in [
        (&[&host[..]][..], 200),
        (&[&host, &origin], 200),
        (&["Host: LocalHost:8000", "Origin: http://localhost:8000"], 200),
        (&[], 403),
        (&["Host: example.invalid"], 403),
        (&["Host: localhost.example.invalid"], 403),
        (&["Host: 127.0.0.1:80@example.invalid"], 403),
        (&["Host: example.invalid", "Origin: http://example.invalid"], 403),
        (&[&host, "Host: example.invalid"], 403),
        (&[&host, "Origin: http://example.invalid"], 403),
        (&[&host, "Origin: http://127.0.0.1:1"], 403),
        (&[&host, "Origin: null"], 403),
        (&[&host, &origin, "Origin: null"], 403),
    ] {
        for request in ["GET /", "POST /api/peg"] {
            let reply = server.send(request, headers, "{}");
            assert_eq!(reply.status, status, "{request} with {headers:?}");
            assert!(!reply.head.contains("access-control"));
        }
    }
}

#[test]
fn a_request_has_at_most_64_kib() {
    let (server, _home) = serve(&[]);
    let padded = |length: usize| "{}".to_owned() + &" ".repeat(length - 2);
    assert_eq!(server.post("peg", &padded(65_536)).status, 200);
    let refused = server.post("peg", &padded(65_537));
    assert_eq!((refused.status, refused.body.contains("65536 bytes")), (413, true));
}

#[test]
fn no_text_is_taken_for_a_file() {
    let (server, home) = serve(&[]);
    for (game, field, text) in [
        ("peg", "board", "xx.x"),
        ("peg", "start", "65536"),
        ("peg", "goal", "65536"),
        ("accordion", "row", "2C 7C"),
    ] {
        let file = home.path().join("saved.txt");
        std::fs::write(&file, text).unwrap();
        let status = |text: &str| server.settle(game, &json!({"game": {field: text}})).status;
        let named = [status("saved.txt"), status(file.to_str().unwrap())];
        assert_eq!((status(text), named), (200, [400, 400]), "{field}");
    }
}

/// A question that takes many seconds. Each seed makes it another.
fn slow(seed: usize) -> Value {
    json!({"game": {"board": "wiegleb"}, "ask": "solution", "strategy": "shortest", "seed": seed})
}

#[test]
fn a_lookup_is_answered_before_any_of_sixteen_slow_questions() {
    let (server, _home) = serve(&["--threads", "1"]);
    let (are_begun, is_answered) = (Barrier::new(17), AtomicBool::new(false));
    let keep_asking = |seed| {
        let ask = || server.post("peg", &slow(seed).to_string()).status;
        let mut status = ask();
        are_begun.wait();
        while status == 202 && !is_answered.load(Relaxed) {
            status = ask();
        }
        status
    };
    thread::scope(|scope| {
        let askers: Vec<_> = (0..16).map(|seed| scope.spawn(move || keep_asking(seed))).collect();
        are_begun.wait();
        let replies = ["triangle15", "wiegleb"].map(|board| {
            server.settle("peg", &json!({"game": {"board": board}, "ask": "solvable"}))
        });
        is_answered.store(true, Relaxed);
        assert!(replies.iter().all(|reply| reply.json()["solvable"] == true));
        assert!(askers.into_iter().all(|asker| asker.join().unwrap() == 202));
    });
}

#[test]
fn long_work_shows_progress_and_ends_at_the_time_limit() {
    let (server, _home) = serve(&["--time-limit", "0.6", "--threads", "1"]);
    let question = slow(0);
    let first = server.post("peg", &question.to_string());
    assert_eq!(first.status, 202, "{}", first.body);
    assert!(["note", "task", "done"].iter().all(|field| first.json().get(field).is_some()));
    assert_eq!(server.ask("peg", json!({"game": question["game"]}))["goal"], json!(["e5"]));
    let last = server.settle("peg", &question);
    assert_eq!((last.status, last.body.contains("time limit")), (503, true), "{}", last.body);
    let small = json!({"game": {"row": "2C 7C"}, "ask": "solvable"});
    assert_eq!(server.ask("accordion", small)["solvable"], true);
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let remedy = "choose another with --port, or any free one with --port 0";
    let assert = cargo_bin_cmd!("lastpeg").args(["serve", "--port", &port]).assert();
    assert.code(1).stdout("").stderr(format!("error: port {port} is already in use; {remedy}\n"));
    for flags in [["--port", "65536"], ["--time-limit", "0"], ["--time-limit", "NaN"]] {
        cargo_bin_cmd!("lastpeg").arg("serve").args(flags).assert().code(2);
    }
}
