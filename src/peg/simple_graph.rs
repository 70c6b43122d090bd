//! A graph on which pegs jump along any two edges that meet.

/// A graph of up to 128 vertices, which are numbered from 0. It parses from graph6 or sparse6.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimpleGraph {
    /// By vertex, a bit for each neighbour.
    pub(crate) neighbours: Vec<u128>,
}

impl SimpleGraph {
    pub(crate) fn new(vertices: usize) -> Self {
        Self { neighbours: vec![0; vertices] }
    }

    /// A loop or a second edge allows no further jump, and changes nothing.
    pub(crate) fn join(&mut self, a: usize, b: usize) {
        self.neighbours[a] |= u128::from(a != b) << b;
        self.neighbours[b] |= u128::from(a != b) << a;
    }

    /// How many vertices it has.
    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    /// The edges, each with its lesser end first, in order of their greater ends.
    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = (0..self.vertices()).flat_map(|b| (0..b).map(move |a| [a, b]));
        pairs.filter(|&[a, b]| self.neighbours[b] >> a & 1 == 1)
    }
}
