//! What a search found.

use std::path::PathBuf;

use serde::Serialize;

use crate::base::{Count, Result};
use crate::engine::search::Keep;
use crate::peg::{Classes, Direction, Jump, Position, Puzzle};
use crate::store::{Depth, FileKind, Identity, Table, TableInfo};

/// What a search found. Counts are of plain positions, and what the search can't know is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// What was searched.
    pub puzzle: Puzzle,
    /// Whether the search ran from the goal.
    pub backward: bool,
    /// The limit on its width, if it had one.
    pub width: Option<(u64, Keep)>,
    /// False if it is running or was stopped. Then all that follows is of the depths that it has so far.
    pub finished: bool,
    /// Whether a program is at work on it now.
    pub running: bool,
    /// False if it is unfinished, or a limit on width or depth cut anything off.
    pub exhaustive: bool,
    /// Whether a limited width left out every way to the goal, so that a solution was neither found
    /// nor ruled out. False if the start's position class rules one out.
    pub missed_goal: bool,
    /// Whether it found [only the winning positions](crate::explore::Explore::winning_only). Then those are
    /// what `positions` and `finals` have, here and in each layer.
    pub winning_only: bool,
    /// Positions at all depths.
    pub positions: u64,
    /// Jumps between them.
    pub transitions: Option<u64>,
    /// Positions that lie on a solution.
    pub winning: Option<u64>,
    /// If [asked for](crate::explore::Explore::distinct), `positions` up to the symmetries of the start; in a
    /// backward search, of the goal. For winning positions alone, this is `winning_distinct`.
    pub distinct: Option<u64>,
    /// If asked for, `winning` up to the symmetries that keep both the start and the goal.
    pub winning_distinct: Option<u64>,
    /// Jump sequences from the start to the goal.
    pub solutions: Option<Count>,
    /// One of them, if the search found any and stored it.
    pub solution: Option<Vec<Jump>>,
    /// The one-peg positions reached, by rising number.
    pub finals: Vec<Position>,
    /// From depth 0 to the last that has a position.
    pub layers: Vec<DepthSummary>,
    /// Where the search is stored.
    pub store: Option<PathBuf>,
}

/// What a search found at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DepthSummary {
    /// Positions at this depth. A record has them only if they are [of all](Summary::of_all).
    #[serde(skip)]
    pub positions: u64,
    /// Jumps that lead into it.
    pub transitions: Option<u64>,
    /// Its positions that lie on a solution.
    pub winning: Option<u64>,
    /// Its share of [`Summary::distinct`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    /// Its share of [`Summary::winning_distinct`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_distinct: Option<u64>,
}

impl Summary {
    /// `positions`, which is one of this summary's counts, if those are of all positions.
    pub fn of_all(&self, positions: u64) -> Option<u64> {
        (!self.winning_only).then_some(positions)
    }

    /// As a search to `max_depth` would have it, though the table may go further.
    /// `may_win` is false if the goal is known not to be among its positions.
    pub(crate) fn of_info(
        identity: &Identity,
        direction: Direction,
        info: &TableInfo,
        max_depth: usize,
        may_win: bool,
    ) -> Self {
        let whole = info.depths.len().saturating_sub(1) <= max_depth;
        let depths = if whole { &info.depths } else { &info.depths[..=max_depth] };
        let narrowed = depths.iter().any(|depth| depth.narrowed);
        let (puzzle, ended) = (&identity.puzzle, whole && info.is_whole());
        let past_goal = puzzle.start().pegs() < puzzle.goal().pegs() + depths.len() as u32;
        let is_settled = !narrowed && (ended || past_goal);
        let solutions = info.solutions().filter(|_| is_settled);
        let has_winning = solutions.is_some()
            || is_settled && depths.first().is_some_and(|first| first.winning.is_some());
        let winning = |depth: &Depth| depth.winning.map_or(0, |winning| winning.positions);
        let layers: Vec<_> = (depths.iter())
            .map(|depth| DepthSummary {
                positions: if info.winning_only { winning(depth) } else { depth.positions },
                transitions: depth.transitions,
                winning: has_winning.then(|| winning(depth)),
                distinct: None,
                winning_distinct: None,
            })
            .collect();
        Self {
            puzzle: puzzle.clone(),
            backward: direction == Direction::Backward,
            width: identity.width.map(|width| (width.positions, width.keep)),
            winning_only: info.winning_only,
            finished: true,
            running: false,
            exhaustive: ended && !narrowed,
            missed_goal: direction == Direction::Forward
                && narrowed
                && (ended || past_goal)
                && !may_win
                && Classes::new(puzzle.board()).allow(puzzle),
            positions: layers.iter().map(|layer| layer.positions).sum(),
            transitions: layers.iter().map(|layer| layer.transitions).sum(),
            winning: layers.iter().map(|layer| layer.winning).sum(),
            distinct: None,
            winning_distinct: None,
            solutions,
            solution: None,
            finals: info.finals.iter().filter(|_| whole).map(|&n| Position(n)).collect(),
            layers,
            store: None,
        }
    }

    /// Of a search that is unfinished. The winning set is found in no fixed order, so each depth has its
    /// part of that or not.
    pub(super) fn so_far(identity: &Identity, direction: Direction, info: &TableInfo) -> Self {
        let mut summary = Self::of_info(identity, direction, info, usize::MAX, true);
        for (layer, depth) in summary.layers.iter_mut().zip(&info.depths) {
            layer.winning = depth.winning.filter(|_| !info.is_narrowed()).map(|it| it.positions);
            layer.distinct = depth.distinct;
        }
        summary.layers.truncate(info.depths_reached());
        let transitions = summary.transitions.filter(|_| !summary.layers.is_empty());
        let (finished, exhaustive, winning, solutions) = (false, false, None, None);
        Self { finished, exhaustive, transitions, winning, solutions, ..summary }
    }

    pub(crate) fn of_table(table: &Table, max_depth: usize) -> Result<Self> {
        let line = table.view().line(FileKind::Winning, table.puzzle().start())?;
        let may_win = line.is_some();
        Ok(Self {
            solution: line.filter(|line| line.len() <= max_depth),
            store: table.files.folder().map(PathBuf::from),
            ..Self::of_info(&table.identity, table.direction, &table.info, max_depth, may_win)
        })
    }
}
