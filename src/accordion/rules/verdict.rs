//! Won, lost or unknown.

use std::fmt;

/// What is known of a row. Prints as `won`, `lost` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A line wins.
    Won,
    /// It is proved that no line does.
    Lost,
    /// A limit was hit, or a classic strategy failed.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unknown => "unknown",
        })
    }
}
