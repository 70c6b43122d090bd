//! `fool`.

use std::io::{self, Write};

use super::asking::Asking;
use super::steps::Steps;
use crate::common::console::counted;
use lastpeg::formats::names;
use lastpeg::peg::{Jump, Position};
use lastpeg::solver::DeadEnd;
use lastpeg::{Result, Solver};

pub struct Fooling(pub Steps);

impl Asking for Fooling {
    type Record = DeadEnd;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<DeadEnd> {
        solver.fool(position)
    }

    fn line(&self, record: &DeadEnd) -> Option<Vec<Jump>> {
        Some(record.jumps.clone())
    }

    fn is_lost(&self, _: &DeadEnd) -> bool {
        false
    }

    fn sentence(&self, solver: &Solver, record: &DeadEnd) -> Result<String> {
        let pegs = counted(record.pegs_left, "peg");
        if record.jumps.is_empty() {
            return Ok(format!("It is stuck already, with {pegs}."));
        }
        let line = self.0.line(solver.puzzle().board(), record.position, &record.jumps, record.end);
        let open = if record.optimal {
            ""
        } else {
            "\nMore pegs may be possible; a longer --time-limit searches on.\n"
        };
        Ok(format!(
            "It can get stuck with {pegs}, in {}:{line}{open}",
            counted(record.jumps.len(), "jump")
        ))
    }

    fn brief(&self, record: &DeadEnd, out: &mut Vec<u8>) -> io::Result<()> {
        let unproved = if record.optimal { "" } else { "\tbest found" };
        write!(out, "\t{}\t{}{unproved}", record.pegs_left, names(&record.jumps).join(" "))
    }
}
