//! Which holes play which part in a bitset, and the choice of a good split.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::block::ADDRESS_BITS;
use crate::peg::{Board, COLOUR_BITS, MOST_SYMMETRIES, Position, Symmetry, colours, places};

/// A tile has at most 2^12 blocks, so that the two being summed fit a core's second-level cache.
pub const MOST_MIDDLE: u32 = 12;

const _: () = assert!(MOST_SYMMETRIES <= MOST_MIDDLE as usize, "any orbit can be the middle");

/// Three disjoint sets of holes, each mapped onto itself by the symmetries. The other holes are
/// the *top*, and name a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// These spell the address of a bit in a block.
    pub free: u64,
    /// These are not stored: they follow from the rest, the class and the number of pegs.
    pub dependent: u64,
    /// These spell the address of a block in a tile.
    pub middle: u64,
}

/// By place, what a peg there adds to a position's colour and to the parity of its peg count.
pub fn signatures(board: &Board) -> Vec<u8> {
    colours(board).into_iter().map(|colour| colour | 1 << COLOUR_BITS).collect()
}

/// Whether the pegs in `holes` can be told from the sum of their signatures. They can if no
/// signature is a sum of others, for then no two ways to fill the holes have one sum.
pub fn are_independent(signatures: &[u8], holes: u64) -> bool {
    let mut basis = Vec::new();
    places(holes).all(|place| {
        // The XOR lowers the rest just when that has a basis vector's highest bit, which no later
        // one has. So a sum of basis vectors, and nothing else, comes down to zero.
        let rest = basis.iter().fold(signatures[place], |rest, known| rest.min(rest ^ known));
        basis.push(rest);
        rest != 0
    })
}

/// How full the largest layers of a search are expected to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// Nearly every block is there, whatever the layout. So the inner holes should lie on few lines,
    /// for a block to have few jumps.
    Full,
    /// Most blocks are empty. Inner holes that lie on many lines vary the most, and so gather the
    /// positions into the fewest blocks.
    Scattered,
}

impl Layout {
    /// The layout that needs the fewest block operations, with at most `middle` middle holes.
    pub fn plan(board: &Board, group: &[Symmetry], middle: u32, density: Density) -> Self {
        let mut orbits = orbits(board, group);
        let mut lines: Vec<u64> =
            board.jumps().iter().map(|jump| Position(jump.holes()).number()).collect();
        lines.sort_unstable();
        lines.dedup();
        let signatures = signatures(board);

        // A jump applies to one block in two for each of its holes that lies outside the block.
        let share = |line: u64, layout: &Self| 1u32 << (line & layout.inner()).count_ones();
        let inner = best(
            Self::default(),
            &orbits,
            |layout, orbit| {
                let (free, dependent) = (layout.free | orbit, layout.dependent | orbit);
                [
                    (free.count_ones() <= ADDRESS_BITS).then_some(Self { free, ..layout }),
                    are_independent(&signatures, dependent).then_some(Self { dependent, ..layout }),
                ]
            },
            |layout| {
                let jumps = lines.iter().map(|&line| share(line, layout)).sum();
                if density == Density::Full { jumps } else { u32::MAX - jumps }
            },
        );

        // Jumps that touch the top cost more: they read other tiles, perhaps through a symmetry.
        orbits.retain(|orbit| orbit & inner.inner() == 0);
        best(
            inner,
            &orbits,
            |layout, orbit| {
                let wider = Self { middle: layout.middle | orbit, ..layout };
                [(wider.middle.count_ones() <= middle).then_some(wider), None]
            },
            |layout| {
                let touching = lines.iter().filter(|&line| line & !layout.below_top() != 0);
                touching.map(|&line| share(line, layout)).sum()
            },
        )
    }

    /// A layout that suits any board of up to 64 holes, however badly: it has only middle holes. No orbit
    /// is larger than [`MOST_MIDDLE`], so they are over half that many, and the rest fit a key.
    pub fn of_last_resort(board: &Board, group: &[Symmetry]) -> Self {
        let mut orbits = orbits(board, group);
        orbits.sort_by_key(|orbit| Reverse(orbit.count_ones()));
        let add = |all: u64, orbit: u64| match (all | orbit).count_ones() <= MOST_MIDDLE {
            true => all | orbit,
            false => all,
        };
        Self { middle: orbits.into_iter().fold(0, add), ..Self::default() }
    }

    /// Whether each of `group` maps each of the sets onto itself.
    pub fn is_symmetric(&self, group: &[Symmetry]) -> bool {
        let sets = [self.free, self.dependent, self.middle];
        group.iter().all(|symmetry| sets.iter().all(|&set| symmetry.number(set) == set))
    }

    /// The holes that vary within a block.
    pub fn inner(&self) -> u64 {
        self.free | self.dependent
    }

    /// The holes that vary within a tile.
    pub fn below_top(&self) -> u64 {
        self.inner() | self.middle
    }
}

/// The sets of holes that the symmetries move among themselves.
fn orbits(board: &Board, group: &[Symmetry]) -> Vec<u64> {
    let orbit =
        |place: usize| group.iter().fold(0, |orbit, symmetry| orbit | symmetry.number(1 << place));
    let mut orbits: Vec<u64> = (0..board.holes().len()).map(orbit).collect();
    orbits.sort_unstable();
    orbits.dedup();
    orbits
}

/// Offers each orbit to the cheapest few layouts of every size; the largest and cheapest wins.
fn best(
    first: Layout,
    orbits: &[u64],
    grown: impl Fn(Layout, u64) -> [Option<Layout>; 2],
    cost: impl Fn(&Layout) -> u32,
) -> Layout {
    const KEPT: usize = 3;
    let size = |layout: &Layout| (layout.below_top().count_ones(), layout.free.count_ones());
    let mut by_size = BTreeMap::from([(size(&first), vec![(cost(&first), first)])]);
    for &orbit in orbits {
        let known = by_size.values().flatten();
        let offers: Vec<_> =
            known.flat_map(|&(_, layout)| grown(layout, orbit)).flatten().collect();
        for layout in offers {
            let (rivals, cost) = (by_size.entry(size(&layout)).or_default(), cost(&layout));
            rivals.insert(rivals.partition_point(|rival| rival.0 <= cost), (cost, layout));
            rivals.truncate(KEPT);
        }
    }
    by_size.last_key_value().map_or(first, |(_, rivals)| rivals[0].1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::bitset::slicing::scatter;
    use crate::engine::bitset::testing;

    /// Whether every way to fill `holes` has a sum of its own.
    fn sums_differ(signatures: &[u8], holes: u64) -> bool {
        let sum = |pegs| places(scatter(pegs, holes)).fold(0, |sum, place| sum ^ signatures[place]);
        let ways = 1 << holes.count_ones();
        (0..ways).map(sum).collect::<BTreeSet<_>>().len() as u64 == ways
    }

    #[test]
    fn holes_are_independent_when_their_sums_differ() {
        for slicing in testing::slicings() {
            let signatures = signatures(slicing.board());
            for holes in (0..1u64 << 10).filter(|holes| holes.count_ones() <= 6) {
                assert_eq!(are_independent(&signatures, holes), sums_differ(&signatures, holes));
            }
        }
    }

    #[test]
    fn a_plan_has_three_disjoint_symmetric_sets_within_their_limits() {
        let densities = [Density::Full, Density::Scattered];
        for (slicing, density) in testing::slicings().iter().flat_map(|s| densities.map(|d| (s, d)))
        {
            let (board, group) = (slicing.board(), slicing.group());
            let Layout { free, dependent, middle } = Layout::plan(board, group, 7, density);
            let sizes = [free, dependent, middle].map(u64::count_ones);
            assert_eq!((free | dependent | middle).count_ones(), sizes.iter().sum::<u32>());
            assert!((1..=ADDRESS_BITS).contains(&sizes[0]) && sizes[2] <= 7);
            assert!(sums_differ(&signatures(board), dependent));
            for set in [free, dependent, middle].map(|set| board.position(set.into()).unwrap()) {
                assert!(group.iter().all(|symmetry| symmetry.position(set) == set));
            }
        }
    }
}
