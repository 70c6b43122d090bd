//! Parting a board into small regions, each of which is soon solved by itself.

use std::cmp::Reverse;

use crate::peg::{Board, Hole};

/// The most holes in a region, and so in the index of a table.
pub const REGION_HOLES: usize = 9;

pub fn squared_distance([x, y]: [f32; 2], [u, v]: [f32; 2]) -> f32 {
    (x - u) * (x - u) + (y - v) * (y - v)
}

/// The mean of `points`, of which there is at least one.
pub fn centroid(points: impl Iterator<Item = [f32; 2]>) -> [f32; 2] {
    let [x, y, count] = points.fold([0.0; 3], |[x, y, count], [u, v]| [x + u, y + v, count + 1.0]);
    [x / count, y / count]
}

/// The regions, from the rim inwards. Each grows from the outermost hole that is left, by the hole
/// that shares the most jumps with it, so that it is an arm or a corner: where pegs get stranded.
pub fn regions(board: &Board) -> Vec<Vec<Hole>> {
    let at = |hole| board.point(hole);
    let centre = centroid(board.holes().iter().copied().map(at));
    let outwards = |hole| squared_distance(at(hole), centre).to_bits();
    let mut partners = vec![Vec::new(); board.holes().len()];
    for jump in board.jumps() {
        let holes = [jump.from(), jump.over(), jump.to()];
        holes.iter().for_each(|hole| partners[hole.place()].extend(holes.map(Hole::place)));
    }
    let (mut left, mut regions) = (board.holes().to_vec(), Vec::new());
    while !left.is_empty() {
        let (mut region, mut shared) = (Vec::new(), vec![0u32; partners.len()]);
        while region.len() < REGION_HOLES && !left.is_empty() {
            // Of its own jumps, so that a hole of the rim counts as much as one of the middle.
            let share = |hole: Hole| {
                360 * shared[hole.place()] / (partners[hole.place()].len() as u32).max(1)
            };
            let rank = |&index: &usize| (share(left[index]), outwards(left[index]), Reverse(index));
            let hole = left.remove((0..left.len()).max_by_key(rank).unwrap_or(0));
            partners[hole.place()].iter().for_each(|&partner| shared[partner] += 1);
            region.push(hole);
        }
        regions.push(region);
    }
    regions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::{Puzzle, testing};

    #[test]
    fn every_hole_is_in_one_region() {
        for board in testing::boards() {
            let regions = regions(&board);
            assert!(regions.iter().all(|region| (1..=REGION_HOLES).contains(&region.len())));
            let mut holes = regions.concat();
            holes.sort_by_key(|hole| (hole.column(), hole.row()));
            assert_eq!(holes, board.holes());
        }
    }

    #[test]
    fn the_regions_of_a_cross_are_its_arms_and_its_middle() {
        for region in regions(Puzzle::named("wiegleb").unwrap().board()) {
            let square = |hole: &Hole| (hole.column() / 3, hole.row() / 3);
            assert!(region.iter().all(|hole| square(hole) == square(&region[0])), "{region:?}");
        }
    }
}
