//! `lastpeg`: explores peg solitaire, solves Accordion, and plays both.

mod accordion;
mod boards;
mod cache;
mod coach;
mod explore;
mod play;
#[cfg(feature = "serve")]
mod serve;
mod shared;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves peg solitaire and Accordion completely.
#[derive(Parser)]
#[command(
    name = "lastpeg",
    version,
    after_help = "\
Examples:
  lastpeg explore                      every position of the English game
  lastpeg accordion solve --pysol 1    win a deal, or prove it lost
  lastpeg serve                        play both in the browser

lastpeg-query answers questions about single peg positions."
)]
struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    threads: shared::run::Threads,
}

#[derive(Subcommand)]
enum Command {
    Explore(explore::Args),
    Boards(boards::Args),
    Cache(cache::Args),
    Play(play::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Accordion(accordion::Args),
    Completions(shared::completions::Args),
}

fn main() -> ExitCode {
    shared::exit::main(|args: Args| {
        args.threads.apply()?;
        match args.command {
            Command::Explore(args) => explore::run(args),
            Command::Boards(args) => boards::run(&args),
            Command::Cache(args) => cache::run(args),
            Command::Play(args) => play::run(&args),
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(&args),
            Command::Accordion(args) => accordion::run(args),
            Command::Completions(args) => shared::completions::run::<Args>(&args),
        }
    })
}
