//! A transposition table of rows that are known to be lost. It may forget a row, but never mistakes one.

use std::marker::PhantomData;

use super::packed::Packed;
use crate::base::memory::Zeroed;
use crate::base::{Error, Limits, Result, Size};

/// A table is crowded once it has taken this many rows for each of its slots.
const INSERTS_PER_SLOT: usize = 3;

/// Each row is in the slot that its hash names until another takes it. No row is all zeros.
pub(crate) struct Lost<P> {
    /// A byte of each row's hash, and then the rows. The bytes stay in the processor's cache, and
    /// settle most misses.
    memory: Zeroed<u8>,
    slots: usize,
    taken: usize,
    rows: PhantomData<P>,
}

impl<P: Packed> Lost<P> {
    const SLOT: usize = 1 + size_of::<P>();

    pub fn new(slots: usize) -> Self {
        let memory = Zeroed::Heap(vec![0; slots * Self::SLOT]);
        Self { memory, slots, taken: 0, rows: PhantomData }
    }

    pub fn size(&self) -> Size {
        Size((self.slots * Self::SLOT) as u64)
    }

    pub fn is_crowded(&self) -> bool {
        self.taken > INSERTS_PER_SLOT * self.slots
    }

    /// The tag that a row has, and the places of its tag and of itself.
    #[inline(always)]
    fn slot(&mut self, row: &P) -> (u8, &mut u8, &mut [u8]) {
        let hash = row.mix();
        // The product's high half is below `slots`, and comes from the hash's high bits. So the low
        // byte, which is the tag, tells apart the rows of one slot.
        let slot = ((u128::from(hash) * self.slots as u128) >> 64) as usize;
        let (tags, rows) = self.memory.items().split_at_mut(self.slots);
        (hash as u8, &mut tags[slot], &mut rows[slot * size_of::<P>()..][..size_of::<P>()])
    }

    #[inline(always)]
    pub fn contains(&mut self, row: &P) -> bool {
        let (tag, held_tag, held) = self.slot(row);
        *held_tag == tag && held == bytemuck::bytes_of(row)
    }

    #[inline(always)]
    pub fn insert(&mut self, row: P) {
        let (tag, held_tag, held) = self.slot(&row);
        *held_tag = tag;
        held.copy_from_slice(bytemuck::bytes_of(&row));
        self.taken += 1;
    }

    /// Takes three times the table's size for a moment. The row of slot `k` belongs in `2k` or `2k + 1`
    /// and does no harm in the other, so it goes in both, without being hashed.
    pub fn double(&mut self, limits: &Limits) -> Result<()> {
        let mut doubled =
            Zeroed::new(2 * self.slots * Self::SLOT).ok_or_else(Error::out_of_memory)?;
        let (tags, rows) = self.memory.items().split_at(self.slots);
        let (new_tags, new_rows) = doubled.items().split_at_mut(2 * self.slots);
        repeat_each(tags, new_tags, 1);
        // A large table takes seconds to copy.
        let piece = size_of::<P>() << 16;
        for (rows, new_rows) in rows.chunks(piece).zip(new_rows.chunks_mut(2 * piece)) {
            limits.check()?;
            repeat_each(rows, new_rows, size_of::<P>());
        }
        (self.memory, self.slots) = (doubled, 2 * self.slots);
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
    use crate::accordion::exact::packed::Long;

    /// In so small a table, many of the other rows share a slot and a tag with one that is held.
    #[test]
    fn only_rows_that_were_put_in_are_found_and_doubling_loses_none() {
        let rows: Vec<_> = (0..5000).map(|n| Long::pack(Row::seeded(5, n).cards())).collect();
        let found = |lost: &mut Lost<Long>| -> Vec<_> {
            (0..rows.len()).filter(|&index| lost.contains(&rows[index])).collect()
        };
        let mut lost = Lost::new(8);
        rows[..100].iter().for_each(|&row| lost.insert(row));
        let held = found(&mut lost);
        assert!(held.len() == 8 && held.iter().all(|&index| index < 100), "{held:?}");
        assert!(lost.is_crowded());
        while lost.size().0 < 4 << 20 {
            lost.double(&Limits::default()).unwrap();
            assert_eq!(found(&mut lost), held);
        }
        assert!(!lost.is_crowded());
    }
}
