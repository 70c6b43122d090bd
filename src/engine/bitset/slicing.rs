//! The map between positions and the bits of a layer.
//!
//! A layer is a set of *tiles*, a tile an array of *blocks*, and a block 256 bits. A [`Layout`] gives each
//! hole one of four parts. A position's top holes and its colour are the *key* of its tile, its middle holes
//! pick the block, and its free holes the bit. Its dependent holes are not stored, since they follow from the
//! rest. Of the tiles that the symmetries map onto each other, only the one with the least key is kept.
//!
//! # An example
//!
//! Take a row of seven holes, with no folding. No jump changes the XOR of the colours under the pegs, which
//! is the position's colour, since any three colours in a row have the XOR 0.
//!
//! ```text
//! hole      a    b    c       d       e     f     g
//! colour    5    10   15      5       10    15    5
//! part      top  top  middle  middle  free  free  dependent
//! position  x    .    x       x       .     x     x
//! ```
//!
//! - The colour is 5 ^ 15 ^ 5 ^ 15 ^ 5 = 5, and the top holes spell `0b10`. So the key is 2 * 16 + 5 = 37.
//! - The middle holes spell `0b11`, so the position lies in block 3 of that tile.
//! - The free holes spell `0b01`, so it is bit 1 of that block.
//!
//! On the way back, the key, the block and the bit give pegs in a, c, d and f. Their colours come to 0, and
//! the key says 5, so g must hold a peg. The parity of the layer's number of pegs serves as a fifth bit of the
//! colour, and the two together are a *signature*. That lets up to five holes be dependent.
//!
//! The point of all this is that a jump does the same to every position of a block. The jump d-f takes block
//! `0b?1` to block `0b?0`, and bit `0b10` to bit `0b01`, whatever the other holes hold. So one shift and one
//! mask make it from up to 256 positions at once.

use std::array;
use std::hint::select_unpredictable;
use std::ops::BitXor;
use std::sync::OnceLock;

use super::block::{ADDRESS_BITS, Block};
use super::layout::{Density, Layout, MOST_MIDDLE, are_independent, signatures};
use super::shape::{MOST_IN_WORD, Shape, Spread};
use crate::peg::{Board, COLOUR_BITS, MOST_SYMMETRIES, Position, Symmetry, places};

/// A signature is a colour and the parity of a peg count.
pub const SIGNATURES: usize = 2 << COLOUR_BITS;
const COLOURS: usize = 1 << COLOUR_BITS;
const INNER_BITS: u32 = ADDRESS_BITS + COLOUR_BITS + 1;

const _: () = assert!(Board::MAX_TABLE_HOLES == u64::BITS as usize, "sets of holes are words");
const _: () = assert!(INNER_BITS + MOST_MIDDLE <= u32::BITS, "`Slot::within` has room");
const _: () = assert!(MOST_MIDDLE <= u16::BITS, "a middle pattern is kept in 16 bits");
const _: () = assert!(SIGNATURES <= u8::MAX as usize, "a signature is kept in a byte");

/// Where a position lies in a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub key: u64,
    /// From the highest bit: the middle, dependent and free holes.
    within: u32,
}

impl Slot {
    #[inline]
    pub fn middle(self) -> usize {
        (self.within >> INNER_BITS) as usize
    }

    pub fn dependent(self) -> u8 {
        (self.within >> ADDRESS_BITS) as u8 % SIGNATURES as u8
    }

    pub fn address(self) -> u8 {
        self.within as u8
    }

    /// Its holes below the top: from the lowest bit the free, the middle and the dependent ones.
    pub fn spot(self) -> u32 {
        spot(self.dependent(), self.middle(), self.address())
    }

    /// A number that rises with the top holes and then with the others, if those take `bits` bits.
    #[inline(always)]
    pub fn order(self, bits: u32) -> u64 {
        self.key >> COLOUR_BITS << bits | u64::from(self.within)
    }
}

/// See [`Slot::spot`].
#[inline(always)]
pub fn spot(dependent: u8, middle: usize, address: u8) -> u32 {
    (u32::from(dependent) << MOST_MIDDLE | middle as u32) << ADDRESS_BITS | u32::from(address)
}

/// The slots of a set of holes under each symmetry. They add by XOR, as the sets do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Images {
    keys: [u64; MOST_SYMMETRIES],
    within: [u32; MOST_SYMMETRIES],
}

impl Images {
    pub fn slot(&self, symmetry: usize) -> Slot {
        Slot { key: self.keys[symmetry], within: self.within[symmetry] }
    }

    /// That slot of `self ^ flip`.
    #[inline(always)]
    pub fn flipped(&self, flip: &Self, symmetry: usize) -> Slot {
        let (own, flip) = (self.slot(symmetry), flip.slot(symmetry));
        Slot { key: own.key ^ flip.key, within: own.within ^ flip.within }
    }
}

impl BitXor<&Self> for Images {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: &Self) -> Self {
        Self {
            keys: array::from_fn(|symmetry| self.keys[symmetry] ^ other.keys[symmetry]),
            within: array::from_fn(|symmetry| self.within[symmetry] ^ other.within[symmetry]),
        }
    }
}

/// Pegs and signature: of a middle pattern, or what a tile's key leaves for the holes below it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub pegs: u8,
    pub signature: u8,
}

/// The tables for one board, group of symmetries and [`Layout`].
pub struct Slicing {
    board: Board,
    group: Vec<Symmetry>,
    layout: Layout,
    /// Rewrites a signature in the basis whose first vectors are the dependent holes, so that the
    /// low bits of a sum tell which of them hold pegs.
    rebased: [u8; SIGNATURES],
    hole_signatures: Vec<u8>,
    address_signatures: [u8; 256],
    middles: Vec<Tally>,
    nibble_images: Vec<[Images; 16]>,
    colour_images: [Images; COLOURS],
    jump_images: Vec<Images>,
    shapes: Vec<Shape>,
    spreads: OnceLock<Vec<Spread>>,
    /// By dependent and free holes, the place of that bit in its row.
    places_in_row: Box<[u8; 1 << INNER_BITS]>,
}

impl Slicing {
    /// Plans a layout for a board of up to 64 holes, which all of `wider` keeps: a group that includes
    /// `group`. `most_pegs` bounds the positions that the search will meet.
    pub fn plan_within(
        board: &Board,
        group: &[Symmetry],
        wider: &[Symmetry],
        most_pegs: u32,
        density: Density,
    ) -> Self {
        let holes = board.holes().len() as u32;
        // So many top holes give enough tiles to fold well and to share among threads.
        let top = if density == Density::Full { 8 } else { 12 };
        // Where the positions are bound to lie far apart, small tiles waste less.
        let middle = match holes > 49 || 2 * most_pegs < holes {
            true => 6,
            false => holes.saturating_sub(INNER_BITS + top).clamp(6, MOST_MIDDLE),
        };
        let fitting = (0..=middle).rev().map(|middle| Layout::plan(board, wider, middle, density));
        (fitting.chain([Layout::of_last_resort(board, wider)]))
            .find_map(|layout| Self::new(board, group, layout))
            .expect("the last resort leaves at most 57 top holes, and has rows of one bit")
    }

    /// `None` if the layout is not a sound one for this board and group.
    pub fn new(board: &Board, group: &[Symmetry], layout: Layout) -> Option<Self> {
        let (plain, full) = (signatures(board), u64::try_from(board.full().0).ok()?);
        let Layout { free, dependent, middle } = layout;
        let sound = layout.below_top() <= full
            && (free & dependent) | (layout.inner() & middle) == 0
            && free.count_ones() <= ADDRESS_BITS
            && middle.count_ones() <= MOST_MIDDLE
            && (full ^ layout.below_top()).count_ones() + COLOUR_BITS <= u64::BITS
            && layout.is_symmetric(group)
            && are_independent(&plain, dependent);
        if !sound {
            return None;
        }
        let rebased = rebase(places(dependent).map(|place| plain[place]));
        let hole_signatures: Vec<_> = plain.iter().map(|&s| rebased[usize::from(s)]).collect();
        let addresses = tallies(&hole_signatures, free, 1 << ADDRESS_BITS);
        let mut slicing = Self {
            board: board.clone(),
            group: group.to_vec(),
            layout,
            rebased,
            address_signatures: array::from_fn(|address| addresses[address].signature),
            middles: tallies(&hole_signatures, middle, 64.max(1 << middle.count_ones())),
            hole_signatures,
            nibble_images: Vec::new(),
            colour_images: Default::default(),
            jump_images: Vec::new(),
            shapes: Vec::new(),
            spreads: OnceLock::new(),
            places_in_row: Box::new([0; 1 << INNER_BITS]),
        };
        slicing.tabulate_images(&plain);
        slicing.tabulate_shapes();
        slicing.rows_fit().then_some(slicing)
    }

    fn tabulate_images(&mut self, signatures: &[u8]) {
        let nibbles = signatures.len().div_ceil(4);
        self.nibble_images = vec![[Images::default(); 16]; nibbles];
        let mut known = vec![0];
        for &hole in self.board.holes() {
            let mut images = Images::default();
            for (index, symmetry) in self.group.iter().enumerate() {
                let image = symmetry.hole(hole);
                let part = |holes| gather(1 << image.place(), holes);
                let colour = u64::from(signatures[image.place()]) % COLOURS as u64;
                images.keys[index] = part(self.top()) << COLOUR_BITS | colour;
                images.within[index] = (part(self.layout.middle) << INNER_BITS
                    | part(self.layout.dependent) << ADDRESS_BITS
                    | part(self.layout.free)) as u32;
            }
            let table = &mut self.nibble_images[hole.place() / 4];
            for nibble in (0..16).filter(|nibble| nibble >> (hole.place() % 4) & 1 == 1) {
                table[nibble] = table[nibble] ^ &images;
            }
            // A symmetry maps colours to colours, so any holes of a colour show its images.
            let colour = images.keys[0] as usize % COLOURS;
            if !known.contains(&colour) {
                let keys = images.keys.map(|key| key % COLOURS as u64);
                for other in known.clone() {
                    let images = Images { keys, ..Images::default() };
                    self.colour_images[other ^ colour] = images ^ &self.colour_images[other];
                    known.push(other ^ colour);
                }
            }
        }
        let jumps = self.board.jumps().iter();
        self.jump_images = jumps.map(|jump| self.images(Position(jump.holes()))).collect();
    }

    fn tabulate_shapes(&mut self) {
        let mut masks = vec![(Block::EMPTY, 0u8); SIGNATURES * (INNER_BITS as usize + 1)];
        for address in 0..1usize << self.layout.free.count_ones() {
            for dependent in 0..1usize << self.layout.dependent.count_ones() {
                let pegs = (address.count_ones() + dependent.count_ones()) as usize;
                let signature = usize::from(self.address_signatures[address]) ^ dependent;
                let (mask, count) = &mut masks[pegs * SIGNATURES + signature];
                self.places_in_row[dependent << ADDRESS_BITS | address] = *count;
                mask.set(address as u8);
                *count = count.saturating_add(1);
            }
        }
        self.shapes = masks.into_iter().map(|(mask, _)| Shape::new(mask)).collect();
    }

    /// Whether every row suits the kernels' loads, and starts at an offset of 16 bits.
    fn rows_fit(&self) -> bool {
        let longest: Vec<usize> = (self.shapes.chunks(SIGNATURES))
            .map(|shapes| shapes.iter().fold(0, |most, shape| most.max(shape.bytes.into())))
            .collect();
        let mut with_pegs = [0; MOST_MIDDLE as usize + 1];
        self.middles.iter().for_each(|middle| with_pegs[usize::from(middle.pegs)] += 1);
        let tile_bytes = |pegs: usize| -> usize {
            let blocks = with_pegs.iter().take(pegs + 1).enumerate();
            blocks.filter_map(|(middle, blocks)| Some(blocks * longest.get(pegs - middle)?)).sum()
        };
        self.shapes.iter().all(|shape| shape.mask.0.iter().all(|w| w.count_ones() <= MOST_IN_WORD))
            && (0..=(INNER_BITS + MOST_MIDDLE) as usize).all(|pegs| tile_bytes(pegs) < 1 << 16)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn group(&self) -> &[Symmetry] {
        &self.group
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The holes that name a tile.
    pub fn top(&self) -> u64 {
        self.board.full().number() ^ self.layout.below_top()
    }

    /// The bits for [`Slot::order`] with which no two positions have one number, if there are any.
    pub fn order_bits(&self) -> Option<u32> {
        let bits = INNER_BITS + self.layout.middle.count_ones();
        (bits + self.top().count_ones() <= u64::BITS).then_some(bits)
    }

    /// How many words it takes to say which of a tile's blocks are present.
    pub fn words(&self) -> usize {
        self.middles.len() / 64
    }

    /// The tally of each middle pattern.
    pub fn middles(&self) -> &[Tally] {
        &self.middles
    }

    /// The signature of the pegs in `holes`.
    pub fn signature(&self, holes: u64) -> u8 {
        places(holes).fold(0, |sum, place| sum ^ self.hole_signatures[place])
    }

    pub fn address_signature(&self, address: u8) -> u8 {
        self.address_signatures[usize::from(address)]
    }

    /// Every part of a slot, the colour too, is an XOR over the pegs, so nibbles add up to it.
    #[inline(always)]
    pub fn images(&self, position: Position) -> Images {
        let nibbles = self.nibble_images.iter().enumerate();
        nibbles.fold(Images::default(), |images, (index, table)| {
            images ^ &table[(position.0 as u64 >> (4 * index)) as usize % 16]
        })
    }

    /// What the jump with that index flips.
    #[inline]
    pub fn jump_images(&self, jump: usize) -> &Images {
        &self.jump_images[jump]
    }

    /// The images of a tile's key; what they say of holes below the top means nothing.
    pub fn key_images(&self, key: u64) -> Images {
        let top = self.images(Position::numbered(scatter(key >> COLOUR_BITS, self.top())));
        // The holes below the top have the part of the colour that the top holes lack.
        top ^ &self.colour_images[(key ^ top.keys[0]) as usize % COLOURS]
    }

    /// The first symmetry that takes `images ^ flip` to a kept tile, and the slot there.
    #[inline(always)]
    pub fn least(&self, images: &Images, flip: &Images) -> (usize, Slot) {
        let (mut best, mut least) = (0, u64::MAX);
        for symmetry in 0..self.group.len().min(MOST_SYMMETRIES) {
            let key = images.keys[symmetry] ^ flip.keys[symmetry];
            best = select_unpredictable(key < least, symmetry, best);
            least = select_unpredictable(key < least, key, least);
        }
        (best, Slot { key: least, within: images.within[best] ^ flip.within[best] })
    }

    /// Where `position`, or an image of it, is kept; with the symmetry that takes it there.
    pub fn locate(&self, position: Position) -> (usize, Slot) {
        self.least(&self.images(position), &Images::default())
    }

    /// A bit for each symmetry that maps tile `key` onto itself.
    pub fn own_symmetries(&self, key: u64) -> u64 {
        if self.group.len() == 1 {
            return 1;
        }
        let keys = self.key_images(key).keys;
        (0..self.group.len()).fold(0, |all, index| all | u64::from(keys[index] == key) << index)
    }

    /// One symmetry for each tile that the kept tile `key` stands for.
    pub fn unfoldings(&self, key: u64) -> impl Iterator<Item = usize> + use<> {
        let keys = self.key_images(key).keys;
        (0..self.group.len()).filter(move |&index| !keys[..index].contains(&keys[index]))
    }

    /// What `key` leaves for the middle and inner holes in a layer of `pegs` pegs, if anything.
    pub fn remainder(&self, key: u64, pegs: u32) -> Option<Tally> {
        let top = scatter(key >> COLOUR_BITS, self.top());
        let left = pegs.checked_sub(top.count_ones())?;
        let whole = key as usize % COLOURS + pegs as usize % 2 * COLOURS;
        // `scatter` drops the bits of a key that name no hole.
        (top.count_ones() == (key >> COLOUR_BITS).count_ones()).then(|| Tally {
            pegs: left as u8,
            signature: self.rebased[whole] ^ self.signature(top),
        })
    }

    /// Which of [`shapes`](Self::shapes) a block has; past their end if it can hold nothing.
    #[inline(always)]
    pub fn shape_index(remainder: Tally, middle: Tally) -> usize {
        // Too few pegs wrap round to far more than a block can hold.
        let pegs = usize::from(remainder.pegs.wrapping_sub(middle.pegs));
        pegs * SIGNATURES + usize::from(remainder.signature ^ middle.signature)
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The shape of a tile's block, if the board has that middle pattern and the pegs to go with it.
    #[inline]
    pub fn shape(&self, remainder: Tally, middle: usize) -> Option<&Shape> {
        let shape = self.shapes.get(Self::shape_index(remainder, *self.middles.get(middle)?));
        shape.filter(|_| middle >> self.layout.middle.count_ones() == 0)
    }

    /// The spread of each shape.
    pub fn spreads(&self) -> &[Spread] {
        self.spreads.get_or_init(|| self.shapes.iter().map(|s| Spread::new(s.mask)).collect())
    }

    #[inline]
    pub fn place_in_row(&self, slot: Slot) -> usize {
        self.places_in_row[slot.within as usize % (1 << INNER_BITS)].into()
    }

    /// The positions at the set bits of one block.
    pub fn positions(
        &self,
        key: u64,
        remainder: Tally,
        middle: usize,
        block: Block,
    ) -> impl Iterator<Item = Position> {
        let Layout { free, dependent, .. } = self.layout;
        let outer =
            scatter(key >> COLOUR_BITS, self.top()) | scatter(middle as u64, self.layout.middle);
        let signature = remainder.signature ^ self.middles[middle].signature;
        block.addresses().map(move |address| {
            // In the rebased signatures, what the other holes leave over spells the dependent ones.
            let pegs = signature ^ self.address_signature(address);
            Position::numbered(
                outer | scatter(address.into(), free) | scatter(pegs.into(), dependent),
            )
        })
    }
}

/// The tallies of the first `len` patterns of `holes`, a power of two. A bit past the holes has no signature.
fn tallies(signatures: &[u8], holes: u64, len: usize) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); len];
    let of_bits = places(holes).map(|place| signatures[place]).chain(std::iter::repeat(0));
    for (bit, signature) in of_bits.take(len.ilog2() as usize).enumerate() {
        let (without, with) = tallies.split_at_mut(1 << bit);
        for (with, without) in with.iter_mut().zip(without) {
            *with = Tally { pegs: without.pegs + 1, signature: without.signature ^ signature };
        }
    }
    tallies
}

/// The coordinates of every signature in a basis that begins with `first`.
fn rebase(first: impl Iterator<Item = u8>) -> [u8; SIGNATURES] {
    // Each new vector doubles the list, so the bits of an index say which vectors it sums.
    let mut spanned = vec![0];
    for vector in first.chain(0..SIGNATURES as u8) {
        if !spanned.contains(&vector) {
            spanned.extend(spanned.clone().iter().map(|known| known ^ vector));
        }
    }
    let mut coordinates = [0; SIGNATURES];
    (0..).zip(spanned).for_each(|(index, vector)| coordinates[usize::from(vector)] = index);
    coordinates
}

/// The bits of `value` under `mask`, side by side.
#[inline]
pub fn gather(value: u64, mask: u64) -> u64 {
    places(mask).enumerate().fold(0, |bits, (index, place)| bits | (value >> place & 1) << index)
}

/// The low bits of `value`, laid out under `mask`.
#[inline]
pub fn scatter(value: u64, mask: u64) -> u64 {
    places(mask).enumerate().fold(0, |bits, (index, place)| bits | (value >> index & 1) << place)
}

#[cfg(test)]
mod tests;
