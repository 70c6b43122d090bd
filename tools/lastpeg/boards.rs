//! `lastpeg boards`.

use std::io::{self, Write};

use crate::common::console::{colour, grouped, json_line, stdout};
use lastpeg::peg::{Board, Position, Puzzle};
use lastpeg::record::{BoardRecord, CostRecord, PatternRecord};
use lastpeg::render::board_text;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg boards
  lastpeg boards european wiegleb")]
pub struct BoardsArgs {
    /// Only these boards, each with its costs
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print one JSON object a board or pattern
    #[arg(long)]
    json: bool,
}

/// The columns that drawings are set side by side in, and those between two.
const WIDTH: usize = 80;
const GAP: usize = 3;

pub fn run(args: &BoardsArgs) -> anyhow::Result<()> {
    let names = args.names.iter().map(String::as_str);
    let names: Vec<_> = names
        .chain(Puzzle::names().filter(|_| args.names.is_empty()).map(|name| name as &str))
        .collect();
    let puzzles = names.into_iter().map(Puzzle::named).collect::<lastpeg::Result<Vec<_>>>()?;
    let (english, mut out) = (Puzzle::default(), stdout());
    let patterns = if args.names.is_empty() { english.board().patterns() } else { Vec::new() };
    if args.json {
        puzzles.iter().try_for_each(|puzzle| json_line(&mut out, &BoardRecord::from(puzzle)))?;
        for (name, start) in patterns {
            json_line(&mut out, &PatternRecord::new(english.board(), name, start))?;
        }
    } else if args.names.is_empty() {
        let of_board = |puzzle: &Puzzle| {
            let (board, vacancy) = (puzzle.board(), puzzle.vacancy().map(|hole| hole.to_string()));
            let facts = format!("{} holes, {}", board.holes().len(), board.lattice());
            let game = format!("{} to {}", vacancy.unwrap_or_default(), puzzle.goal_name());
            Card::new([board.name().to_owned(), facts, game], board, puzzle.start())
        };
        write_side_by_side(&mut out, puzzles.iter().map(of_board).collect())?;
        let of_pattern = |(name, start): (_, Position)| {
            Card::new(
                [format!("--start {name}"), format!("{} pegs", start.pegs())],
                english.board(),
                start,
            )
        };
        write_side_by_side(&mut out, patterns.into_iter().map(of_pattern).collect())?;
        writeln!(out, "`lastpeg boards NAME` says what it costs to explore a board.")?;
    } else {
        puzzles.iter().try_for_each(|puzzle| write_with_costs(&mut out, puzzle))?;
        if puzzles.iter().any(|puzzle| !BoardRecord::from(puzzle).costs.is_empty()) {
            CostRecord::method().try_for_each(|note| writeln!(out, "{note}"))?;
        }
    }
    Ok(out.flush()?)
}

/// A heading over a drawing: each line, and how many columns it takes.
struct Card(Vec<(String, usize)>);

impl Card {
    fn new(heading: impl IntoIterator<Item = String>, board: &Board, position: Position) -> Self {
        let [shown, plain] =
            [colour(), false].map(|colour| board_text(board, position, None, colour));
        let drawing =
            shown.lines().zip(plain.lines()).map(|(shown, plain)| (shown.to_owned(), plain.len()));
        Self(heading.into_iter().map(|line| (line.clone(), line.len())).chain(drawing).collect())
    }

    fn width(&self) -> usize {
        self.0.iter().map(|line| line.1 + GAP).max().unwrap_or(0).max((WIDTH + GAP) / 3)
    }
}

fn write_side_by_side(out: &mut impl Write, cards: Vec<Card>) -> io::Result<()> {
    let mut left = &cards[..];
    while !left.is_empty() {
        let fits = |&len: &usize| left[..len].iter().map(Card::width).sum::<usize>() <= WIDTH + GAP;
        let row;
        (row, left) = left.split_at((1..=left.len()).take_while(fits).last().unwrap_or(1));
        for index in 0..=row.iter().map(|card| card.0.len()).max().unwrap_or(0) {
            let padded = |card: &Card| {
                let (text, width) = card.0.get(index).cloned().unwrap_or_default();
                text + &" ".repeat(card.width() - width)
            };
            writeln!(out, "{}", row.iter().map(padded).collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

fn write_with_costs(out: &mut impl Write, puzzle: &Puzzle) -> io::Result<()> {
    let BoardRecord { holes, lattice, costs, .. } = BoardRecord::from(puzzle);
    let start = board_text(puzzle.board(), puzzle.start(), None, colour());
    writeln!(out, "{puzzle}: {holes} holes, {lattice} lattice\n\n{start}")?;
    if costs.is_empty() {
        writeln!(out, "  No run is on record; `lastpeg explore` forecasts its own.")?;
    }
    for CostRecord { flags, positions, time, memory, store, .. } in costs {
        let (run, positions) = (format!("explore {flags}"), grouped(positions));
        writeln!(
            out,
            "  {run}\n    {positions} positions; time {time}, memory {memory}, store {store}"
        )?;
    }
    writeln!(out)
}
