//! `lastpeg serve`. docs/play.md describes the routes.

mod connection;
mod guard;
mod jobs;
mod page;
mod pools;
mod reply;
mod request;
mod slots;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use anyhow::anyhow;
use connection::Patience;
use jobs::Jobs;
use reply::{Reply, Status};
use request::Request;

use crate::common::console::Console;
use lastpeg::coach::{self, Coach};
use lastpeg::{Cache, Reporter};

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

const PATIENCE: Patience =
    Patience { transfer: Duration::from_secs(10), idle: Duration::from_secs(300) };

pub fn run(args: &ServeArgs) -> anyhow::Result<()> {
    let listener = listen(args.port)?;
    let jobs = Jobs::new(Coach::new(Cache::default()), args.time_limit);
    writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
    Console::default().note("Open that address in a browser. Ctrl-C stops the server.");
    connection::serve(&listener, PATIENCE, |request| route(request, &jobs));
    Ok(())
}

fn route(request: &Request, jobs: &Jobs) -> Reply {
    if let Some(cause) = guard::objection(request) {
        return Reply::error(Status::Forbidden, cause);
    }
    let only = |methods| Reply::error(Status::NotAllowed(methods), "wrong method");
    let read: fn(&[u8]) -> _ = match &request.path[..] {
        "/api/peg" => |json| serde_json::from_slice(json).map(coach::Request::Peg),
        "/api/accordion" => |json| serde_json::from_slice(json).map(coach::Request::Accordion),
        path => {
            return match (page::file(path), &request.method[..]) {
                (Some(file), "GET" | "HEAD") => file,
                (Some(_), _) => only("GET,HEAD"),
                (None, _) => Reply::error(Status::NotFound, "there is no such page"),
            };
        }
    };
    let body = match &request.body {
        _ if request.method != "POST" => return only("POST"),
        Ok(body) => body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body),
        Err(unread) => return (*unread).into(),
    };
    match read(body) {
        Ok(question) => jobs.run(question),
        Err(cause) => Reply::error(Status::BadRequest, format!("cannot read the request: {cause}")),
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
