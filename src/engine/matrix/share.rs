//! One task's share of a step, where several make the slabs of a layer side by side.
//!
//! A submatrix that lies in two slabs of one share is completed as in any step. If its slabs are in two shares, neither can
//! wait for the other. So each leaves its own *half*, as a partial submatrix. The next step ORs the two as it reads them, and
//! only then are their positions counted.

use std::mem::take;

use super::count::Sums;
use super::disk::RecordStream;
use super::matrices::Matrices;
use super::slab::{Shared, Slab};

use super::submatrix::{Coder, Submatrix};

use crate::base::{Result, Tick, lock};
use crate::engine::bitset::Block;

/// About the bytes of a file. Larger ones would only wait longer in memory.
const FILE_BYTES: usize = 32 << 20;

/// What a task is to do.
pub struct Share<'a> {
    /// The chunks of its slabs, in order.
    pub chunks: &'a [usize],
    /// Of the old layer.
    pub pegs: u32,
    /// Whether it makes the slabs, or only counts the old ones.
    pub makes: bool,
    pub is_compressed: bool,
    /// Is shown each old submatrix, or half of one, whose lanes are in the share.
    pub see: &'a mut dyn FnMut(&Submatrix) -> Result<()>,
    /// Is given what a file is to have.
    pub write: &'a mut dyn FnMut(RecordStream) -> Result<()>,
}

impl Matrices {
    /// Deals the slabs of the layer `old`, which has so many `pegs`, into at most so many `shares` of about equal work.
    pub fn deal(&self, old: &[Submatrix], pegs: u32, shares: usize) -> Vec<Vec<usize>> {
        let (mut work, mut dealt) = (vec![0; self.chunks.len()], vec![(0, Vec::new()); shares]);
        for it in old {
            [it.lanes, it.rows].into_iter().for_each(|chunk| work[chunk] += it.len);
        }
        let order = self.order(pegs);
        let mut by_work = Vec::from_iter(order.iter().copied().filter(|&chunk| work[chunk] > 0));
        by_work.sort_by_key(|&chunk| std::cmp::Reverse(work[chunk]));
        for chunk in by_work {
            let (load, share) = dealt.iter_mut().min_by_key(|it| it.0).expect("there is a share");
            *load += work[chunk];
            share.push(chunk);
        }
        let in_order = |(_, share): (_, Vec<_>)| {
            Vec::from_iter(order.iter().copied().filter(|it| share.contains(it)))
        };
        dealt.into_iter().filter(|it| it.0 > 0).map(in_order).collect()
    }

    /// What a file is to have of `submatrices`.
    pub fn records(
        &self,
        mut submatrices: Vec<Submatrix>,
        is_compressed: bool,
    ) -> RecordStream<'static> {
        submatrices.sort_by_key(Submatrix::id);
        let mut coder = Coder::new(self.compiled);
        Box::new(submatrices.into_iter().map(move |it| it.record(&mut coder, is_compressed)))
    }

    /// Makes a `share` of the step from `old`. Tells the sums of the old halves that it has joined, and those of the new
    /// submatrices that it has completed.
    pub fn step_share(&self, old: &[Submatrix], share: Share, tick: Tick) -> Result<[Sums; 2]> {
        let Share { chunks, pegs, makes, is_compressed, see, write } = share;
        let pegs = [pegs, self.direction.pegs_after(pegs, 1).unwrap_or(0)];
        let workshop = &mut *lock(&self.workshop);
        // Halves take up to twice the room of their submatrices.
        let (room, slab) = (self.room(pegs, workshop)?, self.largest_slab(pegs[0]));
        workshop.squares.at_least(2 * slab)?;
        let room = room.saturating_sub(slab * size_of::<Block>());
        let mut ranks = vec![None; self.chunks.len()];
        chunks.iter().enumerate().for_each(|(rank, &chunk)| ranks[chunk] = Some(rank));
        let mut parts = vec![Vec::new(); chunks.len()];
        for it in old {
            let own = [Some(it.lanes), (it.rows != it.lanes).then_some(it.rows)];
            own.into_iter()
                .flatten()
                .filter_map(|chunk| ranks[chunk])
                .for_each(|rank| parts[rank].push(it));
        }

        // By rank, the partial submatrices that wait for that slab. Those of slabs before `kept_from` have become halves.
        let (mut waiting, mut kept_from) = (vec![Vec::<Submatrix>::new(); chunks.len()], 0);
        let (mut made, mut sums) = (Vec::new(), [Sums::default(); 2]);
        let bytes = |all: &[Submatrix]| all.iter().map(Submatrix::bytes).sum::<usize>();
        for (rank, &chunk) in chunks.iter().enumerate() {
            let mut shared = vec![Shared::default(); self.chunks.len()];
            for &it in &parts[rank] {
                if it.lanes == chunk {
                    see(it)?;
                }
                let Shared { old, half, .. } = &mut shared[it.other(chunk)];
                *half = old.replace(it.clone());
            }
            for it in take(&mut waiting[rank]) {
                let other = it.other(chunk);
                shared[other].new = Some(it);
            }
            let completes =
                &|other: usize| ranks[other].is_some_and(|it| (kept_from..=rank).contains(&it));
            let later = |other: usize| ranks[other].filter(|&it| it > rank);
            let held = waiting.iter().map(|all| bytes(all)).sum::<usize>();
            let is_plain = &|other| later(other).is_some() && held < room / 2;
            let slab = Slab { matrices: self, chunk, pegs, completes, is_plain };
            let more = match makes {
                true => slab.make(&mut shared, workshop)?,
                false => [
                    slab.unpack(&shared, &mut workshop.squares, &workshop.benches)?.1,
                    Sums::default(),
                ],
            };
            sums = [sums[0] + more[0], sums[1] + more[1]];
            for it in shared.into_iter().filter_map(|it| it.new) {
                later(it.other(chunk)).map_or(&mut made, |rank| &mut waiting[rank]).push(it);
            }
            if held > room {
                made.extend(waiting.iter_mut().flat_map(take));
                kept_from = rank + 1;
            }
            // The other half of one that no longer waits must not come into the same file.
            let is_due = bytes(&made) > FILE_BYTES.min(room / 4)
                || kept_from > rank
                || rank + 1 == chunks.len();
            if is_due && !made.is_empty() {
                write(self.records(take(&mut made), is_compressed))?;
            }
            tick(1.0 / chunks.len() as f64)?;
        }
        Ok(sums)
    }
}
