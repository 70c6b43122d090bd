//! What a jump does to keys, blocks and bits.

use std::array;

use super::block::{ADDRESS_BITS, Block, Motion, shift_within_word, word_of};
use super::slicing::{SIGNATURES, Slicing, Tally};
use crate::peg::{COLOUR_BITS, Direction, Position, places};

/// A choice among a tile's blocks: those whose middle holes `holes` hold the pegs `pegs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks {
    /// The words that have any, and which blocks each of those has.
    pub words: u64,
    pub in_word: u64,
}

impl Blocks {
    pub const ALL: Self = Self { words: u64::MAX, in_word: u64::MAX };

    /// The low six bits of a middle pattern pick a bit of a word, and the rest pick the word.
    pub fn new(holes: usize, pegs: usize) -> Self {
        let in_word = word_of(|bit| bit & holes == pegs % 64);
        Self { words: word_of(|word| word & (holes / 64) == pegs / 64), in_word }
    }

    /// The chosen among the 64 blocks of `word`.
    #[inline(always)]
    pub fn of_word(self, word: usize) -> u64 {
        if self.words >> word & 1 == 1 { self.in_word } else { 0 }
    }

    #[inline(always)]
    pub fn has(self, middle: usize) -> bool {
        self.words >> (middle / 64 % 64) & self.in_word >> (middle % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { words: self.words & other.words, in_word: self.in_word & other.in_word }
    }
}

/// One jump, made or taken back, cut up as a [`Slicing`] cuts positions.
#[derive(Clone)]
pub struct Step {
    /// No jump changes a colour, so these have top holes only.
    key_flip: u64,
    key_before: u64,
    pub middle_flip: usize,
    /// The blocks that the step can leave, and those that it can reach.
    pub sources: Blocks,
    pub targets: Blocks,
    /// Takes the bits for `sources` in a word to those for `targets`.
    pub word_rotation: u32,
    /// Its holes below the top, and which of them it leaves pegs in, as [`Slot::spot`](super::Slot::spot)s.
    pub spot_flip: u32,
    pub spot_after: u32,
    pub motion: Motion,
    pub motion_back: Motion,
    /// How a block's signature changes.
    pub signature_flip: u8,
    /// The bits of a signature on which `landed` depends.
    dependent: u8,
    /// By the signature of the block that the step leaves, the addresses that it can reach.
    landed: [Block; SIGNATURES],
}

impl Step {
    /// A step for each of the board's jumps.
    pub fn all(slicing: &Slicing, direction: Direction) -> Vec<Self> {
        let free: [Block; ADDRESS_BITS as usize] =
            array::from_fn(|bit| Block::of(|address| address >> bit & 1 == 1));
        let dependent: [Block; COLOUR_BITS as usize + 1] = array::from_fn(|bit| {
            Block::of(|address| slicing.address_signature(address) >> bit & 1 == 1)
        });
        let steps = slicing.board().jumps().iter().map(|jump| {
            Self::new(slicing, jump.holes(), direction.pegs_before(*jump), &free, &dependent)
        });
        steps.collect()
    }

    /// `free` and `dependent` have the addresses with a peg in each such hole, at signature 0.
    fn new(
        slicing: &Slicing,
        holes: u128,
        pegs: u128,
        free: &[Block],
        dependent: &[Block],
    ) -> Self {
        let slot = |holes| slicing.images(Position(holes)).slot(0);
        let (flip, before, after) = (slot(holes), slot(pegs), slot(holes ^ pegs));
        let signature_flip = slicing.signature(holes as u64 & slicing.layout().inner());
        let holding = |columns: &[Block], holes: u8, pegs: u8| {
            places(holes.into()).fold(Block::FULL, |mask, bit| {
                mask.and(if pegs >> bit & 1 == 1 { columns[bit] } else { columns[bit].not() })
            })
        };
        let landed_free = holding(free, flip.address(), after.address());
        // The dependent holes at an address are the block's signature XOR the address's. So they are
        // as the step leaves them where the address's signature is those pegs XOR the block's.
        let landed = array::from_fn(|source| {
            let pegs = after.dependent() ^ source as u8 ^ signature_flip;
            landed_free.and(holding(dependent, flip.dependent(), pegs))
        });
        Self {
            key_flip: flip.key,
            key_before: before.key & flip.key,
            middle_flip: flip.middle(),
            sources: Blocks::new(flip.middle(), before.middle()),
            targets: Blocks::new(flip.middle(), after.middle()),
            word_rotation: shift_within_word(flip.middle(), before.middle()) as u32 % 64,
            spot_flip: flip.spot(),
            spot_after: after.spot(),
            motion: Motion::new(flip.address(), before.address()),
            motion_back: Motion::new(flip.address(), after.address()),
            signature_flip,
            dependent: flip.dependent(),
            landed,
        }
    }

    /// Equal for the steps that do the same to every key.
    pub fn route(&self) -> (u64, u64) {
        (self.key_flip, self.key_before)
    }

    /// Whether it touches no top hole, and so leads to a tile with the same key.
    pub fn stays(&self) -> bool {
        self.key_flip == 0
    }

    /// Whether it touches no inner hole, and so changes no block but for its place.
    pub fn keeps_shapes(&self) -> bool {
        self.spot_flip as u8 == 0 && self.dependent == 0
    }

    /// Whether the top holes of tile `key` allow the step.
    pub fn leaves(&self, key: u64) -> bool {
        key & self.key_flip == self.key_before
    }

    /// Whether the top holes of tile `key` are as the step leaves them.
    pub fn reaches(&self, key: u64) -> bool {
        self.leaves(key ^ self.key_flip)
    }

    /// The addresses that the step can reach from a block with that signature.
    #[inline(always)]
    pub fn landed_from(&self, signature: u8) -> &Block {
        &self.landed[(usize::from(signature) % SIGNATURES) & usize::from(self.dependent)]
    }

    /// [`landed_from`](Self::landed_from) for each block of a tile whose signature is `rest`, by the tally
    /// of the block's middle holes.
    #[inline(always)]
    pub fn landed_from_tile<'a>(&'a self, rest: u8) -> impl Fn(Tally) -> &'a Block + use<'a> {
        let rest = usize::from(rest);
        let (landed, dependent) = (&self.landed, usize::from(self.dependent) % SIGNATURES);
        move |middle| &landed[(rest ^ usize::from(middle.signature)) & dependent]
    }

    /// The addresses that the step can reach in a block with that signature.
    #[inline(always)]
    pub fn landed_in(&self, signature: u8) -> &Block {
        self.landed_from(signature ^ self.signature_flip)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bitset::testing::{self, slot, stepped, tile_of};

    fn agrees_with_the_rules(slicing: &Slicing, direction: Direction) {
        let (board, steps) = (slicing.board(), Step::all(slicing, direction));
        let signature = |position| {
            let middle = slicing.middles()[slot(slicing, position).middle()];
            tile_of(slicing, position).1.signature ^ middle.signature
        };
        for position in testing::positions(board, 100) {
            let from = slot(slicing, position);
            for (step, &jump) in steps.iter().zip(board.jumps()) {
                let address = from.address() ^ step.spot_flip as u8;
                let allowed = step.leaves(from.key)
                    && step.sources.has(from.middle())
                    && step.landed_from(signature(position)).has(address);
                let next = stepped(position, jump, direction);
                assert_eq!(allowed, next.is_some(), "{jump} from {position}");
                let Some(next) = next else { continue };
                let to = slot(slicing, next);
                assert_eq!(
                    (to.middle(), to.address()),
                    (from.middle() ^ step.middle_flip, address)
                );
                assert_eq!((from.middle() + step.word_rotation as usize) % 64, to.middle() % 64);
                assert!(step.reaches(to.key) && step.targets.has(to.middle()));
                assert!(step.landed_in(signature(next)).has(address));
            }
        }
    }

    #[test]
    fn a_step_does_to_slots_what_its_jump_does_to_positions() {
        for slicing in testing::slicings() {
            Direction::BOTH.into_iter().for_each(|way| agrees_with_the_rules(&slicing, way));
        }
    }
}
