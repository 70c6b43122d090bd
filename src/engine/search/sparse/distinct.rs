//! Removing the duplicates from one bin.

use std::mem::{replace, take};

use super::pages::Pages;
use super::word::Word;
use crate::base::Result;
use crate::peg::{Board, MOST_SYMMETRIES};

const _: () = assert!(
    6 * Board::MAX_HOLES * MOST_SYMMETRIES < u16::MAX as usize,
    "a number comes at most once for each jump into each of its images"
);

/// A hash table with linear probing, empty between bins. Zero marks a free slot, since no position
/// of a search is without pegs.
#[derive(Default)]
pub struct Distinct<W> {
    slots: Vec<W>,
    copies: Vec<u16>,
    /// The slots in use.
    used: Vec<u32>,
}

impl<W: Word> Distinct<W> {
    /// Each number of `bin` once, with how often it is there. All must be taken.
    pub fn of(&mut self, bin: &Pages) -> Result<impl Iterator<Item = (W, u16)> + '_> {
        let count = bin.count::<W>();
        let size = (2 * count).next_power_of_two();
        self.slots.resize(self.slots.len().max(size), W::ZERO);
        self.copies.resize(self.slots.len(), 0);
        self.used.resize(self.used.len().max(count), 0);
        let (slots, copies, mut len) = (&mut self.slots[..size], &mut self.copies[..size], 0);
        bin.each(|numbers| {
            len += insert(numbers, slots, copies, &mut self.used[len..]);
            Ok(())
        })?;
        let used = self.used[..len].iter().map(|&at| at as usize);
        Ok(used.map(|at| (replace(&mut slots[at], W::ZERO), take(&mut copies[at]))))
    }
}

/// Lists the slots that it fills in `used`, and tells how many they are.
fn insert<W: Word>(numbers: &[W], slots: &mut [W], copies: &mut [u16], used: &mut [u32]) -> usize {
    let (last, copies, mut len) = (slots.len() - 1, &mut copies[..slots.len()], 0);
    for &number in numbers {
        // Whether a number is new can't be foreseen, so nothing branches on it. The one branch is on
        // a slot that holds another number, which is rare.
        let mut at = number.hash() as usize & last;
        while slots[at].min(slots[at] ^ number) != W::ZERO {
            at = (at + 1) & last;
        }
        used[len] = at as u32;
        len += usize::from(copies[at] == 0);
        slots[at] = number;
        copies[at] += 1;
    }
    len
}
