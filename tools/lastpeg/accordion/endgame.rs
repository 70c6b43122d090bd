//! `lastpeg accordion endgame`.

use std::io::Write;
use std::time::Duration;

use super::rows::{Rows, Source, write_moves};
use crate::common::console::{Console, counted, grouped, json_line, stdout};
use crate::common::run::seconds;
use lastpeg::accordion::{Endgame, Row, SharedLimits};
use lastpeg::record::EndgameRecord;
use lastpeg::{Error, Limit, Limits, Silent, Size};

/// Search a short row exhaustively: count its wins, and find the fewest piles it can leave
#[derive(clap::Args)]
#[command(after_help = "\
A row of 15 piles takes under a millisecond; the default memory holds about 25.

Examples:
  lastpeg accordion endgame 7C 2D 7D 7H 2H
  lastpeg accordion endgame --seed 1 --cards 15 --rows")]
pub struct EndgameArgs {
    #[command(flatten)]
    deal: Rows,
    /// Give up on a row after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Refuse a row that needs more than this, such as 512M [default: 3G, if it is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
    /// Show the row after each move
    #[arg(long, conflicts_with = "json")]
    rows: bool,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
}

pub fn run(args: &EndgameArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let limits =
        |reporter| Limits::new(reporter).with_time(args.time_limit).with_memory(args.memory);
    match args.deal.required()? {
        Source::One(row) => {
            let endgame = Endgame::of(&row, limits(&console))?;
            let mut out = stdout();
            args.write(&mut out, &row, &endgame, false)?;
            Ok(out.flush()?)
        }
        Source::Batch(path) => {
            let shared = SharedLimits::new(limits(&Silent));
            args.deal.answer_each(path, args.json, |row, record| {
                match Endgame::in_batch(row, &shared) {
                    // One long row is no reason to leave the others unanswered.
                    Err(error) if error.limit() == Some(Limit::Memory) => {
                        Err(Error::input(format_args!("{error:#}")).into())
                    }
                    searched => args.write(record, row, &searched?, true),
                }
            })
        }
    }
}

impl EndgameArgs {
    fn write(
        &self,
        out: &mut impl Write,
        row: &Row,
        endgame: &Endgame,
        in_batch: bool,
    ) -> anyhow::Result<()> {
        let record = EndgameRecord::new(row, endgame);
        if self.json {
            return Ok(json_line(out, &record)?);
        }
        let EndgameRecord { verdict, wins, fewest_piles, moves, last, .. } = record;
        let cards = counted(row.piles(), "card");
        if in_batch && !self.rows {
            let facts = vec![verdict, wins, fewest_piles.to_string()];
            writeln!(out, "{}\t{cards}", [facts, moves].concat().join(" "))?;
        } else {
            let wins = grouped(wins);
            writeln!(
                out,
                "{verdict} ({cards})\nwinning sequences: {wins}\nfewest piles: {fewest_piles}"
            )?;
            last.map_or(Ok(()), |card| writeln!(out, "last card: {card}"))?;
            write_moves(out, *row, &endgame.moves, self.rows)?;
        }
        Ok(())
    }
}
