//! A search's tables: one for each packing, since a row takes the shortest that it fits.

use super::packed::{Long, Packed, Short};

/// A kind of table that can hold rows of any packing.
pub(crate) trait TableFamily {
    type Table<P: Packed>;
}

pub(crate) struct Tables<K: TableFamily> {
    pub short: K::Table<Short>,
    pub long: K::Table<Long>,
}

/// A packing that knows which table is its own.
pub(crate) trait Tabled: Packed {
    fn table<K: TableFamily>(tables: &mut Tables<K>) -> &mut K::Table<Self>;
}

impl Tabled for Short {
    #[inline]
    fn table<K: TableFamily>(tables: &mut Tables<K>) -> &mut K::Table<Self> {
        &mut tables.short
    }
}

impl Tabled for Long {
    #[inline]
    fn table<K: TableFamily>(tables: &mut Tables<K>) -> &mut K::Table<Self> {
        &mut tables.long
    }
}
