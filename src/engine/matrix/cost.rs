//! What a layer is expected to cost as matrices, by the sizes of the split alone.

use super::split::Split;
use crate::base::choose;
use crate::engine::bitset::{Block, SIDE};
use crate::peg::{Board, Symmetry};

/// What encoding leaves of a submatrix where it does least, and what is usually left once that is compressed.
pub const ENCODED: f64 = 0.6;
pub const COMPRESSED: f64 = 0.22;

/// The most that a step holds at once, as a multiple of the larger layer.
pub const AT_ONCE: f64 = 1.6;

/// The times are core-seconds on a processor of 2023.
#[derive(Clone, Copy, Debug)]
pub struct MatrixCosts {
    jumps: f64,
    /// The holes of the key, and of each part.
    key: u32,
    parts: [u32; 2],
    is_mirrored: bool,
    /// How many symmetries there are, how many colours, and how many of those the search has.
    symmetries: f64,
    colours: f64,
    classes: f64,
}

/// What one layer takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct MatrixSize {
    pub seconds: f64,
    /// The bytes of its submatrices when they are not compressed, and those that its largest slab is made in.
    pub plain: f64,
    pub slab: f64,
}

impl MatrixCosts {
    pub fn new(
        board: &Board,
        group: &[Symmetry],
        split: Split,
        colours: f64,
        classes: f64,
    ) -> Self {
        let (key, parts) = (split.key(board).count_ones(), split.0.map(u64::count_ones));
        let (is_mirrored, symmetries) = (split.is_mirrored(group), group.len() as f64);
        Self {
            jumps: board.jumps().len() as f64,
            key,
            parts,
            is_mirrored,
            symmetries,
            colours,
            classes,
        }
    }

    /// The time and the bytes of the tables.
    pub fn tables(&self) -> (f64, f64) {
        let fillings = |holes: u32| f64::from(holes).exp2();
        let rows = fillings(self.parts[1]) + f64::from(!self.is_mirrored) * fillings(self.parts[0]);
        (5e-7 * rows, 80.0 * rows + 64.0 * self.classes * fillings(self.key))
    }

    /// The time that it takes to bring so many `kept` positions into this form.
    pub fn conversion(&self, kept: f64) -> f64 {
        self.tables().0 + 4e-7 * kept
    }

    /// Of a layer with so many `pegs`, and with so many positions without their images.
    pub fn size(&self, pegs: u32, kept: f64) -> MatrixSize {
        let keeping = self.symmetries / if self.is_mirrored { 2.0 } else { 1.0 };
        let chunks = |holes: u32, pegs: u32| {
            let lanes = choose(holes, pegs) / keeping;
            let groups = (self.colours * (0.25 + 0.75 / keeping)).min(lanes.ceil());
            groups * (lanes / groups.max(1.0) / SIDE as f64).ceil()
        };
        let (mut rows, mut squares, mut keys, mut widest) = (0.0, 0.0, 0.0, 0.0f64);
        for part in 0..if self.is_mirrored { 1 } else { 2 } {
            let (in_lanes, in_rows) = (self.parts[part], self.parts[1 - part]);
            for lanes in 0..=in_lanes.min(pegs) {
                let of_slab = |of_rows: &dyn Fn(u32) -> f64| {
                    let keys = 0..=self.key.min(pegs - lanes);
                    let all = keys.map(|key| choose(self.key, key) * of_rows(pegs - lanes - key));
                    all.sum::<f64>() * self.classes / self.colours
                };
                let (slabs, slab) = (chunks(in_lanes, lanes), of_slab(&|it| choose(in_rows, it)));
                rows += slabs * slab;
                squares += slabs * keeping * of_slab(&|it| chunks(in_rows, it));
                keys += slabs * f64::from(slab > 0.0) * f64::from(self.key).exp2() * self.classes;
                widest = widest.max(slab);
            }
        }
        // These figures are fitted to Wiegleb's board and to Senku's.
        let all =
            choose(self.key + self.parts[0] + self.parts[1], pegs) * self.classes / self.colours;
        let (bits, row) = (all / self.symmetries, size_of::<Block>() as f64);
        let fill = (kept / bits.max(1.0)).min(1.0);
        let seconds = (2e-10 * self.jumps * rows + 1.5e-6 * squares) * fill.powf(0.1) + 5e-8 * keys;
        let plain = (0.15 * bits * fill.powf(0.33)).min(row * kept);
        MatrixSize { seconds, plain, slab: 2.6 * row * widest }
    }
}
