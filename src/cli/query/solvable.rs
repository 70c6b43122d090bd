//! `solvable`.

use std::io::{self, Write};

use serde::Serialize;

use super::context::{Context, Positions, as_text};
use crate::peg::{Goal, Position};

#[derive(Serialize)]
struct Record {
    #[serde(serialize_with = "as_text")]
    position: Position,
    solvable: bool,
    reachable: Option<bool>,
    reason: Option<String>,
    /// Whether it can end with one peg in any hole at all.
    solvable_anywhere: Option<bool>,
}

pub fn run(context: &Context, positions: &Positions) -> anyhow::Result<()> {
    let (solver, goal) = (&context.solver, context.puzzle().goal());
    let ask = |position| {
        let solvable = solver.solvable(position)?;
        let solvable_anywhere = match goal == Goal::Any || solvable && goal.pegs() == 1 {
            true => Some(solvable),
            false => solver.can_end_anywhere(position)?,
        };
        let reason = (!solvable).then(|| solver.obstacle(position)).flatten();
        let (reason, reachable) = (reason.map(|r| r.to_string()), solver.reachable(position)?);
        Ok(Record { position, solvable, reachable, reason, solvable_anywhere })
    };
    let target = match goal.pegs() {
        _ if goal == Goal::Any => "with one peg".to_owned(),
        1 => format!("with one peg in {}", context.puzzle().goal_name()),
        _ => "at the goal".to_owned(),
    };
    let sentence = |record: &Record| {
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

fn brief(record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{}\t{}", record.position, if record.solvable { "yes" } else { "no" })?;
    let elsewhere = !record.solvable && record.solvable_anywhere == Some(true);
    for note in
        record.reason.as_deref().into_iter().chain(elsewhere.then_some("can end in another hole"))
    {
        write!(out, "\t{note}")?;
    }
    writeln!(out)
}
