//! What a search found, and what a check of its store found.

use serde::Serialize;

use crate::base::Count;
use crate::peg::{Jump, Position, Puzzle, PuzzleFields};
use crate::store::{DepthSummary, Summary, Verified};

/// A [`Summary`] as a record.
///
/// ```
/// use lastpeg::{Explore, Silent};
/// use lastpeg::peg::Puzzle;
/// use lastpeg::record::SummaryRecord;
///
/// let folder = tempfile::tempdir()?;
/// let summary = Explore::new(Puzzle::named("triangle15")?).store(folder.path()).run(&Silent)?;
/// let json = serde_json::to_value(SummaryRecord::from(&summary))?;
/// assert_eq!(json["solutions"], "29760");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SummaryRecord {
    /// What was searched.
    #[serde(flatten)]
    pub puzzle: PuzzleFields,
    /// False if it is unfinished, or a limit on width or depth cut anything off.
    pub exhaustive: bool,
    /// Positions at all depths, unless only the winning ones were sought.
    pub positions: Option<u64>,
    /// Jumps between them.
    pub transitions: Option<u64>,
    /// Positions that lie on a solution.
    pub winning: Option<u64>,
    /// Jump sequences from the start to the goal.
    pub solutions: Option<Count>,
    /// The one-peg positions reached, by rising number.
    pub finals: Vec<Position>,
    /// From depth 0 to the last that has a position.
    pub layers: Vec<DepthRecord>,
    /// Whether the search ran from the goal.
    pub backward: bool,
    /// The limit on its width.
    pub width: Option<u64>,
    /// The [rule](crate::explore::Keep) by which that limit chose.
    pub keep: Option<String>,
    /// The jumps of one solution.
    pub solution: Option<Vec<Jump>>,
    /// Positions up to symmetry, where those were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
    /// Winning positions up to symmetry, where those were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_distinct: Option<u64>,
    /// False if the search is running or was stopped. Then the counts are of the depths so far.
    pub finished: bool,
    /// Whether a program is at work on it now.
    pub running: bool,
}

/// One depth of a [`SummaryRecord`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DepthRecord {
    /// Jumps from the start; in a backward search, to the goal.
    pub depth: usize,
    /// Positions at this depth.
    pub positions: Option<u64>,
    /// Its other counts.
    #[serde(flatten)]
    pub counts: DepthSummary,
}

impl From<&Summary> for SummaryRecord {
    fn from(summary: &Summary) -> Self {
        let layers = summary.layers.iter().enumerate().map(|(depth, &counts)| DepthRecord {
            depth,
            positions: summary.of_all(counts.positions),
            counts,
        });
        Self {
            puzzle: (&summary.puzzle).into(),
            exhaustive: summary.exhaustive,
            positions: summary.of_all(summary.positions),
            transitions: summary.transitions,
            winning: summary.winning,
            distinct: summary.distinct,
            winning_distinct: summary.winning_distinct,
            solutions: summary.solutions,
            finals: summary.finals.clone(),
            layers: layers.collect(),
            finished: summary.finished,
            running: summary.running,
            backward: summary.backward,
            width: summary.width.map(|width| width.0),
            keep: summary.width.map(|width| width.1.to_string()),
            solution: summary.solution.clone(),
        }
    }
}

/// What was [`Verified`], as a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VerifyRecord {
    /// The size of the data files.
    pub bytes: u64,
    /// How many there are.
    pub files: u64,
    /// Always true: a check that fails is an error.
    pub ok: bool,
    /// Stored positions that a deep check held against the rules.
    pub positions_checked: Option<u64>,
    /// Whether those were a sample.
    pub sampled: Option<bool>,
    /// What was asked about.
    #[serde(flatten)]
    pub puzzle: PuzzleFields,
}

impl VerifyRecord {
    /// The record of a check of `puzzle`'s store.
    pub fn new(puzzle: &Puzzle, verified: Verified) -> Self {
        Self {
            bytes: verified.size.0,
            files: verified.files,
            ok: true,
            positions_checked: verified.positions_checked,
            sampled: verified.positions_checked.map(|_| verified.sampled),
            puzzle: puzzle.into(),
        }
    }
}
