//! `solve`.

use std::io::{self, Write};

use super::asking::{Asking, yes_or_no};
use super::solvable::why;
use super::steps::Steps;
use crate::common::console::counted;
use lastpeg::formats::names;
use lastpeg::peg::{Jump, Position};
use lastpeg::solver::Finish;

use lastpeg::{Result, Solver};

pub struct Solving(pub Steps);

impl Asking for Solving {
    type Record = Finish;
    const AT_ONCE: usize = 1024;

    fn ask(&self, solver: &Solver, position: Position) -> Result<Finish> {
        solver.solve(position)
    }

    fn line(&self, record: &Finish) -> Option<Vec<Jump>> {
        Some(record.jumps.clone()).filter(|jumps| !jumps.is_empty())
    }

    fn is_lost(&self, record: &Finish) -> bool {
        !record.solvable
    }

    fn sentence(&self, solver: &Solver, finish: &Finish) -> Result<String> {
        let jumps = names(&finish.jumps);
        let mut text = match (finish.solvable, jumps.len()) {
            (true, 0) => "This is the goal.".to_owned(),
            (true, count) => format!("It can be won in {}:", counted(count, "jump")),
            (false, count) => format!(
                "It cannot be won. The best finish {}leaves {}{}",
                if finish.optimal { "" } else { "found " },
                counted(finish.pegs_left, "peg"),
                if count == 0 { ", as now.\n" } else { ":" }
            ),
        };
        if !jumps.is_empty() {
            text +=
                &self.0.line(solver.puzzle().board(), finish.position, &finish.jumps, finish.end);
        }
        if !finish.optimal {
            text += "\nFewer pegs may be possible; a longer --time-limit searches on.\n";
        }
        Ok(if finish.solvable { text } else { text + &why(solver, finish.position)? })
    }

    fn brief(&self, finish: &Finish, out: &mut Vec<u8>) -> io::Result<()> {
        let (verdict, jumps) = (yes_or_no(finish.solvable), names(&finish.jumps).join(" "));
        let unproved = if finish.optimal { "" } else { "\tbest found" };
        write!(out, "\t{verdict}\t{}\t{jumps}{unproved}", finish.pegs_left)
    }
}
