//! `show`.

use serde_json::{Map, json};

use super::context::Context;

pub fn run(context: &Context, position: &str) -> anyhow::Result<()> {
    let position = context.position(position)?;
    let notations = context.board().notations(position);
    let widest = notations.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, written) in &notations {
        let indented = written.trim_end().replace('\n', &format!("\n{:widest$}  ", ""));
        text += &format!("{name:widest$}  {indented}\n");
    }
    let notations: Map<_, _> =
        notations.into_iter().map(|(k, v)| (k.to_owned(), v.into())).collect();
    let record = json!({
        "position": position.to_string(), "pegs": position.pegs(),
        "grid": context.board().grid(position), "notations": notations,
    });
    context.answer(position, record, &text)
}
