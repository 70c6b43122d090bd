//! Frames of zstd.

use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::CParameter;

/// The quickest level that still codes uneven bytes, which is where most of the gain is.
const LEVEL: i32 = 1;

/// Shorter repeats among rows of bits are mostly chance. They save nothing, and slow both packing and unpacking.
const SHORTEST_REPEAT: u32 = 7;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// `bytes` as one frame.
pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|zstd| {
        zstd.set_compression_level(LEVEL)?;
        zstd.set_parameter(CParameter::MinMatch(SHORTEST_REPEAT))?;
        zstd.compress(bytes)
    })
}

/// What `frame` holds, with room for `most` bytes. `None` if it is no frame, or holds more.
pub fn decompress(frame: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most);
    DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress_to_buffer(frame, &mut bytes)).ok()?;
    Some(bytes)
}

/// Fills `room` with what `frame` holds. `None` if it is no frame, or holds more or less.
pub fn decompress_into(frame: &[u8], room: &mut [u8]) -> Option<()> {
    let len = DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress_to_buffer(frame, room)).ok()?;
    (len == room.len()).then_some(())
}
