//! A running `lastpeg serve`, and a client that sends exactly the bytes that it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Server {
    child: Child,
    /// As in `127.0.0.1:3301`.
    pub host: String,
}

pub struct Response {
    pub status: u16,
    /// The status line and the headers.
    pub head: String,
    pub body: String,
}

impl Response {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}\n{}", self.head, self.body))
    }
}

impl Server {
    /// On a free port, with `home` as its cache and its working folder.
    pub fn start(home: &Path, flags: &[&str]) -> Self {
        Self::run(Command::new(env!("CARGO_BIN_EXE_lastpeg")), home, flags)
    }

    /// One that may have only so many files open.
    #[cfg(unix)]
    pub fn with_few_files(home: &Path, files: usize) -> Self {
        let mut shell = Command::new("sh");
        let script = format!(r#"ulimit -n {files}; exec "$0" "$@""#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_lastpeg")]);
        Self::run(shell, home, &[])
    }

    fn run(mut program: Command, home: &Path, flags: &[&str]) -> Self {
        let mut child = program
            .args(["serve", "--port", "0"])
            .args(flags)
            .env("LASTPEG_HOME", home)
            .current_dir(home)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim_start_matches("http://").trim_end_matches("/\n").to_owned();
        Self { child, host }
    }

    /// `request` is the method and the path. `headers` must include the host, if there is to be one.
    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Response {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = format!("Content-Length: {}\r\nConnection: close", body.len());
        self.send_raw(&format!("{request} HTTP/1.1\r\n{headers}{length}\r\n\r\n{body}"))
    }

    /// Sends those bytes and no more.
    pub fn send_raw(&self, request: &str) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        // A server that refuses a request may hang up before all of it has been sent or read.
        let (mut text, _) = (String::new(), stream.write_all(request.as_bytes()));
        drop(stream.shutdown(Shutdown::Write));
        let ended = stream.read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("{ended:?}"));
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// The processor's time that it has taken, for itself and in the system.
    #[cfg(target_os = "linux")]
    pub fn ticks_used(&self) -> u64 {
        let facts = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        facts.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn post(&self, game: &str, body: &str) -> Response {
        self.send(&format!("POST /api/{game}"), &[&format!("Host: {}", self.host)], body)
    }

    /// Asks until the reply is more than progress.
    pub fn settle(&self, game: &str, question: &Value) -> Response {
        let replies = std::iter::repeat_with(|| self.post(game, &question.to_string()));
        replies.take(1000).find(|reply| reply.status != 202).expect("the time limit ends it")
    }

    /// The answer to a question that must have one.
    pub fn ask(&self, game: &str, question: Value) -> Value {
        let reply = self.settle(game, &question);
        assert_eq!(reply.status, 200, "{question}: {}", reply.body);
        reply.json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
