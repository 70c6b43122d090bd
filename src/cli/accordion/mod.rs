//! `lastpeg accordion`.

mod deal;
mod endgame;
mod options;
mod play;
mod rows;
mod simulate;
mod solve;

/// Deal, solve, simulate and play the card game Accordion
#[derive(clap::Args)]
#[command(after_help = "\
Cards lie in a row. A pile may move onto the pile one or three places to its left when their top
cards share a suit or a rank. The gap closes, and one pile wins.

Examples:
  lastpeg accordion solve --pysol 11982
  lastpeg accordion simulate --strategy sweepers -n 10000
  lastpeg accordion play")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Deal(deal::Args),
    Solve(solve::Args),
    Endgame(endgame::Args),
    Simulate(simulate::Args),
    Play(play::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Deal(args) => deal::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Endgame(args) => endgame::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Play(args) => play::run(&args),
    }
}
