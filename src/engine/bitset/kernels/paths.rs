//! The loops that add up counts of paths. They are inlined into `compiled_for`.
//!
//! A block of the winning set has few positions, so these go a position at a time, with no branch
//! on what is found. A tile's positions are listed, and the list is turned into a column of bits for
//! each hole. Three columns show in which positions a step can end.

use std::array;

use super::ranks::{DenseRanks, Find, Ranks, words};
use crate::engine::bitset::block::{ADDRESS_BITS, rank};
use crate::engine::bitset::layout::MOST_MIDDLE;
use crate::engine::bitset::slicing::{Slicing, spot};
use crate::engine::bitset::step::Step;
use crate::engine::bitset::symmetry::TileSymmetry;
use crate::engine::bitset::tile::Tile;
use crate::peg::places;

/// Steps from one tile of the winning set, which has its counts, to another.
pub struct Link<'a> {
    pub source: &'a Tile<'a>,
    pub steps: &'a [Step],
    /// Which of `steps` lead from the one tile to the other.
    pub jumps: &'a [usize],
    /// Takes the steps' origins to the source, if that is kept as an image.
    pub symmetry: Option<&'a TileSymmetry>,
    /// Whether the counts, of one word, are to be added as `f64`s.
    pub are_chances: bool,
}

/// Sums the counts for one tile after another.
#[derive(Default)]
pub struct PathAdder {
    /// The tile's positions in order, each as a spot with the bit `LISTED`, padded with zeros.
    spots: Vec<[u32; 64]>,
    /// For each 64 of them, and each bit, which have it.
    columns: Vec<[u64; 32]>,
    /// For each of them, the first of its images in the tile, if that has any.
    firsts: Vec<u32>,
    /// For each word of each block that a source might have, its bits and the positions before it.
    /// All bits are zero between uses.
    spread: Vec<(u64, usize)>,
}

pub(super) const LISTED: usize = 31;

/// With this many steps from one source, lookups are worth a table.
const MANY_STEPS: usize = 8;

/// The middle pattern and the address of a spot.
#[inline(always)]
fn parts(spot: usize) -> (usize, usize) {
    ((spot >> ADDRESS_BITS) % (1 << MOST_MIDDLE), spot % (1 << ADDRESS_BITS))
}

/// Turns rows into columns, by exchanging ever smaller squares. Each word has two rows.
#[inline(always)]
pub(super) fn transposed(spots: &[u32; 64]) -> [u64; 32] {
    let mut bits = array::from_fn(|row| u64::from(spots[row]) | u64::from(spots[32 + row]) << 32);
    for side in [16, 8, 4, 2, 1] {
        // `side` ones, then as many zeros, and so on.
        let mask = u64::MAX / ((1 << side) + 1);
        for rows in bits.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let changes = (*upper >> side ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ changes << side, *lower ^ changes);
            }
        }
    }
    bits
}

/// From the columns of some spots, those whose `holes` are as `step` leaves them. There are three at most.
#[inline(always)]
pub(super) fn ends_of(step: &Step, holes: u32) -> impl Fn(&[u64; 32]) -> u64 {
    let mut holes = places(holes.into());
    let tests = [(); 3].map(|()| match holes.next() {
        Some(hole) => (hole % 32, u64::from(step.spot_after >> hole & 1).wrapping_sub(1)),
        None => (LISTED, 0),
    });
    #[inline(always)]
    move |columns| {
        tests.into_iter().fold(columns[LISTED], |all, (hole, empty)| all & (columns[hole] ^ empty))
    }
}

impl PathAdder {
    /// Begins on `target`, which has whole blocks and that many positions.
    #[inline(always)]
    pub fn list(&mut self, slicing: &Slicing, target: &Tile, positions: usize) {
        self.spots.clear();
        self.firsts.clear();
        self.spots.resize(positions.div_ceil(64), [0; 64]);
        let (spots, mut len) = (self.spots.as_flattened_mut(), 0);
        let mut blocks = words(target).as_chunks::<4>().0.iter();
        for word in places(target.filled) {
            for (bit, block) in places(target.present[word]).zip(&mut blocks) {
                let middle = word * 64 + bit;
                let signature = target.remainder.signature ^ slicing.middles()[middle].signature;
                let filled = (0..4).fold(0, |all, word| all | u64::from(block[word] != 0) << word);
                for word in places(filled) {
                    for address in places(block[word % 4]).map(|bit| (word * 64 + bit) as u8) {
                        let dependent = signature ^ slicing.address_signature(address);
                        spots[len] = 1 << LISTED | spot(dependent, middle, address);
                        len += 1;
                    }
                }
            }
        }
        self.columns.clear();
        for spots in &self.spots {
            self.columns.push(transposed(spots));
        }
    }

    /// Leaves out each position that one of `own`, which map `target` onto itself, takes to an earlier
    /// one. Their counts are to be [copied](Self::copy_counts).
    #[inline(always)]
    pub fn skip_images(&mut self, target: &Tile, own: &[&TileSymmetry]) {
        let ranks = Ranks::new(target);
        for (chunk, (spots, columns)) in self.spots.iter().zip(&mut self.columns).enumerate() {
            for at in places(columns[LISTED]) {
                let (middle, address) = parts(spots[at % 64] as usize);
                let image = |to: &&TileSymmetry| {
                    usize::from(to.middles[middle]) << ADDRESS_BITS
                        | usize::from(to.addresses[address])
                };
                let (middle, address) = parts(own.iter().map(image).min().unwrap_or(0));
                let first = ranks.find(middle, address).0;
                columns[LISTED] ^= u64::from(first < chunk * 64 + at) << at;
                self.firsts.push(first.min(chunk * 64 + at) as u32);
            }
        }
    }

    #[inline(always)]
    pub fn copy_counts(&self, limbs: usize, counts: &mut [u64]) {
        for (to, &from) in self.firsts.iter().enumerate() {
            (0..limbs)
                .for_each(|limb| counts[to * limbs + limb] = counts[from as usize * limbs + limb]);
        }
    }

    /// Adds to the count of each position that `link` reaches the count of its origin. `counts` have
    /// `limbs` words each, which is no fewer than the source's, and room for the sums.
    #[inline(always)]
    pub fn add(&mut self, link: &Link, limbs: usize, counts: &mut [u64]) {
        let (source, ranks @ Ranks { present, words, firsts, .. }) =
            (link.source, Ranks::new(link.source));
        if link.symmetry.is_some() || link.jumps.len() < MANY_STEPS {
            if DenseRanks::pay_for(source) {
                return self.add_ranked(link, (limbs, counts), &DenseRanks::new(source));
            }
            return self.add_ranked(link, (limbs, counts), &ranks);
        }
        let mut spread = std::mem::take(&mut self.spread);
        spread.resize(4 * 64 * present.len(), (0, 0));
        let each = source.middles().zip(words.as_chunks::<4>().0).zip(firsts.as_chunks::<4>().0);
        for ((middle, words), firsts) in each {
            spread.as_chunks_mut::<4>().0[middle] =
                array::from_fn(|w| (words[w], firsts[w] as usize));
        }
        // There are a power of two words, so a mask keeps an index within them, and spares a check.
        let last = spread.len() - 1;
        let table = &spread[..=last];
        self.add_found(
            link,
            (limbs, counts),
            #[inline(always)]
            |spot| {
                let (bits, first) = table[(spot / 64) & last];
                let (before, has) = rank(bits, spot);
                (first + before, has)
            },
        );
        source.middles().for_each(|middle| spread.as_chunks_mut::<4>().0[middle] = [(0, 0); 4]);
        self.spread = spread;
    }

    #[inline(always)]
    fn add_ranked(&self, link: &Link, sums: (usize, &mut [u64]), ranks: &impl Find) {
        let Some(TileSymmetry { middles, addresses, .. }) = link.symmetry else {
            return self.add_found(
                link,
                sums,
                #[inline(always)]
                |spot| ranks.find(parts(spot).0, parts(spot).1),
            );
        };
        let middles = &middles[..];
        self.add_found(
            link,
            sums,
            #[inline(always)]
            |spot| ranks.find(middles[parts(spot).0].into(), addresses[parts(spot).1].into()),
        );
    }

    /// `find` gives a spot's ordinal in the source, and ones if it is there at all.
    #[inline(always)]
    fn add_found(
        &self,
        link: &Link,
        (wide, counts): (usize, &mut [u64]),
        find: impl Fn(usize) -> (usize, usize),
    ) {
        let (narrow, addends) = (link.source.paths.limbs, link.source.paths.counts);
        for step in link.jumps.iter().map(|&jump| &link.steps[jump]) {
            let (flip, ends) = (step.spot_flip, ends_of(step, step.spot_flip));
            for (chunk, (columns, spots)) in self.columns.iter().zip(&self.spots).enumerate() {
                let ends = places(ends(columns));
                if link.are_chances {
                    for at in ends {
                        let (from, has) = find((spots[at % 64] ^ flip) as usize);
                        let (sum, addend) = (&mut counts[chunk * 64 + at], addends[from & has]);
                        let addend = f64::from_bits(addend & has as isize as u64);
                        *sum = (f64::from_bits(*sum) + addend).to_bits();
                    }
                    continue;
                }
                if wide == 1 {
                    let sums = &mut counts.as_chunks_mut::<64>().0[chunk];
                    for at in ends {
                        let (from, has) = find((spots[at % 64] ^ flip) as usize);
                        sums[at % 64] += addends[from & has] & has as isize as u64;
                    }
                    continue;
                }
                for at in ends {
                    let (from, has) = find((spots[at % 64] ^ flip) as usize);
                    let sum = &mut counts[(chunk * 64 + at) * wide..][..wide];
                    add_limbs(
                        &addends[(from & has) * narrow..][..narrow],
                        has as isize as u64,
                        sum,
                    );
                }
            }
        }
    }
}

/// `sum` has room for the result, so no carry leaves its last word.
#[inline(always)]
fn add_limbs(addend: &[u64], mask: u64, sum: &mut [u64]) {
    let limb = |index: usize| u128::from(addend.get(index).map_or(0, |limb| limb & mask));
    if let [low, high] = sum {
        let total = (u128::from(*high) << 64 | u128::from(*low)) + (limb(1) << 64 | limb(0));
        (*low, *high) = (total as u64, (total >> 64) as u64);
        return;
    }
    let mut carry = 0;
    for (index, sum) in sum.iter_mut().enumerate() {
        let total = u128::from(*sum) + limb(index) + carry;
        (*sum, carry) = (total as u64, total >> 64);
    }
}
