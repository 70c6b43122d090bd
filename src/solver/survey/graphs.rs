//! How the games on a graph can end, from each vacancy.

use rustc_hash::FxHashMap;

use crate::base::{Error, Limits, Result, Size};
use crate::engine::depth_first::{DepthFirst, Fold, TranspositionTable};
use crate::peg::{SimpleGraph, places};

/// How many positions are expanded between two looks at the limits.
const AT_ONCE: usize = 1 << 16;

/// A graph of up to so many vertices has a slot for every position.
const FEW_VERTICES: usize = 12;

/// By the vertex that is empty at the start, the pegs that a game can have when no jump is left.
///
/// ```
/// use lastpeg::solver::GraphOutcomes;
///
/// let path = GraphOutcomes::of(&"Ch".parse()?, &lastpeg::Silent)?;
/// assert_eq!(path.fewest_pegs, [2, 1, 1, 2]);
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct GraphOutcomes {
    /// The fewest.
    pub fewest_pegs: Vec<u32>,
    /// The most.
    pub most_pegs: Vec<u32>,
}

impl GraphOutcomes {
    /// Goes through every game, on one thread. The graph may have up to 64 vertices.
    pub fn of<'a>(graph: &SimpleGraph, limits: impl Into<Limits<'a>>) -> Result<Self> {
        let (limits, vertices) = (limits.into(), graph.vertices());
        if vertices > 64 {
            return Err(Error::input(format_args!(
                "the graph has {vertices} vertices; all its games are searched, which takes at most 64"
            )));
        }
        let table = match vertices {
            ..=FEW_VERTICES => Lengths::Slots(vec![None; 1 << vertices]),
            _ => Lengths::Hashed(FxHashMap::default()),
        };
        let games = GameLengths(graph.neighbours.iter().map(|&set| set as u64).collect());
        let (mut search, pegs) = (DepthFirst::new(&games, table), vertices as u32 - 1);
        let mut outcomes = Self { fewest_pegs: Vec::new(), most_pegs: Vec::new() };
        for vacancy in 0..vertices {
            let [shortest, longest] = loop {
                match search.value(u64::MAX >> (64 - vertices) ^ 1 << vacancy, pegs, AT_ONCE) {
                    Some(lengths) => break lengths,
                    // An entry has 17 bytes, and a table that grows has up to 3.5 for each position.
                    None => limits
                        .fit("its positions", Size(60 * (search.expanded + AT_ONCE) as u64))
                        .and(limits.check())?,
                }
            };
            outcomes.fewest_pegs.push(pegs - u32::from(longest));
            outcomes.most_pegs.push(pegs - u32::from(shortest));
        }
        Ok(outcomes)
    }

    /// Whether one peg can be left from some vacancy.
    pub fn is_solvable(&self) -> bool {
        self.fewest_pegs.contains(&1)
    }

    /// Whether one peg can be left from each.
    pub fn is_freely_solvable(&self) -> bool {
        self.fewest_pegs.iter().all(|&pegs| pegs == 1)
    }
}

/// The jumps of the shortest and of the longest game, on the graph with these neighbours.
struct GameLengths(Vec<u64>);

impl Fold for &GameLengths {
    type State = u64;
    type Step = ();
    type Value = [u8; 2];

    fn leaf(&self, _: u64) -> [u8; 2] {
        [0, 0]
    }

    #[inline]
    fn steps(&self, pegs: u64) -> impl Iterator<Item = ((), u64)> {
        places(pegs).flat_map(move |over| {
            let (sources, targets) = (self.0[over] & pegs, self.0[over] & !pegs);
            let from = move |from: usize| {
                places(targets).map(move |to| ((), pegs ^ 1 << from ^ 1 << over ^ 1 << to))
            };
            places(if targets == 0 { 0 } else { sources }).flat_map(from)
        })
    }

    #[inline]
    fn add(&self, [shortest, longest]: [u8; 2], (): (), after: [u8; 2]) -> Option<[u8; 2]> {
        let shortest = if longest == 0 { u8::MAX } else { shortest };
        Some([shortest.min(after[0] + 1), longest.max(after[1] + 1)])
    }
}

enum Lengths {
    Slots(Vec<Option<[u8; 2]>>),
    Hashed(FxHashMap<u64, [u8; 2]>),
}

impl TranspositionTable<u64, [u8; 2]> for Lengths {
    #[inline]
    fn recall(&self, pegs: u64) -> Option<[u8; 2]> {
        match self {
            Self::Slots(slots) => slots[pegs as usize],
            Self::Hashed(table) => table.recall(pegs),
        }
    }

    #[inline]
    fn record(&mut self, pegs: u64, lengths: [u8; 2]) {
        match self {
            Self::Slots(slots) => slots[pegs as usize] = Some(lengths),
            Self::Hashed(table) => table.record(pegs, lengths),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::Silent;
    use crate::base::random::Random;

    /// Plays all games side by side, a jump at a time, and notes where any ends.
    fn plain(graph: &SimpleGraph, vacancy: usize) -> [u32; 2] {
        let arcs = Vec::from_iter(graph.edges().flat_map(|[a, b]| [[a, b], [b, a]]));
        let paths = arcs.iter().flat_map(|&[a, b]| {
            arcs.iter().filter(move |it| it[0] == b).map(move |it| [a, b, it[1]])
        });
        let jumps = Vec::from_iter(paths.map(|path| path.map(|vertex| 1u64 << vertex)));
        let (mut layer, mut ends) =
            (BTreeSet::from([(1 << graph.vertices()) - 1 - (1u64 << vacancy)]), Vec::new());
        while !layer.is_empty() {
            for pegs in std::mem::take(&mut layer) {
                let legal = jumps
                    .iter()
                    .filter(|[a, b, c]| pegs & a != 0 && pegs & b != 0 && pegs & c == 0);
                let next = Vec::from_iter(legal.map(|[a, b, c]| pegs ^ a ^ b ^ c));
                ends.extend(next.is_empty().then_some(pegs.count_ones()));
                layer.extend(next);
            }
        }
        [ends[ends.len() - 1], ends[0]]
    }

    #[test]
    fn random_graphs_agree_with_a_plain_search() {
        for seed in 0..140 {
            let (mut random, vertices) = (Random::new(seed, 0), 1 + seed as usize % 14);
            let mut graph = SimpleGraph::new(vertices);
            for _ in 0..random.below(2 * vertices as u64) {
                graph.join(
                    random.below(vertices as u64) as usize,
                    random.below(vertices as u64) as usize,
                );
            }
            let found = GraphOutcomes::of(&graph, &Silent).unwrap();
            for vacancy in 0..vertices {
                assert_eq!(
                    [found.fewest_pegs[vacancy], found.most_pegs[vacancy]],
                    plain(&graph, vacancy),
                    "{graph:?}"
                );
            }
        }
    }
}
