//! `step`.

use super::context::Context;
use super::position::PositionArgs;
use lastpeg::record::StepRecord;

pub fn run(context: &Context, position: &PositionArgs) -> anyhow::Result<()> {
    let position = context.position_of(position)?;
    let record = StepRecord::new(context.board(), position);
    let steps = record.jumps.iter().zip(&record.successors);
    let lines: String = steps.map(|(jump, next)| format!("{jump:7} {next}\n")).collect();
    context.answer(position, record, if lines.is_empty() { "No jump is left." } else { &lines })
}
