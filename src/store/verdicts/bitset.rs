//! Every verdict of a board, in the order of the positions' numbers.

use std::io::{self, Write};

use rayon::prelude::*;

use super::reader::Verdicts;
use crate::base::{Limits, Result};

/// The bytes that a thread makes at a time.
const PIECE: u64 = 256 << 10;

/// The words that are made side by side.
const RUN: usize = 16;

impl Verdicts {
    /// Writes a bit for each position of a board of so many `holes`. The outer error is the table's, and the
    /// inner one the output's.
    pub fn write_bitset(
        &self,
        holes: u32,
        out: &mut dyn Write,
        limits: &Limits,
    ) -> Result<io::Result<()>> {
        let (layout, bytes) = (&self.layout, 1u64 << holes.saturating_sub(3));
        // The 64 positions of a word differ in the last six holes. By the colour of the others, this has the
        // ones that bring it to a goal's: each as its place in the word, and what it changes in the index.
        let endings = |colour: u64| -> Vec<(u32, u64)> {
            let each = |ending: u32| {
                (ending, layout.bit(layout.index(ending.into()) ^ colour << layout.bits))
            };
            (0..1 << holes.min(6)).map(each).filter(|&(_, bit)| bit < layout.len()).collect()
        };
        let endings: Vec<_> = (0..1 << crate::peg::COLOUR_BITS).map(endings).collect();
        // An index is an XOR over the pegs, so a word's is that of its piece's start XOR that of its place in the
        // piece. In the order of those, words that follow each other read the same lines of the cache.
        let places = 0..bytes.min(PIECE).div_ceil(8);
        let mut places =
            Vec::from_iter(places.map(|word| (layout.index(64 * word), word as usize)));
        places.sort_unstable();
        let of_one_colour = places.chunk_by(|a, b| a.0 >> layout.bits == b.0 >> layout.bits);
        let runs = Vec::from_iter(of_one_colour.flat_map(|alike| alike.chunks(RUN)));
        let fill = |(piece, words): (u64, &mut [[u8; 8]])| {
            self.read(|table| {
                table.check_all()?;
                let bytes = table.bits.domain().region().map_or(&[][..], |(_, whole, _)| whole);
                let (stored, start) = (bytes.as_chunks().0, layout.index(8 * PIECE * piece));
                for run in &runs {
                    let rests: [u64; RUN] = std::array::from_fn(|at| {
                        (run[at % run.len()].0 ^ start) % (1 << layout.bits)
                    });
                    let mut made = [0u64; RUN];
                    for &(ending, bit) in &endings[((run[0].0 ^ start) >> layout.bits) as usize] {
                        for (made, bit) in made.iter_mut().zip(rests.map(|rest| rest ^ bit)) {
                            *made |=
                                (u64::from_le_bytes(stored[(bit / 64) as usize]) >> (bit % 64) & 1)
                                    << ending;
                        }
                    }
                    run.iter()
                        .zip(made)
                        .for_each(|(place, made)| words[place.1] = made.to_le_bytes());
                }
                Ok(())
            })
        };

        // One wave is made while the one before is written.
        let wave = bytes.min(PIECE * (4 * rayon::current_num_threads()).next_power_of_two() as u64);
        let [mut made, mut next] = [(); 2].map(|()| vec![[0; 8]; wave.div_ceil(8) as usize]);
        for first in (0..=bytes).step_by(wave as usize) {
            limits.progress("exporting", first as f64 / bytes as f64)?;
            let mut filled = Ok(());
            let written = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    let pieces = next.par_chunks_mut(PIECE as usize / 8).enumerate();
                    let pieces = pieces.map(|(nth, words)| (first / PIECE + nth as u64, words));
                    filled = pieces.filter(|_| first < bytes).try_for_each(fill);
                });
                out.write_all(&made.as_flattened()[..wave.min(first) as usize])
            });
            if filled.map(|()| written.is_err())? {
                return Ok(written);
            }
            std::mem::swap(&mut made, &mut next);
        }
        Ok(out.flush())
    }
}
