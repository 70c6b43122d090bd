//! Greedy games, many at once, which win most deals and prove nothing.

pub mod attempts;
mod games;
mod lanes;
mod weights;
