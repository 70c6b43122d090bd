//! `hints`.

use serde_json::json;

use super::context::Context;

pub fn run(context: &Context, position: &str) -> anyhow::Result<()> {
    let position = context.position(position)?;
    let hints = context.solver.hints(position)?;
    let (mut jumps, mut text) = (Vec::new(), String::new());
    for hint in &hints {
        let (jump, wins) = (hint.jump.to_string(), !hint.solutions.is_zero());
        text += &match wins {
            true => format!("{jump:7} wins: {}\n", super::count::solutions(hint.solutions)),
            false => format!("{jump:7} loses\n"),
        };
        jumps
            .push(json!({"jump": jump, "solvable": wins, "solutions": hint.solutions.to_string()}));
    }
    let text = if hints.is_empty() { "No jump is left." } else { &text };
    context.answer(position, json!({"position": position.to_string(), "jumps": jumps}), text)
}
