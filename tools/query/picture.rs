//! `--picture`: an answer as a PNG, an SVG or a GIF.

use std::path::PathBuf;

use super::context::Context;
use crate::common::output::{Inputs, OutputFile, PictureFile, format_of};
use lastpeg::Reporter;
use lastpeg::coach::Reason;
use lastpeg::peg::Position;
use lastpeg::render::Figure;

// It comes first among a verb's arguments, for its `inputs`.
#[derive(clap::Args)]
pub struct Picturing {
    #[command(flatten)]
    inputs: Inputs,

    /// Also draw the answer, in a .png, an .svg or a .gif
    #[arg(long, value_name = "FILE", group = "drawn")]
    picture: Option<PathBuf>,

    #[command(flatten)]
    manner: Manner,
}

// How a line is drawn. The flags that ask for a drawing are of the group `drawn`.
#[derive(clap::Args, Clone, Copy)]
pub struct Manner {
    /// Draw one peg's run of jumps as one step
    #[arg(long, requires = "drawn")]
    by_move: bool,

    /// Draw in black on white, for print
    #[arg(long, requires = "drawn")]
    mono: bool,
}

impl Manner {
    pub fn of(self, figure: Figure) -> Figure {
        figure.by_move(self.by_move).mono(self.mono)
    }
}

/// The file of `--picture`.
pub enum FigureFile {
    Sheet(PictureFile, Manner),
    Animation(OutputFile, Manner),
}

impl Picturing {
    pub fn file(&self) -> anyhow::Result<Option<FigureFile>> {
        let Some(path) = &self.picture else { return Ok(None) };
        Ok(Some(match format_of(path, &[("png", false), ("svg", false), ("gif", true)], None)? {
            true => FigureFile::Animation(OutputFile::new(path, &self.inputs)?, self.manner),
            false => FigureFile::Sheet(PictureFile::new(path, &self.inputs)?, self.manner),
        }))
    }
}

impl FigureFile {
    pub fn save(&self, context: &Context, figure: Figure) -> anyhow::Result<()> {
        match self {
            Self::Sheet(file, manner) => file.save(&manner.of(figure).sheet()),
            Self::Animation(file, manner) => {
                let gif = manner.of(figure).animation(context.limits())?;
                context.console.finished();
                file.write(|out| Ok(out.write_all(&gif)?))
            }
        }
    }
}

/// A line that wins from `position`; or else that position, with a short proof that it is lost if there is one.
pub fn verdict(context: &Context, position: Position) -> lastpeg::Result<Figure<'_>> {
    let (solver, board) = (&context.solver, context.board());
    if solver.solvable(position)? {
        return Figure::line(board, position, &solver.solve(position)?.jumps);
    }
    let proof = solver.short_proof(position)?.unwrap_or(lastpeg::solver::Proof::Search);
    let reason = Reason::of_proof(&proof, context.puzzle(), position);
    let words = format!("Why: {}. {}", reason.words, reason.counts.join(" "));
    let figure = Figure::position(board, position, reason.labels())?;
    Ok(figure.goal(context.puzzle().goal()).captioned("this cannot be won", &words))
}
