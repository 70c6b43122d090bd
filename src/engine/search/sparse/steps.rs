//! Jumps and symmetries, a number at a time. Of a position's images only the least is kept.

use std::array;

use super::word::Word;
use crate::base::kernel::Kernel;
use crate::engine::bitset::compiled_for;
use crate::peg::{Board, Direction, LegalJumps, MOST_SYMMETRIES, Position, Symmetry};

/// The rules of one search.
pub trait Steps<W>: Send + Sync {
    /// Appends the least image of where each step from `numbers` leads, and tells how many steps
    /// there are from them and their images.
    fn append_successors(&self, numbers: &[W], out: &mut Vec<W>) -> u64;

    fn can_step(&self, number: W) -> bool;

    /// Replaces each number by its least image.
    fn fold(&self, numbers: &mut [W]);

    /// How many positions `numbers` stand for.
    fn unfolded(&self, numbers: &[W]) -> u64;
}

pub fn steps<W: Word>(
    board: &Board,
    group: &[Symmetry],
    direction: Direction,
    kernel: Kernel,
) -> Box<dyn Steps<W>> {
    let legal = LegalJumps::in_direction(board, direction);
    match group.len() {
        1 => Box::new(FoldedSteps::<W, 1>::new(board, group, legal, kernel)),
        2 => Box::new(FoldedSteps::<W, 2>::new(board, group, legal, kernel)),
        3..=4 => Box::new(FoldedSteps::<W, 4>::new(board, group, legal, kernel)),
        5..=8 => Box::new(FoldedSteps::<W, 8>::new(board, group, legal, kernel)),
        _ => Box::new(FoldedSteps::<W, MOST_SYMMETRIES>::new(board, group, legal, kernel)),
    }
}

/// Images come `N` at a time, which a smaller group fills by repeating itself.
struct FoldedSteps<W, const N: usize> {
    legal: LegalJumps,
    kernel: Kernel,
    symmetries: usize,
    /// For each byte of a number, the images of each of its values.
    bytes: Vec<[[W; N]; 256]>,
    /// For each jump, the images of its three holes.
    flips: Vec<[W; N]>,
}

#[inline(always)]
fn xor<W: Word, const N: usize>(a: &[W; N], b: &[W; N]) -> [W; N] {
    array::from_fn(|index| a[index] ^ b[index])
}

#[inline(always)]
fn least<W: Word, const N: usize>(images: [W; N]) -> W {
    images.into_iter().fold(W::MAX, W::min)
}

impl<W: Word, const N: usize> FoldedSteps<W, N> {
    fn new(board: &Board, group: &[Symmetry], legal: LegalJumps, kernel: Kernel) -> Self {
        let images = |holes: u128| -> [W; N] {
            let holes = Position(holes & board.full().0);
            array::from_fn(|index| W::of(group[index % group.len()].position(holes)))
        };
        let mut bytes = vec![[[W::ZERO; N]; 256]; board.holes().len().div_ceil(8)];
        for place in 0..8 * bytes.len() {
            // Each hole doubles the values known so far.
            let (table, bit, peg) = (&mut bytes[place / 8], 1 << (place % 8), images(1 << place));
            (0..bit).for_each(|known| table[bit | known] = xor(&table[known], &peg));
        }
        let flips = board.jumps().iter().map(|jump| images(jump.holes())).collect();
        Self { legal, kernel, symmetries: group.len(), bytes, flips }
    }

    #[inline(always)]
    fn images(&self, number: W) -> [W; N] {
        if N == 1 {
            return [number; N];
        }
        let bytes = self.bytes.iter().zip(number.position().0.to_le_bytes());
        bytes.fold([W::ZERO; N], |images, (table, byte)| xor(&images, &table[usize::from(byte)]))
    }

    /// How many of `images` differ: each is there once for every symmetry that fixes the first.
    #[inline(always)]
    fn differing(&self, images: &[W; N]) -> u64 {
        let fixing =
            (0..N).filter(|&index| (index < self.symmetries) & (images[index] == images[0]));
        match fixing.count() {
            1 => self.symmetries as u64,
            fixing => (self.symmetries / fixing) as u64,
        }
    }
}

impl<W: Word, const N: usize> Steps<W> for FoldedSteps<W, N> {
    fn append_successors(&self, numbers: &[W], out: &mut Vec<W>) -> u64 {
        compiled_for(
            self.kernel,
            #[inline(always)]
            || {
                let (mut steps, flips) = (0, &self.flips[..]);
                for &number in numbers {
                    // A jump is an XOR, so a successor's images follow from its origin's.
                    let (images, before) = (self.images(number), out.len());
                    for (first, legal) in self.legal.words(number.position()) {
                        let mut open = legal;
                        out.extend((0..legal.count_ones()).map(|_| {
                            let jump = first + open.trailing_zeros() as usize;
                            open &= open - 1;
                            least(xor(&images, &flips[jump]))
                        }));
                    }
                    steps += (out.len() - before) as u64 * self.differing(&images);
                }
                steps
            },
        )
    }

    fn can_step(&self, number: W) -> bool {
        self.legal.at(number.position()).next().is_some()
    }

    fn fold(&self, numbers: &mut [W]) {
        compiled_for(
            self.kernel,
            #[inline(always)]
            || numbers.iter_mut().for_each(|number| *number = least(self.images(*number))),
        );
    }

    fn unfolded(&self, numbers: &[W]) -> u64 {
        compiled_for(
            self.kernel,
            #[inline(always)]
            || numbers.iter().map(|&number| self.differing(&self.images(number))).sum(),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::peg::{Lattice, testing};

    fn agrees_with_the_rules<W: Word>(board: &Board, group: &[Symmetry], kernel: Kernel) {
        let images = |at| group.iter().map(|s| s.position(at)).collect::<BTreeSet<_>>();
        let least = |at| images(at).pop_first().unwrap();
        for direction in Direction::BOTH {
            let steps = steps::<W>(board, group, direction, kernel);
            let symmetric = |at| Position(images(at).iter().fold(0, |all, image| all ^ image.0));
            for at in testing::positions(board, 5).into_iter().flat_map(|at| [at, symmetric(at)]) {
                let plain: Vec<_> = match direction {
                    Direction::Forward => board.successors(at).map(|(_, to)| least(to)).collect(),
                    Direction::Backward => {
                        board.predecessors(at).map(|(_, to)| least(to)).collect()
                    }
                };
                let (number, mut found) = (W::of(at), Vec::new());
                let made = steps.append_successors(&[number], &mut found);
                assert_eq!(found.into_iter().map(W::position).collect::<Vec<_>>(), plain);
                assert_eq!(made as usize, plain.len() * images(at).len());
                assert_eq!(steps.unfolded(&[number]) as usize, images(at).len());
                let mut folded = [number];
                steps.fold(&mut folded);
                assert_eq!(folded[0].position(), least(at));
                assert_eq!(steps.can_step(number), !plain.is_empty());
            }
        }
    }

    #[test]
    fn every_size_of_group_and_of_word_agrees_with_the_rules() {
        let hexagon = (0..121usize).map(|n| (n / 11, n % 11)).filter(|c| c.0.abs_diff(c.1) < 6);
        for board in testing::boards().chain(Board::new("hexagon", Lattice::Triangular, hexagon)) {
            let group = Symmetry::group(&board, &[]);
            for (group, kernel) in [&group[..1], &group]
                .iter()
                .flat_map(|g| Kernel::available().into_iter().map(move |k| (g, k)))
            {
                agrees_with_the_rules::<u128>(&board, group, kernel);
                if board.holes().len() <= 64 {
                    agrees_with_the_rules::<u64>(&board, group, kernel);
                }
            }
        }
    }
}
