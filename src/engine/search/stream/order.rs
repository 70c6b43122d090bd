//! The order in which a layer is made on disk.
//!
//! Tiles go by their *band*, which is the number of pegs in the top holes, and then by key. A step changes
//! that number by at most two, so the old layer is used up band by band, a little behind the new one.

use rayon::prelude::*;

use crate::engine::bitset::Layer;
use crate::engine::search::Engine;
use crate::peg::COLOUR_BITS;

/// A tile's place in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    band: u32,
    key: u64,
}

impl Rank {
    pub const LAST: Self = Self { band: u32::MAX, key: u64::MAX };
}

pub fn rank(key: u64) -> Rank {
    Rank { band: (key >> COLOUR_BITS).count_ones(), key }
}

/// When tile `key` may be pulled from.
pub fn uses(engine: &Engine, key: u64) -> impl Iterator<Item = Rank> {
    engine.departures(key).map(|(_, key)| rank(key))
}

/// For each part of `source`, the last tile that may pull from it.
pub fn last_uses(engine: &Engine, source: &Layer) -> Vec<Rank> {
    let Some(parts) = source.parts() else { return Vec::new() };
    let none = || vec![Rank::default(); parts.count()];
    let shares =
        source.entries().par_iter().with_min_len(1 << 10).fold(none, |mut lasts, entry| {
            let last = &mut lasts[parts.part_of(entry.place)];
            *last = uses(engine, entry.key).fold(*last, Rank::max);
            lasts
        });
    shares.reduce(none, |a, b| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect())
}

/// Cuts `keys`, which are in order, into those of each part. No part has two bands, so its keys rise.
pub fn split_into_parts<'a>(keys: &'a [u64], source: &Layer) -> Vec<&'a [u64]> {
    // Smaller parts are given back sooner, but each scratch part is an open file.
    const MOST: u64 = 48;
    const LEAST_BYTES: u64 = 16 << 20;
    let len = keys.len().div_ceil((source.bytes() / LEAST_BYTES).clamp(1, MOST) as usize);
    let bands = keys.chunk_by(|&a, &b| rank(a).band == rank(b).band);
    bands.flat_map(|band| band.chunks(band.len().div_ceil(band.len().div_ceil(len)))).collect()
}
