//! Which of a position's winning jumps a rank falls in, for each way that the position may be turned.

use std::hint::select_unpredictable;
use std::ops::Sub;

use ruint::aliases::U512;
use wide::i16x16;

use crate::base::Count;
use crate::peg::MOST_SYMMETRIES;
use crate::store::StoredTile;

/// An integer wide enough for the solutions from the first position, and so from any later one.
pub trait Number: Copy + Default + Ord + Send + Sync + Sub<Output = Self> {
    fn count(tile: &StoredTile, ordinal: usize) -> Self;

    /// The sum, which only the counts of a damaged table can make wrap.
    fn plus(self, other: Self) -> Self;
}

macro_rules! number {
    ($type:ty, $count:expr) => {
        impl Number for $type {
            #[inline(always)]
            fn count(tile: &StoredTile, ordinal: usize) -> Self {
                $count(tile, ordinal)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    };
}

number!(u64, |tile: &StoredTile, ordinal| tile.short_count(ordinal) as u64);
number!(u128, StoredTile::short_count);
number!(U512, |tile: &StoredTile, ordinal| Count::from_bytes(tile.count(ordinal)).0);

/// A number for each symmetry, padded to fill a vector.
pub type ByTurn = [i16; TURNS];
pub const TURNS: usize = MOST_SYMMETRIES.next_power_of_two();

/// A jump, and the solutions after it.
#[derive(Clone, Copy, Default)]
pub struct Edge<N> {
    pub solutions: N,
    /// The `order` of the party that takes it.
    pub order: u64,
    pub jump: u16,
    /// Takes the position that it leads to to where that is kept.
    pub symmetry: u8,
}

/// The edges of one position, sorted for every turn at once.
#[derive(Default)]
pub struct Fork<N> {
    /// For each turn, the edges in the order of their turned jumps, and the solutions before each and
    /// after the last.
    order: Vec<ByTurn>,
    sums: Vec<[N; TURNS]>,
}

impl<N: Number> Fork<N> {
    /// `turned` has the images of each jump under so many `turns`.
    #[inline(always)]
    pub fn sort(&mut self, edges: &[Edge<N>], turned: &[ByTurn], turns: usize) {
        let (Self { order, sums }, turns) = (self, turns.min(TURNS));
        order.resize(edges.len(), ByTurn::default());
        sums.resize(edges.len() + 1, [N::default(); TURNS]);
        let images = |edge: &Edge<N>| i16x16::new(turned[usize::from(edge.jump)]);
        for (edge, index) in edges.iter().zip(0..) {
            // An edge's place in the order is the number of those before it: for all turns at once.
            // A lane that compares true is -1.
            let own = images(edge);
            let places =
                edges.iter().fold(i16x16::ZERO, |sum, other| sum - images(other).simd_lt(own));
            for (turn, &place) in places.as_array().iter().enumerate().take(turns) {
                order[place as usize][turn] = index;
                sums[place as usize + 1][turn] = edge.solutions;
            }
        }
        for place in 1..sums.len() {
            let ([.., before], [own, ..]) = sums.split_at_mut(place) else { break };
            // Four at a time, which is a vector of the narrowest.
            let fours = own.as_chunks_mut::<4>().0.iter_mut().zip(before.as_chunks::<4>().0);
            for (own, before) in fours.take(turns.div_ceil(4)) {
                *own = std::array::from_fn(|turn| own[turn].plus(before[turn]));
            }
        }
    }

    /// Its parts, for a loop to keep in registers.
    #[inline(always)]
    pub fn sorted(&self) -> Sorted<'_, N> {
        Sorted { order: &self.order, sums: &self.sums[..=self.order.len()] }
    }
}

#[derive(Clone, Copy)]
pub struct Sorted<'a, N> {
    order: &'a [ByTurn],
    sums: &'a [[N; TURNS]],
}

impl<N: Number> Sorted<'_, N> {
    /// The edge that `rank` falls in, and its rank among the solutions that begin so. `None` if the
    /// edges have too few solutions. No branch depends on the rank.
    #[inline(always)]
    pub fn choose(self, rank: N, turn: usize) -> Option<(usize, N)> {
        let (mut passed, mut before) = (0, N::default());
        for sums in &self.sums[1..] {
            let sum = sums[turn % TURNS];
            passed += usize::from(sum <= rank);
            before = select_unpredictable(sum <= rank, sum, before);
        }
        Some((self.order.get(passed)?[turn % TURNS] as usize, rank - before))
    }
}

/// As [`Sorted::choose`], where too few ranks are asked about to pay for the sorting.
#[inline(always)]
pub fn choose_unsorted<N: Number>(
    edges: &[Edge<N>],
    turned: &[ByTurn],
    mut rank: N,
    turn: usize,
) -> Option<(usize, N)> {
    let mut passed = 0;
    loop {
        // The least key above those that have been passed. A key is a turned jump and then an index.
        let mut least = u32::MAX;
        for (edge, index) in edges.iter().zip(0..) {
            let key = (turned[usize::from(edge.jump)][turn % TURNS] as u32) << 16 | index;
            least = least.min(select_unpredictable(key >= passed, key, u32::MAX));
        }
        let index = usize::from(least as u16);
        let solutions = edges.get(index)?.solutions;
        if rank < solutions {
            return Some((index, rank));
        }
        (rank, passed) = (rank - solutions, least + 1);
    }
}
