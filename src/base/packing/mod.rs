//! Compression, for stores and scratch files alike.

#[cfg(target_family = "wasm")]
mod none;
#[cfg(not(target_family = "wasm"))]
mod zstandard;

#[cfg(target_family = "wasm")]
pub use none::decompress;
#[cfg(not(target_family = "wasm"))]
pub use zstandard::decompress;

/// How bytes are compressed into a zstd frame. A reader need not know.
#[derive(Clone, Copy)]
pub enum Packing {
    /// For scattered positions, in which long runs recur.
    Repeats,
    /// For what has few repeats but uneven bytes: these are coded with hardly a search.
    Bytes,
}

impl Packing {
    /// For that many positions in that many rows. Rows that have more than one seldom recur.
    pub fn for_rows(positions: u64, rows: u64) -> Self {
        if positions >= 2 * rows { Self::Bytes } else { Self::Repeats }
    }
}
