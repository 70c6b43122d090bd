//! `shortest`.

use std::io::{self, Write};

use super::asking::{Asking, Wording};
use crate::cli::shared::summary::strings;
use crate::peg::Position;
use crate::record::ShortestRecord;
use crate::{Result, Solver};

pub struct Shortening;

impl Asking for Shortening {
    type Record = ShortestRecord;
    const AT_ONCE: usize = 256;

    fn ask(&self, solver: &Solver, position: Position, _: Wording) -> Result<ShortestRecord> {
        ShortestRecord::new(solver, position)
    }

    fn sentence(&self, _: &Solver, record: &ShortestRecord) -> Result<String> {
        Ok(match record.moves.len() {
            _ if !record.solvable => "There is no solution.".to_owned(),
            1 => format!("1 move:\n{}", record.moves[0]),
            moves => format!("{moves} moves:\n{}", strings(&record.moves).join(" ")),
        })
    }

    fn brief(&self, record: &ShortestRecord, out: &mut Vec<u8>) -> io::Result<()> {
        match record.solvable {
            true => {
                write!(out, "\tyes\t{}\t{}", record.moves.len(), strings(&record.moves).join(" "))
            }
            false => write!(out, "\tno"),
        }
    }
}
