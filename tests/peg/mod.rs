//! Both programs on peg solitaire, against reference values and the plain rules.

mod boards;
mod direct;
mod english;
mod export;
mod goals;
mod graphs;
mod levels;
mod limits;
mod lines;
mod proofs;
mod puzzles;
mod review;
mod sample;
mod survey;
mod usage;
mod verdicts;
mod winning;

use lastpeg::peg::{Board, Position};
use serde_json::Value;

use crate::common::rows;

/// One field of each depth of a search's JSON.
fn column(summary: &Value, field: &str) -> Vec<String> {
    summary["layers"].as_array().unwrap().iter().map(|layer| layer[field].to_string()).collect()
}

fn strings(array: &Value) -> Vec<&str> {
    array.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

fn records(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Where jumps or moves lead, by the plain rules.
fn replay<'a>(board: &Board, from: Position, moves: impl IntoIterator<Item = &'a str>) -> Position {
    let mut position = from;
    for holes in moves.into_iter().map(|text| text.split('-').collect::<Vec<_>>()) {
        for jump in holes.windows(2).map(|pair| board.jump(&pair.join("-")).unwrap()) {
            position = position.after(jump).unwrap_or_else(|| panic!("{jump} is not legal"));
        }
    }
    position
}
