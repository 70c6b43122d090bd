//! The making of one slab, on all threads.

use rayon::prelude::*;

use super::chunk::Chunk;
use super::count::Sums;
use super::matrices::Matrices;
use super::rows::{RowGroup, Segment};
use super::squares::Squares;
use super::submatrix::{Submatrix, first};
use super::workshop::{Bench, Benches, Buffer, Workshop};
use crate::base::Result;
use crate::base::span::tasks;
use crate::engine::bitset::{Block, MOST_ROWS, PackedSquare, SIDE};

/// Cuts `room` into stretches of those lengths.
fn stretches(mut room: &mut [Block], lengths: impl Iterator<Item = usize>) -> Vec<&mut [Block]> {
    lengths.map(|len| room.split_off_mut(..len).unwrap_or_default()).collect()
}

/// What one slab is made from.
pub struct Slab<'a> {
    pub matrices: &'a Matrices,
    pub chunk: usize,
    /// Of the old layer, and of the new one.
    pub pegs: [u32; 2],
    /// By chunk: the submatrices that the old slab shares with it, and what its own slab has left partial.
    pub old: &'a [Option<&'a Submatrix>],
    pub partial: &'a [Option<&'a Submatrix>],
    /// Whether the submatrix with a chunk is complete after this slab, and whether it is to be kept plain.
    pub completes: &'a (dyn Fn(usize) -> bool + Sync),
    pub is_plain: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Slab<'_> {
    fn lanes(&self) -> &Chunk {
        &self.matrices.chunks[self.chunk]
    }

    /// By key, the rows that it has with so many `pegs`.
    fn shape(&self, pegs: u32) -> Vec<Option<&RowGroup>> {
        let keys = 0..self.matrices.keys.len() as u32;
        keys.map(|key| self.matrices.rows_of(pegs, self.lanes(), key)).collect()
    }

    /// The new slab's submatrices, and the sums of those that are complete.
    pub fn make(&self, workshop: &mut Workshop) -> Result<(Vec<Submatrix>, Sums)> {
        let Workshop { rows, squares, benches } = workshop;
        let (old, new) = (self.shape(self.pegs[0]), self.shape(self.pegs[1]));
        let lengths = || old.iter().map(|rows| rows.map_or(0, |rows| rows.len));
        // Each matrix is read as if it had all the rows that sixteen bits can name, which spares the checks.
        let rows = rows.at_least(lengths().sum::<usize>() + MOST_ROWS)?;
        let sources = self.unpack(squares, benches)?;
        let matrices = stretches(rows, lengths()).into_par_iter().zip(&old).enumerate();
        let gather = |(key, (matrix, rows)): (usize, (&mut [Block], &Option<&RowGroup>))| {
            let Some(rows) = rows else { return Ok(false) };
            Ok(self.gather((key as u32, rows), &sources, benches.own().matrix()?, matrix))
        };
        let filled = matrices.with_max_len(8).map(tasks(gather)).collect::<Result<Vec<bool>>>()?;

        let mut start = 0;
        let matrix = |(len, is_filled): (usize, bool)| {
            start += len;
            rows[start - len..].first_chunk().filter(|_| is_filled)
        };
        let old: Vec<_> = lengths().zip(filled).map(matrix).collect();
        let lengths = || new.iter().map(|rows| rows.map_or(0, |rows| rows.cut_len));
        let squares = squares.at_least(lengths().sum())?;
        let room = stretches(squares, lengths());
        let cut = room.into_par_iter().zip(&new).enumerate().with_max_len(8).map(tasks(
            |(key, (room, rows)): (usize, (&mut [Block], &Option<&RowGroup>))| {
                let Some(rows) = rows else { return Ok(false) };
                let is_filled = self.jump(key as u32, rows, &old, benches.own().matrix()?, room);
                Ok(is_filled)
            },
        ));
        let filled = cut.collect::<Result<Vec<_>>>()?;
        let cut = stretches(squares, lengths()).into_iter().zip(filled);
        let cut: Vec<_> = cut.map(|(room, is_filled)| is_filled.then_some(&*room)).collect();

        let others = (0..self.matrices.chunks.len()).into_par_iter().with_max_len(4);
        let made = others.map(tasks(|other| self.submatrix(other, &cut, &mut benches.own())));
        let (made, sums): (Vec<_>, Vec<_>) = made.collect::<Result<_>>()?;
        Ok((
            made.into_iter().flatten().collect(),
            sums.into_iter().fold(Sums::default(), |a, b| a + b),
        ))
    }

    /// By chunk, the squares of the old slab.
    fn unpack<'a>(&'a self, buffer: &'a mut Buffer, benches: &Benches) -> Result<Vec<Squares<'a>>> {
        let lengths = || self.old.iter().map(|old| old.map_or(0, Submatrix::room));
        let each =
            stretches(buffer.at_least(lengths().sum())?, lengths()).into_par_iter().zip(self.old);
        let read = |(room, old): (_, &Option<&'a Submatrix>)| {
            old.map_or(Ok(Squares::default()), |it| it.read(room, &mut benches.own().coder))
        };
        each.with_max_len(4).map(tasks(read)).collect()
    }

    /// Lays the old squares of `key` out as its `matrix`, by way of `squares`. False, with nothing written, if it
    /// has none.
    fn gather<'a>(
        &self,
        (key, rows): (u32, &'a RowGroup),
        sources: &[Squares],
        squares: &mut [Block; MOST_ROWS],
        matrix: &mut [Block],
    ) -> bool {
        let (matrices, mut done) = (self.matrices, None);
        let find = |segment: &'a Segment| {
            let is_transposed = self.old[segment.chunk]?.lanes != self.chunk;
            let number = match is_transposed {
                true => matrices.transposed_number(segment.turn, key),
                false => matrices.square_number(segment.turn, key),
            };
            let square = sources[segment.chunk].get(number)?;
            matrices.loops.prefetch_blocks(&square[..square.len().min(SIDE / 4)]);
            Some((segment, is_transposed, square))
        };
        for (segment, is_transposed, square) in
            Vec::from_iter(rows.segments.iter().filter_map(find))
        {
            // A short segment's square ends in empty rows, which the next ones may overwrite.
            squares[done.unwrap_or(0).min(segment.start)..segment.start].fill(Block::EMPTY);
            let whole = squares[segment.start..].first_chunk_mut().expect("each segment has room");
            matrices.loops.unpack_square(PackedSquare::at(square), is_transposed, whole);
            done = Some(segment.start + SIDE);
        }
        let Some(done) = done else { return false };
        squares[done.min(rows.cut_len)..rows.cut_len].fill(Block::EMPTY);
        matrices.loops.copy_rows(squares, &rows.places, matrix);
        true
    }

    /// Makes the new `matrix` of `key` from the `old` ones, and cuts it into `squares`. False, with nothing
    /// written, if no jump leads there.
    fn jump(
        &self,
        key: u32,
        rows: &RowGroup,
        old: &[Option<&[Block; MOST_ROWS]>],
        matrix: &mut [Block; MOST_ROWS],
        squares: &mut [Block],
    ) -> bool {
        let (loops, mut is_filled) = (&self.matrices.loops, false);
        for (route, pairs) in self.matrices.rows[self.lanes().part].routes.iter().zip(&rows.pairs) {
            let source = route.key.source(key).and_then(|source| old[source as usize]);
            let Some(source) = source.filter(|_| route.keeps_rows || !pairs.is_empty()) else {
                continue;
            };
            if !std::mem::replace(&mut is_filled, true) {
                matrix[..rows.len].fill(Block::EMPTY);
            }
            match route.keeps_rows {
                true => loops.or_all_rows(source, &mut matrix[..rows.len]),
                false => loops.or_rows(source, pairs, matrix),
            }
        }
        for segment in rows.segments.iter().filter(|_| is_filled) {
            let transpose = self.matrices.oriented(self.chunk, segment.chunk)[0] != self.chunk;
            loops.cut_square(matrix, &segment.rows, transpose, &mut squares[segment.start..]);
        }
        is_filled
    }

    /// The submatrix that the new slab shares with chunk `other`, and its sums if it is complete. `cut` has the
    /// squares by key.
    fn submatrix(
        &self,
        other: usize,
        cut: &[Option<&[Block]>],
        Bench { partial, writer, coder, .. }: &mut Bench,
    ) -> Result<(Option<Submatrix>, Sums)> {
        let (matrices, is_complete) = (self.matrices, (self.completes)(other));
        let (chunks @ [lanes, rows], mut sums) =
            (matrices.oriented(self.chunk, other), Sums::default());
        let partial = self.partial[other].map(|it| it.read(first(partial, it.room()), coder));
        let partial = partial.transpose()?.unwrap_or_default();
        for (segment, keys) in matrices.shared(self.pegs[1], &matrices.chunks[lanes], rows) {
            let back = matrices.quotients[segment.turn][0];
            let across = matrices.segment(lanes, back).filter(|_| rows == self.chunk);
            for &key in keys {
                let number = matrices.square_number(segment.turn, key);
                let own = |key: u32, segment: &Segment| Some(&cut[key as usize]?[segment.start..]);
                let turned =
                    across.and_then(|it| own(matrices.keys.images[back][key as usize], it));
                let halves = match (lanes == self.chunk, rows == self.chunk) {
                    (true, true) => [own(key, segment), turned],
                    (true, false) => [own(key, segment), partial.get(number)],
                    (false, _) => [turned, partial.get(number)],
                };
                let [own, earlier] =
                    halves.map(|half| half.map(PackedSquare::at).unwrap_or_default());
                let square = match earlier.rows.is_empty() {
                    true if own.rows.is_empty() => continue,
                    true => writer.add(number, |room| own.write(room)),
                    // A chunk's submatrix with itself has both halves from one slab, and neither is transposed yet.
                    false => writer.add(number, |room| {
                        matrices.loops.merge_squares(own, earlier, lanes == rows, room)
                    }),
                };
                sums =
                    if is_complete { sums + matrices.sums(chunks, number, square) } else { sums };
            }
        }
        let (blocks, coder) = (writer.finish(), Some(coder).filter(|_| !(self.is_plain)(other)));
        Ok((
            (!blocks.is_empty()).then(|| Submatrix::new(chunks, !is_complete, blocks, coder)),
            sums,
        ))
    }
}
