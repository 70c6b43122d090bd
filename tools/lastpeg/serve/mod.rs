//! `lastpeg serve`. docs/server.md describes the routes.

mod connection;
mod guard;
mod jobs;
mod listener;
mod page;
mod pools;
mod reply;
mod slots;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::map_request;
use axum::routing::{get, post};
use connection::Patience;
use jobs::Jobs;
use reply::Reply;
use serde::de::DeserializeOwned;

use crate::common::console::Console;
use lastpeg::coach::{Coach, Request};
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
    // One thread moves all the bytes, since the coach works on others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.context("cannot start the server")?;
    writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
    Console::default().note("Open that address in a browser. Ctrl-C stops the server.");
    runtime.block_on(async {
        listener.set_nonblocking(true)?;
        listener::serve(listener.try_into()?, routes(jobs.into()), PATIENCE).await
    })
}

fn routes(jobs: Arc<Jobs>) -> Router {
    let file = |routes: Router<_>, (path, file): (String, Reply)| routes.route(&path, get(file));
    page::files()
        .fold(Router::new(), file)
        .route("/api/peg", post(|State(jobs), body| ask(jobs, body, Request::Peg)))
        .route("/api/accordion", post(|State(jobs), body| ask(jobs, body, Request::Accordion)))
        .method_not_allowed_fallback(Reply::error(StatusCode::METHOD_NOT_ALLOWED, "wrong method"))
        .fallback(Reply::error(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(map_request(guard::admit))
        .with_state(jobs)
}

async fn ask<Q: DeserializeOwned>(
    jobs: Arc<Jobs>,
    body: Bytes,
    of_game: fn(Q) -> Request,
) -> Reply {
    let json = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body);
    let request = match serde_json::from_slice(json) {
        Ok(question) => of_game(question),
        Err(cause) => {
            let cause = format_args!("cannot read the request: {cause}");
            return Reply::error(StatusCode::BAD_REQUEST, cause);
        }
    };
    let reply = tokio::task::spawn_blocking(move || jobs.run(request)).await;
    reply.unwrap_or_else(|_| Reply::error(StatusCode::INTERNAL_SERVER_ERROR, "the coach crashed"))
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
