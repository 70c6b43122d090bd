//! The two programs: flags, wording and exit statuses. This is `lastpeg`, and [`query`] the other.

mod accordion;
mod boards;
mod cache;
mod census;
mod explore;
mod levels;
mod play;
mod problems;
pub mod query;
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
  lastpeg problems --shortest          its board's problems, each in the fewest moves
  lastpeg levels --pegs 8 -n 3         puzzles that are sure to be solvable
  lastpeg accordion solve --pysol 1    win a deal, or prove it lost
  lastpeg serve                        play both in the browser

lastpeg-query answers questions about single peg positions."
)]
struct LastpegArgs {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    threads: shared::run::Threads,
}

#[derive(Subcommand)]
enum Command {
    Explore(explore::ExploreArgs),
    Problems(problems::ProblemsArgs),
    Census(census::CensusArgs),
    Levels(levels::LevelsArgs),
    Boards(boards::BoardsArgs),
    Cache(cache::CacheArgs),
    Play(play::PlayArgs),
    #[cfg(feature = "serve")]
    Serve(serve::ServeArgs),
    Accordion(accordion::AccordionArgs),
    Completions(shared::completions::CompletionsArgs),
}

/// Runs the program.
pub fn main() -> ExitCode {
    shared::exit::main(|args: LastpegArgs| {
        match &args.command {
            Command::Explore(explore) => args.threads.within(explore.memory).apply()?,
            _ => args.threads.apply()?,
        }
        match args.command {
            Command::Explore(args) => explore::run(args),
            Command::Problems(args) => problems::run(&args),
            Command::Census(args) => census::run(&args),
            Command::Levels(args) => levels::run(&args),
            Command::Boards(args) => boards::run(&args),
            Command::Cache(args) => cache::run(args),
            Command::Play(args) => play::run(&args),
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(&args),
            Command::Accordion(args) => accordion::run(args),
            Command::Completions(args) => shared::completions::run::<LastpegArgs>(&args),
        }
    })
}
