//! `solvable`.

use std::io::{self, Write};

use super::context::{Context, Positions};
use crate::peg::Goal;
use crate::record::SolvableRecord;

pub fn run(context: &Context, positions: &Positions) -> anyhow::Result<()> {
    let (solver, goal) = (&context.solver, context.puzzle().goal());
    let ask = |position| Ok(SolvableRecord::new(solver, position)?);
    let target = match goal.pegs() {
        _ if goal == Goal::Any => "with one peg".to_owned(),
        1 => format!("with one peg in {}", context.puzzle().goal_name()),
        _ => "at the goal".to_owned(),
    };
    let sentence = |record: &SolvableRecord| {
        let reason = record.reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
        let verdict = match record.solvable {
            true => format!("yes: it can end {target}"),
            false => format!("no: it cannot end {target}{reason}"),
        };
        let elsewhere = match record.solvable_anywhere {
            _ if record.solvable || goal == Goal::Any => "",
            Some(true) => "\nIt can still end with one peg in another hole.",
            Some(false) => "\nIt cannot end with one peg in another hole either.",
            None => "\nWhether it can end in another hole is unknown; ask with --goal any.",
        };
        let elsewhere =
            elsewhere.replace("another", if goal.pegs() == 1 { "another" } else { "some" });
        let reach = match record.reachable {
            Some(true) => "\nIt can be reached from the start.",
            Some(false) => "\nIt cannot be reached from the start.",
            None => "",
        };
        format!("{verdict}{elsewhere}{reach}")
    };
    context.answer_each(positions, 1 << 15, ask, sentence, brief)
}

fn brief(record: &SolvableRecord, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{}\t{}", record.position, if record.solvable { "yes" } else { "no" })?;
    let elsewhere = !record.solvable && record.solvable_anywhere == Some(true);
    if let Some(reason) = record.reason {
        write!(out, "\t{reason}")?;
    }
    if elsewhere {
        write!(out, "\tcan end in another hole")?;
    }
    writeln!(out)
}
