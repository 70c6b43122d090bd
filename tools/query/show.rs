//! `show`.

use super::context::Context;
use super::position::PositionArgs;
use lastpeg::record::ShowRecord;

pub fn run(context: &Context, position: &PositionArgs) -> anyhow::Result<()> {
    let position = context.position_of(position)?;
    let notations = context.board().notations(position);
    let widest = notations.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, written) in &notations {
        let indented = written.trim_end().replace('\n', &format!("\n{:widest$}  ", ""));
        text += &format!("{name:widest$}  {indented}\n");
    }
    context.answer(position, ShowRecord::new(context.board(), position), &text)
}
