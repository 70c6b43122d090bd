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
        (&[], 400),
        (&["Host: example.invalid"], 403),
        (&["Host: localhost.example.invalid"], 403),
        (&["Host: 127.0.0.1:80@example.invalid"], 403),
        (&["Host: example.invalid", "Origin: http://example.invalid"], 403),
        (&[&host, "Host: example.invalid"], 400),
        (&[&host, &host], 400),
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
fn a_whole_address_overrides_the_host_header() {
    let (server, _home) = serve(&[]);
    let get = |target, host| server.send(&format!("GET {target}"), &[host], "").status;
    assert_eq!(get("http://example.invalid/", "Host: localhost"), 403);
    assert_eq!(get("http://localhost@example.invalid/", "Host: localhost"), 403);
    assert_eq!(get("http://localhost:1", "Host: example.invalid"), 200);
}

#[test]
fn each_fault_of_http_has_its_status_and_an_error() {
    let (server, _home) = serve(&[]);
    let post = |rest: &str| format!("POST /api/peg HTTP/1.1\r\nHost: localhost\r\n{rest}");
    let chunked = |rest: &str| post(&format!("Transfer-Encoding: chunked\r\n{rest}"));
    let get = |length| format!("GET /{} HTTP/1.1\r\nHost: localhost\r\n\r\n", "a".repeat(length));
    for (request, status) in [
        (post("no colon\r\n\r\n"), 400),
        (post("Content-Length: two\r\n\r\n"), 400),
        (post("Content-Length: +2\r\n\r\n{}"), 400),
        (post("Transfer-Encoding: gzip, chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n"), 400),
        (chunked("\r\n1\r\nab\r\n0\r\n\r\n"), 400),
        (chunked("\r\n2\r\n{}\r\n\r\n\r\n"), 400),
        (chunked(&format!("\r\n1\r\na\r\n10000\r\n{}", "a".repeat(1 << 17))), 413),
        (post("Content-Length: 3\r\n\r\n{}"), 413),
        (post(&("A: b\r\n".repeat(100) + "\r\n")), 431),
        (post(&format!("A: {}\r\n\r\n", "b".repeat(1 << 20))), 431),
        (get(1 << 17), 414),
        (get(1 << 20), 414),
        (get(1), 404),
    ] {
        let reply = server.send_raw(&request);
        assert_eq!(reply.status, status, "{request:.99}");
        assert!(reply.json()["error"].is_string() && reply.head.contains("nosniff"));
    }
    // A body with both is read by its chunks, and nothing after it is taken for a request.
    let both = chunked("Content-Length: 2\r\n\r\n2\r\n{}\r\n0\r\n\r\n") + &get(1);
    assert!(server.send_raw(&both).json()["states"].is_array());
    for (request, allowed) in [("GET /api/peg", "allow: POST"), ("POST /", "allow: GET,HEAD")] {
        let reply = server.send(request, &["Host: localhost"], "");
        assert!(reply.status == 405 && reply.head.contains(allowed), "{}", reply.head);
    }
}

#[cfg(unix)]
#[test]
fn more_slow_clients_than_files_lock_nobody_out() {
    use std::io::{ErrorKind, Read, Write};
    use std::net::TcpStream;

    let home = tempfile::tempdir().unwrap();
    let server = super::server::Server::with_few_files(home.path(), 128);
    let dawdle = |_| {
        let mut client = TcpStream::connect(&server.host).unwrap();
        drop(client.write_all(b"POST /api/peg HTTP/1.1\r\nHost: loc"));
        client
    };
    let slow: Vec<_> = (0..200).map(dawdle).collect();
    let hints = server.ask("peg", json!({"game": {"board": "triangle21"}, "ask": "hints"}));
    assert!(hints["hints"][0]["solutions"].is_string());
    // The first was sent away to make room, and did not just run out of time.
    let heard = (&slow[0]).read(&mut [0]);
    assert!(heard.map_or_else(|error| error.kind() == ErrorKind::ConnectionReset, |len| len == 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_question_is_stopped_once_its_client_has_gone() {
    let (server, _home) = serve(&["--threads", "1"]);
    assert_eq!(server.post("peg", &slow(0).to_string()).status, 202);
    let is_at_rest = |_| {
        let before = server.ticks_used();
        thread::sleep(std::time::Duration::from_millis(500));
        server.ticks_used() == before
    };
    assert!((0..16).any(is_at_rest));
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
