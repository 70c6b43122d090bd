//! `fool`.

use std::io::{self, Write};

use super::asking::{Asked, Asking};
use super::picture::Picturing;
use super::steps::Steps;
use crate::common::console::counted;
use crate::common::summary::strings;
use lastpeg::peg::{Jump, Position};
use lastpeg::record::DeadEndRecord;
use lastpeg::{Result, Solver};

#[derive(clap::Args)]
pub struct Fooling {
    #[command(flatten)]
    picturing: Picturing,
    #[command(flatten)]
    pub asked: Asked,
    #[command(flatten)]
    steps: Steps,
}

impl Asking for Fooling {
    type Record = DeadEndRecord;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position) -> Result<DeadEndRecord> {
        DeadEndRecord::new(solver, position)
    }

    fn picturing(&self) -> Option<&Picturing> {
        Some(&self.picturing)
    }

    fn line(&self, record: &DeadEndRecord) -> Option<Vec<Jump>> {
        Some(record.jumps.clone())
    }

    fn is_lost(&self, _: &DeadEndRecord) -> bool {
        false
    }

    fn sentence(&self, solver: &Solver, record: &DeadEndRecord) -> Result<String> {
        let pegs = counted(record.pegs_left, "peg");
        if record.jumps.is_empty() {
            return Ok(format!("It is stuck already, with {pegs}."));
        }
        let line =
            self.steps.line(solver.puzzle().board(), record.position, &record.jumps, record.end);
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

    fn brief(&self, record: &DeadEndRecord, out: &mut Vec<u8>) -> io::Result<()> {
        let unproved = if record.optimal { "" } else { "\tbest found" };
        write!(out, "\t{}\t{}{unproved}", record.pegs_left, strings(&record.jumps).join(" "))
    }
}
