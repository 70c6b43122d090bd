//! An estimate of the moves that are left: a sum over small windows of the board, with a weight for
//! each way to fill each.

use std::array;

use crate::engine::layered::AT_REST;
use crate::engine::pagoda::squared_distance;
use crate::peg::{Board, Hole, LegalJumps, Position};

/// The most holes in a window.
const WINDOW_BITS: usize = 9;

/// A weight's index is its window's number and then its filling, in 16 bits.
const WEIGHTS: usize = Board::MAX_HOLES << WINDOW_BITS;
const _: () = assert!(WEIGHTS == 1 << u16::BITS);

/// The index of each window's weight. There is a window round each hole, by place.
pub type Indexes = [u16; Board::MAX_HOLES];

/// What a jump does to the windows.
pub struct Leap {
    pub from: u8,
    pub to: u8,
    pub holes: u128,
    /// Each window that has one of its holes, and which bits it flips there.
    pub flips: Vec<(u8, u16)>,
    /// Those of the window round the hole that it lands in.
    own_flip: u16,
}

/// A board, cut into windows.
pub struct Windows {
    pub holes: usize,
    pub leaps: Vec<Leap>,
    legal: LegalJumps,
    /// By place, the holes of each jump from there, and which of them must have a peg.
    exits: Vec<Vec<(u128, u128)>>,
    /// For each four holes, what each way to fill them adds to the indexes.
    nibbles: Vec<[Indexes; 16]>,
}

/// The weights.
#[derive(Clone)]
pub struct Value {
    pub resting: Box<[f32; WEIGHTS]>,
    /// For the window round a peg that can go on with its move.
    pub moving: Box<[f32; WEIGHTS]>,
    /// By the number of pegs.
    pub bias: [f32; Board::MAX_HOLES + 1],
}

/// A legal jump, with what comes of it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub leap: usize,
    /// Where the peg can go on from, or [`AT_REST`].
    pub mover: u8,
    /// The moves that are left after it.
    pub estimate: f32,
}

impl Windows {
    /// A window has the `size` holes nearest to its own.
    pub fn new(board: &Board, size: usize) -> Self {
        let by_place: Vec<_> = board.holes().iter().rev().copied().collect();
        let at = |hole| board.point(hole);
        let nearest = |&centre: &Hole| {
            let mut all = board.holes().to_vec();
            all.sort_by_key(|&hole| (4.0 * squared_distance(at(centre), at(hole))).round() as u32);
            all.truncate(size.min(WINDOW_BITS));
            all
        };
        let windows: Vec<_> = by_place.iter().map(nearest).collect();
        let filling = |window: usize, pegs: u128| -> u16 {
            let holes = windows.get(window).into_iter().flatten().enumerate();
            holes.map(|(bit, hole)| u16::from(hole.bit() & pegs != 0) << bit).sum()
        };
        let leaps = board.jumps().iter().map(|jump| {
            let flips =
                (0..windows.len()).map(|window| (window as u8, filling(window, jump.holes())));
            Leap {
                from: jump.from().place() as u8,
                to: jump.to().place() as u8,
                holes: jump.holes(),
                flips: flips.filter(|flip| flip.1 != 0).collect(),
                own_flip: filling(jump.to().place(), jump.holes()),
            }
        });
        let exits = |&hole: &Hole| {
            let jumps = board.jumps().iter().filter(|jump| jump.from() == hole);
            jumps.map(|jump| (jump.holes(), jump.holes() ^ jump.to().bit())).collect()
        };
        let nibble = |index: usize| {
            array::from_fn(|pegs| {
                array::from_fn(|window| filling(window, (pegs as u128) << (4 * index)))
            })
        };
        Self {
            holes: by_place.len(),
            leaps: leaps.collect(),
            legal: LegalJumps::new(board),
            exits: by_place.iter().map(exits).collect(),
            nibbles: (0..by_place.len().div_ceil(4)).map(nibble).collect(),
        }
    }

    #[inline(always)]
    pub fn indexes(&self, position: Position) -> Indexes {
        let mut all: Indexes = array::from_fn(|window| (window << WINDOW_BITS) as u16);
        let mut pegs = position.0;
        for nibble in &self.nibbles {
            all.iter_mut()
                .zip(&nibble[pegs as usize % 16])
                .for_each(|(index, more)| *index |= more);
            pegs >>= 4;
        }
        all
    }

    /// Calls `visit` with each legal jump from `position`, which has those `indexes`. A jump changes few
    /// windows, so only those are weighed again.
    #[inline(always)]
    pub fn each_choice(
        &self,
        value: &Value,
        (position, indexes): (Position, &Indexes),
        mut visit: impl FnMut(Choice),
    ) {
        let mut weights = [0.0; Board::MAX_HOLES];
        for (weight, &index) in weights.iter_mut().zip(&indexes[..self.holes]) {
            *weight = value.resting[usize::from(index)];
        }
        let before = value.bias[position.pegs().saturating_sub(1) as usize] + sum(&weights);
        for index in self.legal.at(position) {
            let (leap, mut estimate) = (&self.leaps[index], before);
            for &(window, flip) in &leap.flips {
                let window = usize::from(window) % Board::MAX_HOLES;
                estimate += value.resting[usize::from(indexes[window] ^ flip)] - weights[window];
            }
            let (after, to) = (position.0 ^ leap.holes, usize::from(leap.to) % Board::MAX_HOLES);
            let goes_on =
                self.exits[to].iter().fold(false, |any, exit| any | (after & exit.0 == exit.1));
            let moving = value.moving[usize::from(indexes[to] ^ leap.own_flip)];
            let (mover, more) =
                std::hint::select_unpredictable(goes_on, (leap.to, moving), (AT_REST, 0.0));
            visit(Choice { leap: index, mover, estimate: estimate + more });
        }
    }
}

/// In eight lanes, since the compiler may not reorder additions.
#[inline(always)]
fn sum(weights: &[f32; Board::MAX_HOLES]) -> f32 {
    let add = |sums: [f32; 8], more: &[f32; 8]| array::from_fn(|lane| sums[lane] + more[lane]);
    weights.as_chunks().0.iter().fold([0.0; 8], add).iter().sum()
}

impl Value {
    pub fn new() -> Self {
        let zeros = || vec![0.0; WEIGHTS].try_into().expect("it has that length");
        Self { resting: zeros(), moving: zeros(), bias: [0.0; Board::MAX_HOLES + 1] }
    }

    /// Moves the estimate of a position a `rate` of the way to `target`. `indexes` are its windows'.
    #[inline(always)]
    pub fn learn(&mut self, (pegs, mover): (u32, u8), indexes: &[u16], target: f32, rate: f32) {
        let moving = indexes.get(usize::from(mover)).map(|&index| usize::from(index));
        let mut weights = [0.0; Board::MAX_HOLES];
        for (weight, &index) in weights.iter_mut().zip(indexes) {
            *weight = self.resting[usize::from(index)];
        }
        let estimate = self.bias[pegs as usize]
            + sum(&weights)
            + moving.map_or(0.0, |index| self.moving[index]);
        let change = rate * (target - estimate) / indexes.len() as f32;
        indexes.iter().for_each(|&index| self.resting[usize::from(index)] += change);
        // These two stand alone, and so learn faster than each of the many.
        self.bias[pegs as usize] += 4.0 * change;
        moving.into_iter().for_each(|index| self.moving[index] += 8.0 * change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing;

    #[test]
    fn an_estimate_after_a_jump_is_the_sum_over_all_windows() {
        let mut value = Value::new();
        // Small whole numbers, whose sums are exact in any order.
        (0..WEIGHTS).for_each(|at| {
            (value.resting[at], value.moving[at]) = ((at % 97) as f32, (at % 31) as f32)
        });
        value.bias = array::from_fn(|pegs| pegs as f32);
        for board in testing::boards() {
            let windows = Windows::new(&board, WINDOW_BITS);
            for position in testing::positions(&board, 5) {
                let plain = board.successors(position).map(|(jump, after)| {
                    let indexes = windows.indexes(after).map(usize::from);
                    let resting: f32 =
                        indexes[..windows.holes].iter().map(|&at| value.resting[at]).sum();
                    let goes_on = board.successors(after).any(|(next, _)| next.from() == jump.to());
                    let moving = goes_on.then(|| value.moving[indexes[jump.to().place()]]);
                    (goes_on, after.pegs() as f32 + resting + moving.unwrap_or(0.0))
                });
                let mut found = Vec::new();
                windows.each_choice(&value, (position, &windows.indexes(position)), |choice| {
                    found.push((choice.mover != AT_REST, choice.estimate));
                });
                assert_eq!(found, plain.collect::<Vec<_>>());
            }
        }
    }
}
