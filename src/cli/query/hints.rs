//! `hints`.

use super::context::Context;
use crate::record::HintsRecord;

pub fn run(context: &Context, position: Option<&str>) -> anyhow::Result<()> {
    let position = context.position_or_start(position)?;
    let record = HintsRecord::new(&context.solver, position)?;
    let mut text = String::new();
    for hint in &record.jumps {
        let jump = hint.jump.to_string();
        text += &match hint.solutions.filter(|solutions| !solutions.is_zero()) {
            Some(solutions) => format!("{jump:7} wins: {}\n", super::count::solutions(solutions)),
            None => format!("{jump:7} loses\n"),
        };
    }
    context.answer(position, record, if text.is_empty() { "No jump is left." } else { &text })
}
