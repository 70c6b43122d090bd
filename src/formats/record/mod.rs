//! The records that the programs print as JSON. Serialise one with `serde_json` to get the same line.
//!
//! Positions, and counts that can pass 2^53, are decimal strings. What a run can't know is null.

mod accordion;
mod answer;
mod boards;
mod cache;
mod certificate;
mod csv;
mod level;
mod puzzle;
mod summary;
mod survey;
mod text;

pub use accordion::{
    DealRecord, EndgameRecord, MoveRecord, OddsRecord, RowHintsRecord, RowSolutionRecord,
    SimulationRecord,
};
pub use answer::{
    ColouringRecord, CountRecord, DeadEndRecord, FinishRecord, HintsRecord, JumpRecord, OfPuzzle,
    SampleRecord, ShortestRecord, ShowRecord, SolvableRecord, StepRecord, SweepRecord,
};
pub use boards::{BoardRecord, CostRecord, PatternRecord};
pub use cache::{CacheLimitRecord, CachedStoreRecord};
pub use csv::{CsvRow, Tabular};
pub use level::LevelRecord;
pub use puzzle::PuzzleFields;
pub use summary::{DepthRecord, SummaryRecord, VerifyRecord};
pub use survey::{CensusDepthRecord, CensusRecord, GraphRecord, GraphsRecord, ProblemRecord};
pub(crate) use text::{names, some_as_text};
