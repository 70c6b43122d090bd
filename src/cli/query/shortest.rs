//! `shortest`.

use super::context::Context;
use crate::cli::shared::summary::strings;
use crate::record::ShortestRecord;

pub fn run(context: &Context, position: Option<&str>) -> anyhow::Result<()> {
    let start = context.position_or_start(position)?;
    let record = ShortestRecord::new(&context.solver, start)?;
    let text = match record.moves.len() {
        _ if !record.solvable => "There is no solution.".to_owned(),
        1 => format!("1 move:\n{}", record.moves[0]),
        moves => format!("{moves} moves:\n{}", strings(&record.moves).join(" ")),
    };
    context.answer(start, record, &text)
}
