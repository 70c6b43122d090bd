//! `lastpeg accordion hints`.

use std::io::Write;

use super::options::RowLimits;
use super::rows::{Rows, Source};
use crate::common::console::{Console, json_line, stdout};
use lastpeg::Silent;
use lastpeg::accordion::SharedLimits;
use lastpeg::record::RowHintsRecord;

const TIME_LIMIT: &str =
    "Say `unknown` of the moves that are still open after this long on one row";

/// For each legal move, say whether the row can still be won after it
#[derive(clap::Args)]
#[command(mut_arg("time_limit", |flag| flag.default_value("60").help(TIME_LIMIT)), after_help = "\
Examples:
  lastpeg accordion hints 2C 7C 7H 10H
  lastpeg accordion hints --pysol 11982 --json")]
pub struct HintsArgs {
    #[command(flatten)]
    deal: Rows,
    #[command(flatten)]
    limits: RowLimits,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
}

pub fn run(args: &HintsArgs) -> anyhow::Result<()> {
    let console = Console::default();
    match args.deal.required()? {
        Source::One(row) => {
            let (record, mut out) =
                (RowHintsRecord::new(&row, &row.hints(args.limits.begin(&console))?), stdout());
            if args.json {
                json_line(&mut out, &record)?;
            } else if record.moves.is_empty() {
                writeln!(out, "no move is left")?;
            } else {
                record
                    .moves
                    .iter()
                    .try_for_each(|hint| writeln!(out, "{}  {}", hint.name, hint.verdict))?;
            }
            Ok(out.flush()?)
        }
        Source::Batch(path) => {
            let shared = SharedLimits::new(args.limits.begin(&Silent));
            args.deal.answer_each(path, args.json, |row, out| {
                let record = RowHintsRecord::new(row, &row.hints_in_batch(&shared)?);
                let cells =
                    record.moves.iter().map(|hint| format!("{}={}", hint.name, hint.verdict));
                Ok(if args.json {
                    json_line(out, &record)
                } else {
                    writeln!(out, "{}", Vec::from_iter(cells).join(" "))
                }?)
            })
        }
    }
}
