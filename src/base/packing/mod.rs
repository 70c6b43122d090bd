//! Compression, for stores and scratch files alike.

#[cfg(target_family = "wasm")]
mod none;
#[cfg(not(target_family = "wasm"))]
mod zstandard;

#[cfg(target_family = "wasm")]
pub use none::{compress, decompress, decompress_into};
#[cfg(not(target_family = "wasm"))]
pub use zstandard::{compress, decompress, decompress_into};
