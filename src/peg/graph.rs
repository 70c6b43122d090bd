//! A board of lines as a coloured graph, whose automorphisms and canonical labelling nauty's algorithm finds.
//!
//! Each hole is a vertex. A line is two more, joined by an edge: one is joined to the line's middle, and the
//! other to both of its ends. So the graph's automorphisms are exactly the board's symmetries.

use canonaut::group::PermutationGroup;
use canonaut::structs::{SparseCanonautManager, SparseGraph};

/// The image of each hole.
pub type Map = Vec<usize>;

/// A line's holes, by their indexes. The second is its middle.
pub type Triple = [usize; 3];

/// Holes, and the lines between them. Only holes of one colour may be exchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    colours: Vec<u32>,
    /// In order, each with its lesser end first, so that equal graphs are written alike.
    lines: Vec<Triple>,
}

/// A graph's automorphisms.
pub struct Group {
    pub generators: Vec<Map>,
    /// How many there are, or `u128::MAX` if that is fewer.
    pub order: u128,
    /// For each hole, the least that it can be mapped to.
    pub orbits: Vec<u32>,
}

impl Graph {
    pub fn new(colours: Vec<u32>, lines: impl Iterator<Item = Triple>) -> Self {
        let mut lines: Vec<_> = lines.map(|[a, b, c]| [a.min(c), b, a.max(c)]).collect();
        lines.sort_unstable();
        Self { colours, lines }
    }

    /// This graph with `recolour(hole, colour)` as each hole's colour.
    pub fn recoloured(&self, recolour: impl Fn(usize, u32) -> u32) -> Self {
        let colours = self.colours.iter().enumerate().map(|(hole, &colour)| recolour(hole, colour));
        Self { colours: colours.collect(), lines: self.lines.clone() }
    }

    /// This graph with `order[0]` as its first hole, and so on.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let (colours, renamed) = (order.iter().map(|&hole| self.colours[hole]), inverse(order));
        Self::new(colours.collect(), self.lines.iter().map(|line| line.map(|hole| renamed[hole])))
    }

    /// The holes in classes, each rising, such that to exchange just two holes is a symmetry exactly if they
    /// are of one class. Such holes are called twins.
    pub fn twins(&self) -> Vec<Vec<usize>> {
        let are_twins = |one: usize, other: usize| {
            let swap = |hole| if hole == one || hole == other { one + other - hole } else { hole };
            let has_image = |line: &Triple| {
                let [a, b, c] = line.map(swap);
                [a, b, c] == *line || self.lines.binary_search(&[a.min(c), b, a.max(c)]).is_ok()
            };
            self.colours[one] == self.colours[other] && self.lines.iter().all(has_image)
        };
        let mut classes = Vec::<Vec<usize>>::new();
        for hole in 0..self.colours.len() {
            match classes.iter_mut().find(|class| are_twins(class[0], hole)) {
                Some(class) => class.push(hole),
                None => classes.push(vec![hole]),
            }
        }
        classes
    }

    pub fn group(&self) -> Group {
        let ((graph, colours), holes) = (self.encoded(), self.colours.len());
        let (mut nauty, mut generators) = (SparseCanonautManager::new(colours.len()), Vec::new());
        nauty.canonize_graph_with_generators(&graph, Some(&colours), |images| {
            generators.push(images[..holes].iter().map(|&image| image as usize).collect());
        });
        let order = nauty.group_order().unwrap_or(u128::MAX);
        Group { generators, order, orbits: nauty.orbits()[..holes].to_vec() }
    }

    /// The holes in an order that makes any two isomorphic graphs equal, once they are
    /// [reordered](Self::reordered) by theirs.
    pub fn canonical_order(&self) -> Vec<usize> {
        let (graph, colours) = self.encoded();
        let mut nauty = SparseCanonautManager::new(colours.len()).with_canonization();
        nauty.canonize_graph_with_colors(&graph, &colours);
        let vertices = nauty.labeling().iter().map(|&vertex| vertex as usize);
        vertices.filter(|&vertex| vertex < self.colours.len()).collect()
    }

    /// The edges, and the colour of each vertex. The holes come first.
    fn encoded(&self) -> (SparseGraph, Vec<u32>) {
        let (mut colours, mut edges) = (self.colours.clone(), Vec::new());
        for &[a, b, c] in &self.lines {
            let (middle, ends) = (colours.len(), colours.len() + 1);
            colours.extend([u32::MAX - 1, u32::MAX]);
            edges.extend([(b, middle), (middle, ends), (ends, a), (ends, c)]);
        }
        (SparseGraph::from_edges(colours.len(), &edges), colours)
    }
}

impl Group {
    /// Every one of them, which must be few.
    pub fn members(&self) -> Vec<Map> {
        let narrowed = |map: &Map| map.iter().map(|&image| image as u32).collect();
        let generators: Vec<_> = self.generators.iter().map(narrowed).collect();
        let members = PermutationGroup::from_generators(self.orbits.len(), &generators).elements();
        members.iter().map(|map| map.iter().map(|&image| image as usize).collect()).collect()
    }
}

pub fn inverse(map: &[usize]) -> Map {
    let mut inverse = vec![0; map.len()];
    map.iter().enumerate().for_each(|(hole, &image)| inverse[image] = hole);
    inverse
}
