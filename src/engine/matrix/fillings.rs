//! The ways to fill a set of holes, numbered from zero.

use std::ops::BitXor;

use super::split::neighbours;
use crate::peg::{Board, COLOUR_BITS, Direction, Position, Symmetry, colours, places};

/// A number of pegs and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(u16);

impl Group {
    pub fn new(pegs: u32, colour: u8) -> Self {
        Self((pegs as u16) << COLOUR_BITS | u16::from(colour))
    }

    /// All that so many holes can have, by their indexes.
    pub fn all(holes: usize) -> impl Iterator<Item = Self> {
        (0..(holes as u16 + 1) << COLOUR_BITS).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn pegs(self) -> u32 {
        (self.0 >> COLOUR_BITS).into()
    }

    pub fn colour(self) -> u8 {
        (self.0 % (1 << COLOUR_BITS)) as u8
    }

    /// The group that brings this one and `other` to so many `pegs` and to the colour zero.
    pub fn rest(self, other: Self, pegs: u32) -> Option<Self> {
        let left = pegs.checked_sub(self.pegs() + other.pegs())?;
        Some(Self::new(left, self.colour() ^ other.colour()))
    }
}

/// What a step does to some holes: it flips those of `flipped`, which then have the pegs of `after`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub flipped: u32,
    pub after: u32,
}

impl Change {
    /// The filling that this takes to `filling`, if there is one.
    #[inline]
    pub fn source(self, filling: u32) -> Option<u32> {
        (filling & self.flipped == self.after).then_some(filling ^ self.flipped)
    }
}

/// Bit `i` of a filling is the peg in hole `places[i]`.
pub struct Fillings {
    pub holes: u64,
    places: Vec<usize>,
    /// By bit, the holes that hang together with its own.
    components: Vec<u64>,
    colours: Vec<u8>,
}

impl Fillings {
    /// Holes that hang together get neighbouring bits. The fillings of a cross's two arms then run through
    /// one arm for each filling of the other, and the repeats in a layer lie close enough to be compressed.
    pub fn new(board: &Board, holes: u64) -> Self {
        let (neighbours, colours) = (neighbours(board), colours(board));
        let wider = |set: u64| places(set).fold(0, |all, place| all | neighbours[place]) & holes;
        let component = |place: usize| places(holes).fold(1 << place, |set, _| wider(set));
        let mut places: Vec<_> = places(holes).collect();
        places.sort_by_cached_key(|&place| component(place));
        let colours = sums(places.iter().map(|&place| colours[place]));
        let components = places.iter().map(|&place| component(place)).collect();
        Self { holes, places, components, colours }
    }

    pub fn all(&self) -> std::ops::Range<u32> {
        0..1 << self.places.len()
    }

    pub fn groups(&self) -> impl Iterator<Item = Group> + use<> {
        Group::all(self.places.len())
    }

    pub fn group(&self, filling: u32) -> Group {
        Group::new(filling.count_ones(), self.colours[filling as usize])
    }

    /// The filling that the position `number` has.
    pub fn of(&self, number: u64) -> u32 {
        self.places.iter().rfold(0, |filling, place| filling << 1 | (number >> place & 1) as u32)
    }

    /// The number of the position that has only the pegs of `filling`.
    pub fn number(&self, filling: u32) -> u64 {
        places(filling.into()).map(|bit| 1 << self.places[bit]).sum()
    }

    /// The image of each filling under `symmetry`, which takes these holes to those of `onto`.
    pub fn images(&self, symmetry: &Symmetry, onto: &Self) -> Vec<u32> {
        sums(self.places.iter().map(|place| onto.of(symmetry.number(1 << place))))
    }

    /// What the step of each of the board's jumps does here.
    pub fn changes(&self, board: &Board, direction: Direction) -> Vec<Change> {
        let of = |holes: u128| self.of(Position(holes).number());
        let change = |&jump| {
            let (before, flipped) = (direction.pegs_before(jump), crate::peg::Jump::holes(jump));
            Change { flipped: of(flipped), after: of(before ^ flipped) }
        };
        board.jumps().iter().map(change).collect()
    }

    /// Each filling with its bits in another order: among the holes that hang together, the higher the `rank` of
    /// one, the higher its bit.
    pub fn reordered(&self, rank: impl Fn(usize) -> usize) -> Vec<u32> {
        let ranks = self.places.iter().zip(&self.components).map(|(&it, &set)| (set, rank(it), it));
        let ranks = Vec::from_iter(ranks);
        sums(ranks.iter().map(|own| 1 << ranks.iter().filter(|&other| other < own).count()))
    }

    /// For each filling, the fewest of `changes` that lead to it from one of `origins`.
    pub fn distances(&self, changes: &[Change], origins: &[Position]) -> Vec<u8> {
        let mut changes: Vec<_> = changes.iter().filter(|change| change.flipped != 0).collect();
        changes.sort_unstable();
        changes.dedup();
        let mut distances = vec![u8::MAX; self.all().len()];
        let mut queue: Vec<_> = origins.iter().map(|origin| self.of(origin.number())).collect();
        queue.iter().for_each(|&filling| distances[filling as usize] = 0);
        for index in 0.. {
            let Some(&from) = queue.get(index) else { break };
            for change in &changes {
                let to = from ^ change.flipped;
                if change.source(to).is_some() && distances[to as usize] == u8::MAX {
                    distances[to as usize] = (distances[from as usize] + 1).min(u8::MAX - 1);
                    queue.push(to);
                }
            }
        }
        distances
    }
}

/// The XOR of each subset of `terms`. Each term doubles the subsets so far.
fn sums<T: BitXor<Output = T> + Copy + Default>(terms: impl Iterator<Item = T>) -> Vec<T> {
    terms.fold(vec![T::default()], |mut all, term| {
        let known = all.len();
        all.extend_from_within(..);
        all[known..].iter_mut().for_each(|sum| *sum = *sum ^ term);
        all
    })
}
