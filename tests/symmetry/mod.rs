//! What is counted up to symmetry, against brute force; and random boards of lines.

mod any_board;
mod brute_force;
mod figures;
mod labelled;

use std::collections::BTreeSet;
use std::fs;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde_json::{Value, json};

use crate::common::Home;

/// A board of lines. Hole `n` is named `hn`, and is bit `n` of a position's number.
#[derive(Clone, Debug)]
struct Lines {
    holes: usize,
    /// Each with its lesser end first.
    lines: BTreeSet<[usize; 3]>,
}

impl Lines {
    fn new(holes: usize, lines: impl IntoIterator<Item = [usize; 3]>) -> Self {
        let proper = lines.into_iter().filter(|[a, b, c]| a != b && b != c && a != c);
        Self { holes, lines: proper.map(|[a, b, c]| [a.min(c), b, a.max(c)]).collect() }
    }

    /// A jump along any two edges of a graph.
    fn of_graph(holes: usize, joins: impl Fn(usize, usize) -> bool) -> Self {
        let triples = (0..holes.pow(3)).map(|n| [n / holes / holes, n / holes % holes, n % holes]);
        Self::new(holes, triples.filter(|&[a, b, c]| joins(a, b) && joins(b, c)))
    }

    fn complete(holes: usize) -> Self {
        Self::of_graph(holes, |_, _| true)
    }

    /// So many separate rings of `size` holes.
    fn rings(rings: usize, size: usize) -> Self {
        let line = |hole| [0, 1, 2].map(|step| hole / size * size + (hole + step) % size);
        Self::new(rings * size, (0..rings * size).map(line))
    }

    fn torus(columns: usize, rows: usize) -> Self {
        let holes = columns * rows;
        let down = (0..holes).map(|hole| [0, 1, 2].map(|step| (hole + step * columns) % holes));
        Self::new(holes, Self::rings(rows, columns).lines.into_iter().chain(down))
    }

    /// Up to `most` random lines. Random boards are seldom symmetric, so each line comes with its images under
    /// up to two random permutations, as far as there is room.
    fn random(holes: usize, most: usize, random: &mut Random) -> Self {
        let maps: Vec<_> = (0..random.below(3)).map(|_| random.permutation(holes)).collect();
        let mut fresh: Vec<_> = (0..1 + random.below(if maps.is_empty() { most } else { 3 }))
            .map(|_| [(); 3].map(|()| random.below(holes)))
            .collect();
        let mut lines = BTreeSet::new();
        while let Some(line) = fresh.pop().filter(|_| lines.len() < most) {
            if lines.insert(line) {
                fresh.extend(maps.iter().map(|map| line.map(|hole| map[hole])));
            }
        }
        Self::new(holes, lines)
    }

    /// A folder that has this board as `b.json`, with hole 0 empty.
    fn saved(&self) -> Home {
        let name = |hole| format!("h{hole}");
        let holes: Vec<_> = (0..self.holes).rev().map(name).collect();
        let lines: Vec<_> = self.lines.iter().map(|line| line.map(name)).collect();
        let (home, board) = (Home::new(), json!({"holes": holes, "lines": lines, "empty": ["h0"]}));
        fs::write(home.path("b.json"), board.to_string()).unwrap();
        home
    }
}

struct Random(ChaCha8Rng);

impl Random {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn permutation(&mut self, holes: usize) -> Vec<usize> {
        let mut images = Vec::from_iter(0..holes);
        (1..holes).for_each(|hole| images.swap(hole, self.below(hole + 1)));
        images
    }
}

/// The JSON records that a command prints, one a line.
fn records(home: &Home, line: &str) -> Vec<Value> {
    let text = home.text(&format!("{line} --json"));
    text.lines().map(|record| serde_json::from_str(record).unwrap()).collect()
}

/// One field of each layer of a summary or a census.
fn by_depth(summary: &Value, field: &str) -> Vec<usize> {
    let layers = summary["layers"].as_array().unwrap().iter();
    layers
        .map(|layer| {
            layer[field].as_u64().unwrap_or_else(|| panic!("no {field} in {layer}")) as usize
        })
        .collect()
}

/// The position, the verdict and the solutions in each row that `export labelled` prints with those flags.
fn labelled_rows(home: &Home, flags: &str) -> Vec<[u64; 3]> {
    let row = |row: &str| {
        let cells: Vec<_> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        cells.try_into().unwrap()
    };
    home.text(&format!("lastpeg-query export labelled {flags}")).lines().skip(1).map(row).collect()
}
