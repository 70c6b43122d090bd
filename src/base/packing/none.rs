//! Frames as they are, for WebAssembly, whose tables never leave the memory.

use std::io;

pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    Ok(bytes.to_vec())
}

/// What `frame` holds, with room for `most` bytes. `None` if it holds more.
pub fn decompress(frame: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most);
    bytes.extend_from_slice(Some(frame).filter(|frame| frame.len() <= most)?);
    Some(bytes)
}

/// Fills `room` with what `frame` holds. `None` if it holds more or less.
pub fn decompress_into(frame: &[u8], room: &mut [u8]) -> Option<()> {
    (frame.len() == room.len()).then(|| room.copy_from_slice(frame))
}
