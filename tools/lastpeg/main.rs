//! `lastpeg`: enumerations, problems, levels, Accordion, and both games to play.

mod accordion;
mod boards;
mod cache;
mod census;
#[expect(dead_code, reason = "each program uses a part")]
#[path = "../common/mod.rs"]
mod common;
mod explore;
mod graphs;
mod levels;
mod play;
mod problems;
#[cfg(feature = "serve")]
mod serve;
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
    threads: common::run::Threads,
}

// Only the flags of the command that is named are set up. A doc comment on them would replace its own.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Enumerate every position of a peg solitaire puzzle, depth by depth, and store them
    Explore(explore::ExploreArgs),
    /// List a board's problems, from one empty hole to one peg, and say which can be solved
    Problems(problems::ProblemsArgs),
    /// Count every game of a puzzle: its dead ends, the odds of random play, and its shortest solutions
    Census(census::CensusArgs),
    /// For each graph of a list, find the fewest and the most pegs that a game can end with
    Graphs(graphs::GraphsArgs),
    /// Make puzzles with so many pegs that are sure to be solvable, graded by difficulty
    Levels(levels::LevelsArgs),
    /// Draw the named boards and patterns; or some of the boards, with what it costs to explore them
    Boards(boards::BoardsArgs),
    /// List or remove the stores in the cache (LASTPEG_HOME, or the user's cache directory), or limit its size
    Cache(cache::CacheArgs),
    /// Play peg solitaire in the terminal, with a coach
    Play(play::PlayArgs),
    /// Play both games in the browser, with a coach
    #[cfg(feature = "serve")]
    Serve(serve::ServeArgs),
    /// Deal, solve, simulate, play and review the card game Accordion
    Accordion(accordion::AccordionArgs),
    #[command(about = common::completions::ABOUT)]
    Completions(common::completions::CompletionsArgs),
}

fn main() -> ExitCode {
    common::exit::main(|args: LastpegArgs| {
        match &args.command {
            Command::Explore(explore) => args.threads.within(explore.limits).apply()?,
            Command::Levels(levels) => args.threads.within(levels.limits).apply()?,
            _ => args.threads.apply()?,
        }
        match args.command {
            Command::Explore(args) => explore::run(args),
            Command::Problems(args) => problems::run(&args),
            Command::Census(args) => census::run(&args),
            Command::Graphs(args) => graphs::run(&args),
            Command::Levels(args) => levels::run(&args),
            Command::Boards(args) => boards::run(&args),
            Command::Cache(args) => cache::run(args),
            Command::Play(args) => play::run(&args),
            #[cfg(feature = "serve")]
            Command::Serve(args) => serve::run(&args),
            Command::Accordion(args) => accordion::run(args),
            Command::Completions(args) => common::completions::run::<LastpegArgs>(&args),
        }
    })
}
