//! `lastpeg-query`: answers questions about peg solitaire positions.

mod asking;
#[expect(dead_code, reason = "each program uses a part")]
#[path = "../common/mod.rs"]
mod common;
mod context;
mod count;
mod export;
mod fool;
mod hints;
mod info;
mod picture;
mod plot;
mod position;
mod review;
mod sample;
mod shortest;
mod show;
mod solvable;
mod solve;
mod step;
mod steps;
mod sweep;
mod verify;

use std::process::ExitCode;

use asking::{Asked, LineArgs};
use clap::{Parser, Subcommand};
use context::{Context, Options};
use position::PositionArgs;

/// Answers questions about any peg solitaire position, exactly.
///
/// A POSITION is a pattern's name, a number, a list of pegs, a grid such as __xxx/__xxx/xxxxxxx/..., a file that
/// holds one, or - for standard input. Verdicts, lines and marks need no table.
#[derive(Parser)]
#[command(
    name = "lastpeg-query",
    version,
    after_help = "\
Examples:
  lastpeg-query solvable my-game.txt
  lastpeg-query solve --board wiegleb
  lastpeg-query hints pyramid
  lastpeg-query count 8589869055 --goal any
  lastpeg-query sample -n 100 --pictures solutions
  lastpeg-query export transitions --depth 10 --format npy --out depth10.npy"
)]
struct QueryArgs {
    #[command(subcommand)]
    verb: Verb,
    #[command(flatten)]
    options: Options,
}

// Setting up the flags of every verb would take a tenth of a quick answer's time. A doc comment on
// a verb's arguments would replace its own.
#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// Describe a stored search: its depths, totals and one solution
    Info(info::InfoArgs),
    /// Check a store's checksums, and with --deep its contents against the rules
    Verify(verify::VerifyArgs),
    /// Chart transitions, positions and winning positions by depth
    Plot(plot::PlotArgs),
    /// Say whether a position can still be won
    #[command(after_help = "\
Examples:
  lastpeg-query solvable 8589934063
  lastpeg-query solvable --batch positions.txt --json
  lastpeg-query solvable --puzzles boards.txt --time-limit 2")]
    Solvable(solvable::Judging),
    /// Find a line to the goal, or else to the fewest pegs
    Solve(LineArgs),
    /// For each legal jump, say whether it still wins and in how many ways
    Hints(hints::Hinting),
    /// Count the solutions from a position
    Count(Asked),
    /// Find a solution in the fewest moves; one peg's run of jumps is one move
    Shortest(shortest::Shortening),
    /// Find a solution with the longest single move
    Sweep(LineArgs),
    /// Find a game that gets stuck with the most pegs
    Fool(LineArgs),
    /// Find the first illegal move of a game, and the first that threw the win away
    Review(review::ReviewArgs),
    /// List the positions that one jump leads to
    Step(PositionArgs),
    /// Write a position in every notation
    Show(show::ShowArgs),
    /// Draw random solutions, as text or pictures
    Sample(sample::SampleArgs),
    /// Write a depth's positions, transitions or a labelled sample, or every verdict as a bitset
    Export(export::ExportArgs),
    #[command(about = common::completions::ABOUT)]
    Completions(common::completions::CompletionsArgs),
}

fn main() -> ExitCode {
    common::exit::main(|QueryArgs { verb, options }: QueryArgs| match verb {
        Verb::Solvable(verb) => solvable::run(options, &verb),
        Verb::Solve(args) => args.run(options, solve::Solving),
        Verb::Hints(verb) => asking::run(options, &verb.asked, &verb, None, None),
        Verb::Count(asked) => asking::run(options, &asked, &count::Counting, None, None),
        Verb::Shortest(verb) => shortest::run(options, &verb),
        Verb::Sweep(args) => args.run(options, sweep::Sweeping),
        Verb::Fool(args) => args.run(options, fool::Fooling),
        Verb::Info(args) => info::run(options, args),
        Verb::Verify(args) => verify::run(&Context::new(options)?, &args),
        Verb::Plot(args) => plot::run(&Context::new(options)?, &args),
        Verb::Review(args) => review::run(&Context::new(options)?, &args),
        Verb::Step(one) => step::run(&Context::new(options)?, &one),
        Verb::Show(one) => show::run(&Context::new(options)?, &one),
        Verb::Sample(args) => sample::run(&Context::new(options)?, &args),
        Verb::Export(args) => export::run(&Context::new(options)?, &args),
        Verb::Completions(args) => common::completions::run::<QueryArgs>(&args),
    })
}
