//! Pagoda functions: finding them, sharpening them, and testing positions against many at once.

mod changes;
mod choose;
mod learn;
mod potential;
mod propose;
mod regions;
mod relax;
mod rules;
mod sieve;
pub mod weights;
mod word;

pub use choose::Chooser;
pub use learn::{Learner, SAMPLE};
pub use potential::Sharpener;
pub use regions::{centroid, squared_distance};
pub use rules::{ByRegion, Rules, fold, pegs, tabulate};
pub use sieve::{Mesh, sift};
pub use word::Word;
