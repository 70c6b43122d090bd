//! The records that the programs print as JSON. Serialise one with `serde_json` to get the same line.
//!
//! Positions, and counts that can pass 2^53, are decimal strings. What a run can't know is null.

mod puzzle;
mod summary;

pub use puzzle::PuzzleFields;
pub use summary::{DepthRecord, SummaryRecord, VerifyRecord};
