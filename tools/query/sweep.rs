//! `sweep`.

use std::io::{self, Write};

use super::asking::{Asked, Asking};
use super::picture::Picturing;
use super::steps::Steps;
use crate::common::console::counted;
use crate::common::summary::strings;
use lastpeg::peg::{Jump, Move, Position};
use lastpeg::record::SweepRecord;
use lastpeg::{Result, Solver};

#[derive(clap::Args)]
pub struct Sweeping {
    #[command(flatten)]
    picturing: Picturing,
    #[command(flatten)]
    pub asked: Asked,
    #[command(flatten)]
    steps: Steps,
}

impl Asking for Sweeping {
    type Record = SweepRecord;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<SweepRecord> {
        SweepRecord::new(solver, position)
    }

    fn picturing(&self) -> Option<&Picturing> {
        Some(&self.picturing)
    }

    fn line(&self, record: &SweepRecord) -> Option<Vec<Jump>> {
        record.solvable.then(|| record.moves.iter().flat_map(Move::jumps).copied().collect())
    }

    fn is_lost(&self, record: &SweepRecord) -> bool {
        !record.solvable
    }

    fn sentence(&self, solver: &Solver, record: &SweepRecord) -> Result<String> {
        let Some(jumps) = record.longest_sweep else {
            return Ok("There is no solution.".to_owned());
        };
        let Some(nth) = record.moves.iter().position(|it| it.jumps().len() == jumps) else {
            return Ok("It is at the goal already.".to_owned());
        };
        let moves = self.steps.moves(solver.puzzle().board(), record.position, &record.moves);
        let open = match record.optimal {
            true => "",
            false => "\nA longer one may be possible; a longer --time-limit searches on.\n",
        };
        Ok(format!("A sweep of {}, in move {}:\n{moves}{open}", counted(jumps, "jump"), nth + 1))
    }

    fn brief(&self, record: &SweepRecord, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(jumps) = record.longest_sweep else { return write!(out, "\tno") };
        let unproved = if record.optimal { "" } else { "\tbest found" };
        write!(out, "\tyes\t{jumps}\t{}{unproved}", strings(&record.moves).join(" "))
    }
}
