//! Difficulty: the chance that a careful player wins, against other levels of the same sizes.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::rate::Level;
use crate::base::{Error, Result, one_of};

/// Which third of the levels of the sizes asked for a level is in, by the chance that a careful player wins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// The third with the best chance.
    Easy,
    /// The middle third.
    Medium,
    /// The third with the worst.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        one_of(&[Self::Easy, Self::Medium, Self::Hard], "a difficulty", text)
    }
}

/// The least chances of a medium level and of an easy one. Single precision keeps the order of a sum from
/// parting equal chances.
#[derive(Clone, Copy)]
pub struct Grades {
    medium: f32,
    easy: f32,
}

impl Grades {
    /// The borders that part `sample` into thirds.
    pub fn of(sample: &[Level]) -> Self {
        let mut chances: Vec<_> = sample.iter().map(|level| level.careful_win as f32).collect();
        chances.sort_by(f32::total_cmp);
        let after = |thirds: usize| chances.get(thirds * chances.len() / 3).copied();
        Self { medium: after(1).unwrap_or(0.0), easy: after(2).unwrap_or(0.0) }
    }

    pub fn grade(self, level: &Level) -> Difficulty {
        match level.careful_win as f32 {
            chance if chance >= self.easy => Difficulty::Easy,
            chance if chance >= self.medium => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}
