//! `step`.

use serde_json::json;

use super::context::Context;
use crate::cli::shared::summary::strings;

pub fn run(context: &Context, position: &str) -> anyhow::Result<()> {
    let position = context.position(position)?;
    let (jumps, next): (Vec<_>, Vec<_>) = context.board().successors(position).unzip();
    let lines: String =
        jumps.iter().zip(&next).map(|(jump, next)| format!("{jump:7} {next}\n")).collect();
    let record = json!({"position": position.to_string(), "successors": strings(next), "jumps": strings(jumps)});
    context.answer(position, record, if lines.is_empty() { "No jump is left." } else { &lines })
}
