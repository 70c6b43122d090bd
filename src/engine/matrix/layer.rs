//! The positions of one depth, as submatrices.

use super::disk::Progress;
use super::submatrix::Submatrix;
use crate::engine::bitset::Block;

/// A set of positions with one number of pegs, closed under the search's symmetries.
#[derive(Clone, Default)]
pub struct MatrixLayer {
    pub pegs: u32,
    /// With their images, and without.
    pub positions: u64,
    pub distinct: u64,
    pub submatrices: Vec<Submatrix>,
    /// In a layer from a checkpoint: how far the step from it had come, and what that had made. The layer
    /// then lacks what only those slabs needed.
    pub begun: (Progress, Vec<Submatrix>),
}

impl MatrixLayer {
    /// Its size when nothing is encoded.
    pub fn plain_bytes(&self) -> usize {
        self.submatrices.iter().map(|submatrix| submatrix.len * size_of::<Block>()).sum()
    }
}
