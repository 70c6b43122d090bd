//! `lastpeg accordion deal`.

use std::io::Write;

use super::options::Dealing;
use crate::common::console::{Console, json_line, stdout};
use crate::common::run::seed_or_drawn;
use lastpeg::accordion::Row;
use lastpeg::record::DealRecord;

/// Print deals, one a line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg accordion deal --pysol 11982
  lastpeg accordion deal --pysol 11982 --rules revenge
  lastpeg accordion deal --seed 7 -n 1000 | lastpeg accordion solve --batch -")]
pub struct DealArgs {
    /// The same seed always gives the same deals [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many deals of the seed
    #[arg(short = 'n', value_name = "N", default_value_t = 1)]
    deals: u64,
    /// A PySolFC game number, 1 to 10^20 or ms1 to ms8589934591; or a range, such as 1-100
    #[arg(long, value_name = "NUMBER", conflicts_with_all = ["seed", "deals"])]
    pysol: Option<String>,
    #[command(flatten)]
    dealing: Dealing,
    /// Print each deal as Solvitaire reads it
    #[arg(long)]
    json: bool,
}

pub fn run(args: &DealArgs) -> anyhow::Result<()> {
    let mut out = stdout();
    let dealer = args.dealing.dealer();
    let mut print = |row: lastpeg::Result<Row>| {
        let row = row?;
        if args.json {
            json_line(&mut out, &DealRecord::from(&row))?;
        } else {
            let last = row.last().map(|card| format!(" # last {card}")).unwrap_or_default();
            writeln!(out, "{row}{last}")?;
        }
        anyhow::Ok(())
    };
    if let Some(number) = &args.pysol {
        dealer.pysol_range(number)?.try_for_each(print)?;
    } else {
        let seed = seed_or_drawn(args.seed, &Console::default());
        (0..args.deals).try_for_each(|index| print(dealer.seeded(seed, index)))?;
    }
    Ok(out.flush()?)
}
