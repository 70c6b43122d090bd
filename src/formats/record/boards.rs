//! The named boards and patterns. Each record's fields are in alphabetical order, as released.

use serde::Serialize;

use crate::peg::{Board, Lattice, Position, Puzzle};

/// What the boards benchmark measured. No search or query reads it.
const COSTS: &str = include_str!("../../../docs/board-costs.tsv");

/// A board with its start and goal, and what it costs to explore.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardRecord {
    /// The board's name.
    pub board: String,
    /// The runs that were measured on the board of that name.
    pub costs: Vec<CostRecord>,
    /// `any`, a hole, or a position's number.
    pub goal: String,
    /// The start, as a grid on one line.
    pub grid: String,
    /// How many holes there are.
    pub holes: usize,
    /// The lattice's name.
    pub lattice: Lattice,
    /// The start's number.
    pub start: Position,
}

impl From<&Puzzle> for BoardRecord {
    fn from(puzzle: &Puzzle) -> Self {
        let (board, start) = (puzzle.board(), puzzle.start());
        Self {
            board: board.name().to_owned(),
            costs: COSTS.lines().filter_map(|line| CostRecord::read(line, board.name())).collect(),
            goal: puzzle.goal_name(),
            grid: board.grid(start),
            holes: board.holes().len(),
            lattice: board.lattice(),
            start,
        }
    }
}

/// One measured enumeration of a named board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CostRecord {
    /// How the run was asked for.
    pub flags: &'static str,
    /// Its peak memory, as in `18 MiB`.
    pub memory: &'static str,
    /// The positions that it found.
    pub positions: u64,
    /// The size of its store, or `none`.
    pub store: &'static str,
    /// Its time, as in `6.3 s`.
    pub time: &'static str,
}

impl CostRecord {
    /// How the runs were measured, in lines of prose.
    pub fn method() -> impl Iterator<Item = &'static str> {
        COSTS.lines().filter_map(|line| line.strip_prefix("# "))
    }

    /// `None` unless the line is a run on `board`.
    fn read(line: &'static str, board: &str) -> Option<Self> {
        let cells: Vec<_> = line.split('\t').collect();
        let [name, flags, positions, time, memory, store] = cells.try_into().ok()?;
        let positions = positions.parse().ok()?;
        (name == board).then_some(Self { flags, memory, positions, store, time })
    }
}

/// One of a board's [patterns](Board::patterns).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PatternRecord {
    /// The board's name.
    pub board: String,
    /// The pattern, as a grid on one line.
    pub grid: String,
    /// The pattern's name.
    pub pattern: String,
    /// Its number.
    pub start: Position,
}

impl PatternRecord {
    /// The record of the pattern `name`, whose pegs are `start`.
    pub fn new(board: &Board, name: &str, start: Position) -> Self {
        let (grid, pattern) = (board.grid(start), name.to_owned());
        Self { board: board.name().to_owned(), grid, pattern, start }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_measured_run_is_in_a_named_boards_record() {
        let runs = |name| BoardRecord::from(&Puzzle::named(name).unwrap()).costs.len();
        let rows = COSTS.lines().count() - CostRecord::method().count() - 1;
        assert_eq!(Puzzle::names().map(runs).sum::<usize>(), rows);
    }
}
