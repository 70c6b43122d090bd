//! From one layer to the next, a slab at a time, within the memory.

use super::cost::{AT_ONCE, ENCODED};
use super::disk::{Disk, Progress};
use super::holdings::Holdings;
use super::layer::MatrixLayer;
use super::matrices::Matrices;
use super::rows::Rows;
use super::slab::{Shared, Slab};
use super::workshop::Workshop;
use crate::base::{Result, Tick, lock};
use crate::engine::bitset::{Block, MOST_ROWS};

/// The system writes this much behind the search's back, where more would hold it up.
const MOST_UNSAVED: usize = 1 << 30;

impl Matrices {
    /// The layer one step on from `source`, which is used up on the way, and is expected to have `growth` times
    /// its positions. Submatrices are encoded if they would outgrow the memory, and go to `disk` if they still do.
    pub fn step(
        &self,
        source: MatrixLayer,
        growth: f64,
        disk: &mut dyn Disk,
        tick: Tick,
    ) -> Result<MatrixLayer> {
        let pegs = [source.pegs, self.direction.pegs_after(source.pegs, 1).unwrap_or(0)];
        let workshop = &mut *lock(&self.workshop);
        let room = self.room(pegs, workshop)?;
        // Squares fill up, so their bytes grow more slowly than their positions.
        let expected = AT_ONCE * source.plain_bytes().max(1) as f64 * growth.powf(0.7).max(1.0);
        let plain_share = (room as f64 / expected - ENCODED) / (1.0 - ENCODED);
        // Progress goes by the old submatrices, each of which is read for two slabs.
        let work = 2.0 * source.submatrices.iter().map(|it| it.len).sum::<usize>().max(1) as f64;

        let ((mut progress, made), order) = (source.begun, self.order(pegs[1]));
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &chunk)| ranks[chunk] = rank);
        let mut held = Holdings::new(ranks, self.compiled);
        source.submatrices.into_iter().for_each(|it| held.keep(it, false, progress.slabs));
        made.into_iter().for_each(|it| held.keep(it, true, progress.slabs));

        let mut shared = vec![Shared::default(); order.len()];
        for (rank, &chunk) in order.iter().enumerate().skip(progress.slabs) {
            if held.is_idle(rank) {
                continue;
            } else if held.bytes > room || plain_share < 0.0 && held.unsaved > MOST_UNSAVED {
                held.evict();
                if held.bytes > room.min(MOST_UNSAVED) / 2 {
                    held.save(disk, progress, tick)?;
                    held.evict();
                }
            } else if disk.is_due(held.unsaved) {
                held.try_to_save(disk, progress, tick)?;
            }
            held.take(chunk, &mut shared);
            let done = shared.iter().flat_map(|it| &it.old).map(|it| it.len).sum::<usize>();
            let slab = Slab {
                matrices: self,
                chunk,
                pegs,
                completes: &|other| held.ranks[other] <= rank,
                is_plain: &|other| ((chunk + other) % 16) as f64 + 0.5 < 16.0 * plain_share,
            };
            let sums = progress.sums + slab.make(&mut shared, workshop)?[1];
            progress = Progress { slabs: rank + 1, sums };
            for Shared { old, new, .. } in &mut shared {
                old.take().into_iter().for_each(|it| held.keep(it, false, progress.slabs));
                new.take().into_iter().for_each(|it| held.keep(it, true, progress.slabs));
            }
            tick(done as f64 / work)?;
        }
        let ((positions, distinct), submatrices) = (self.counts(progress.sums), held.complete);
        Ok(MatrixLayer {
            pegs: pegs[1],
            positions,
            distinct,
            submatrices,
            ..MatrixLayer::default()
        })
    }

    /// Readies `workshop` for the slabs with those `pegs`, and tells how many bytes that leaves for submatrices.
    pub(super) fn room(&self, pegs: [u32; 2], workshop: &mut Workshop) -> Result<usize> {
        let slab = self.largest_slab(pegs[0]).max(self.largest_slab(pegs[1]));
        self.pool.release_spare();
        self.pool.fit("a slab", 2 * (slab * size_of::<Block>()) as u64)?;
        workshop.rows.at_least(slab + MOST_ROWS)?;
        workshop.squares.at_least(slab)?;
        // A slab's submatrices come before its old ones go, and the allocator wastes some.
        let taken = workshop.bytes() * 3 / 2 + self.rows.iter().map(Rows::bytes).sum::<usize>();
        Ok((self.pool.free() / 16 * 15).saturating_sub(taken))
    }
}
