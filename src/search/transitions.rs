//! The jumps into a tile, as one bit each.
//!
//! For each jump of the board in order, and each position of the tile in order in which that jump
//! can end, the bit says whether the layer before has the position that it came from.

use bitvec::prelude::*;

use super::engine::{Engine, Workspace};
use crate::Result;
use crate::bitset::{Block, Layer, Origins, Slicing, Slot, Step, Tally, Tile, compiled_for};
use crate::peg::{Position, places};

impl Engine {
    /// Appends the bits for the jumps from `source` into `target`; tells how many transitions there
    /// are, those of its images included.
    pub fn append_transitions(
        &self,
        source: &Layer,
        target: &Tile,
        out: &mut Vec<u8>,
    ) -> Result<u64> {
        self.with_workspace(|workspace| {
            let target = self.whole(*target, &mut workspace.whole);
            self.list_arrivals(source, target.key, &mut workspace.arrivals);
            let Workspace { sum, image, origin, bits, arrivals, .. } = workspace;
            let (slicing, held) =
                (&*self.slicing, |index: usize| source.hold(&source.entries()[index]));
            if let Some(index) = source.find(target.key) {
                self.loops.spread(slicing, &held(index)?.tile(), false, origin);
            }
            bits.clear();
            for (jump, step) in self.steps.iter().enumerate().filter(|(_, s)| s.reaches(target.key))
            {
                if step.stays() {
                    self.loops.record(slicing, &target, step, Origins::InPlace(origin), bits);
                    continue;
                }
                let route = self.routes.of_jump[jump];
                if let Some(arrival) = arrivals.iter().find(|arrival| arrival.route == route) {
                    let (held, symmetry) =
                        (held(arrival.source)?, &self.symmetries[arrival.symmetry]);
                    let turned = &self.steps[symmetry.jumps[jump]];
                    if arrival.symmetry == 0 {
                        self.loops.pull(slicing, &held.tile(), turned, sum);
                    } else {
                        self.loops.pull(slicing, &held.tile(), turned, image);
                        self.loops.add_image(&self.symmetries[symmetry.inverse], image, sum);
                    }
                }
                self.loops.record(slicing, &target, step, Origins::Pulled(sum), bits);
                sum.clear();
            }
            origin.clear();
            let found = compiled_for(
                self.kernel,
                #[inline(always)]
                || bits.ones(),
            );
            out.extend_from_slice(bits.bytes());
            Ok(found * self.slicing.unfoldings(target.key).count() as u64)
        })
    }
}

/// One tile's transitions, made ready to be listed or looked up.
pub struct Transitions {
    key: u64,
    remainder: Tally,
    present: Vec<u64>,
    /// For each word of `present`, the index of its first block.
    firsts: Vec<u16>,
    blocks: Vec<Block>,
    /// For each jump and each word of `present`, the number of the first bit.
    starts: Vec<u32>,
    bits: BitVec<u8, Lsb0>,
}

impl Transitions {
    /// `None` if `bytes` are not as many as `tile` calls for.
    pub fn new(engine: &Engine, tile: &Tile, bytes: &[u8]) -> Result<Option<Self>> {
        let mut this = Self {
            key: tile.key,
            remainder: tile.remainder,
            present: tile.present.to_vec(),
            firsts: tile.first_blocks.to_vec(),
            blocks: engine.blocks(tile)?,
            starts: Vec::new(),
            bits: BitVec::from_slice(bytes),
        };
        let (mut starts, mut start) = (Vec::new(), 0);
        for step in &engine.steps {
            for word in 0..this.present.len() {
                starts.push(start);
                start += this.asked(&engine.slicing, step, word).map(|b| b.1.count()).sum::<u32>();
            }
        }
        this.starts = starts;
        Ok((start.div_ceil(8) as usize == bytes.len()).then_some(this))
    }

    /// About how much memory this holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.starts[..]) + self.bits.len() / 8
    }

    /// The positions in which `step` can end, by middle pattern, among the blocks of one word.
    fn asked<'a>(
        &'a self,
        slicing: &'a Slicing,
        step: &'a Step,
        word: usize,
    ) -> impl Iterator<Item = (usize, Block)> + 'a {
        let present = self.present[word];
        let open = if step.reaches(self.key) { step.targets.of_word(word) } else { 0 };
        places(present & open).map(move |bit| {
            let index =
                usize::from(self.firsts[word]) + (present & ((1 << bit) - 1)).count_ones() as usize;
            let signature = self.remainder.signature ^ slicing.middles()[word * 64 + bit].signature;
            (word * 64 + bit, self.blocks[index].and(*step.landed_in(signature)))
        })
    }

    /// Whether the jump with that index leads to the position at `slot`, which it can end in, after
    /// `symmetry` has taken both to this tile.
    pub fn has(&self, engine: &Engine, symmetry: usize, slot: Slot, jump: usize) -> bool {
        let (jump, word) = (engine.symmetries[symmetry].jumps[jump], slot.middle() / 64);
        let mut bit = self.starts[jump * self.present.len() + word];
        for (middle, asked) in self.asked(&engine.slicing, &engine.steps[jump], word) {
            if middle == slot.middle() {
                return asked.has(slot.address())
                    && self.bits[(bit + asked.rank(slot.address())) as usize];
            }
            bit += asked.count();
        }
        false
    }

    /// Each transition into the tile itself, as the index of its jump and the position reached.
    pub fn list<'a>(&'a self, engine: &'a Engine) -> impl Iterator<Item = (usize, Position)> + 'a {
        let slicing = &*engine.slicing;
        let asked = engine.steps.iter().enumerate().flat_map(move |(jump, step)| {
            (0..self.present.len())
                .flat_map(move |word| self.asked(slicing, step, word))
                .flat_map(|(middle, bits)| {
                    slicing.positions(self.key, self.remainder, middle, bits)
                })
                .map(move |position| (jump, position))
        });
        asked.zip(self.bits.iter().by_vals()).filter_map(|(asked, made)| made.then_some(asked))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Direction;
    use crate::search::samples::{Counted, engines, plain_layers, puzzles};

    /// Checks the transitions from `before` into `tile`, and tells how many the engine counted.
    fn check(engine: &Engine, before: &Counted, tile: &Tile) -> u64 {
        let (slicing, mut bytes) = (engine.slicing(), Vec::new());
        let count = engine.append_transitions(&engine.plain_to_layer(before), tile, &mut bytes);
        let transitions = Transitions::new(engine, tile, &bytes).unwrap().unwrap();
        let mut expected = Vec::new();
        for (index, &jump) in slicing.board().jumps().iter().enumerate() {
            let made =
                |to: Position| to.before(jump).is_some_and(|from| before.contains_key(&from));
            let own = engine.positions(tile).unwrap().into_iter();
            expected.extend(own.filter(|&to| made(to)).map(|to| (index, to)));
            for to in engine.unfolded(tile).unwrap() {
                let (symmetry, slot) = slicing.locate(to);
                let possible = to.before(jump).is_some();
                assert_eq!(possible && transitions.has(engine, symmetry, slot, index), made(to));
            }
        }
        assert_eq!(transitions.list(engine).collect::<Vec<_>>(), expected);
        bytes.push(0);
        assert!(Transitions::new(engine, tile, &bytes).unwrap().is_none());
        count.unwrap()
    }

    #[test]
    fn the_bits_say_which_jumps_lead_into_each_position() {
        for puzzle in puzzles() {
            for engine in engines(&puzzle, Direction::Forward, true) {
                for pair in plain_layers(&puzzle).windows(2) {
                    let layer = engine.plain_to_layer(&pair[1]);
                    let counts = (layer.entries().iter())
                        .map(|entry| check(&engine, &pair[0], &layer.hold(entry).unwrap().tile()));
                    assert_eq!(u128::from(counts.sum::<u64>()), pair[1].values().sum());
                }
            }
        }
    }
}
