//! The loops that write the bits of a tile's transitions.
//!
//! A step can end in few positions of a block, and often in none. So one loop lists the blocks in which
//! it can, with no branch on what it finds, and another looks up their origins.

use std::hint::black_box;

use super::bits::{BitBuffer, BitWriter};
use super::each::{compiled, turned};
use super::paths::{LISTED, ends_of, transposed};
use super::simd::Simd;
use crate::engine::bitset::block::{ADDRESS_BITS, Block};
use crate::engine::bitset::pieces::{PieceList, Pieces};
use crate::engine::bitset::shape::MOST_IN_WORD;
use crate::engine::bitset::slicing::{Slicing, Tally, spot};
use crate::engine::bitset::step::Step;
use crate::engine::bitset::symmetry::TileSymmetry;
use crate::engine::bitset::tile::{Rows, Sum, Tile};
use crate::peg::places;

/// What a step into a tile is made from.
#[derive(Clone, Copy)]
pub enum Origins<'a> {
    None,
    /// The tile that it leaves.
    Spread(&'a Sum),
    /// What is kept for that tile, in whole blocks, with the symmetries that lead to it and from it.
    Image {
        tile: &'a Tile<'a>,
        there: &'a TileSymmetry,
        back: &'a TileSymmetry,
    },
}

/// The transitions of one tile after another.
#[derive(Default)]
pub struct Recorder {
    /// The middle pattern of each of the tile's blocks, and its tally.
    middles: Vec<[(u16, Tally); 64]>,
    /// For each 64 blocks, and each bit of a spot, which have it.
    columns: Vec<[u64; 32]>,
    /// The origins that a step is asked about.
    asked: PieceList,
    bits: BitBuffer,
}

impl Recorder {
    pub fn begin(&mut self, slicing: &Slicing, target: &Tile) {
        self.bits.clear();
        self.middles.clear();
        self.columns.clear();
        self.middles.resize(target.blocks().div_ceil(64), [Default::default(); 64]);
        let mut all = target.middles();
        for middles in &mut self.middles {
            let mut spots = [0; 64];
            for ((own, listed), middle) in middles.iter_mut().zip(&mut spots).zip(&mut all) {
                *own = (middle as u16, slicing.middles()[middle]);
                *listed = 1 << LISTED | spot(0, middle, 0);
            }
            self.columns.push(transposed(&spots));
        }
    }

    /// The bits so far, padded with zeros to whole bytes.
    pub fn bytes(&self) -> &[u8] {
        self.bits.bytes()
    }
}

pub trait TransitionLoops {
    /// For each position of `target` in which `step` can end, writes whether it was made. Tells how
    /// many were. `out` has begun on `target`, which has whole blocks.
    fn record(&self, target: &Tile, step: &Step, from: Origins, out: &mut Recorder) -> u64;
}

/// Lists where `step` would have come from. It keeps the order of the positions that it moves.
#[inline(always)]
fn ask<S: Simd>(simd: S, target: &Tile, step: &Step, out: &mut Recorder) {
    let Rows::Whole(blocks) = target.rows else { unreachable!("it was unpacked") };
    let source_signature = target.remainder.signature ^ step.signature_flip;
    let (back, landed) = (step.motion_back, step.landed_from_tile(source_signature));
    let ends = ends_of(step, (step.middle_flip as u32) << ADDRESS_BITS);
    out.asked.len = 0;
    let ((middles, asked), mut len) = (out.asked.room(blocks.len()), 0);
    let middles = &mut middles[..asked.len()];
    for ((columns, own), blocks) in out.columns.iter().zip(&out.middles).zip(blocks.chunks(64)) {
        for at in places(ends(columns)) {
            let (middle, tally) = own[at % 64];
            let bits = simd.and(simd.load(&blocks[at]), simd.load(landed(tally)));
            (middles[len], asked[len]) = (middle, simd.block(simd.moved(bits, &back)));
            len += usize::from(!simd.is_zero(bits));
        }
    }
    out.asked.len = len;
}

/// `origins` gives a block of the tile that the step leaves, by its middle pattern.
#[inline(always)]
fn answer<S: Simd>(
    simd: S,
    (asked, flip): (Pieces, usize),
    writer: &mut BitWriter,
    origins: impl Fn(usize) -> S::Vector,
) {
    for (&middle, asked) in asked.middles.iter().zip(asked.blocks) {
        let made = simd.block(origins(usize::from(middle) ^ flip));
        let lens = asked.0.map(u64::count_ones);
        let len = lens[0] + lens[1] + lens[2] + lens[3];
        if len <= MOST_IN_WORD {
            let [a, b, c, d] = simd.extract_each(&made, asked);
            writer.push(((d << lens[2] | c) << lens[1] | b) << lens[0] | a, len);
        } else {
            // Hidden, so that this rare case shares no work with the other, and takes none of its registers.
            let asked = black_box(asked);
            for (run, word) in simd.extract_each(&made, asked).into_iter().zip(&asked.0) {
                writer.push(run, word.count_ones());
            }
        }
    }
}

impl<S: Simd> TransitionLoops for S {
    fn record(&self, target: &Tile, step: &Step, from: Origins, out: &mut Recorder) -> u64 {
        let simd = *self;
        compiled!(self, { ask(simd, target, step, out) });
        let asked = (out.asked.pieces(), step.middle_flip);
        compiled!(self, {
            out.bits.append(
                size_of_val(asked.0.blocks),
                #[inline(always)]
                |writer| match from {
                    Origins::None => answer(simd, asked, writer, |_| simd.load(&Block::EMPTY)),
                    Origins::Spread(sum) => {
                        let (blocks, last) = (sum.blocks.as_flattened(), 64 * sum.blocks.len() - 1);
                        let blocks = &blocks[..=last];
                        answer(simd, asked, writer, |at| simd.load(&blocks[at & last]));
                    }
                    Origins::Image { tile, there, back } => {
                        let (tile, middles, swaps) = (*tile, &there.middles[..], &back.swaps[..]);
                        // Its blocks are read out of order, so one pass in order fetches them first.
                        if let (Rows::Whole(blocks), [_, ..]) = (tile.rows, swaps) {
                            black_box(
                                blocks.iter().step_by(2).fold(0, |all, block| all | block.0[0]),
                            );
                        }
                        answer(
                            simd,
                            asked,
                            writer,
                            #[inline(always)]
                            |at| turned(simd, simd.load(tile.block(middles[at].into())), swaps),
                        );
                    }
                },
            )
        })
    }
}
