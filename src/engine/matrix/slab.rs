//! The making of one slab, on all threads.

use std::ops::Add;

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

/// What a slab shares with one chunk: a submatrix of the old layer, and one of the new. Before the slab is made, the
/// new one is what that chunk's own slab has left partial.
#[derive(Clone, Default)]
pub struct Shared {
    pub old: Option<Submatrix>,
    /// Where the old one is only [half](super::share) of its submatrix, the other half.
    pub half: Option<Submatrix>,
    pub new: Option<Submatrix>,
}

/// Which slab is to be made, and how.
pub struct Slab<'a> {
    pub matrices: &'a Matrices,
    pub chunk: usize,
    /// Of the old layer, and of the new one.
    pub pegs: [u32; 2],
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

    /// Brings what is `shared` with each chunk up to date. Tells the sums of the old halves that have its lanes, and those of
    /// the new submatrices that are complete.
    pub fn make(&self, shared: &mut [Shared], workshop: &mut Workshop) -> Result<[Sums; 2]> {
        let Workshop { rows, squares, benches } = workshop;
        let (old, new) = (self.shape(self.pegs[0]), self.shape(self.pegs[1]));
        let lengths = || old.iter().map(|rows| rows.map_or(0, |rows| rows.len));
        // Each matrix is read as if it had all the rows that sixteen bits can name, which spares the checks.
        let rows = rows.at_least(lengths().sum::<usize>() + MOST_ROWS)?;
        let (sources, of_halves) = self.unpack(shared, squares, benches)?;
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

        let renew = |(other, shared)| self.renew(other, shared, &cut, &mut benches.own());
        let sums = shared.par_iter_mut().enumerate().with_max_len(4).map(tasks(renew));
        Ok([of_halves, sums.try_reduce(Sums::default, |a, b| Ok(a + b))?])
    }

    /// By chunk, the squares of the old slab, each with the chunk that has their lanes; and the sums of the halves that have its own.
    pub fn unpack<'a>(
        &self,
        shared: &'a [Shared],
        buffer: &'a mut Buffer,
        benches: &Benches,
    ) -> Result<(Vec<(usize, Squares<'a>)>, Sums)> {
        let lengths =
            || shared.iter().map(|it| it.old.iter().chain(&it.half).map(Submatrix::room).sum());
        let each =
            stretches(buffer.at_least(lengths().sum())?, lengths()).into_par_iter().zip(shared);
        let read = |(room, shared): (_, &'a Shared)| {
            let Some(old) = &shared.old else { return Ok(Default::default()) };
            let squares = match &shared.half {
                Some(half) => self.join([old, half], room, &mut benches.own())?,
                None => old.read(room, &mut benches.own().coder)?,
            };
            let uncounted = if old.is_partial && old.lanes == self.chunk {
                squares
            } else {
                Default::default()
            };
            let sums = uncounted
                .iter()
                .map(|(number, square)| self.matrices.sums([old.lanes, old.rows], number, square));
            Ok(((old.lanes, squares), sums.fold(Sums::default(), Add::add)))
        };
        let (sources, sums): (_, Vec<_>) =
            each.with_max_len(4).map(tasks(read)).collect::<Result<_>>()?;
        Ok((sources, sums.into_iter().fold(Sums::default(), Add::add)))
    }

    /// The OR of two `halves`, in `room`.
    fn join<'a>(
        &self,
        halves: [&Submatrix; 2],
        room: &'a mut [Block],
        Bench { partial, writer, coder, .. }: &mut Bench,
    ) -> Result<Squares<'a>> {
        let (one, other) = first(partial, room.len()).split_at_mut(halves[0].room());
        let mut halves = [halves[0].read(one, coder)?, halves[1].read(other, coder)?]
            .map(|half| half.iter().peekable());
        while let Some(number) = halves.iter_mut().filter_map(|half| Some(half.peek()?.0)).min() {
            match halves.each_mut().map(|half| half.next_if(|it| it.0 == number)) {
                [Some((_, a)), Some((_, b))] => {
                    writer.add(number, |room| self.matrices.loops.merge_squares(a, b, false, room))
                }
                [a, b] => writer.add(number, |room| a.or(b).unwrap_or_default().1.write(room)),
            };
        }
        let joined = writer.finish();
        room[..joined.len()].copy_from_slice(joined);
        Ok(Squares::new(&room[..joined.len()]))
    }

    /// Lays the old squares of `key` out as its `matrix`, by way of `squares`. False, with nothing written, if it
    /// has none.
    fn gather<'a>(
        &self,
        (key, rows): (u32, &'a RowGroup),
        sources: &[(usize, Squares)],
        squares: &mut [Block; MOST_ROWS],
        matrix: &mut [Block],
    ) -> bool {
        let (matrices, mut done) = (self.matrices, None);
        let find = |segment: &'a Segment| {
            let (lanes, source) = sources[segment.chunk];
            let is_transposed = lanes != self.chunk;
            let number = match is_transposed {
                true => matrices.transposed_number(segment.turn, key),
                false => matrices.square_number(segment.turn, key),
            };
            let square = source.get(number)?;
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

    /// Makes the submatrix that the new slab shares with chunk `other`, and tells its sums if it is complete. `cut`
    /// has the squares by key. What is used up is freed here, so that the allocator can hand it out again at once.
    fn renew(
        &self,
        other: usize,
        Shared { old, new, .. }: &mut Shared,
        cut: &[Option<&[Block]>],
        Bench { partial, writer, coder, .. }: &mut Bench,
    ) -> Result<Sums> {
        let (matrices, is_complete) = (self.matrices, (self.completes)(other));
        let (chunks @ [lanes, rows], mut sums) =
            (matrices.oriented(self.chunk, other), Sums::default());
        let partial = new.as_ref().map(|it| it.read(first(partial, it.room()), coder));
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
        (*old, *new) = (old.take().filter(|_| !is_complete), None);
        *new = (!blocks.is_empty()).then(|| Submatrix::new(chunks, !is_complete, blocks, coder));
        Ok(sums)
    }
}
