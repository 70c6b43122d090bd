//! Positions up to all the symmetries of a board, however many it has.
//!
//! A position's *orbit* is the set of its images. To count or list positions up to symmetry is to take one
//! *canonical* member of each orbit. A lattice has at most twelve symmetries, and there the canonical member
//! is simply the least image. A board of lines may have as many as 128!, so two more ideas are needed.
//!
//! - Most large groups come from *twins*: holes that can be exchanged with nothing else moving, such as those
//!   on no line. Only the number of pegs in a class of twins matters, so the pegs are slid to its lowest
//!   places. That leaves the symmetries that keep the order within each class, which are usually few. Three
//!   separate rows of three holes have 48 symmetries, but each row's ends are twins, so six are left.
//! - Where many are still left, as with forty such rows, the canonical member comes from a canonical
//!   labelling of the board with its pegs.

use super::graph::{Graph, Map, inverse};
use super::{Board, Hole, Lattice, Position, Symmetry};

/// To try more images than this takes longer than a canonical labelling.
const MOST_LISTED: u128 = 512;

/// The orbits of positions under all the symmetries of a board that keep some positions as they are.
pub(crate) struct Orbits {
    /// For each class of twins, its lowest so many holes, from none to all.
    twins: Vec<Vec<u128>>,
    /// The symmetries that keep the order of twins. With a `labelling`, only enough to generate them.
    symmetries: Vec<Symmetry>,
    labelling: Option<Labelling>,
    order: u128,
    is_folded: bool,
}

impl Orbits {
    /// For all the symmetries of `board` that keep each of `fixed`, of which there are at most 24.
    pub fn new(board: &Board, fixed: &[Position]) -> Self {
        let fold = Symmetry::group(board, fixed);
        if board.lattice() != Lattice::Lines {
            let (twins, order) = (Vec::new(), fold.len() as u128);
            return Self { twins, symmetries: fold, labelling: None, order, is_folded: true };
        }
        let by_place: Vec<Hole> = board.holes().iter().rev().copied().collect();
        let colour =
            |&hole: &Hole| fixed.iter().fold(0, |c, at| 2 * c + u32::from(at.has_peg(hole)));
        let lines = board.lines().map(|line| line.map(Hole::place));
        let graph = Graph::new(by_place.iter().map(colour).collect(), lines);

        let mut classes = graph.twins();
        classes.retain(|class| class.len() > 1);
        let rank = |hole| classes.iter().find_map(|class| class.binary_search(&hole).ok());
        let ranked = |hole, colour| colour << 8 | rank(hole).unwrap_or(0) as u32;
        let group = graph.recoloured(ranked).group();
        // A class of n twins can be arranged in n! ways.
        let arrangements = classes.iter().flat_map(|class| 1..=class.len() as u128);
        let order = arrangements.fold(group.order, u128::saturating_mul);

        let (maps, labelling) = if group.order <= MOST_LISTED {
            (group.members(), None)
        } else {
            let both_ways = group.generators.iter().flat_map(|map| [map.clone(), inverse(map)]);
            let graph = graph.recoloured(|hole, _| group.orbits[hole]);
            (both_ways.collect(), Some(Labelling { order: graph.canonical_order(), graph }))
        };
        let symmetry = |map: &Map| Symmetry::new(map.iter().map(|&to| by_place[to]).collect());
        let lowest = |class: &Vec<usize>| {
            (0..=class.len()).map(|n| class[..n].iter().map(|&hole| 1 << hole).sum()).collect()
        };
        let twins = classes.iter().map(lowest).collect();
        let symmetries = maps.iter().map(symmetry).collect();
        Self { twins, symmetries, labelling, order, is_folded: order == fold.len() as u128 }
    }

    /// How many symmetries there are, or `u128::MAX` if that is fewer.
    pub fn order(&self) -> u128 {
        self.order
    }

    /// Whether [`Symmetry::group`], which is what searches fold by, has all of these symmetries.
    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    /// An image of `position` that is the same for all of its images. It is the least of them, unless the
    /// board has over [`MOST_LISTED`] symmetries besides those of twins.
    pub fn canonical(&self, position: Position) -> Position {
        let position = self.with_twins_in_order(position);
        let Some(labelling) = &self.labelling else {
            return self.images(position).fold(position, Position::min);
        };
        // This descent is what lets `is_canonical` turn most positions down without a labelling.
        let mut least = labelling.canonical(position);
        while let Some(lesser) = self.images(least).find(|&image| image < least) {
            least = lesser;
        }
        least
    }

    /// Whether `position` is [canonical](Self::canonical). This is much quicker than to find the one that is.
    pub fn is_canonical(&self, position: Position) -> bool {
        self.with_twins_in_order(position) == position
            && self.images(position).all(|image| image >= position)
            && (self.labelling.is_none() || self.canonical(position) == position)
    }

    fn images(&self, position: Position) -> impl Iterator<Item = Position> {
        self.symmetries.iter().map(move |symmetry| symmetry.position(position))
    }

    fn with_twins_in_order(&self, position: Position) -> Position {
        Position(self.twins.iter().fold(position.0, |pegs, lowest| {
            let class = lowest[lowest.len() - 1];
            pegs & !class | lowest[(pegs & class).count_ones() as usize]
        }))
    }
}

/// A board whose holes are coloured by their orbits, and its canonical order.
struct Labelling {
    graph: Graph,
    order: Vec<usize>,
}

impl Labelling {
    /// Labelled together with its pegs, the board becomes a copy that is the same for all images of
    /// `position`. Labelling that copy without its pegs shows how to lay it back onto the board.
    fn canonical(&self, position: Position) -> Position {
        let peg = |hole: usize| position.0 >> hole & 1;
        let with_pegs = self.graph.recoloured(|hole, colour| 2 * colour + peg(hole) as u32);
        let copied = with_pegs.canonical_order();
        let laid_back = self.graph.reordered(&copied).canonical_order();
        Position(laid_back.iter().zip(&self.order).map(|(&at, &to)| peg(copied[at]) << to).sum())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::random::Random;
    use crate::peg::testing::{self, of_lines};

    /// `copies` rings of `size` holes, from the hole `first`.
    fn rings(first: usize, copies: usize, size: usize) -> Vec<[usize; 3]> {
        let line =
            |hole: usize| [0, 1, 2].map(|step| first + hole / size * size + (hole + step) % size);
        (0..copies * size).map(line).collect()
    }

    fn rows(copies: usize, size: usize) -> Vec<[usize; 3]> {
        rings(0, copies, size).into_iter().filter(|[a, _, c]| a + 2 == *c).collect()
    }

    #[test]
    fn each_orbit_has_one_canonical_member() {
        // The orbits are the multisets of so many rows or rings, each taken up to its own symmetries.
        for (holes, lines, count) in [
            (15, rows(5, 3), 252),
            (16, rows(4, 4), 715),
            (15, rings(0, 3, 5), 120),
            (14, rings(0, 1, 8), 30 * 7),
            (12, Vec::new(), 13),
        ] {
            let orbits = Orbits::new(&of_lines(holes, &lines), &[]);
            let all = (0..1 << holes).map(Position);
            let canonical: BTreeSet<_> =
                all.clone().filter(|&at| orbits.is_canonical(at)).collect();
            assert_eq!(canonical.len(), count, "{lines:?}");
            assert!(all.step_by(61).all(|at| canonical.contains(&orbits.canonical(at))));
            assert!(!orbits.is_folded());
        }
    }

    #[test]
    fn images_under_huge_groups_have_one_canonical_member() {
        let mixed =
            (3..10).fold(Vec::new(), |lines, size| [rings(lines.len(), 3, size), lines].concat());
        for lines in
            [rings(0, 1, 128), rings(0, 25, 5), rows(42, 3), rows(32, 4), rows(1, 3), mixed]
        {
            let (board, mut random) = (of_lines(128, &lines), Random::new(0, 0));
            let places = board.lines().map(|line| line.map(Hole::place));
            let generators = Graph::new(vec![0; 128], places).group().generators;
            let orbits = Orbits::new(&board, &[]);
            for position in testing::positions(&board, 4).into_iter().chain([Position(5 << 70)]) {
                let image = (0..500).fold(position.0, |pegs, _| {
                    let map = &generators[random.below(generators.len() as u64) as usize];
                    (0..128).map(|hole| (pegs >> hole & 1) << map[hole]).sum()
                });
                let canonical = orbits.canonical(position);
                assert_eq!(orbits.canonical(Position(image)), canonical);
                assert!(orbits.is_canonical(canonical) && canonical.pegs() == position.pegs());
                assert_eq!(board.successors(canonical).count(), board.successors(position).count());
            }
        }
    }

    #[test]
    fn a_small_group_is_folded_and_gives_the_least_image() {
        for board in testing::boards() {
            for fixed in [Vec::new(), vec![Position(1)]] {
                let (orbits, group) =
                    (Orbits::new(&board, &fixed), Symmetry::group(&board, &fixed));
                assert!(orbits.is_folded(), "{}", board.name());
                for position in testing::positions(&board, 10) {
                    let least = group.iter().map(|symmetry| symmetry.position(position)).min();
                    assert_eq!(Some(orbits.canonical(position)), least);
                }
            }
        }
    }
}
