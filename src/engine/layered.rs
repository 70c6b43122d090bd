//! Breadth-first search in memory, one layer of states for each step.
//!
//! Every step of a solitaire game removes as much, so a state can be met again only within its own
//! layer. A [`Search`] says what a state is, what value is merged where two ways meet (nothing, a
//! count or a cost), and which states are kept. Keeping only the best of each layer makes it a beam
//! search. Results never depend on the number of threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::pagoda::Word;
use crate::base::{Limits, Result, Size};
use crate::peg::Position;

/// A layer up to this size is done in one piece, on one thread.
pub const PIECE: usize = 2048;

/// So many bytes fit any memory limit, which saves small searches from asking for it.
const LITTLE: usize = 2 << 20;

/// What a layer is a set of. No step leads to the default, which marks an empty slot.
pub trait State: Copy + Default + Eq + Send + Sync {
    /// A hash whose high bits depend on all of the state.
    fn spread(self) -> u64;
}

impl<W: Word> State for W {
    #[inline(always)]
    fn spread(self) -> u64 {
        self.mixed()
    }
}

impl State for Position {
    #[inline(always)]
    fn spread(self) -> u64 {
        self.0.mixed()
    }
}

/// Stands for the hole of the moving peg where no peg can go on with a move.
pub const AT_REST: u8 = u8::MAX;

/// A position, and the hole of a peg that is in the middle of a move.
impl<S: State> State for (S, u8) {
    #[inline(always)]
    fn spread(self) -> u64 {
        (self.0.spread() ^ u64::from(self.1)).mixed()
    }
}

/// A state with its value.
pub type Node<S> = (<S as Search>::State, <S as Search>::Value);

/// The parameters of a layered search.
pub trait Search: Sync {
    type State: State;
    type Value: Clone + Default + Send + Sync;
    /// What is remembered of a node once it has been expanded.
    type Past;

    /// The nodes that `parents` lead to, copies and all. The first parent has that index in its layer.
    fn successors(&self, parents: &[Node<Self>], first: usize) -> Result<Vec<Node<Self>>>;

    /// Takes into `kept` the value of another way to the same state.
    fn merge(&self, _kept: &mut Self::Value, _other: &Self::Value) -> Result<()> {
        Ok(())
    }

    /// Drops nodes from a part of the new layer, once their copies are merged. Parts run in parallel.
    fn prune(&self, _part: &mut Vec<Node<Self>>) {}

    /// What goes on from the whole new layer. If that is nothing, the search ends.
    fn keep(&mut self, layer: Vec<Node<Self>>) -> Result<Vec<Node<Self>>> {
        Ok(layer)
    }

    fn past(node: Node<Self>) -> Self::Past;
}

/// Where a search has ended.
pub struct Layers<P, N> {
    /// The layers that have been expanded, from the first.
    pub past: Vec<Vec<P>>,
    /// The last layer.
    pub frontier: Vec<N>,
}

/// Searches from the layer `first` for so many `steps`, or until nothing is kept.
pub fn run<S: Search>(
    search: &mut S,
    first: Vec<Node<S>>,
    steps: u32,
    limits: &Limits,
) -> Result<Layers<S::Past, Node<S>>> {
    let (mut past, mut frontier, mut held, allowed) = (Vec::new(), first, 0, OnceLock::new());
    for _ in 0..steps {
        let fit = |more: usize| match held + size_of_val(&frontier[..]) + more {
            bytes if bytes <= LITTLE => Ok(()),
            bytes if Size(bytes as u64) <= *allowed.get_or_init(|| limits.memory()) => Ok(()),
            _ => Err(limits.out_of_memory("the positions of the search don't fit")),
        };
        let next = expand(search, &frontier, &fit, limits)?;
        let next = search.keep(next)?;
        if next.is_empty() {
            break;
        }
        let mut done: Vec<_> =
            std::mem::replace(&mut frontier, next).into_iter().map(S::past).collect();
        done.shrink_to_fit();
        held += size_of_val(&done[..]);
        past.push(done);
    }
    Ok(Layers { past, frontier })
}

/// What is remembered of each layer of that search, the last one too.
pub fn layers<S: Search>(
    search: &mut S,
    first: Vec<Node<S>>,
    steps: u32,
    limits: &Limits,
) -> Result<Vec<Vec<S::Past>>> {
    let Layers { mut past, frontier } = run(search, first, steps, limits)?;
    past.push(frontier.into_iter().map(S::past).collect());
    Ok(past)
}

/// The layer after `layer`, in an order that depends on that alone.
///
/// Most states are found several times. Those of a large layer are dealt by their hashes into buckets
/// that fit the processor's cache, where the copies meet.
fn expand<S: Search>(
    search: &S,
    layer: &[Node<S>],
    fit: &(impl Fn(usize) -> Result<()> + Sync),
    limits: &Limits,
) -> Result<Vec<Node<S>>> {
    if layer.len() <= PIECE {
        limits.check()?;
        return merged(search, &[&search.successors(layer, 0)?], 0);
    }
    let (bits, len) = ((layer.len() / PIECE).ilog2().clamp(2, 10), PIECE.max(layer.len() >> 10));
    let bytes = AtomicUsize::new(0);
    let hold =
        |more: usize| fit(bytes.fetch_add(more, Relaxed) + more).and_then(|()| limits.check());
    let piece = |(index, parents): (usize, &[Node<S>])| {
        let piece = dealt(search.successors(parents, index * len)?, bits);
        hold(size_of_val(&piece.0[..])).map(|()| piece)
    };
    let pieces = layer.par_chunks(len).enumerate().map(piece).collect::<Result<Vec<_>>>()?;
    let bucket = |index: usize| {
        let parts = pieces.iter().map(|(nodes, ends)| &nodes[ends[index]..ends[index + 1]]);
        let bucket = merged(search, &parts.collect::<Vec<_>>(), bits)?;
        hold(size_of_val(&bucket[..])).map(|()| bucket)
    };
    let buckets = (0..1 << bits).into_par_iter().map(bucket).collect::<Result<Vec<_>>>()?;
    drop(pieces);
    Ok(buckets.concat())
}

/// `nodes` in order of the top `bits` bits of their hashes, and the bounds of each bucket.
fn dealt<S: State, V: Clone + Default>(nodes: Vec<(S, V)>, bits: u32) -> (Vec<(S, V)>, Vec<usize>) {
    let bucket = |state: S| (state.spread() >> (64 - bits)) as usize;
    // Counted two places up, each entry moves on from its bucket's start to its end.
    let mut bounds = vec![0; (1 << bits) + 2];
    nodes.iter().for_each(|node| bounds[bucket(node.0) + 2] += 1);
    (2..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
    let mut dealt = vec![Default::default(); nodes.len()];
    for node in nodes {
        let next = &mut bounds[bucket(node.0) + 1];
        dealt[*next] = node;
        *next += 1;
    }
    (dealt, bounds)
}

/// The states of `parts`, whose hashes agree in their top `spent` bits: each once, in the order of
/// its first copy, and pruned.
fn merged<S: Search>(search: &S, parts: &[&[Node<S>]], spent: u32) -> Result<Vec<Node<S>>> {
    let has_values = size_of::<S::Value>() > 0;
    let len = parts.iter().map(|part| part.len()).sum::<usize>();
    let (empty, slots) = (S::State::default(), (len + len / 2 + 2).next_power_of_two());
    let (mut table, mut places) = (vec![empty; slots], vec![0; if has_values { slots } else { 0 }]);
    let (mut found, mut kept) = (vec![Node::<S>::default(); len], 0);
    for node @ &(state, _) in parts.iter().copied().flatten() {
        let mut slot = (state.spread() << spent >> (64 - slots.ilog2())) as usize;
        // One test that seldom holds, in place of two that can't be predicted.
        while u8::from(table[slot] == empty) + u8::from(table[slot] == state) == 0 {
            slot = (slot + 1) & (slots - 1);
        }
        let is_new = std::mem::replace(&mut table[slot], state) == empty;
        if has_values && !is_new {
            search.merge(&mut found[places[slot]].1, &node.1)?;
            continue;
        } else if has_values {
            places[slot] = kept;
        }
        found[kept] = node.clone();
        kept += usize::from(is_new);
    }
    found.truncate(kept);
    search.prune(&mut found);
    found.shrink_to_fit();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Limit;

    /// Sets one more of so many bits at each step, and counts the orders in which that was done.
    struct Subsets(u32);

    impl Search for Subsets {
        type State = u64;
        type Value = u64;
        type Past = u64;

        fn successors(&self, parents: &[(u64, u64)], _: usize) -> Result<Vec<(u64, u64)>> {
            let steps = |&(set, ways): &(u64, u64)| {
                (0..self.0)
                    .filter(move |bit| set >> bit & 1 == 0)
                    .map(move |bit| (set | 1 << bit, ways))
            };
            Ok(parents.iter().flat_map(steps).collect())
        }

        fn merge(&self, kept: &mut u64, other: &u64) -> Result<()> {
            *kept += other;
            Ok(())
        }

        fn past((set, _): (u64, u64)) -> u64 {
            set
        }
    }

    #[test]
    fn copies_are_merged_in_small_layers_and_in_large_ones() {
        let layers = run(&mut Subsets(16), vec![(0, 1)], 20, &Limits::default()).unwrap();
        let sizes: Vec<_> = layers.past.iter().map(Vec::len).collect();
        assert_eq!(sizes[..9], [1, 16, 120, 560, 1820, 4368, 8008, 11440, 12870]);
        assert_eq!((sizes.len(), layers.frontier), (16, vec![(0xffff, (1..=16).product())]));
    }

    #[test]
    fn a_search_that_outgrows_the_memory_is_undecided() {
        let limits = Limits::default().with_memory(Size(4 << 20));
        let error = run(&mut Subsets(40), vec![(0, 1)], 20, &limits).err().unwrap();
        assert_eq!(error.limit(), Some(Limit::Memory));
    }
}
