//! A layer as bit matrices, for large layers that are well filled.
//!
//! The holes are split into a *key* and two parts, so that no jump touches both parts. On a cross, the key
//! is the middle square, one part is the upper and lower arms, and the other part is the left and right arms.
//! For each way to fill the key, the layer is a matrix with a row for each filling of one part and a column,
//! or *lane*, for each filling of the other.
//!
//! A jump that leaves the lanes' part alone then takes a whole row to another row, in the same matrix or in
//! that of another key. That is one OR for 256 positions, with no mask and no shuffle. The other jumps do the
//! same to the transposed matrices.
//!
//! | Word | Meaning |
//! |---|---|
//! | group | the fillings of a part that have one number of pegs and one colour. A layer fixes the totals, so a key and a group of lanes leave only one group of rows. |
//! | chunk | up to 256 fillings of one group: one of each orbit, which folds the layer by its symmetries |
//! | slab | all rows of all keys for the lanes of one chunk. Lanes never meet, so it is made from the same slab of the layer before. |
//! | square | the rows of one key and one slab that are the images of one chunk under one symmetry |
//! | submatrix | all squares that two chunks share. It lies in the slabs of both, in one of them transposed, and is kept once. |
//!
//! A step goes through the slabs in turn. It gathers a slab from the old submatrices, makes the jumps, and cuts
//! the result into submatrices again. The first of a submatrix's two slabs leaves it partial, and the second
//! completes it. Where a symmetry exchanges the two parts, their chunks are the same, which halves the work.

mod chunk;
mod convert;
mod cost;
mod count;
mod dictionary;
mod disk;
mod fillings;
mod holdings;
mod keys;
mod layer;
mod matrices;
mod rows;
mod share;
mod slab;
mod split;
mod squares;
mod step;
mod submatrix;
mod workshop;

pub use cost::{AT_ONCE, COMPRESSED, ENCODED, MatrixCosts};
pub use count::Sums;
pub use disk::{Contents, Disk, Progress, RecordStream, ScratchDisk};
pub use layer::MatrixLayer;
pub use matrices::Matrices;
pub use share::Share;
pub use split::Split;
pub use submatrix::{Record, Saved, Submatrix};
