//! Answers about a peg puzzle as a whole: a new level of it, and the sizes of its layers.

use serde::Serialize;

use super::question::Wanted;
use crate::base::{Error, Limit, Reporter, Result};
use crate::explore::Explore;
use crate::formats::record::LevelRecord;
use crate::peg::{Board, Hole, Puzzle, Setup};
use crate::solver::{Levels, Solver, Supply};

/// A puzzle is small if its table is expected to take at most so many core-seconds, as the English
/// central game's does.
const SMALL: f64 = 2.0;

/// The jumps of a level whose size is left open, on a board with room for them.
const USUAL_JUMPS: u32 = 9;

/// A [`Level`](crate::solver::Level), as a later question can give it back.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NewLevel {
    /// The puzzle.
    pub game: Setup,
    /// The holes that have pegs.
    pub pegs: Vec<Hole>,
    /// The level itself.
    #[serde(flatten)]
    pub record: LevelRecord,
}

impl NewLevel {
    pub(super) fn of(
        puzzle: &Puzzle,
        wanted: &Wanted,
        seed: u64,
        reporter: &dyn Reporter,
    ) -> Result<Self> {
        let holes = puzzle.board().holes().len() as u32;
        let usual = (puzzle.goal().pegs() + USUAL_JUMPS.min(holes / 2)).min(holes);
        let levels =
            Levels::new(puzzle, wanted.pegs.unwrap_or(usual)).seed(seed).unique(wanted.unique);
        let difficulty = wanted.difficulty.as_deref().map(str::parse).transpose()?;
        let (levels, supply) =
            difficulty.into_iter().fold(levels, Levels::difficulty).take(1, reporter)?;
        let level = levels.first().ok_or_else(|| match supply {
            Supply::NoMore => Error::input("there is no such puzzle; try another number of pegs"),
            _ => Error::undecided(
                Limit::Time,
                "no such puzzle was found; try another number of pegs",
            ),
        })?;
        let pegs = puzzle.board().pegs(level.puzzle.start()).collect();
        Ok(Self { game: level.puzzle.setup(), pegs, record: level.into() })
    }
}

/// The positions that so many jumps can lead to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayerSize {
    /// The number of jumps.
    pub depth: usize,
    /// How many positions there are.
    pub positions: u64,
    /// How many of them can be won.
    pub winning: Option<u64>,
}

impl LayerSize {
    /// Those of the puzzle's table, which is built if need be.
    pub(super) fn all(solver: &Solver) -> Result<Vec<Self>> {
        let layers = solver.store(|explore| explore)?.summary()?.layers.into_iter().zip(0..);
        Ok(layers
            .map(|(layer, depth)| Self {
                depth,
                positions: layer.positions,
                winning: layer.winning,
            })
            .collect())
    }

    /// Whether the table is small, or has been built.
    pub(super) fn are_at_hand(solver: &Solver) -> Result<bool> {
        let search = Explore::with_cache(solver.puzzle().clone(), solver.cache().clone());
        Ok(solver.puzzle().board().holes().len() <= Board::MAX_TABLE_HOLES
            && (search.cached()?.is_some()
                || search.transitions(false).rough_forecast()?.core_seconds() <= SMALL))
    }
}
