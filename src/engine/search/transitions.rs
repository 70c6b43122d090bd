//! The jumps into a tile, as one bit each.
//!
//! For each jump of the board in order, and each position of the tile in order in which that jump
//! can end, the bit says whether the layer before has the position that it came from. Where they are
//! *folded*, a tile that is its own image has only the first of each set of jumps that are images.

use bitvec::prelude::*;

use super::engine::{Arrival, Engine, Workspace};
use crate::base::Result;
use crate::engine::bitset::{Block, Layer, Origins, Slicing, Step, Tally, Tile};
use crate::peg::{Position, places};

impl Engine {
    /// For each jump, the symmetries that give its images in the transitions of tile `key`, one for
    /// each. None if that tile has no bits for it.
    fn jump_images(&self, key: u64, folded: bool) -> impl Iterator<Item = u64> + '_ {
        let own = if folded { self.slicing.own_symmetries(key) } else { 1 };
        self.steps.iter().enumerate().map(move |(jump, step)| {
            let image = |symmetry: usize| self.symmetries[symmetry].jumps[jump];
            let is_new = |&one: &usize| places(own).find(|&s| image(s) == image(one)) == Some(one);
            match step.reaches(key) && self.is_first_image(own, jump) {
                true => places(own).filter(is_new).fold(0, |all, symmetry| all | 1 << symmetry),
                false => 0,
            }
        })
    }

    /// Appends the bits for the jumps from `source` into `target`; tells how many transitions there
    /// are, those of its images included.
    pub fn append_transitions(
        &self,
        source: &Layer,
        (target, folded): (&Tile, bool),
        out: &mut Vec<u8>,
    ) -> Result<u64> {
        self.with_workspace(|workspace| {
            let Workspace { sum, whole, other, recorder, arrivals, .. } = workspace;
            let (slicing, target) = (&*self.slicing, self.whole(*target, whole));
            self.list_arrivals(source, target.key, arrivals);
            let held = |index: usize| source.hold(&source.entries()[index]);
            if let Some(index) = source.find(target.key) {
                self.loops.spread(slicing, &held(index)?.tile(), false, sum);
            }
            recorder.begin(slicing, &target);
            let mut found = 0;
            let all = self.jump_images(target.key, folded).enumerate();
            for (jump, images) in all.filter(|&(_, images)| images != 0) {
                let (step, route) = (&self.steps[jump], self.routes.of_jump[jump]);
                let mut record = |from| self.loops.record(&target, step, from, recorder);
                let made = match arrivals.binary_search_by_key(&route, |arrival| arrival.route) {
                    _ if step.stays() => record(Origins::Spread(sum)),
                    Ok(index) => {
                        let Arrival { symmetry, source, .. } = arrivals[index];
                        let (held, there) = (held(source)?, &self.symmetries[symmetry]);
                        let (tile, back) =
                            (self.whole(held.tile(), other), &self.symmetries[there.inverse]);
                        let from = Origins::Image { tile: &tile, there, back };
                        self.loops.record(&target, step, from, recorder)
                    }
                    Err(_) => record(Origins::None),
                };
                found += made * u64::from(images.count_ones());
            }
            sum.clear();
            out.extend_from_slice(recorder.bytes());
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
    /// See [`Engine::jump_images`].
    images: Vec<u64>,
    /// For each jump and each word of `present`, the number of the first bit.
    starts: Vec<u32>,
    bits: BitVec<u8, Lsb0>,
}

impl Transitions {
    /// `None` if `bytes` are not as many as `tile` calls for, or are not padded with zeros.
    pub fn new(engine: &Engine, tile: &Tile, folded: bool, bytes: &[u8]) -> Result<Option<Self>> {
        let mut this = Self {
            key: tile.key,
            remainder: tile.remainder,
            present: tile.present.to_vec(),
            firsts: tile.first_blocks.to_vec(),
            blocks: engine.blocks(tile)?,
            images: engine.jump_images(tile.key, folded).collect(),
            starts: Vec::new(),
            bits: BitVec::from_slice(bytes),
        };
        let (mut starts, mut start) = (Vec::new(), 0);
        for (step, &images) in engine.steps.iter().zip(&this.images) {
            for word in 0..this.present.len() {
                starts.push(start);
                let asked = this.asked(&engine.slicing, step, word).take_while(|_| images != 0);
                start += asked.map(|(_, bits)| bits.count()).sum::<u32>();
            }
        }
        this.starts = starts;
        let fits = start.div_ceil(8) as usize == bytes.len();
        Ok((fits && this.bits[start as usize..].not_any()).then_some(this))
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
        places(present & step.targets.of_word(word)).map(move |bit| {
            let index =
                usize::from(self.firsts[word]) + (present & ((1 << bit) - 1)).count_ones() as usize;
            let signature = self.remainder.signature ^ slicing.middles()[word * 64 + bit].signature;
            (word * 64 + bit, self.blocks[index].and(*step.landed_in(signature)))
        })
    }

    /// Whether the jump with that index leads to `position`, which it can end in, and which this tile
    /// stands for.
    pub fn has(&self, engine: &Engine, position: Position, jump: usize) -> bool {
        let images = engine.slicing.images(position);
        let turned =
            engine.symmetries.iter().enumerate().map(|(s, to)| (to.jumps[jump], images.slot(s)));
        let first = turned.filter(|(_, slot)| slot.key == self.key).min_by_key(|&(jump, _)| jump);
        let Some((jump, slot)) = first else { return false };
        let word = slot.middle() / 64;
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
        let stored = engine.steps.iter().enumerate().filter(|&(jump, _)| self.images[jump] != 0);
        let asked = stored.flat_map(move |(jump, step)| {
            (0..self.present.len())
                .flat_map(move |word| self.asked(slicing, step, word))
                .flat_map(|(middle, bits)| {
                    slicing.positions(self.key, self.remainder, middle, bits)
                })
                .map(move |position| (jump, position))
        });
        let made = asked.zip(self.bits.iter().by_vals()).filter(|&(_, made)| made);
        made.flat_map(move |((jump, to), _)| {
            let image =
                move |s: usize| (engine.symmetries[s].jumps[jump], slicing.group()[s].position(to));
            places(self.images[jump]).map(image)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::testing::{Counted, engines, plain_layers, puzzles};
    use crate::peg::Direction;

    /// Checks the transitions from `before` into `tile`, and tells how many the engine counted.
    fn check(engine: &Engine, before: &Counted, tile: &Tile, folded: bool) -> u64 {
        let (slicing, mut bytes) = (engine.slicing(), Vec::new());
        let count =
            engine.append_transitions(&engine.plain_to_layer(before), (tile, folded), &mut bytes);
        let transitions = Transitions::new(engine, tile, folded, &bytes).unwrap().unwrap();
        let mut expected = Vec::new();
        for (index, &jump) in slicing.board().jumps().iter().enumerate() {
            let made =
                |to: Position| to.before(jump).is_some_and(|from| before.contains_key(&from));
            let own = engine.positions(tile).unwrap().into_iter();
            expected.extend(own.filter(|&to| made(to)).map(|to| (index, to)));
            for to in engine.unfolded(tile).unwrap() {
                let possible = to.before(jump).is_some();
                assert_eq!(possible && transitions.has(engine, to, index), made(to));
            }
        }
        let mut listed: Vec<_> = transitions.list(engine).collect();
        listed.sort_unstable();
        expected.sort_unstable();
        assert_eq!(listed, expected);
        bytes.push(0);
        assert!(Transitions::new(engine, tile, folded, &bytes).unwrap().is_none());
        count.unwrap()
    }

    #[test]
    fn the_bits_say_which_jumps_lead_into_each_position() {
        for (puzzle, folded) in puzzles().into_iter().flat_map(|p| [(p.clone(), false), (p, true)])
        {
            for engine in engines(&puzzle, Direction::Forward, true) {
                for pair in plain_layers(&puzzle).windows(2) {
                    let layer = engine.plain_to_layer(&pair[1]);
                    let counts = (layer.entries().iter()).map(|entry| {
                        check(&engine, &pair[0], &layer.hold(entry).unwrap().tile(), folded)
                    });
                    assert_eq!(u128::from(counts.sum::<u64>()), pair[1].values().sum());
                }
            }
        }
    }
}
