//! The search for two large sets of holes that no jump joins.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::peg::{Board, Position, Symmetry, colours, places};

/// Two disjoint sets of holes, such that no jump touches both and each symmetry keeps them or exchanges
/// them. The other holes are the key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Split(pub [u64; 2]);

impl Split {
    /// Each filling of a part has a place in several tables.
    pub const MOST_HOLES: u32 = 20;

    /// The split with the smallest slabs that a beam search finds, with at most `most` holes in a part.
    ///
    /// It grows the first part by an orbit at a time, and keeps for each size the sets that leave the most holes
    /// out of reach. The second part is those holes, or else the first part's mirror image.
    pub fn find(board: &Board, group: &[Symmetry], most: u32) -> Self {
        const WIDTH: usize = 48;
        // The fewer colours there are, the more fillings a group has, and sixteen bits must number them.
        let colour_bits = colours(board).iter().fold(0, |all, colour| all | colour).count_ones();
        let most = most.min(18 + colour_bits);
        let (all, neighbours) = (board.full().number(), neighbours(board));
        let out_of_reach =
            |part: u64| places(part).fold(all, |far, place| far & !neighbours[place]);
        let mut best = Self::default();
        for (keeping, mirror) in halves(group) {
            let orbit = |place: usize| {
                keeping.iter().fold(0u64, |all, turn| all | turn.number(1u64 << place))
            };
            let orbits: Vec<u64> = places(all).map(orbit).collect();
            let mut by_size = vec![Vec::new(); most as usize + 1];
            by_size[0].push((Reverse(0), 0));
            for size in 0..by_size.len() {
                let mut beam = std::mem::take(&mut by_size[size]);
                beam.sort_unstable();
                beam.dedup();
                for &(_, part) in beam.iter().take(WIDTH) {
                    let within = |other: u64, orbit: &u64| match other | out_of_reach(part) & orbit
                    {
                        wider if wider.count_ones() <= most => wider,
                        _ => other,
                    };
                    let other =
                        mirror.map_or_else(|| orbits.iter().fold(0, within), |it| it.number(part));
                    best = std::cmp::max_by_key(Self([part, other]), best, Self::merit);
                    for wider in orbits.iter().map(|orbit| part | orbit).filter(|&it| it != part) {
                        let far = out_of_reach(wider);
                        if mirror.is_none_or(|mirror| mirror.number(wider) & !far == 0)
                            && let Some(rivals) = by_size.get_mut(wider.count_ones() as usize)
                        {
                            rivals.push((Reverse(far.count_ones()), wider));
                        }
                    }
                }
            }
        }
        best
    }

    /// A slab has a row for each filling of all holes but those of one part, so the smaller part counts most.
    fn merit(&self) -> (u32, u32) {
        let [first, second] = self.0.map(u64::count_ones);
        (first.min(second), first + second)
    }

    pub fn key(self, board: &Board) -> u64 {
        board.full().number() & !self.0[0] & !self.0[1]
    }

    /// Whether some of `group` exchange the parts.
    pub fn is_mirrored(self, group: &[Symmetry]) -> bool {
        group.iter().any(|symmetry| symmetry.number(self.0[0]) != self.0[0])
    }

    /// Whether it is a split of `board` for `group`.
    pub fn is_sound(self, board: &Board, group: &[Symmetry]) -> bool {
        let (Self([first, second]), neighbours) = (self, neighbours(board));
        let keeps = |symmetry: &Symmetry| {
            [[first, second], [second, first]].contains(&self.0.map(|part| symmetry.number(part)))
        };
        (first | second) & !board.full().number() == 0
            && self.0.iter().all(|part| part.count_ones() <= Self::MOST_HOLES)
            && places(first).all(|place| neighbours[place] & second == 0)
            && group.iter().all(keeps)
    }
}

/// By place, each hole with those that share a jump with it.
pub fn neighbours(board: &Board) -> Vec<u64> {
    let mut all: Vec<u64> = (0..board.holes().len()).map(|place| 1 << place).collect();
    for holes in board.jumps().iter().map(|jump| Position(jump.holes()).number()) {
        places(holes).for_each(|place| all[place] |= holes);
    }
    all
}

/// The symmetries that may keep each part, and one that then exchanges the parts: all of `group` with none,
/// and each subgroup of half its size with one of the rest.
fn halves(group: &[Symmetry]) -> Vec<(Vec<&Symmetry>, Option<&Symmetry>)> {
    let quotients: Vec<Vec<_>> =
        group.iter().map(|a| group.iter().map(|b| a.on_to(b, group)).collect()).collect();
    let is_subgroup =
        |&set: &u64| places(set).all(|a| places(set).all(|b| set >> quotients[a][b] & 1 == 1));
    let is_large = |set: &u64| 2 * set.count_ones() as usize >= group.len();
    let members = |set: u64| places(set).map(|index| &group[index]).collect();
    let sets = (1..1 << group.len()).filter(is_large).filter(is_subgroup);
    sets.map(|set| (members(set), group.get(set.trailing_ones() as usize))).collect()
}
