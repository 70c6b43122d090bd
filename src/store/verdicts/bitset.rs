//! Every verdict of a board, in the order of the positions' numbers.

use std::io::{self, Write};

use rayon::prelude::*;

use super::reader::Verdicts;
use crate::base::{Limits, Result};

/// The bytes that a thread makes at a time.
const PIECE: u64 = 256 << 10;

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
        let fill = |(piece, words): (u64, &mut [[u8; 8]])| {
            self.read(|table| {
                table.check_all()?;
                let bytes = table.bits.domain().region().map_or(&[][..], |(_, whole, _)| whole);
                for (word, number) in words.iter_mut().zip((8 * PIECE * piece..).step_by(64)) {
                    let index = layout.index(number);
                    let (rest, mut bits) = (index % (1 << layout.bits), 0u64);
                    for &(ending, bit) in &endings[(index >> layout.bits) as usize] {
                        let bit = bit ^ rest;
                        bits |= u64::from(bytes[(bit / 8) as usize] >> (bit % 8) & 1) << ending;
                    }
                    *word = bits.to_le_bytes();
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
