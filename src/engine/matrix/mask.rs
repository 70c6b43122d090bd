//! What two layers have in common.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::count::Sums;
use super::layer::MatrixLayer;
use super::matrices::Matrices;
use super::submatrix::{Coder, Submatrix, first};
use super::workshop::Bench;
use crate::base::span::tasks;
use crate::base::{Error, Result, Tick, lock};
use crate::engine::bitset::PackedSquare;

/// For each chunk, the one whose lanes have the complements of its fillings, once a symmetry has turned those.
struct Complements<'a> {
    matrices: &'a Matrices,
    by_chunk: Vec<(usize, usize)>,
}

impl<'a> Complements<'a> {
    /// `None` unless the chunks were made in complementary pairs.
    fn new(matrices: &'a Matrices) -> Option<Self> {
        let Matrices { chunks, group, split, .. } = matrices;
        let by_lanes: FxHashMap<_, _> =
            chunks.iter().enumerate().map(|(at, it)| ((it.part, it.numbers.clone()), at)).collect();
        let by_chunk = chunks.iter().map(|chunk| {
            let holes = split.0[chunk.part];
            let keeping = group.iter().enumerate().filter(|(_, turn)| turn.number(holes) == holes);
            keeping.into_iter().find_map(|(index, turn)| {
                let lanes = chunk.numbers.iter().map(|number| turn.number(number ^ holes));
                Some((*by_lanes.get(&(chunk.part, lanes.collect()))?, index))
            })
        });
        Some(Self { matrices, by_chunk: by_chunk.collect::<Option<_>>()? })
    }

    /// The number of the square that has the complements of those in square `number` of these chunks.
    fn square(&self, [lanes, rows]: [usize; 2], number: u32) -> u32 {
        let Matrices { board, chunks, group, keys, quotients, .. } = self.matrices;
        let (turn, key) = self.matrices.square_place(number);
        let [of_lanes, of_rows] = [lanes, rows].map(|chunk| self.by_chunk[chunk].1);
        // Any one position shows where the key goes, whose colour the whole position decides.
        let parts = chunks[lanes].numbers[0] | group[turn].number(chunks[rows].numbers[0]);
        let image = group[of_lanes].number(board.full().number() ^ parts ^ keys.number(key));
        let turn = quotients[of_rows][quotients[quotients[turn][0]][of_lanes]];
        self.matrices.square_number(turn, keys.of(image))
    }
}

impl Matrices {
    /// The positions of `layer` that `mask` has too, or whose complements it has if it `is_complement`.
    pub fn within(
        &self,
        layer: &MatrixLayer,
        (mask, is_complement): (&MatrixLayer, bool),
        tick: Tick,
    ) -> Result<MatrixLayer> {
        let unpaired = || Error::internal("the chunks have no complements");
        let complements = is_complement.then(|| Complements::new(self).ok_or_else(unpaired));
        let (complements, workshop) = (complements.transpose()?, lock(&self.workshop));
        let masks: FxHashMap<_, _> =
            mask.submatrices.iter().map(|it| ([it.lanes, it.rows], it)).collect();
        let benches = &workshop.benches;
        let restricted = |submatrix: &Submatrix| {
            tick(1.0 / layer.submatrices.len() as f64)?;
            let (chunks, mut sums) = ([submatrix.lanes, submatrix.rows], Sums::default());
            let others = complements.as_ref().map_or(chunks, |it| chunks.map(|c| it.by_chunk[c].0));
            let kept_as = self.oriented(others[0], others[1]);
            let Some(mask) = masks.get(&kept_as) else { return Ok((None, sums)) };
            let Bench { room, writer, coder, .. } = &mut *benches.own();
            let (own, other) =
                first(room, submatrix.room() + mask.room()).split_at_mut(submatrix.room());
            let (squares, mask) = (submatrix.read(own, coder)?, mask.read(other, coder)?);
            for (number, square) in squares.iter() {
                let other = complements.as_ref().map_or(number, |it| it.square(chunks, number));
                let ((turn, key), transpose) = (self.square_place(other), kept_as != others);
                let other = if transpose { self.transposed_number(turn, key) } else { other };
                if let Some(mask) = mask.get(other).map(PackedSquare::at) {
                    let both = |room: &mut _| self.loops.mask_square(square, mask, transpose, room);
                    sums = sums + self.sums(chunks, number, writer.add(number, both));
                }
            }
            Ok((Submatrix::new(chunks, false, writer.finish(), None), sums))
        };
        let made = layer.submatrices.par_iter().map(tasks(restricted));
        Ok(self.layer(layer.pegs, made.collect::<Result<_>>()?))
    }

    /// Encodes all that `layer` has in memory, to be kept for later.
    pub fn encode(&self, layer: &mut MatrixLayer, tick: Tick) -> Result<()> {
        let encode = |coder: &mut Coder, submatrix: &mut Submatrix| {
            submatrix.encode(coder);
            tick(0.0)
        };
        let benches = &lock(&self.workshop).benches;
        (layer.submatrices.par_iter_mut())
            .try_for_each(tasks(|it: &mut Submatrix| encode(&mut benches.own().coder, it)))
    }
}
