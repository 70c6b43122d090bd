//! Puzzles as pictures: one alone, or many on pages to print.

use std::io::{self, Write};

use super::diagram::Diagram;
use super::drawing::Drawing;
use super::picture::Picture;
use super::svg::escaped;
use crate::peg::{Goal, Move, Puzzle};
use crate::solver::Level;

/// Room for the names of rows and columns.
const MARGIN: f32 = 26.0;

/// Black on white, and no puzzle is cut by the end of a page.
const STYLE: &str = "\
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
h1, h2 { font-size: 15pt; margin: 0 }
main { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }
figure { margin: 0; text-align: center; font-weight: bold }
svg { width: 100%; height: auto; max-height: 48mm }
figure, li { break-inside: avoid }
section { break-before: page; margin-top: 2em }
li { margin: 0.4em 0 0 1em }
li span { white-space: nowrap }
small { color: #555 }
@media print { body { margin: 0 auto } section { margin: 0 } }";

impl Picture {
    /// Draws the start of `puzzle`, with a ring round each hole of its goal.
    ///
    /// ```
    /// let picture = lastpeg::render::Picture::puzzle(&Default::default());
    /// assert!(picture.svg().contains("<title>english, d4 vacant, goal d4</title>"));
    /// ```
    pub fn puzzle(puzzle: &Puzzle) -> Self {
        let diagram = Diagram::new(puzzle.board(), false);
        let size = (diagram.width + 2.0 * MARGIN, diagram.height + 1.3 * MARGIN);
        let mut drawing = Drawing::new(size, (MARGIN, MARGIN));
        diagram.wood(&mut drawing);
        diagram.row_labels(&mut drawing, 11.0);
        diagram.column_labels(&mut drawing, 11.0);
        diagram.pegs(&mut drawing, puzzle.start());
        diagram.rings(&mut drawing, puzzle.goal().required());
        Self::new(drawing, puzzle.to_string(), 1.0)
    }
}

/// Writes an HTML document to print: the `levels`, and from a new page on a solution of each. They have
/// one board and one goal.
pub fn level_sheet(title: &str, levels: &[Level], mut out: impl Write) -> io::Result<()> {
    let aim = match levels.first().map(|level| level.puzzle.goal()) {
        Some(Goal::Position(goal)) if goal.pegs() > 1 => "a peg in each ring, and no others",
        Some(Goal::Position(_)) => "one peg, in the ring",
        _ => "one peg",
    };
    let title = escaped(title);
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n<p>Jump a peg over its neighbour into the empty \
         hole beyond, and take the neighbour off. Finish with {aim}.</p>\n<main>"
    )?;
    for (level, number) in levels.iter().zip(1..) {
        let picture = Picture::puzzle(&level.puzzle).svg();
        writeln!(out, "<figure>{picture}<figcaption>{number}</figcaption></figure>")?;
    }
    writeln!(out, "</main>\n<section>\n<h2>Solutions</h2>\n<ol>")?;
    for level in levels {
        let spelt = |run: Move| format!("<span>{}</span>", escaped(&run.to_string()));
        let moves: Vec<_> = Move::group(&level.jumps).into_iter().map(spelt).collect();
        let others = match level.solutions {
            all if all == 1.into() => "the only solution".to_owned(),
            _ if level.unique => "the only solution, but for the order of its jumps".to_owned(),
            all => format!("one of {all} solutions"),
        };
        writeln!(out, "<li>{} <small>({others})</small></li>", moves.join(", "))?;
    }
    writeln!(out, "</ol>\n</section>\n</html>")
}
