//! Transposition tables. They hold whole rows, so they never mistake one for another.
//!
//! A table with no values, which only marks rows as lost, forgets a row when another takes its slot. One
//! with values keeps all its rows, by linear probing, since counting wins again costs far more.
//!
//! Large tables are mapped pages. A `HashMap` would come from the allocator, which keeps for each thread
//! what that has freed, and so takes a batch past its memory limit.

use std::marker::PhantomData;

use bytemuck::{Pod, pod_read_unaligned};

use super::limits::fits;
use super::packed::{Long, Packed, Short};
use crate::base::memory::Zeroed;
use crate::base::{Error, Limits, Result, Size};

const SLOTS_PER_CHECK: usize = 1 << 16;

/// A search's tables: one for each packing, since a row takes the shortest that it fits.
pub(crate) struct Tables<V> {
    short: RowTable<Short, V>,
    long: RowTable<Long, V>,
}

impl<V: Pod> Tables<V> {
    /// With so many slots for rows of each packing.
    pub fn new(short: usize, long: usize) -> Self {
        Self { short: RowTable::new(short), long: RowTable::new(long) }
    }

    pub fn size(&self) -> Size {
        Size(self.short.size().0 + self.long.size().0)
    }

    /// Doubles each table that is [crowded](RowTable::is_crowded).
    pub fn make_room(&mut self, limits: &Limits) -> Result<()> {
        self.short.make_room(self.long.size(), limits)?;
        self.long.make_room(self.short.size(), limits)
    }
}

/// A packing that knows which table is its own.
pub(crate) trait Tabled: Packed {
    fn table<V>(tables: &mut Tables<V>) -> &mut RowTable<Self, V>;
}

impl Tabled for Short {
    #[inline]
    fn table<V>(tables: &mut Tables<V>) -> &mut RowTable<Self, V> {
        &mut tables.short
    }
}

impl Tabled for Long {
    #[inline]
    fn table<V>(tables: &mut Tables<V>) -> &mut RowTable<Self, V> {
        &mut tables.long
    }
}

/// The rows of one packing, each with a value. No row is all zeros.
pub(crate) struct RowTable<P, V> {
    /// A tag for each slot, and then the entries. A tag is a byte of the row's hash, or zero in an empty
    /// slot. The tags stay in the processor's cache, and settle most misses.
    memory: Zeroed<u8>,
    slots: usize,
    taken: usize,
    entries: PhantomData<(P, V)>,
}

impl<P: Packed, V: Pod> RowTable<P, V> {
    const FORGETS: bool = size_of::<V>() == 0;
    const ENTRY: usize = size_of::<P>() + size_of::<V>();
    const SLOT: usize = 1 + Self::ENTRY;

    fn new(slots: usize) -> Self {
        let memory = Zeroed::Heap(vec![0; slots * Self::SLOT]);
        Self { memory, slots, taken: 0, entries: PhantomData }
    }

    fn size(&self) -> Size {
        Size((self.slots * Self::SLOT) as u64)
    }

    /// Whether it should grow. One that keeps all its rows must, before it takes more.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.taken > if Self::FORGETS { 3 * self.slots } else { self.slots / 4 * 3 }
    }

    /// The slot that holds `row` or is to take it, the tag for it, and whether it is there.
    #[inline(always)]
    fn find(&self, row: &P) -> (usize, u8, bool) {
        let (hash, (tags, entries)) = (row.mix(), self.memory.as_slice().split_at(self.slots));
        // The product's high half is below `slots`, and comes from the hash's high bits. So the low
        // byte, which is the tag, tells apart the rows of one slot.
        let mut slot = ((u128::from(hash) * self.slots as u128) >> 64) as usize;
        let tag = hash as u8 | 1;
        loop {
            let is_there = tags[slot] == tag
                && entries[slot * Self::ENTRY..][..size_of::<P>()] == *bytemuck::bytes_of(row);
            if Self::FORGETS || is_there || tags[slot] == 0 {
                return (slot, tag, is_there);
            }
            slot = if slot + 1 == self.slots { 0 } else { slot + 1 };
        }
    }

    #[inline(always)]
    pub fn get(&self, row: &P) -> Option<V> {
        let (slot, _, is_there) = self.find(row);
        is_there.then(|| self.entry(slot).1)
    }

    #[inline(always)]
    fn entry(&self, slot: usize) -> (P, V) {
        let entry = &self.memory.as_slice()[self.slots + slot * Self::ENTRY..][..Self::ENTRY];
        let (row, value) = entry.split_at(size_of::<P>());
        (pod_read_unaligned(row), pod_read_unaligned(value))
    }

    #[inline(always)]
    pub fn insert(&mut self, row: P, value: V) {
        let (slot, tag, _) = self.find(&row);
        let (tags, entries) = self.memory.items().split_at_mut(self.slots);
        let entry = entries[slot * Self::ENTRY..][..Self::ENTRY].split_at_mut(size_of::<P>());
        tags[slot] = tag;
        entry.0.copy_from_slice(bytemuck::bytes_of(&row));
        entry.1.copy_from_slice(bytemuck::bytes_of(&value));
        self.taken += 1;
    }

    /// The search holds so much memory `besides`.
    fn make_room(&mut self, besides: Size, limits: &Limits) -> Result<()> {
        match self.is_crowded() {
            false => Ok(()),
            true if fits(Size(besides.0 + 3 * self.size().0), limits) => self.double(limits),
            true => Err(Error::out_of_memory()),
        }
    }

    /// Takes three times the table's size for a moment. A large one takes seconds to copy, so the limits
    /// are looked at meanwhile.
    fn double(&mut self, limits: &Limits) -> Result<()> {
        let memory = Zeroed::new(2 * self.slots * Self::SLOT).ok_or_else(Error::out_of_memory)?;
        let mut doubled = Self { memory, slots: 2 * self.slots, taken: 0, entries: PhantomData };
        let (tags, entries) = self.memory.as_slice().split_at(self.slots);
        for first in (0..self.slots).step_by(SLOTS_PER_CHECK) {
            limits.check()?;
            let end = self.slots.min(first + SLOTS_PER_CHECK);
            if Self::FORGETS {
                // The row of slot `k` belongs in `2k` or `2k + 1` and does no harm in the other, so it
                // goes in both, without being hashed.
                let (new_tags, new_entries) = doubled.memory.items().split_at_mut(2 * self.slots);
                repeat_each(&tags[first..end], &mut new_tags[2 * first..], 1);
                let (from, to) = (first * Self::ENTRY, end * Self::ENTRY);
                repeat_each(&entries[from..to], &mut new_entries[2 * from..], Self::ENTRY);
            } else {
                for (row, value) in
                    (first..end).filter(|&slot| tags[slot] != 0).map(|slot| self.entry(slot))
                {
                    doubled.insert(row, value);
                }
            }
        }
        *self = Self { taken: self.taken, ..doubled };
        Ok(())
    }
}

#[inline(always)]
fn repeat_each(items: &[u8], into: &mut [u8], length: usize) {
    for (item, pair) in items.chunks_exact(length).zip(into.chunks_exact_mut(2 * length)) {
        pair[..length].copy_from_slice(item);
        pair[length..].copy_from_slice(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::Row;

    fn rows() -> Vec<Long> {
        (0..5000).map(|n| Long::pack(Row::seeded(5, n).cards())).collect()
    }

    /// In so small a table, many of the other rows share a slot and a tag with one that is held.
    #[test]
    fn only_rows_that_were_put_in_are_found_and_doubling_loses_none() {
        let (rows, mut lost) = (rows(), RowTable::new(8));
        let found = |lost: &RowTable<Long, ()>| -> Vec<_> {
            (0..rows.len()).filter(|&index| lost.get(&rows[index]).is_some()).collect()
        };
        rows[..100].iter().for_each(|&row| lost.insert(row, ()));
        let held = found(&lost);
        assert!(held.len() == 8 && held.iter().all(|&index| index < 100), "{held:?}");
        assert!(lost.is_crowded());
        while lost.size().0 < 8 << 20 {
            lost.double(&Limits::default()).unwrap();
            assert_eq!(found(&lost), held);
        }
        assert!(!lost.is_crowded());
    }

    #[test]
    fn a_table_with_values_keeps_every_row() {
        let (rows, mut table) = (rows(), RowTable::new(8));
        for (index, &row) in rows[..3000].iter().enumerate() {
            table.insert(row, index);
            table.make_room(Size(0), &Limits::default()).unwrap();
        }
        for (index, row) in rows.iter().enumerate() {
            assert_eq!(table.get(row), (index < 3000).then_some(index));
        }
    }
}
