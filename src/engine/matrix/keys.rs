//! The keys of a layer's matrices.

use super::fillings::{Fillings, Group};
use crate::peg::{Board, Position, Symmetry, colours, places};

/// A key is a filling of the key's holes, with the index of a whole position's colour in the bits above.
pub struct Keys {
    pub fillings: Fillings,
    /// The colours of the search's positions, and of each hole by its place.
    totals: Vec<u8>,
    colours: Vec<u8>,
    /// By key. A group's colour is what the two parts must add up to.
    pub groups: Vec<Group>,
    /// By group, in rising order.
    pub members: Vec<Vec<u32>>,
    /// By symmetry, and then by key.
    pub images: Vec<Vec<u32>>,
}

impl Keys {
    /// `origins` include each other's images.
    pub fn new(board: &Board, holes: u64, group: &[Symmetry], origins: &[Position]) -> Self {
        let (fillings, colours) = (Fillings::new(board, holes), colours(board));
        let mut examples: Vec<_> = origins.iter().map(|origin| origin.number()).collect();
        examples.sort_by_key(|&number| colour(&colours, number));
        examples.dedup_by_key(|number| colour(&colours, *number));
        let totals: Vec<_> = examples.iter().map(|&number| colour(&colours, number)).collect();
        let (groups, members, images) = (Vec::new(), Vec::new(), Vec::new());
        let mut keys = Self { fillings, totals, colours, groups, members, images };

        keys.members = keys.fillings.groups().map(|_| Vec::new()).collect();
        for (total, filling) in
            keys.totals.iter().flat_map(|t| keys.fillings.all().map(move |f| (t, f)))
        {
            let own = keys.fillings.group(filling);
            let group = Group::new(own.pegs(), own.colour() ^ total);
            keys.members[group.index()].push(keys.groups.len() as u32);
            keys.groups.push(group);
        }
        let images = |symmetry: &Symmetry| {
            let images = keys.fillings.images(symmetry, &keys.fillings);
            let firsts = examples.iter().map(|&number| keys.first_of(symmetry.number(number)));
            firsts.flat_map(|first| images.iter().map(move |image| first | image)).collect()
        };
        keys.images = group.iter().map(images).collect();
        keys
    }

    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// The first key of the colour of the position `number`, which is one of the search's.
    fn first_of(&self, number: u64) -> u32 {
        let index = self.totals.partition_point(|&total| total < colour(&self.colours, number));
        (index as u32) << self.fillings.holes.count_ones()
    }

    /// The key of the position `number`.
    pub fn of(&self, number: u64) -> u32 {
        self.first_of(number) | self.fillings.of(number)
    }

    /// The number of the position that has only the pegs of `key`.
    pub fn number(&self, key: u32) -> u64 {
        self.fillings.number(key % self.fillings.all().end)
    }
}

fn colour(colours: &[u8], number: u64) -> u8 {
    places(number).fold(0, |sum, place| sum ^ colours[place])
}
