//! The sources of verdicts, one a file. Each may count on [`evident`] having passed the question on.

pub mod evident;
pub mod glance;
pub mod known;
pub mod last_table;
pub mod narrow;
pub mod resources;
pub mod tables;
pub mod unlisted;
pub mod widening;
