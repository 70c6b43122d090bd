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

impl Chunk {
    /// The chunks of a part, which have the least filling of each orbit.
    ///
    /// The fewer jumps a filling needs, the more often it is reached. So lanes go by those `distances`, and
    /// the positions gather in one corner of each matrix, which leaves many rows and squares empty. Symmetric
    /// fillings come last, since they are counted apart.
    pub fn all(
        part: usize,
        fillings: &Fillings,
        group: &[Symmetry],
        distances: &[u8],
    ) -> Vec<Self> {
        let keeping = group.iter().filter(|turn| turn.number(fillings.holes) == fillings.holes);
        let images: Vec<_> = keeping.map(|turn| fillings.images(turn, fillings)).collect();
        let images_of = |filling: u32| images.iter().map(move |images| images[filling as usize]);
        let fixing = |filling: u32| images_of(filling).filter(|&image| image == filling).count();
        let rank = |filling: u32| (fillings.group(filling), filling);
        let is_least =
            |&filling: &u32| images_of(filling).all(|image| rank(image) >= rank(filling));
        let order = |it: u32| (fillings.group(it), fixing(it), distances[it as usize], it);
        let mut lanes: Vec<_> =
            fillings.all().into_par_iter().filter(is_least).map(order).collect();
        lanes.par_sort_unstable();

        let chunk = |lanes: &[(Group, usize, u8, u32)]| {
            let numbers: Vec<_> = lanes.iter().map(|lane| fillings.number(lane.3)).collect();
            let those = |test: &dyn Fn(usize) -> bool| {
                Block::of(|lane| usize::from(lane) < lanes.len() && test(lane.into()))
            };
            let alike = lanes.chunk_by(|a, b| a.1 == b.1).map(|alike| alike[0].1);
            let orbit =
                |fixing| ((images.len() / fixing) as u64, those(&|at| lanes[at].1 == fixing));
            let fixed = |turn: &Symmetry| those(&|at| turn.number(numbers[at]) == numbers[at]);
            Self {
                part,
                group: lanes[0].0,
                fillings: lanes.iter().map(|lane| lane.3).collect(),
                orbits: alike.map(orbit).collect(),
                fixed: group.iter().map(fixed).collect(),
                numbers,
            }
        };
        let groups = lanes.par_chunk_by(|a, b| a.0 == b.0);
        groups.flat_map_iter(|lanes| lanes.chunks(SIDE).map(chunk)).collect()
    }
}
