//! A board as the beam searches see it. Its holes are numbered region by region, so that a
//! region's pegs are a field of the position's word, and index a table with one shift and a mask.

use std::sync::OnceLock;

use super::regions::{REGION_HOLES, regions};
use super::word::Word;
use crate::base::kernel::Kernel;
use crate::peg::{Board, Hole, Jump, Position, Symmetry, places};

/// The ways to fill a region.
pub const FILLINGS: usize = 1 << REGION_HOLES;

/// A value for each filling of each region.
pub type ByRegion<T> = Vec<[T; FILLINGS]>;

/// The pegs of `word` in the region with that index. Every region but the last is full, and no bit
/// lies beyond the last.
#[inline(always)]
pub fn filling<W: Word>(word: W, region: usize) -> usize {
    word.bits_from((region * REGION_HOLES) as u32) % FILLINGS
}

/// Folds the entry of each region's table for its pegs in `word`.
#[inline(always)]
pub fn fold<W: Word, T, S>(
    tables: &[[T; FILLINGS]],
    word: W,
    first: S,
    add: impl Fn(S, &T) -> S,
) -> S {
    let mut sum = first;
    for (region, table) in tables.iter().enumerate() {
        sum = add(sum, &table[filling(word, region)]);
    }
    sum
}

/// Tables for `holes` holes, where `add(so_far, hole, has_peg)` takes in one more hole of a region.
pub fn tabulate<T: Copy>(holes: usize, first: T, add: impl Fn(T, usize, bool) -> T) -> ByRegion<T> {
    let mut tables = vec![[first; FILLINGS]; holes.div_ceil(REGION_HOLES)];
    for hole in 0..holes {
        // Each hole doubles the fillings known so far.
        let (without, with) = tables[hole / REGION_HOLES].split_at_mut(1 << (hole % REGION_HOLES));
        for (without, with) in without.iter_mut().zip(with) {
            (*without, *with) = (add(*without, hole, false), add(*without, hole, true));
        }
    }
    tables
}

/// The bits that are set in `word`.
pub fn pegs(word: u128) -> impl Iterator<Item = usize> {
    places(word as u64).chain(places((word >> 64) as u64).map(|place| place + 64))
}

/// The words at which a search is to end: those that have just `pegs`, outside the `free` holes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Aim {
    pub pegs: u128,
    pub free: u128,
}

impl From<u128> for Aim {
    fn from(pegs: u128) -> Self {
        Self { pegs, free: 0 }
    }
}

impl Aim {
    #[inline(always)]
    pub fn has(self, word: u128) -> bool {
        word & !self.free == self.pegs
    }

    /// The fillings that its words have in one region.
    pub fn fillings(self, region: usize) -> impl Iterator<Item = usize> {
        let (pegs, free) = (filling(self.pegs, region), filling(self.free, region));
        let subsets =
            std::iter::successors(Some(free), move |set| Some(set.checked_sub(1)? & free));
        subsets.map(move |set| pegs | set)
    }
}

pub struct Rules {
    pub board: Board,
    pub kernel: Kernel,
    /// By bit.
    pub holes: Vec<Hole>,
    /// The bits of the holes that each jump leaves, passes over and lands in, in the board's order.
    pub jumps: Vec<[usize; 3]>,
    /// The three bits of each jump.
    pub flips: Vec<u128>,
    /// Each hole's bit, by its place in a [`Position`].
    bits: Vec<usize>,
    /// For each 64 jumps, those that a region's filling allows.
    allowed: Vec<ByRegion<u64>>,
    symmetries: OnceLock<Vec<Vec<usize>>>,
}

impl Rules {
    pub fn new(board: &Board, kernel: Kernel) -> Self {
        let holes = regions(board).concat();
        let mut bits = vec![0; holes.len()];
        holes.iter().enumerate().for_each(|(bit, hole)| bits[hole.place()] = bit);
        let of_jump = |jump: &Jump| [jump.from(), jump.over(), jump.to()].map(|h| bits[h.place()]);
        let jumps: Vec<_> = board.jumps().iter().map(of_jump).collect();
        let allowed = jumps.chunks(64).map(|jumps| {
            // By hole, the jumps that it rules out when empty, and those that it does with a peg.
            let mut barred = vec![[0u64; 2]; holes.len()];
            for (index, &[from, over, to]) in jumps.iter().enumerate() {
                [(from, 0), (over, 0), (to, 1)]
                    .iter()
                    .for_each(|&(h, peg)| barred[h][peg] |= 1 << index);
            }
            let all = u64::MAX >> (64 - jumps.len());
            tabulate(holes.len(), all, |allowed, hole, peg| {
                allowed & !barred[hole][usize::from(peg)]
            })
        });
        Self {
            allowed: allowed.collect(),
            flips: jumps.iter().map(|jump| jump.iter().map(|&bit| 1 << bit).sum()).collect(),
            board: board.clone(),
            symmetries: OnceLock::new(),
            kernel,
            holes,
            jumps,
            bits,
        }
    }

    pub fn word(&self, position: Position) -> u128 {
        pegs(position.0).map(|place| 1 << self.bits[place]).sum()
    }

    pub fn position(&self, word: u128) -> Position {
        Position(pegs(word).map(|bit| self.holes[bit].bit()).sum())
    }

    /// `by_bit` in the order of the places in a position's number.
    pub fn by_place<T: Copy>(&self, by_bit: &[T]) -> Vec<T> {
        (0..self.holes.len()).map(|place| by_bit[self.bits[place]]).collect()
    }

    /// The jumps with those indexes.
    pub fn line(&self, indexes: Vec<usize>) -> Vec<Jump> {
        indexes.into_iter().map(|index| self.board.jumps()[index]).collect()
    }

    /// `word` with its pegs and its empty holes exchanged.
    pub fn complement(&self, word: u128) -> u128 {
        word ^ self.board.full().0
    }

    pub fn point(&self, bit: usize) -> [f32; 2] {
        self.board.point(self.holes[bit])
    }

    /// Where each symmetry of the board takes each bit.
    pub fn symmetries(&self) -> &[Vec<usize>] {
        self.symmetries.get_or_init(|| {
            let images =
                |s: &Symmetry| self.holes.iter().map(|&h| self.bits[s.hole(h).place()]).collect();
            Symmetry::group(&self.board, &[]).iter().map(images).collect()
        })
    }

    /// The holes of each region, the lowest bit of its filling first.
    pub fn regions(&self) -> impl Iterator<Item = &[Hole]> {
        self.holes.chunks(REGION_HOLES)
    }

    /// Calls `visit` with each position that one jump leads to.
    #[inline(always)]
    pub fn each_successor<W: Word>(&self, word: W, mut visit: impl FnMut(W)) {
        self.each_jump(
            word,
            #[inline(always)]
            |_, next| visit(next),
        );
    }

    /// The same, with the jump's index first. A jump is legal if every region allows it.
    #[inline(always)]
    pub fn each_jump<W: Word>(&self, word: W, mut visit: impl FnMut(usize, W)) {
        for (nth, (allowed, flips)) in self.allowed.iter().zip(self.flips.chunks(64)).enumerate() {
            for index in places(fold(allowed, word, u64::MAX, |all, allowed| all & allowed)) {
                visit(64 * nth + index, word ^ W::of(flips[index]));
            }
        }
    }

    /// Each jump that can have been the last, by its index, with the position that it came from.
    pub fn predecessors(&self, word: u128) -> impl Iterator<Item = (usize, u128)> + '_ {
        let made = move |&(index, flip): &(usize, &u128)| word & flip == 1 << self.jumps[index][2];
        self.flips.iter().enumerate().filter(made).map(move |(index, flip)| (index, word ^ flip))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing;

    #[test]
    fn jumps_are_those_of_the_board_in_its_order() {
        for board in testing::boards() {
            let rules = Rules::new(&board, Kernel::Portable);
            for position in testing::positions(&board, 20) {
                let (word, mut found) = (rules.word(position), Vec::new());
                rules.each_successor(word, |next| found.push(rules.position(next)));
                assert!(board.successors(position).map(|(_, next)| next).eq(found));
                let back =
                    rules.predecessors(word).map(|(j, w)| (board.jumps()[j], rules.position(w)));
                assert!(board.predecessors(position).eq(back));
            }
        }
    }
}
