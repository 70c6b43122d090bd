//! `solve`.

use super::context::Context;
use crate::cli::shared::puzzle::colour;
use crate::cli::shared::summary::strings;
use crate::record::FinishRecord;
use crate::render::board_text;

pub fn run(context: &Context, position: Option<&str>) -> anyhow::Result<()> {
    let position = context.position_or_start(position)?;
    let finish = FinishRecord::new(&context.solver, position)?;
    let (jumps, pegs_left) = (strings(&finish.jumps), finish.end.pegs());
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let mut text = match (finish.solvable, jumps.len()) {
        (true, 0) => "This is the goal.".to_owned(),
        (true, count) => format!("It can be won in {count} jump{}:", plural(count)),
        (false, count) => format!(
            "It cannot be won. The best finish leaves {pegs_left} peg{}{}",
            plural(pegs_left as usize),
            if count == 0 { ", as now." } else { ":" }
        ),
    };
    if !jumps.is_empty() {
        let end = board_text(context.board(), finish.end, None, colour());
        text += &format!("\n{}\n\n{end}", jumps.join(" "));
    }
    context.answer(position, finish, &text)
}
