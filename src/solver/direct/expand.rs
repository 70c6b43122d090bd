//! From one layer of positions to the next, each once.

use crate::base::Result;
use crate::engine::bitset::compiled_for;
use crate::engine::pagoda::Rules;
use crate::engine::pagoda::Word;
use crate::engine::pagoda::{Mesh, sift};
use rayon::prelude::*;

/// A layer up to this size is done in one piece, on one thread.
pub const PIECE: usize = 2048;

/// Polled between pieces of work; an error ends the search.
pub type Poll<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// The successors of `layer` that pass `meshes`, in an order that depends on the layer alone.
///
/// Most are found several times. A large layer's are dealt by their hash into buckets that fit the
/// processor's cache, where copies meet.
pub fn expand<W: Word>(rules: &Rules, layer: &[W], meshes: &[Mesh], poll: Poll) -> Result<Vec<W>> {
    // The first mesh saves the dealing of what it drops. The others see each position only once.
    let (first, others) = meshes.split_at(meshes.len().min(1));
    if layer.len() <= PIECE {
        poll()?;
        return Ok(distinct(rules, &[&successors(rules, layer, first)], 0, others));
    }
    let bits = (layer.len() / PIECE).ilog2().clamp(2, 10);
    let piece = |parents: &[W]| poll().map(|()| dealt(&successors(rules, parents, first), bits));
    let pieces = layer.par_chunks(PIECE.max(layer.len() >> 10)).map(piece);
    let pieces = pieces.collect::<Result<Vec<_>>>()?;
    let bucket = |index: usize| {
        let parts = pieces.iter().map(|(words, ends)| &words[ends[index]..ends[index + 1]]);
        poll().map(|()| distinct(rules, &parts.collect::<Vec<_>>(), bits, others))
    };
    let buckets = (0..1 << bits).into_par_iter().map(bucket).collect::<Result<Vec<_>>>()?;
    drop(pieces);
    Ok(buckets.concat())
}

/// Keeps the positions of `layer` that pass `meshes`.
pub fn sifted<W: Word>(rules: &Rules, mut layer: Vec<W>, meshes: &[Mesh]) -> Vec<W> {
    compiled_for(
        rules.kernel,
        #[inline(always)]
        || sift(meshes, &mut layer),
    );
    layer
}

fn successors<W: Word>(rules: &Rules, parents: &[W], meshes: &[Mesh]) -> Vec<W> {
    let mut found = Vec::with_capacity(12 * parents.len());
    compiled_for(
        rules.kernel,
        #[inline(always)]
        || parents.iter().for_each(|&parent| rules.each_successor(parent, |word| found.push(word))),
    );
    sifted(rules, found, meshes)
}

/// `words` in order of the top `bits` bits of their hashes, and the bounds of each bucket.
fn dealt<W: Word>(words: &[W], bits: u32) -> (Vec<W>, Vec<usize>) {
    let bucket = |word: W| (word.mixed() >> (64 - bits)) as usize;
    // Counted two places up, each entry moves on from its bucket's start to its end.
    let mut bounds = vec![0; (1 << bits) + 2];
    words.iter().for_each(|&word| bounds[bucket(word) + 2] += 1);
    (2..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
    let mut dealt = vec![W::default(); words.len()];
    for &word in words {
        let next = &mut bounds[bucket(word) + 1];
        dealt[*next] = word;
        *next += 1;
    }
    (dealt, bounds)
}

/// The first copy of each word of `parts`, whose hashes agree in their top `spent` bits.
fn distinct<W: Word>(rules: &Rules, parts: &[&[W]], spent: u32, meshes: &[Mesh]) -> Vec<W> {
    let len = parts.iter().map(|part| part.len()).sum::<usize>();
    // A jump leaves a peg, so zero is free to mark an empty slot.
    let (empty, slots) = (W::default(), (len + len / 2 + 2).next_power_of_two());
    let (mut table, mut found, mut kept) = (vec![empty; slots], vec![empty; len], 0);
    for &word in parts.iter().copied().flatten() {
        let mut slot = (word.mixed() << spent >> (64 - slots.ilog2())) as usize;
        // One test that seldom holds, in place of two that can't be predicted.
        while u8::from(table[slot] == empty) + u8::from(table[slot] == word) == 0 {
            slot = (slot + 1) & (slots - 1);
        }
        found[kept] = word;
        kept += usize::from(std::mem::replace(&mut table[slot], word) == empty);
    }
    found.truncate(kept);
    let mut found = sifted(rules, found, meshes);
    found.shrink_to_fit();
    found
}
