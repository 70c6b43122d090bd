//! A data file: independent zstd frames, then their index.
//!
//! The manifest has the checksum of the index, and the index has that of each frame, so every byte
//! is checked before it is used and no file can stand in for another.

use std::cell::RefCell;
use std::io;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use zstd::bulk::{Compressor, Decompressor};

use super::volume::{NewFile, Volume};
use crate::{Error, Result};

/// No frame that a search writes comes near this, packed or unpacked.
const MOST_FRAME_BYTES: u32 = 128 << 20;
const ZSTD_LEVEL: i32 = 1;

/// What the manifest says of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    pub bytes: u64,
    frames: u32,
    index_crc32: u32,
}

/// One frame's line in the index, little-endian on disk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct IndexEntry {
    first_key: u64,
    bytes: u32,
    unpacked_bytes: u32,
    crc32: u32,
}

thread_local! {
    static COMPRESSOR: RefCell<Option<Compressor<'static>>> = const { RefCell::new(None) };
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|slot| match slot {
        Some(compressor) => compressor.compress(bytes),
        None => slot.insert(Compressor::new(ZSTD_LEVEL)?).compress(bytes),
    })
}

/// Writes a frame for each of `sources`; `encode` gives its first key and its bytes. One wave of
/// frames is made by all threads while the wave before is written.
pub fn write<T: Sync>(
    volume: &Volume,
    name: &str,
    sources: &[T],
    encode: impl Fn(&T) -> Result<(u64, Vec<u8>)> + Sync,
) -> Result<(NewFile, FileRecord)> {
    let frame = |source: &T| -> Result<(IndexEntry, Vec<u8>)> {
        let (first_key, unpacked) = encode(source)?;
        let packed =
            compress(&unpacked).map_err(|e| Error::io("compress", &volume.path(name), e))?;
        let entry = IndexEntry {
            first_key: first_key.to_le(),
            bytes: (packed.len() as u32).to_le(),
            unpacked_bytes: (unpacked.len() as u32).to_le(),
            crc32: crc32fast::hash(&packed).to_le(),
        };
        Ok((entry, packed))
    };
    let (mut file, mut index, mut bytes) = (volume.create(name)?, Vec::new(), 0);
    let mut append = |frames: Vec<(IndexEntry, Vec<u8>)>| {
        frames.into_iter().try_for_each(|(entry, packed)| {
            index.push(entry);
            bytes += packed.len() as u64;
            file.write(&packed)
        })
    };
    let mut waiting = Vec::new();
    for wave in sources.chunks(16 * rayon::current_num_threads()) {
        let make = || wave.par_iter().with_max_len(1).map(frame).collect::<Result<Vec<_>>>();
        let (written, made) = match waiting.is_empty() {
            true => (Ok(()), make()),
            false => rayon::join(|| append(waiting), make),
        };
        waiting = written.and(made)?;
    }
    append(waiting)?;
    let (frames, index) = (index.len() as u32, bytemuck::cast_slice::<_, u8>(&index));
    file.write(index)?;
    let bytes = bytes + index.len() as u64;
    Ok((file, FileRecord { bytes, frames, index_crc32: crc32fast::hash(index) }))
}

/// A data file whose index has been read and checked.
pub struct FrameFile {
    volume: Volume,
    name: String,
    first_keys: Vec<u64>,
    frames: Vec<(u64, IndexEntry)>,
}

impl FrameFile {
    pub fn open(volume: &Volume, name: String, record: FileRecord) -> Result<Self> {
        volume.check_len(&name, record.bytes)?;
        let index_bytes = u64::from(record.frames) * size_of::<IndexEntry>() as u64;
        let bad_index = || volume.damaged(&name, "has an index that fails its checksum");
        let index_offset = record.bytes.checked_sub(index_bytes).ok_or_else(bad_index)?;
        let index = volume.read(&name, index_offset, index_bytes as usize)?;
        if crc32fast::hash(&index) != record.index_crc32 {
            return Err(bad_index());
        }
        let (mut first_keys, mut frames, mut offset) = (Vec::new(), Vec::new(), 0);
        for &entry in bytemuck::cast_slice::<_, IndexEntry>(&index) {
            first_keys.push(u64::from_le(entry.first_key));
            frames.push((offset, entry));
            offset += u64::from(u32::from_le(entry.bytes));
        }
        if frames.is_empty() || offset != index_offset || !first_keys.is_sorted_by(|a, b| a < b) {
            return Err(volume.damaged(&name, "has an index that does not fit it"));
        }
        Ok(Self { volume: volume.clone(), name, first_keys, frames })
    }

    /// The least key of each frame.
    pub fn first_keys(&self) -> &[u64] {
        &self.first_keys
    }

    /// The frame that would hold `key`.
    #[inline]
    pub fn frame_of(&self, key: u64) -> Option<usize> {
        self.first_keys.partition_point(|&first| first <= key).checked_sub(1)
    }

    pub fn damaged(&self, fault: &str) -> Error {
        self.volume.damaged(&self.name, fault)
    }

    fn checked<R>(&self, frame: usize, then: impl FnOnce(&[u8]) -> R) -> Result<R> {
        let (offset, entry) = self.frames[frame];
        let packed = self.volume.read(&self.name, offset, u32::from_le(entry.bytes) as usize)?;
        match crc32fast::hash(&packed) == u32::from_le(entry.crc32) {
            true => Ok(then(&packed)),
            false => Err(self.damaged(&format!("fails its checksum in frame {frame}"))),
        }
    }

    /// Checks every frame's checksum.
    pub fn check(&self) -> Result<()> {
        (0..self.frames.len()).into_par_iter().try_for_each(|frame| self.checked(frame, |_| ()))
    }

    pub fn unpacked(&self, frame: usize) -> Result<Vec<u8>> {
        let len = u32::from_le(self.frames[frame].1.unpacked_bytes).min(MOST_FRAME_BYTES) as usize;
        let unpack =
            |packed: &[u8]| DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress(packed, len));
        let bytes = self.checked(frame, unpack)?.ok().filter(|bytes| bytes.len() == len);
        bytes.ok_or_else(|| self.damaged(&format!("cannot be decompressed in frame {frame}")))
    }
}
