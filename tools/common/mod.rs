//! What both programs share. They use only the library's public items.

pub mod batch;
pub mod completions;
pub mod console;
pub mod exit;
pub mod notes;
pub mod output;
mod progress;
pub mod puzzle;
pub mod review;
pub mod run;
pub mod summary;
