//! `shortest`.

use serde_json::json;

use super::context::Context;
use crate::cli::shared::summary::strings;

pub fn run(context: &Context) -> anyhow::Result<()> {
    let start = context.puzzle().start();
    let moves = context.solver.shortest(start)?.map(strings);
    let text = match &moves {
        Some(moves) if moves.len() == 1 => format!("1 move:\n{}", moves[0]),
        Some(moves) => format!("{} moves:\n{}", moves.len(), moves.join(" ")),
        None => "There is no solution.".to_owned(),
    };
    context.answer(
        start,
        json!({"solvable": moves.is_some(), "moves": moves.unwrap_or_default()}),
        &text,
    )
}
