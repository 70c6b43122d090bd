//! `lastpeg serve`. docs/play.md describes the routes.

mod accordion;
mod guard;
mod jobs;
mod page;
mod peg;
mod question;
mod reply;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Router, middleware};
use jobs::Jobs;
use reply::Reply;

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

pub fn run(args: &ServeArgs) -> anyhow::Result<()> {
    let listener = listen(args.port)?;
    let server = Server { jobs: Jobs::new(args.time_limit), puzzles: peg::Recent::default() };
    let refusal = |status, cause: &'static str| move || async move { Reply::error(status, cause) };
    let routes = Router::new()
        .merge(page::routes())
        .route("/api/peg", post(question::answer::<peg::Setup>))
        .route("/api/accordion", post(question::answer::<accordion::Deal>))
        .fallback(refusal(StatusCode::NOT_FOUND, "there is no such page"))
        .method_not_allowed_fallback(refusal(StatusCode::METHOD_NOT_ALLOWED, "wrong method"))
        .layer(middleware::from_fn(guard::local_only))
        .with_state(Arc::new(server));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(jobs::THREADS)
        .build()?;
    writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
    Console::default().note("Open that address in a browser. Ctrl-C stops the server.");
    let serve = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
    Ok(runtime.block_on(serve)?)
}

fn listen(port: u16) -> anyhow::Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        let remedy = "choose another with --port, or any free one with --port 0";
        match cause.kind() {
            io::ErrorKind::AddrInUse => anyhow!("port {port} is already in use; {remedy}"),
            _ => anyhow!("cannot listen on port {port}: {cause}; {remedy}"),
        }
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}
