//! `lastpeg accordion`.

mod deal;
mod endgame;
mod hints;
mod odds;
mod options;
mod play;
mod review;
mod rows;
mod simulate;
mod solve;

#[derive(clap::Args)]
#[command(after_help = "\
Cards lie in a row. A pile may move onto the pile one or three places to its left when their top
cards share a suit or a rank. The gap closes, and one pile wins. --rules plays six relatives.

Examples:
  lastpeg accordion solve --pysol 11982
  lastpeg accordion simulate --strategy sweepers -n 10000
  lastpeg accordion play")]
pub struct AccordionArgs {
    #[command(subcommand)]
    command: AccordionVerb,
}

#[derive(clap::Subcommand)]
enum AccordionVerb {
    Deal(deal::DealArgs),
    Solve(solve::SolveArgs),
    Hints(hints::HintsArgs),
    Endgame(endgame::EndgameArgs),
    Odds(odds::OddsArgs),
    Simulate(simulate::SimulateArgs),
    Play(play::PlayCardsArgs),
    Review(review::ReviewCardsArgs),
}

pub fn run(args: AccordionArgs) -> anyhow::Result<()> {
    match args.command {
        AccordionVerb::Deal(args) => deal::run(&args),
        AccordionVerb::Solve(args) => solve::run(&args),
        AccordionVerb::Hints(args) => hints::run(&args),
        AccordionVerb::Odds(args) => odds::run(&args),
        AccordionVerb::Endgame(args) => endgame::run(&args),
        AccordionVerb::Simulate(args) => simulate::run(&args),
        AccordionVerb::Play(args) => play::run(&args),
        AccordionVerb::Review(args) => review::run(&args),
    }
}
