//! `lastpeg accordion odds`.

use std::io::Write;

use crate::common::console::{Console, grouped, json_line, stdout};
use crate::common::run::LimitArgs;
use lastpeg::accordion::{Odds, RuleSet};
use lastpeg::record::OddsRecord;

/// Give the exact chance that a deal of a few cards can be won
#[derive(clap::Args)]
#[command(after_help = "\
Nine cards take seconds, and each further one about twenty times as long.

Examples:
  lastpeg accordion odds --cards 7
  lastpeg accordion odds --cards 8 --rules bayan --json")]
pub struct OddsArgs {
    /// The cards in each deal, 1 to 16
    #[arg(long, value_name = "N")]
    cards: usize,
    /// The game: accordion, relaxed, skidoo, revenge, bayan, pushpin or royal-marriage
    #[arg(long, value_name = "NAME", default_value_t)]
    rules: RuleSet,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &OddsArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let odds = Odds::of(args.rules, args.cards, args.limits.begin(&console))?;
    let mut out = stdout();
    if args.json {
        json_line(&mut out, &OddsRecord::new(args.rules, args.cards, &odds))?;
    } else {
        let [winnable, deals, winnable_patterns, patterns] =
            [odds.winnable, odds.deals, odds.winnable_patterns, odds.patterns].map(grouped);
        writeln!(out, "{winnable} of {deals} deals can be won: {:.4}%", 100.0 * odds.chance())?;
        writeln!(out, "{winnable_patterns} of {patterns}, up to renaming suits and ranks")?;
    }
    Ok(out.flush()?)
}
