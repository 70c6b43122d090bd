//! `count`.

use std::io::{self, Write};

use super::asking::Asking;
use crate::common::console::{counted, grouped};
use lastpeg::peg::Position;
use lastpeg::record::CountRecord;
use lastpeg::{Count, Result, Solver};

pub struct Counting;

impl Asking for Counting {
    type Record = CountRecord;
    const AT_ONCE: usize = 4096;

    fn ask(&self, solver: &Solver, position: Position) -> Result<CountRecord> {
        CountRecord::new(solver, position)
    }

    fn is_lost(&self, record: &CountRecord) -> bool {
        record.solutions.is_zero()
    }

    fn sentence(&self, _: &Solver, record: &CountRecord) -> Result<String> {
        Ok(solutions(record.solutions))
    }

    fn brief(&self, record: &CountRecord, out: &mut Vec<u8>) -> io::Result<()> {
        write!(out, "\t{}", record.solutions)
    }
}

/// As in "1,550 solutions".
pub fn solutions(count: Count) -> String {
    counted(grouped(count), "solution")
}
