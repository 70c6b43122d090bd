//! The symmetries of a board of lines that searches fold by.
//!
//! A search folds by at most [`MOST_SYMMETRIES`]. Any group of them is sound, so a board with more, or one
//! whose symmetries take too long to find, gets a part of its group. Stores depend on which part that is, so
//! nothing here may change what is found, or in which order.

use std::collections::BTreeSet;

use super::graph::{Map, Triple};

/// A board on a lattice has at most the twelve symmetries of a hexagon, and of any other no more are used.
pub(crate) const MOST_SYMMETRIES: usize = 12;

/// A subgroup is chosen from among the first so many.
const SOUGHT: usize = 96;
/// The images that the search may try.
const TRIES: usize = 200_000;

/// A group of symmetries, with the identity first.
pub fn chosen(holes: usize, lines: &[Triple]) -> Vec<Map> {
    let mut search = Backtracker::new(holes, lines);
    search.extend(0);
    let mut group = BTreeSet::from([(0..holes).collect::<Map>()]);
    // Those that move the most holes come first, since they fold the most tiles together.
    search
        .found
        .sort_by_key(|map| map.iter().enumerate().filter(|&(hole, &image)| hole == image).count());
    for map in &search.found {
        group = closed(&group, map).unwrap_or(group);
    }
    group.into_iter().collect()
}

/// The group that `group` and `more` make, unless it is too large.
fn closed(group: &BTreeSet<Map>, more: &Map) -> Option<BTreeSet<Map>> {
    let (mut all, mut fresh) = (group.clone(), vec![more.clone()]);
    while let Some(map) = fresh.pop() {
        if all.insert(map.clone()) {
            let after =
                |first: &Map, second: &Map| first.iter().map(|&hole| second[hole]).collect::<Map>();
            fresh.extend(all.iter().flat_map(|other| [after(other, &map), after(&map, other)]));
        }
        if all.len() > MOST_SYMMETRIES {
            return None;
        }
    }
    Some(all)
}

/// A number for each hole that every symmetry keeps: a hash of the hole's lines, of theirs, and so on.
fn kinds(holes: usize, lines: &[Triple]) -> Vec<u64> {
    let mixed = |a: u64, b: u64| {
        (a.rotate_left(23) ^ b).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31)
    };
    (0..8).fold(vec![0; holes], |kinds, _| {
        let mut next: Vec<u64> = kinds.iter().map(|&kind| mixed(kind, 0)).collect();
        for &[a, b, c] in lines {
            let ends = mixed(kinds[a].min(kinds[c]), kinds[a].max(kinds[c]));
            for (hole, more) in [
                (a, mixed(kinds[b], kinds[c])),
                (c, mixed(kinds[b], kinds[a])),
                (b, mixed(ends, 1)),
            ] {
                next[hole] = next[hole].wrapping_add(more);
            }
        }
        next
    })
}

/// Gives the holes their images one by one, and backs out where a line has none.
struct Backtracker<'a> {
    lines: &'a [Triple],
    /// Each line, both ways.
    jumps: BTreeSet<Triple>,
    kinds: Vec<u64>,
    /// For each hole, a bit for each that shares a line with it.
    beside: Vec<u128>,
    /// The holes, each as closely tied to those before it as any, with the lines that it completes.
    order: Vec<(usize, Vec<usize>)>,
    images: Map,
    taken: u128,
    tries: usize,
    found: Vec<Map>,
}

impl<'a> Backtracker<'a> {
    fn new(holes: usize, lines: &'a [Triple]) -> Self {
        let set = |line: &Triple| line.iter().map(|&hole| 1u128 << hole).sum::<u128>();
        let mut beside = vec![0; holes];
        lines.iter().for_each(|line| line.iter().for_each(|&hole| beside[hole] |= set(line)));
        let (mut order, mut placed) = (Vec::new(), 0u128);
        while let Some(hole) = (0..holes)
            .filter(|hole| placed >> hole & 1 == 0)
            .max_by_key(|&hole| ((beside[hole] & placed).count_ones(), beside[hole] != 0))
        {
            placed |= 1 << hole;
            let completes =
                |&index: &usize| lines[index].contains(&hole) && set(&lines[index]) & !placed == 0;
            order.push((hole, (0..lines.len()).filter(completes).collect()));
        }
        let jumps = lines.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]).collect();
        let (kinds, images) = (kinds(holes, lines), vec![0; holes]);
        Self { lines, jumps, kinds, beside, order, images, taken: 0, tries: 0, found: Vec::new() }
    }

    /// Finds all that go on from the images of the first `done` holes. False if it had to stop short.
    fn extend(&mut self, done: usize) -> bool {
        let Some(&(hole, _)) = self.order.get(done) else {
            self.found.push(self.images.clone());
            return self.found.len() < SOUGHT;
        };
        let earlier =
            self.order[..done].iter().filter(|other| self.beside[hole] >> other.0 & 1 == 1);
        let beside: u128 = earlier.map(|other| 1 << self.images[other.0]).sum();
        for image in 0..self.images.len() {
            let is_like =
                self.kinds[image] == self.kinds[hole] && self.beside[image] & self.taken == beside;
            if self.taken >> image & 1 == 1 || !is_like {
                continue;
            }
            (self.images[hole], self.tries) = (image, self.tries + 1);
            let has_image = |&line: &usize| {
                self.jumps.contains(&self.lines[line].map(|hole| self.images[hole]))
            };
            let fits = self.order[done].1.iter().all(has_image);
            self.taken ^= 1 << image;
            if self.tries > TRIES || fits && !self.extend(done + 1) {
                return false;
            }
            self.taken ^= 1 << image;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::peg::{Orbits, testing};

    fn keeps(lines: &[Triple], map: &Map) -> bool {
        lines
            .iter()
            .map(|line| line.map(|hole| map[hole]))
            .all(|[a, b, c]| lines.contains(&[a, b, c]) || lines.contains(&[c, b, a]))
    }

    fn permutations(holes: usize) -> Vec<Map> {
        (0..holes).fold(vec![Vec::new()], |shorter, hole| {
            let longer = |map: &Map| {
                (0..=hole).map(|at| [&map[..at], &[hole], &map[at..]].concat()).collect::<Vec<_>>()
            };
            shorter.iter().flat_map(longer).collect()
        })
    }

    #[test]
    fn they_are_a_group_and_all_that_trying_every_permutation_finds_unless_those_are_too_many() {
        let (all, mut whole) = (permutations(6), 0);
        for seed in 0..300 {
            let mut random = Random::new(seed, 0);
            let line = |_| all[random.below(720) as usize][..3].try_into().unwrap();
            let lines: BTreeSet<Triple> =
                (0..seed % 7).map(line).map(|[a, b, c]: Triple| [a.min(c), b, a.max(c)]).collect();
            let lines = Vec::from_iter(lines);
            let (found, plain) =
                (chosen(6, &lines), all.iter().filter(|map| keeps(&lines, map)).count());
            assert!(found.iter().all(|map| keeps(&lines, map)) && found[0].is_sorted());
            let group: BTreeSet<_> = found.iter().cloned().collect();
            assert!(found.iter().all(|a| {
                found.iter().all(|b| group.contains(&a.iter().map(|&h| b[h]).collect::<Map>()))
            }));
            assert_eq!(found.len() == plain, plain <= MOST_SYMMETRIES, "{lines:?}");
            let orbits = Orbits::new(&testing::of_lines(6, &lines), &[]);
            assert_eq!((orbits.order(), orbits.is_folded()), (plain as u128, found.len() == plain));
            whole += usize::from(orbits.is_folded() && plain > 1);
        }
        assert!(whole > 50, "{whole}");
    }

    #[test]
    fn a_huge_group_gives_a_small_one() {
        let rows: Vec<_> = (0..42).map(|row| [3 * row, 3 * row + 1, 3 * row + 2]).collect();
        let found = chosen(128, &rows);
        assert!((2..=MOST_SYMMETRIES).contains(&found.len()));
        assert!(!Orbits::new(&testing::of_lines(128, &rows), &[]).is_folded());
    }
}
