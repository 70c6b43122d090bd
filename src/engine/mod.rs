//! Layers of positions and the step from one to the next: the bitsets, their kernels, and the pagoda
//! functions that prune them.

pub mod bitset;
pub mod depth_first;
pub mod layered;
pub mod matrix;
pub mod pagoda;
pub mod search;
