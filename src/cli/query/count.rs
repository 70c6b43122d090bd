//! `count`.

use std::io::Write;

use serde::Serialize;

use super::context::{Context, Positions, as_text};
use crate::Count;
use crate::cli::shared::console::grouped;
use crate::peg::Position;

#[derive(Serialize)]
struct Record {
    #[serde(serialize_with = "as_text")]
    position: Position,
    #[serde(serialize_with = "as_text")]
    solutions: Count,
}

pub fn run(context: &Context, positions: &Positions) -> anyhow::Result<()> {
    // A line may need a search of its own, so few are under way at once.
    context.answer_each(
        positions,
        64,
        |position| Ok(Record { position, solutions: context.solver.count(position)? }),
        |record| solutions(record.solutions),
        |record, out| writeln!(out, "{}\t{}", record.position, record.solutions),
    )
}

/// As in "1,550 solutions".
pub fn solutions(count: Count) -> String {
    format!("{} solution{}", grouped(count), if count == 1.into() { "" } else { "s" })
}
