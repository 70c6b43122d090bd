//! `show`.

use super::context::Context;
use super::picture::Picturing;
use super::position::PositionArgs;
use lastpeg::record::ShowRecord;
use lastpeg::render::Figure;

#[derive(clap::Args)]
pub struct ShowArgs {
    #[command(flatten)]
    picturing: Picturing,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(context: &Context, args: &ShowArgs) -> anyhow::Result<()> {
    let position = context.position_of(&args.position)?;
    if let Some(file) = args.picturing.file()? {
        let figure = Figure::position(context.board(), position, &Default::default())?;
        file.save(context, figure.goal(context.puzzle().goal()).captioned("a position", ""))?;
    }
    let notations = context.board().notations(position);
    let widest = notations.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, written) in &notations {
        let indented = written.trim_end().replace('\n', &format!("\n{:widest$}  ", ""));
        text += &format!("{name:widest$}  {indented}\n");
    }
    context.answer(position, ShowRecord::new(context.board(), position), &text)
}
