//! `lastpeg accordion simulate`.

use std::io::{self, Write};

use super::options::{Classic, Dealing, RowLimits, STRATEGIES};
use crate::common::console::{Console, grouped, json_line, stdout};
use crate::common::run::seed_or_drawn;
use lastpeg::accordion::{Strategy, Tally};
use lastpeg::record::SimulationRecord;

/// Play many deals by a strategy, and give its win rate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg accordion simulate --strategy sweepers -n 10000 --sweeper clustered
  lastpeg accordion simulate --strategy best -n 100000 --cards 18 --seed 1
  lastpeg accordion simulate --as-dealt --priority near -n 1000000
  lastpeg accordion simulate --rules revenge -n 10000 --time-limit 1")]
pub struct SimulateArgs {
    #[arg(long, value_name = "NAME", default_value_t, help = STRATEGIES)]
    strategy: Strategy,
    /// How many deals
    #[arg(short = 'n', value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    deals: u64,
    /// The seed of the deals and of random play [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    dealing: Dealing,
    #[command(flatten)]
    classic: Classic,
    #[command(flatten)]
    limits: RowLimits,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &SimulateArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let seed = seed_or_drawn(args.seed, &console);
    let solver = args.classic.solver(args.strategy, &console).play_seed(seed);
    let limits = args.limits.begin(&console);
    let (dealer, priority) = (args.dealing.dealer(), args.classic.forced.priority());
    let tally = solver.simulate_with(dealer, seed, 0..args.deals, limits)?;
    let record = SimulationRecord::new(args.strategy, priority, dealer, seed, &tally);
    let mut out = stdout();
    if args.json {
        json_line(&mut out, &record)?;
    } else {
        record.rules.map_or(Ok(()), |rules| writeln!(out, "rules     {rules}"))?;
        writeln!(out, "strategy  {}", record.strategy)?;
        priority.map_or(Ok(()), |priority| writeln!(out, "priority  {priority}"))?;
        writeln!(out, "seed      {seed}\ncards     {}", record.cards)?;
        write_tally(&mut out, &tally)?;
    }
    Ok(out.flush()?)
}

fn write_tally(out: &mut impl Write, tally: &Tally) -> io::Result<()> {
    let (deals, won, lost, unknown) = (tally.deals(), tally.won, tally.lost, tally.unknown);
    for (name, count) in [("deals", deals), ("won", won), ("lost", lost), ("unknown", unknown)] {
        writeln!(out, "{name:10}{}", grouped(count))?;
    }
    // Enough places for one deal to show, so that a rate short of 100% never reads as that.
    let places = (deals.ilog10() as usize).saturating_sub(2).max(2);
    let (low, high) = tally.interval();
    let [rate, low, high] =
        [tally.win_rate(), low, high].map(|x| format!("{:.places$}%", 100.0 * x));
    writeln!(out, "win rate  {rate} (95% confidence interval {low} to {high})")?;
    let ends = (1..).zip(tally.piles_left().unwrap_or_default()).filter(|(_, games)| **games > 0);
    for (nth, (piles, games)) in ends.enumerate() {
        let header = if nth == 0 { "\npiles left  games\n" } else { "" };
        writeln!(out, "{header}{piles:10}  {}", grouped(games))?;
    }
    Ok(())
}
