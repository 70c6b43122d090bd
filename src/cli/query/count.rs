//! `count`.

use std::io::Write;

use super::context::{Context, Positions};
use crate::Count;
use crate::cli::shared::console::grouped;
use crate::record::CountRecord;

pub fn run(context: &Context, positions: &Positions) -> anyhow::Result<()> {
    // A line may need a search of its own, so few are under way at once.
    context.answer_each(
        positions,
        64,
        |position| Ok(CountRecord::new(&context.solver, position)?),
        |record| solutions(record.solutions),
        |record, out| writeln!(out, "{}\t{}", record.position, record.solutions),
    )
}

/// As in "1,550 solutions".
pub fn solutions(count: Count) -> String {
    format!("{} solution{}", grouped(count), if count == 1.into() { "" } else { "s" })
}
