//! `shortest`.

use std::io::{self, Write};

use super::asking::{self, Asking, Certifying, LineArgs};
use super::context::Options;
use crate::common::console::counted;
use lastpeg::formats::names;
use lastpeg::peg::{Jump, Move, Position};
use lastpeg::record::ShortestRecord;
use lastpeg::solver::Certificate;
use lastpeg::{Result, Solver};

#[derive(clap::Args)]
pub struct Shortening {
    #[command(flatten)]
    certifying: Certifying,
    #[command(flatten)]
    line: LineArgs,
    /// Only seek a short solution, carrying N positions on from each depth; 10000 takes some seconds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    width: Option<u64>,
}

pub fn run(options: Options, verb: &Shortening) -> anyhow::Result<()> {
    let LineArgs { picturing, asked, .. } = &verb.line;
    asking::run(options, asked, verb, Some(picturing), Some(&verb.certifying))
}

impl Asking for Shortening {
    type Record = ShortestRecord;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<ShortestRecord> {
        ShortestRecord::new(solver, position, self.width)
    }

    /// Of a solution that is not proved the shortest, it says only that there is one.
    fn certificate(
        &self,
        solver: &Solver,
        position: Position,
        record: &ShortestRecord,
    ) -> Result<Certificate> {
        match record.solvable && record.optimal {
            true => solver.certificate_of_shortest(position, &record.moves),
            false => solver.certificate(position),
        }
    }

    fn line(&self, record: &ShortestRecord) -> Option<Vec<Jump>> {
        record.solvable.then(|| Move::joined(&record.moves))
    }

    fn is_lost(&self, record: &ShortestRecord) -> bool {
        record.lower_bound.is_none()
    }

    fn sentence(&self, solver: &Solver, record: &ShortestRecord) -> Result<String> {
        let count = counted(record.moves.len(), "move");
        let moves = self.line.steps.moves(solver.puzzle().board(), record.position, &record.moves);
        Ok(match record.lower_bound {
            None => "There is no solution.".to_owned(),
            Some(_) if record.optimal => format!("{count}:\n{moves}"),
            Some(least) => format!("{count}, where the fewest is at least {least}:\n{moves}"),
        })
    }

    fn brief(&self, record: &ShortestRecord, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(least) = record.lower_bound else { return write!(out, "\tno") };
        write!(out, "\tyes\t{}\t{}", record.moves.len(), names(&record.moves).join(" "))?;
        self.width.map_or(Ok(()), |_| write!(out, "\tat least {least}"))
    }
}
