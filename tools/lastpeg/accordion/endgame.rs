//! `lastpeg accordion endgame`.

use std::io::Write;

use super::options::RowLimits;
use super::rows::{Rows, Source, write_moves};
use crate::common::console::{Console, counted, grouped, json_line, stdout};
use lastpeg::accordion::{Endgame, Row, SharedLimits};
use lastpeg::record::EndgameRecord;
use lastpeg::{Error, Limit, Silent};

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
    #[command(flatten)]
    limits: RowLimits,
    /// Show the row after each move
    #[arg(long, conflicts_with = "json")]
    rows: bool,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
}

pub fn run(args: &EndgameArgs) -> anyhow::Result<()> {
    let console = Console::default();
    match args.deal.required()? {
        Source::One(row) => {
            let endgame = Endgame::of(&row, args.limits.begin(&console))?;
            let mut out = stdout();
            args.write(&mut out, &row, &endgame, false)?;
            Ok(out.flush()?)
        }
        Source::Batch(path) => {
            let shared = SharedLimits::new(args.limits.begin(&Silent));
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
            let line = String::from_iter(moves.iter().map(|played| format!(" {played}")));
            writeln!(out, "{verdict} {wins} {fewest_piles}{line}\t{cards}")?;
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
