//! Which fillings get a lane, and in what order.

use rayon::prelude::*;

use super::fillings::{Fillings, Group};
use crate::engine::bitset::{Block, SIDE};
use crate::peg::Symmetry;

/// Up to 256 fillings of one group, no two of which are images of each other.
pub struct Chunk {
    pub part: usize,
    pub group: Group,
    /// By lane: the filling, and the number of the position that has only its pegs.
    pub fillings: Vec<u32>,
    pub numbers: Vec<u64>,
    /// The lanes whose fillings have so many images within the part.
    pub orbits: Vec<(u64, Block)>,
    /// By symmetry, the lanes whose fillings it leaves as they are.
    pub fixed: Vec<Block>,
}

/// A filling with what decides its place, in that order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lane {
    /// What all lanes of a chunk share: the group, and which way their complements are paired with them.
    chunk: (Group, usize),
    /// How many symmetries leave it as it is.
    fixing: usize,
    order: (u16, u32),
    filling: u32,
}

impl Chunk {
    /// The chunks of a part, which have one filling of each orbit.
    ///
    /// The fewer jumps a filling needs, the more often it is reached. So lanes go by those `distances`, and
    /// the positions gather in one corner of each matrix, which leaves many rows and squares empty. Symmetric
    /// fillings come last, since they are counted apart.
    ///
    /// If they `are_paired`, the complements of a chunk's fillings have the same lanes of one chunk, as they are
    /// or under one symmetry.
    pub fn all(
        part: usize,
        fillings: &Fillings,
        group: &[Symmetry],
        (distances, are_paired): (&[u8], bool),
    ) -> Vec<Self> {
        let keeping = group.iter().filter(|turn| turn.number(fillings.holes) == fillings.holes);
        let images: Vec<_> = keeping.map(|turn| fillings.images(turn, fillings)).collect();
        let images_of = |filling: u32| images.iter().map(move |images| images[filling as usize]);
        let fixing = |filling: u32| images_of(filling).filter(|&image| image == filling).count();
        let rank = |filling: u32| (fillings.group(filling), filling);
        let least = |filling: u32| images_of(filling).map(rank).min();
        let lanes_of = |own: u32| {
            let other = if are_paired { own ^ (fillings.all().end - 1) } else { own };
            let distance = [own, other].map(|it| u16::from(distances[it as usize])).iter().sum();
            let lane = |filling: u32, kind: usize| {
                let order = (distance, own);
                Some(Lane {
                    chunk: (fillings.group(filling), kind),
                    fixing: fixing(own),
                    order,
                    filling,
                })
            };
            match images_of(own).position(|image| image == other) {
                Some(turn) => [lane(own, 2 + turn), None],
                None if least(other) < least(own) => [lane(own, 0), lane(other, 1)],
                None => [None, None],
            }
        };
        let orbits = fillings.all().into_par_iter().filter(|&it| least(it) == Some(rank(it)));
        let mut lanes: Vec<_> = orbits.flat_map_iter(lanes_of).flatten_iter().collect();
        lanes.par_sort_unstable();

        let chunk = |lanes: &[Lane]| {
            let numbers: Vec<_> = lanes.iter().map(|lane| fillings.number(lane.filling)).collect();
            let those = |test: &dyn Fn(usize) -> bool| {
                Block::of(|lane| usize::from(lane) < lanes.len() && test(lane.into()))
            };
            let alike = lanes.chunk_by(|a, b| a.fixing == b.fixing).map(|alike| alike[0].fixing);
            let orbit =
                |fixing| ((images.len() / fixing) as u64, those(&|at| lanes[at].fixing == fixing));
            let fixed = |turn: &Symmetry| those(&|at| turn.number(numbers[at]) == numbers[at]);
            Self {
                part,
                group: lanes[0].chunk.0,
                fillings: lanes.iter().map(|lane| lane.filling).collect(),
                orbits: alike.map(orbit).collect(),
                fixed: group.iter().map(fixed).collect(),
                numbers,
            }
        };
        let groups = lanes.par_chunk_by(|a, b| a.chunk == b.chunk);
        groups.flat_map_iter(|lanes| lanes.chunks(SIDE).map(chunk)).collect()
    }
}
