//! `lastpeg accordion hints`.

use std::io::Write;
use std::time::Duration;

use super::rows::{Rows, Source};
use crate::common::console::{Console, json_line, stdout};
use crate::common::run::seconds;
use lastpeg::accordion::SharedLimits;
use lastpeg::record::RowHintsRecord;
use lastpeg::{Limits, Silent, Size};

/// For each legal move, say whether the row can still be won after it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg accordion hints 2C 7C 7H 10H
  lastpeg accordion hints --pysol 11982 --json")]
pub struct HintsArgs {
    #[command(flatten)]
    deal: Rows,
    /// Say `unknown` of the moves that are still open after this long on one row
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time_limit: Duration,
    /// Say `unknown` rather than use more than this, such as 512M [default: 3G, if it is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
}

pub fn run(args: &HintsArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let limits =
        |reporter| Limits::new(reporter).with_time(args.time_limit).with_memory(args.memory);
    match args.deal.required()? {
        Source::One(row) => {
            let (record, mut out) =
                (RowHintsRecord::new(&row, &row.hints(limits(&console))?), stdout());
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
            let shared = SharedLimits::new(limits(&Silent));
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
