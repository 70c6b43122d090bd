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
