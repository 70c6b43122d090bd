//! `lastpeg boards`.

use std::io::Write;

use serde_json::json;

use crate::cli::shared::console::{grouped, json_line, stdout};
use crate::cli::shared::puzzle::colour;
use crate::peg::{Position, Puzzle};
use crate::render::board_text;

/// Draw the named boards and patterns, with what it costs to explore them
#[derive(clap::Args)]
pub struct BoardsArgs {
    /// Print one JSON object a board or pattern
    #[arg(long)]
    json: bool,
}

/// What `cargo bench --bench boards` measured. No search or query reads it.
const COSTS: &str = include_str!("../../docs/board-costs.tsv");

/// A board's measured runs: their flags, positions, time, memory and disk.
fn costs(name: &str) -> impl Iterator<Item = [&'static str; 5]> {
    let rows = COSTS.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(move |cells| cells[0] == name).filter_map(|cells| cells[1..].try_into().ok())
}

pub fn run(args: &BoardsArgs) -> anyhow::Result<()> {
    let mut out = stdout();
    let drawn = |puzzle: &Puzzle, position: Position| {
        board_text(puzzle.board(), position, None, colour()).trim_end().to_owned()
    };
    for puzzle in Puzzle::names().map(Puzzle::named) {
        let puzzle = puzzle?;
        let (board, start) = (puzzle.board(), puzzle.start());
        let (name, holes, lattice) = (board.name(), board.holes().len(), board.lattice());
        if args.json {
            let runs = costs(name).map(|[flags, positions, time, memory, disk]| {
                let positions = positions.parse::<u64>().ok();
                json!({"flags": flags, "positions": positions, "time": time, "memory": memory, "store": disk})
            });
            let record = json!({
                "board": name, "lattice": lattice.to_string(), "holes": holes,
                "start": start.to_string(), "goal": puzzle.goal_name(), "grid": board.grid(start),
                "costs": runs.collect::<Vec<_>>(),
            });
            json_line(&mut out, &record)?;
            continue;
        }
        writeln!(out, "{puzzle}: {holes} holes, {lattice} lattice\n\n{}\n", drawn(&puzzle, start))?;
        for [flags, positions, time, memory, disk] in costs(name) {
            let (run, positions) = (format!("explore {flags}"), grouped(positions));
            writeln!(
                out,
                "  {run}\n    {positions} positions; time {time}, memory {memory}, store {disk}"
            )?;
        }
        writeln!(out)?;
    }
    let english = Puzzle::default();
    for (name, start) in english.board().patterns() {
        if args.json {
            let (board, grid) = (english.board().name(), english.board().grid(start));
            let record =
                json!({"pattern": name, "board": board, "start": start.to_string(), "grid": grid});
            json_line(&mut out, &record)?;
        } else {
            writeln!(out, "--start {name}: {} pegs\n\n{}\n", start.pegs(), drawn(&english, start))?;
        }
    }
    if !args.json {
        let notes = COSTS.lines().filter_map(|line| line.strip_prefix("# "));
        notes.into_iter().try_for_each(|note| writeln!(out, "{note}"))?;
    }
    Ok(out.flush()?)
}
