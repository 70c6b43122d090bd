//! The solutions that have given ranks, when all are sorted by the order of their jumps.
//!
//! Many ranks walk down together, a depth at a time. The one depth being read then stays in the
//! processor's cache, and walkers that meet at a position look its successors up once.

use std::ops::Sub;

use ruint::aliases::U512;
use rustc_hash::FxHashMap;

use crate::bitset::compiled_for;
use crate::direct::WinningSet;
use crate::kernel::Kernel;
use crate::peg::{Board, LegalJumps, Position};
use crate::store::{FileKind, StoredTile, Table};
use crate::{Count, Result};

/// An integer wide enough for the solutions from the first position, and so from any later one.
pub trait Number: Copy + Ord + Sub<Output = Self> {
    fn count(tile: &StoredTile, ordinal: usize) -> Self;
}

impl Number for u64 {
    #[inline(always)]
    fn count(tile: &StoredTile, ordinal: usize) -> Self {
        tile.short_count(ordinal) as u64
    }
}

impl Number for u128 {
    #[inline(always)]
    fn count(tile: &StoredTile, ordinal: usize) -> Self {
        tile.short_count(ordinal)
    }
}

impl Number for U512 {
    fn count(tile: &StoredTile, ordinal: usize) -> Self {
        Count::from_bytes(tile.count(ordinal)).0
    }
}

#[derive(Clone, Copy)]
struct Walker<N> {
    /// The position's number.
    position: u64,
    rank: N,
    index: u32,
    /// Sorting by this brings together walkers that stand on one position, or on images of it,
    /// and then those of one tile. Only speed depends on it.
    order: u32,
}

/// A winning jump.
struct Edge<N> {
    solutions: N,
    jump: usize,
    order: u32,
}

pub struct Ranker {
    legal: LegalJumps,
    kernel: Kernel,
}

impl Ranker {
    pub fn new(board: &Board, kernel: Kernel) -> Self {
        Self { legal: LegalJumps::new(board), kernel }
    }

    /// For each rank, the indexes of the jumps of the solution that has that many before it.
    pub fn solutions<N: Number>(
        &self,
        table: &Table,
        position: Position,
        ranks: impl Iterator<Item = N>,
    ) -> Result<Vec<Vec<u16>>> {
        let walker = |(rank, index)| Walker { position: position.number(), rank, index, order: 0 };
        let mut walkers: Vec<_> = ranks.zip(0..).map(walker).collect();
        let pegs_left = (table.puzzle().goal().pegs()..position.pegs()).rev();
        let (mut taken, mut room) = (vec![0; walkers.len() * pegs_left.len()], Vec::new());
        for (pegs, taken) in pegs_left.zip(taken.chunks_mut(walkers.len().max(1))) {
            let depth = table.depth_with(pegs).unwrap_or(0);
            compiled_for(
                self.kernel,
                #[inline(always)]
                || self.walk(table, depth, &mut walkers, taken),
            )?;
            sort(&mut walkers, &mut room);
        }
        let line = |walker| taken.iter().skip(walker).step_by(walkers.len()).copied().collect();
        Ok((0..walkers.len()).map(line).collect())
    }

    /// The indexes of the jumps of the solution from the start of `set` that has that rank.
    pub fn in_set(&self, set: &WinningSet, mut rank: U512) -> Vec<u16> {
        let (mut position, mut line) = (set.start, Vec::new());
        'on: loop {
            for jump in self.legal.at(position) {
                let next = Position(position.0 ^ set.board.jumps()[jump].holes());
                if let Some(later) = rank.checked_sub(set.ways(next).0) {
                    rank = later;
                } else {
                    line.push(jump as u16);
                    position = next;
                    continue 'on;
                }
            }
            return line;
        }
    }

    /// Takes every walker one jump on, into `depth`.
    #[inline(always)]
    fn walk<N: Number>(
        &self,
        table: &Table,
        depth: usize,
        walkers: &mut [Walker<N>],
        taken: &mut [u16],
    ) -> Result<()> {
        let (view, slicing) = (table.view(), &*table.slicing);
        let flips: Vec<_> =
            slicing.board().jumps().iter().map(|jump| Position(jump.holes()).number()).collect();
        let (mut tiles, mut edges, mut positions) = (FxHashMap::default(), Vec::new(), 0u32);
        for group in walkers.chunk_by_mut(|a, b| a.position == b.position) {
            let (position, first) = (Position::numbered(group[0].position), group[0].rank);
            let mut left = Some(group.iter().fold(first, |highest, w| highest.max(w.rank)));
            let (images, mut legal) = (slicing.images(position), self.legal.at(position));
            edges.clear();
            while let Some(rank) = left {
                let jump =
                    legal.next().ok_or_else(|| table.contradiction(FileKind::Winning, position))?;
                let (symmetry, slot) = slicing.least(&images, slicing.jump_images(jump));
                let found = match tiles.get(&slot.key) {
                    Some(&found) => found,
                    None => *tiles.entry(slot.key).or_insert(
                        view.tile(FileKind::Winning, depth, slot.key)?.map(|at| {
                            let first = positions;
                            positions = positions.wrapping_add(at.tile.positions as u32);
                            (at.tile, first)
                        }),
                    ),
                };
                let Some((tile, first)) = found else { continue };
                let Some(ordinal) = tile.ordinal(slicing, slot) else { continue };
                let order = (first.wrapping_add(ordinal as u32) << 3) | (symmetry as u32 % 8);
                let solutions = N::count(tile, ordinal);
                edges.push(Edge { solutions, jump, order });
                left = (rank >= solutions).then(|| rank - solutions);
            }
            for walker in group {
                let mut edge = 0;
                while walker.rank >= edges[edge].solutions {
                    walker.rank = walker.rank - edges[edge].solutions;
                    edge += 1;
                }
                let Edge { jump, order, .. } = edges[edge];
                (walker.position, walker.order) = (walker.position ^ flips[jump], order);
                taken[walker.index as usize] = jump as u16;
            }
        }
        Ok(())
    }
}

/// Sorts by `order`, eleven bits at a time.
fn sort<N: Number>(walkers: &mut Vec<Walker<N>>, room: &mut Vec<Walker<N>>) {
    const DIGITS: usize = 1 << 11;
    if walkers.len() < DIGITS {
        return walkers.sort_unstable_by_key(|walker| walker.order);
    }
    room.resize(walkers.len(), walkers[0]);
    let used = walkers.iter().fold(0, |all, walker| all | walker.order);
    for shift in (0..u32::BITS - used.leading_zeros()).step_by(DIGITS.ilog2() as usize) {
        let digit = |walker: &Walker<N>| (walker.order >> shift) as usize % DIGITS;
        let (mut places, mut sum) = ([0u32; DIGITS], 0);
        walkers.iter().for_each(|walker| places[digit(walker)] += 1);
        places.iter_mut().for_each(|place| (*place, sum) = (sum, sum + *place));
        for walker in walkers.iter() {
            room[places[digit(walker)] as usize] = *walker;
            places[digit(walker)] += 1;
        }
        std::mem::swap(walkers, room);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;
    use crate::{Explore, Silent};

    fn list(board: &Board, position: Position, line: &mut Vec<u16>, all: &mut Vec<Vec<u16>>) {
        all.extend((position.pegs() == 1).then(|| line.clone()));
        for (&jump, index) in board.jumps().iter().zip(0..) {
            if let Some(next) = position.after(jump) {
                line.push(index);
                list(board, next, line, all);
                line.pop();
            }
        }
    }

    #[test]
    fn ranks_of_every_width_list_all_solutions_in_order() {
        let puzzle = Puzzle::named("triangle15").unwrap();
        let table = Explore::new(puzzle.clone()).in_memory().build(&Silent).unwrap();
        let (start, mut all) = (puzzle.start(), Vec::new());
        list(puzzle.board(), start, &mut Vec::new(), &mut all);
        for ranker in Kernel::available().into_iter().map(|k| Ranker::new(puzzle.board(), k)) {
            let ranks = || 0..all.len() as u64;
            assert_eq!(ranker.solutions(&table, start, ranks()).unwrap(), all);
            assert_eq!(ranker.solutions(&table, start, ranks().map(u128::from)).unwrap(), all);
            assert_eq!(ranker.solutions(&table, start, ranks().map(U512::from)).unwrap(), all);
            assert_eq!(ranker.solutions(&table, start, 777..778u64).unwrap(), all[777..778]);
        }
    }
}
