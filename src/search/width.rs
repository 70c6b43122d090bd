//! Limited width: only so many positions are carried on from each depth.

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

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
        let rules = [Self::MostDuplicates, Self::FewestDuplicates, Self::Compact];
        rules.into_iter().find(|rule| rule.to_string() == text).ok_or_else(|| {
            Error::input(format_args!("the rules are {}", rules.map(|r| r.to_string()).join(", ")))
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
            return Err(Error::new(
                ErrorKind::TooLarge,
                format_args!(
                    "ranking {} positions takes {needed} of memory, but the limit is {memory}; \
                     lower --width or raise --memory",
                    layer.positions()
                ),
            ));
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
            Keep::Compact => places(position.0).map(|place| distances[place]).sum(),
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
