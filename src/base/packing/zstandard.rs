//! Frames of zstd.

use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::Packing;

const ZSTD_LEVEL: i32 = 1;
/// Looks for a repeat only once in so many bytes.
const HASTY_LEVEL: i32 = -200;

thread_local! {
    static COMPRESSORS: RefCell<[Option<Compressor<'static>>; 2]> = const { RefCell::new([None, None]) };
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

impl Packing {
    fn compressor(self) -> io::Result<Compressor<'static>> {
        let Self::Bytes = self else { return Compressor::new(ZSTD_LEVEL) };
        let mut compressor = Compressor::new(HASTY_LEVEL)?;
        compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        Ok(compressor)
    }

    pub fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        COMPRESSORS.with_borrow_mut(|slots| match &mut slots[self as usize] {
            Some(compressor) => compressor.compress(bytes),
            slot => slot.insert(self.compressor()?).compress(bytes),
        })
    }
}

/// What `frame` holds, with room for `most` bytes. `None` if it is no frame, or holds more.
pub fn decompress(frame: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most);
    DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress_to_buffer(frame, &mut bytes)).ok()?;
    Some(bytes)
}
