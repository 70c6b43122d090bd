//! Pagoda functions: finding them, sharpening them, and testing positions against many at once.

mod changes;
mod choose;
mod lanes;
mod learn;
mod potential;
mod propose;
mod regions;
mod relax;
mod rules;
pub mod weights;
mod word;

pub use choose::Chooser;
pub use lanes::{Lanes, prune};
pub use learn::Learner;
pub use potential::Sharpener;
pub use regions::{centroid, squared_distance};
pub use rules::{Aim, ByRegion, Rules, fold, pegs, tabulate};
pub use word::Word;
