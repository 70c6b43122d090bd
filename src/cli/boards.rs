//! `lastpeg boards`.

use std::io::Write;

use crate::cli::shared::console::{grouped, json_line, stdout};
use crate::cli::shared::puzzle::colour;
use crate::peg::{Position, Puzzle};
use crate::record::{BoardRecord, CostRecord, PatternRecord};
use crate::render::board_text;

/// Draw the named boards and patterns, with what it costs to explore them
#[derive(clap::Args)]
pub struct BoardsArgs {
    /// Print one JSON object a board or pattern
    #[arg(long)]
    json: bool,
}

pub fn run(args: &BoardsArgs) -> anyhow::Result<()> {
    let mut out = stdout();
    let drawn = |puzzle: &Puzzle, position: Position| {
        board_text(puzzle.board(), position, None, colour()).trim_end().to_owned()
    };
    for puzzle in Puzzle::names().map(Puzzle::named) {
        let puzzle = puzzle?;
        let record = BoardRecord::from(&puzzle);
        if args.json {
            json_line(&mut out, &record)?;
            continue;
        }
        let BoardRecord { holes, lattice, costs, .. } = record;
        let start = drawn(&puzzle, puzzle.start());
        writeln!(out, "{puzzle}: {holes} holes, {lattice} lattice\n\n{start}\n")?;
        for CostRecord { flags, positions, time, memory, store, .. } in costs {
            let (run, positions) = (format!("explore {flags}"), grouped(positions));
            writeln!(
                out,
                "  {run}\n    {positions} positions; time {time}, memory {memory}, store {store}"
            )?;
        }
        writeln!(out)?;
    }
    let english = Puzzle::default();
    for (name, start) in english.board().patterns() {
        if args.json {
            json_line(&mut out, &PatternRecord::new(english.board(), name, start))?;
        } else {
            writeln!(out, "--start {name}: {} pegs\n\n{}\n", start.pegs(), drawn(&english, start))?;
        }
    }
    if !args.json {
        CostRecord::method().try_for_each(|note| writeln!(out, "{note}"))?;
    }
    Ok(out.flush()?)
}
