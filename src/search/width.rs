//! Limited width: only so many positions are carried on from each depth.

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::SearchFault;
use super::engine::Engine;
use crate::bitset::Layer;
use crate::peg::{Board, Direction, Lattice, Position, places};
use crate::{Error, ErrorKind, Result, Size};

/// Which positions a search of limited width keeps. Ties go to the smaller number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keep {
    /// Those with the most incoming transitions.
    MostDuplicates,
    /// Those with the fewest.
    FewestDuplicates,
    /// Those with the least sum of squared distances from the pegs to the board's centre.
    #[default]
    Compact,
}

impl Keep {
    pub(super) const ALL: [Self; 3] = [Self::MostDuplicates, Self::FewestDuplicates, Self::Compact];
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MostDuplicates => "most-duplicates",
            Self::FewestDuplicates => "fewest-duplicates",
            Self::Compact => "compact",
        })
    }
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|rule| rule.to_string() == text).ok_or_else(|| {
            Error::of(ErrorKind::Input, SearchFault::UnknownKeep { found: text.to_owned() })
        })
    }
}

/// How many positions to keep, and which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Width {
    pub positions: u64,
    pub keep: Keep,
}

impl Engine {
    /// The best of `layer`, which follows `before`. The search must use no symmetry, since ties
    /// break it.
    pub fn narrowed(
        &self,
        before: Option<&Layer>,
        layer: &Layer,
        width: Width,
        memory: Size,
    ) -> Result<Layer> {
        const BYTES_EACH: u64 = 40;
        let needed = Size(BYTES_EACH * (before.map_or(0, Layer::positions) + layer.positions()));
        if needed > memory {
            let fault =
                SearchFault::TooWide { positions: layer.positions(), needed, limit: memory };
            return Err(Error::of(ErrorKind::TooLarge, fault));
        }
        let board = self.slicing.board();
        let distances = squared_distances(board);
        let origins: FxHashSet<Position> = match before.filter(|_| width.keep != Keep::Compact) {
            Some(before) => self.all_positions(before)?.into_iter().collect(),
            None => FxHashSet::default(),
        };
        let duplicates = |position: Position| {
            let before = board.jumps().iter().filter_map(|&jump| match self.direction {
                Direction::Forward => position.before(jump),
                Direction::Backward => position.after(jump),
            });
            before.filter(|origin| origins.contains(origin)).count() as i64
        };
        let score = |position: Position| match width.keep {
            Keep::MostDuplicates => -duplicates(position),
            Keep::FewestDuplicates => duplicates(position),
            Keep::Compact => places(position.number()).map(|place| distances[place]).sum(),
        };
        let all = self.all_positions(layer)?.into_par_iter();
        let mut ranked: Vec<_> = all.map(|position| (score(position), position)).collect();
        let (best, ..) = ranked.select_nth_unstable(width.positions as usize);
        self.layer_of(layer.pegs(), &best.iter().map(|best| best.1).collect::<Vec<_>>())
    }

    /// Every position of `layer`, images included.
    pub fn all_positions(&self, layer: &Layer) -> Result<Vec<Position>> {
        let tiles =
            layer.entries().par_iter().map(|entry| self.unfolded(&layer.hold(entry)?.tile()));
        Ok(tiles.collect::<Result<Vec<_>>>()?.concat())
    }
}

/// By place, each hole's squared distance from the mean of all holes, scaled to be whole.
fn squared_distances(board: &Board) -> Vec<i64> {
    let cells: Vec<_> = board.holes().iter().map(|h| (h.column() as i64, h.row() as i64)).collect();
    let sum = cells.iter().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    let holes = cells.len() as i64;
    let offsets = cells.iter().rev().map(|cell| (holes * cell.0 - sum.0, holes * cell.1 - sum.1));
    // A triangular lattice's axes meet at 120 degrees.
    let skew = i64::from(board.lattice() == Lattice::Triangular);
    offsets.map(|(x, y)| x * x + y * y - skew * x * y).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::samples::{engines, plain_layers, puzzles};

    #[test]
    fn distances_are_those_of_the_board_as_it_is_drawn() {
        for puzzle in puzzles() {
            let holes = puzzle.board().holes();
            let drawn = holes.iter().rev().map(|hole| (hole.column() as f64, hole.row() as f64));
            let points: Vec<_> = match puzzle.board().lattice() {
                Lattice::Square => drawn.collect(),
                Lattice::Triangular => {
                    drawn.map(|(x, y)| (x - y / 2.0, y * 0.75f64.sqrt())).collect()
                }
            };
            let scale = holes.len() as f64;
            let (x, y) = points.iter().fold((0.0, 0.0), |sum, p| (sum.0 + p.0, sum.1 + p.1));
            let squared =
                |p: &(f64, f64)| (scale * p.0 - x).hypot(scale * p.1 - y).powi(2).round() as i64;
            assert!(points.iter().map(squared).eq(squared_distances(puzzle.board())));
        }
    }

    #[test]
    fn each_rule_keeps_its_best_and_ties_go_to_the_smaller_number() {
        for (puzzle, keep) in puzzles().iter().flat_map(|puzzle| Keep::ALL.map(|k| (puzzle, k))) {
            let (layers, distances) = (plain_layers(puzzle), squared_distances(puzzle.board()));
            let mut best: Vec<_> = layers[4].keys().copied().collect();
            best.sort_by_key(|position| match keep {
                Keep::MostDuplicates => -(layers[4][position] as i64),
                Keep::FewestDuplicates => layers[4][position] as i64,
                Keep::Compact => puzzle.board().pegs(*position).map(|h| distances[h.place()]).sum(),
            });
            best.truncate(9);
            best.sort_unstable();
            let engine = &engines(puzzle, Direction::Forward, false)[0];
            let [before, layer] = [3, 4].map(|depth| engine.plain_to_layer(&layers[depth]));
            let narrowed = |bytes| {
                engine.narrowed(Some(&before), &layer, Width { positions: 9, keep }, Size(bytes))
            };
            engine.assert_holds(&narrowed(1 << 20).unwrap(), &best);
            let refusal = narrowed(100).err().unwrap();
            assert!(matches!(refusal.fault(), Some(SearchFault::TooWide { limit: Size(100), .. })));
        }
    }
}
