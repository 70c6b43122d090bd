//! `sweep`.

use std::io::{self, Write};

use super::asking::Asking;
use super::steps::Steps;
use crate::common::console::counted;
use lastpeg::formats::names;
use lastpeg::peg::{Jump, Move, Position};
use lastpeg::solver::LongestSweep;
use lastpeg::{Result, Solver};

pub struct Sweeping(pub Steps);

impl Asking for Sweeping {
    type Record = LongestSweep;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<LongestSweep> {
        solver.sweep(position)
    }

    fn line(&self, record: &LongestSweep) -> Option<Vec<Jump>> {
        record.solvable.then(|| Move::joined(&record.moves))
    }

    fn is_lost(&self, record: &LongestSweep) -> bool {
        !record.solvable
    }

    fn sentence(&self, solver: &Solver, record: &LongestSweep) -> Result<String> {
        let Some(jumps) = record.longest_sweep else {
            return Ok("There is no solution.".to_owned());
        };
        let Some(nth) = record.moves.iter().position(|it| it.jumps().len() == jumps) else {
            return Ok("It is at the goal already.".to_owned());
        };
        let moves = self.0.moves(solver.puzzle().board(), record.position, &record.moves);
        let open = match record.optimal {
            true => "",
            false => "\nA longer one may be possible; a longer --time-limit searches on.\n",
        };
        Ok(format!("A sweep of {}, in move {}:\n{moves}{open}", counted(jumps, "jump"), nth + 1))
    }

    fn brief(&self, record: &LongestSweep, out: &mut Vec<u8>) -> io::Result<()> {
        let Some(jumps) = record.longest_sweep else { return write!(out, "\tno") };
        let unproved = if record.optimal { "" } else { "\tbest found" };
        write!(out, "\tyes\t{jumps}\t{}{unproved}", names(&record.moves).join(" "))
    }
}
