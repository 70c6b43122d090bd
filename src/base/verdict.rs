//! Won, lost or undecided.

use std::fmt;

use serde_with::SerializeDisplay;

use super::error::{Limit, Result};

/// What is known of a position of either game. Prints as `won`, `lost` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay)]
pub enum Verdict {
    /// A line wins.
    Won,
    /// It is proved that no line does.
    Lost,
    /// The search ran into that limit first. This is never a loss.
    Undecided(Limit),
}

impl Verdict {
    /// The verdict of a search that says whether it won, or else fails. An error that only says that
    /// it ran into a limit becomes [`Undecided`](Self::Undecided).
    pub fn of(is_won: Result<bool>) -> Result<Self> {
        is_won.map(Self::from).or_else(|error| error.limit().map(Self::Undecided).ok_or(error))
    }

    /// `None` if it is undecided.
    pub fn is_won(self) -> Option<bool> {
        match self {
            Self::Won => Some(true),
            Self::Lost => Some(false),
            Self::Undecided(_) => None,
        }
    }
}

impl From<bool> for Verdict {
    fn from(is_won: bool) -> Self {
        if is_won { Self::Won } else { Self::Lost }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Undecided(_) => "unknown",
        })
    }
}
