//! `lastpeg serve`. docs/play.md describes the routes.

mod accordion;
mod connection;
mod guard;
mod jobs;
mod page;
mod peg;
mod question;
mod reply;
mod request;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::anyhow;
use connection::Patience;
use jobs::Jobs;
use reply::{Reply, Status};
use request::Request;

use crate::Reporter;
use crate::cli::shared::console::Console;

/// Play both games in the browser, with a coach
#[derive(clap::Args)]
#[command(after_help = "\
Only this computer can connect. Ctrl-C stops the server.

Examples:
  lastpeg serve
  lastpeg serve --port 0")]
pub struct ServeArgs {
    /// The port to listen on; 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 3301)]
    port: u16,
    /// The longest that the coach may work on one question
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, up to 86400")
}

/// What the server keeps between requests. No answer depends on it.
struct Server {
    jobs: Jobs,
    puzzles: peg::Recent,
}

const PATIENCE: Patience =
    Patience { transfer: Duration::from_secs(10), idle: Duration::from_secs(300) };

pub fn run(args: &ServeArgs) -> anyhow::Result<()> {
    let listener = listen(args.port)?;
    let server = Server { jobs: Jobs::new(args.time_limit), puzzles: peg::Recent::default() };
    writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
    Console::default().note("Open that address in a browser. Ctrl-C stops the server.");
    connection::serve(&listener, PATIENCE, |request| server.route(request));
    Ok(())
}

impl Server {
    fn route(&self, request: &Request) -> Reply {
        if let Some(cause) = guard::objection(request) {
            return Reply::error(Status::Forbidden, cause);
        }
        let only = |methods| Reply::error(Status::NotAllowed(methods), "wrong method");
        let answer = match &request.path[..] {
            "/api/peg" => question::answer::<peg::Setup>,
            "/api/accordion" => question::answer::<accordion::Deal>,
            path => {
                return match (page::file(path), &request.method[..]) {
                    (Some(file), "GET" | "HEAD") => file,
                    (Some(_), _) => only("GET,HEAD"),
                    (None, _) => Reply::error(Status::NotFound, "there is no such page"),
                };
            }
        };
        match &request.body {
            _ if request.method != "POST" => only("POST"),
            Ok(body) => answer(self, body).unwrap_or_else(|refusal| refusal),
            Err(unread) => (*unread).into(),
        }
    }
}

fn listen(port: u16) -> anyhow::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        let remedy = "choose another with --port, or any free one with --port 0";
        match cause.kind() {
            io::ErrorKind::AddrInUse => anyhow!("port {port} is already in use; {remedy}"),
            _ => anyhow!("cannot listen on port {port}: {cause}; {remedy}"),
        }
    })
}
