//! Merson's regions: sets of holes from which, while they are full, no outside peg can take a peg.
//!
//! Such a set holds an end of every line whose middle it holds: a corner, two holes along an edge, a
//! square of four, a hexagon of seven. So a full region stays full until a move begins in it, and
//! disjoint ones need a move each.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::peg::{Board, Hole, Position, Symmetry};

/// The most holes in a region.
const LARGEST: u32 = 7;

/// How many partial packings are carried from hole to hole. Any packing gives a sound bound.
const CARRIED: usize = 512;

/// Disjoint regions that are full at a start.
pub struct Regions {
    sets: Vec<u128>,
    /// Symmetries that keep the start, the goals as a set, and the regions.
    pub group: Vec<Symmetry>,
}

impl Regions {
    /// As many as can be found that some goal does not fill, and then the most symmetric.
    pub fn new(board: &Board, start: Position, goals: &[Position]) -> Self {
        let mut all = closed_sets(board, start);
        all.retain(|&set| goals.iter().any(|goal| goal.0 & set != set));
        let mut whole = Symmetry::group(board, &[start]);
        whole.retain(|turn| goals.iter().all(|&goal| goals.contains(&turn.position(goal))));
        let packed = |group: Vec<Symmetry>| Self { sets: pack(&all, &group), group };
        let each = subgroups(&whole).into_iter().map(packed);
        each.max_by_key(|found| (found.sets.len(), found.group.len()))
            .expect("a group has a subgroup")
    }

    pub fn sets(&self) -> impl Iterator<Item = Position> {
        self.sets.iter().copied().map(Position)
    }

    /// The region that `hole` is in.
    pub fn of(&self, hole: Hole) -> Option<Position> {
        self.sets.iter().find(|&set| set & hole.bit() != 0).map(|&set| Position(set))
    }

    /// How many are full in `position`. No move lowers this by more than one.
    pub fn full_in(&self, position: Position) -> u32 {
        self.sets.iter().filter(|&&set| position.0 & set == set).count() as u32
    }

    /// No game from `start` reaches one of `goals`, which have equally many pegs, in fewer moves.
    pub fn bound(&self, start: Position, goals: &[Position]) -> u32 {
        let to = |&goal: &Position| {
            self.full_in(start).saturating_sub(self.full_in(goal)).max(u32::from(goal != start))
        };
        goals.iter().map(to).min().unwrap_or(0)
    }
}

/// The regions within `pegs` that hold no smaller one.
fn closed_sets(board: &Board, pegs: Position) -> Vec<u128> {
    let (mut closed, mut seen) = (Vec::new(), BTreeSet::new());
    let mut open: Vec<_> = board.pegs(pegs).map(Hole::bit).collect();
    while let Some(set) = open.pop() {
        match board.jumps().iter().find(|jump| jump.holes() & set == jump.over().bit()) {
            None => closed.push(set),
            Some(jump) => open.extend(
                ([jump.from(), jump.to()].into_iter().map(|end| set | end.bit()))
                    .filter(|&set| set & !pegs.0 == 0 && set.count_ones() <= LARGEST)
                    .filter(|&set| seen.insert(set)),
            ),
        }
    }
    let is_least = |&set: &u128| closed.iter().all(|&other| other == set || other & set != other);
    closed.iter().copied().filter(is_least).collect()
}

/// Every group of a board's symmetries is made by two of them.
fn subgroups(whole: &[Symmetry]) -> Vec<Vec<Symmetry>> {
    let quotients: Vec<Vec<_>> =
        whole.iter().map(|a| whole.iter().map(|b| a.on_to(b, whole)).collect()).collect();
    let made_by = |a: usize, b: usize| {
        let mut members = BTreeSet::from([0, a, b]);
        loop {
            let pairs = members.iter().flat_map(|&a| members.iter().map(move |&b| (a, b)));
            let more: BTreeSet<_> = pairs.map(|(a, b)| quotients[a][b]).collect();
            if std::mem::replace(&mut members, more).len() == members.len() {
                return members;
            }
        }
    };
    let all: BTreeSet<_> =
        (0..whole.len()).flat_map(|a| (0..=a).map(move |b| made_by(a, b))).collect();
    all.iter().map(|members| members.iter().map(|&index| whole[index].clone()).collect()).collect()
}

/// Many disjoint ones of `sets`, with all their images under `group`.
fn pack(sets: &[u128], group: &[Symmetry]) -> Vec<u128> {
    let orbit = |&set: &u128| -> BTreeSet<_> {
        group.iter().map(|turn| turn.position(Position(set)).0).collect()
    };
    let union = |orbit: &BTreeSet<u128>| orbit.iter().fold(0, |all, set| all | set);
    let mut orbits: Vec<_> = sets.iter().map(orbit).map(|orbit| (union(&orbit), orbit)).collect();
    orbits.retain(|(all, orbit)| {
        all.count_ones() == orbit.iter().map(|set| set.count_ones()).sum::<u32>()
    });
    orbits.sort_unstable_by(|a, b| b.cmp(a));
    orbits.dedup();
    // Of two packings that leave the same holes to the orbits still to come, only the larger matters.
    let mut packings = vec![(0u128, Vec::<u128>::new())];
    for (index, (holes, orbit)) in orbits.iter().enumerate() {
        let to_come = orbits[index + 1..].iter().fold(0, |all, orbit| all | orbit.0);
        let with: Vec<_> = (packings.iter().filter(|(used, _)| used & holes == 0))
            .map(|(used, sets)| (used | holes, sets.iter().chain(orbit).copied().collect()))
            .collect();
        packings.extend(with);
        packings.iter_mut().for_each(|(used, _)| *used &= to_come);
        packings.sort_by_key(|(used, sets)| (*used, Reverse(sets.len())));
        packings.dedup_by_key(|(used, _)| *used);
        if packings.len() > CARRIED {
            packings
                .sort_by_key(|(used, sets)| i64::from(used.count_ones()) - 4 * sets.len() as i64);
            packings.truncate(CARRIED);
        }
    }
    packings.swap_remove(0).1
}
