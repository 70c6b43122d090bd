//! The records that the programs print as JSON. Serialise one with `serde_json` to get the same line. Answers such as a
//! [`Finish`](crate::solver::Finish) or a [`Census`](crate::Census) are their own records.
//!
//! Positions, and counts that can pass 2^53, are decimal strings. What a run can't know is null.

mod accordion;
mod answer;
mod boards;
mod cache;
mod certificate;
mod csv;
mod summary;
mod survey;

pub use accordion::{
    DealRecord, EndgameRecord, MoveRecord, OddsRecord, RowHintsRecord, RowSolutionRecord,
    SimulationRecord,
};
pub use answer::{
    ColouringRecord, CountRecord, HintsRecord, OfPuzzle, SampleRecord, ShortestRecord, ShowRecord,
    SolvableRecord, StepRecord,
};
pub use boards::{BoardRecord, CostRecord, PatternRecord};
pub use cache::{CacheLimitRecord, CachedStoreRecord};
pub use csv::{CsvRow, Tabular};
pub use summary::{DepthRecord, SummaryRecord, VerifyRecord};
pub use survey::{GraphRecord, GraphsRecord, LevelRecord, ProblemRecord};

pub use crate::peg::PuzzleFields;
