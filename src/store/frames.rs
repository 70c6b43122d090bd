//! A data file: independent zstd frames, then their index.
//!
//! The manifest has the checksum of the index, and the index has that of each frame, so every byte
//! is checked before it is used and no file can stand in for another.

use std::fmt;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::files::{Files, NewFile};
use crate::base::map::WholeFile;
use crate::base::packing::{compress, decompress};
use crate::base::span::{join, tasks};
use crate::base::{Error, Result, Tick};

/// No frame that a search writes comes near this, packed or unpacked.
const MOST_FRAME_BYTES: u32 = 128 << 20;

pub const MISFIT: &str = "has an index that does not fit it";

/// What the manifest says of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileInfo {
    pub bytes: u64,
    frames: u32,
    index_crc32: u32,
}

/// A frame's entry in the index.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub struct FrameInfo {
    pub first_key: u64,
    pub bytes: u32,
    pub unpacked_bytes: u32,
    pub crc32: u32,
}

impl FrameInfo {
    pub fn of(first_key: u64, frame: &[u8], unpacked_bytes: usize) -> Self {
        let (bytes, unpacked_bytes) = (frame.len() as u32, unpacked_bytes as u32);
        Self { first_key, bytes, unpacked_bytes, crc32: crc32fast::hash(frame) }
    }

    /// From this machine's byte order to the file's, or back.
    fn little_endian(self) -> Self {
        let [bytes, unpacked_bytes, crc32] =
            [self.bytes, self.unpacked_bytes, self.crc32].map(u32::to_le);
        Self { first_key: self.first_key.to_le(), bytes, unpacked_bytes, crc32 }
    }
}

/// A data file that is being written.
pub struct FrameWriter {
    file: NewFile,
    index: Vec<FrameInfo>,
    bytes: u64,
}

impl FrameWriter {
    pub fn new(file: NewFile) -> Self {
        Self { file, index: Vec::new(), bytes: 0 }
    }

    /// Adds `frames`, which lie end to end in `bytes`.
    pub fn append(&mut self, frames: impl Iterator<Item = FrameInfo>, bytes: &[u8]) -> Result<()> {
        self.index.extend(frames.map(FrameInfo::little_endian));
        self.bytes += bytes.len() as u64;
        self.file.write(bytes)
    }

    pub fn finish(mut self) -> Result<(NewFile, FileInfo)> {
        let (frames, index) = (self.index.len() as u32, bytemuck::cast_slice::<_, u8>(&self.index));
        self.file.write(index)?;
        let bytes = self.bytes + index.len() as u64;
        Ok((self.file, FileInfo { bytes, frames, index_crc32: crc32fast::hash(index) }))
    }
}

/// Writes a frame for each of `sources`; `encode` gives its first key and its bytes, which are compressed.
pub fn write<T: Sync>(
    files: &Files,
    name: &str,
    sources: &[T],
    encode: impl Fn(&T) -> Result<(u64, Vec<u8>)> + Sync,
) -> Result<(NewFile, FileInfo)> {
    write_as_they_are(files, name, sources, |source| {
        let (first_key, unpacked) = encode(source)?;
        let packed =
            compress(&unpacked).map_err(|e| Error::io("compress", &files.path(name), e))?;
        Ok((FrameInfo::of(first_key, &packed, unpacked.len()), packed))
    })
}

/// Writes the `frame` of each of `sources`. One wave of frames is made by all threads while the wave before is
/// written.
pub fn write_as_they_are<T: Sync>(
    files: &Files,
    name: &str,
    sources: &[T],
    frame: impl Fn(&T) -> Result<(FrameInfo, Vec<u8>)> + Sync,
) -> Result<(NewFile, FileInfo)> {
    let mut file = FrameWriter::new(files.create(name)?);
    let mut append = |frames: Vec<(FrameInfo, Vec<u8>)>| {
        frames.into_iter().try_for_each(|(info, packed)| file.append([info].into_iter(), &packed))
    };
    let mut waiting = Vec::new();
    for wave in sources.chunks(32 * rayon::current_num_threads()) {
        let make =
            || wave.par_iter().with_max_len(1).map(tasks(&frame)).collect::<Result<Vec<_>>>();
        let (written, made) = match waiting.is_empty() {
            true => (Ok(()), make()),
            false => join(|| append(waiting), make),
        };
        waiting = written.and(made)?;
    }
    append(waiting)?;
    file.finish()
}

/// A data file whose index has been read and checked.
pub struct FrameFile {
    files: Files,
    name: String,
    map: Option<Arc<WholeFile>>,
    first_keys: Vec<u64>,
    frames: Vec<(u64, FrameInfo)>,
}

impl FrameFile {
    pub fn open(files: &Files, name: String, info: FileInfo) -> Result<Self> {
        let map = files.map(&name).filter(|map| map.len() == info.bytes);
        if map.is_none() {
            files.check_len(&name, info.bytes)?;
        }
        let mut file =
            Self { files: files.clone(), name, map, first_keys: Vec::new(), frames: Vec::new() };
        let index_bytes = u64::from(info.frames) * size_of::<FrameInfo>() as u64;
        let bad_index = || file.damaged("has an index that fails its checksum");
        let index_offset = info.bytes.checked_sub(index_bytes).ok_or_else(bad_index)?;
        let entries = |index: &[u8]| bytemuck::cast_slice::<_, FrameInfo>(index).to_vec();
        let index =
            file.checked((index_offset, index_bytes as usize), info.index_crc32, entries)?;
        let mut offset = 0;
        for entry in index.ok_or_else(bad_index)?.into_iter().map(FrameInfo::little_endian) {
            file.first_keys.push(entry.first_key);
            file.frames.push((offset, entry));
            offset += u64::from(entry.bytes);
        }
        if file.frames.is_empty()
            || offset != index_offset
            || !file.first_keys.is_sorted_by(|a, b| a < b)
        {
            return Err(file.damaged(MISFIT));
        }
        Ok(file)
    }

    pub fn map(&self) -> Option<&WholeFile> {
        self.map.as_deref()
    }

    /// The least key of each frame.
    pub fn first_keys(&self) -> &[u64] {
        &self.first_keys
    }

    pub fn info(&self, frame: usize) -> FrameInfo {
        self.frames[frame].1
    }

    pub fn offset(&self, frame: usize) -> u64 {
        self.frames[frame].0
    }

    /// The frame that would hold `key`.
    #[inline]
    pub fn frame_of(&self, key: u64) -> Option<usize> {
        self.first_keys.partition_point(|&first| first <= key).checked_sub(1)
    }

    pub fn damaged(&self, damage: impl fmt::Display) -> Error {
        self.files.damaged(&self.name, damage)
    }

    /// What `decode` makes of a stretch of the file; `None` if that fails its checksum.
    ///
    /// Another program may change a map at any moment, so it is checked both before and after. If anything is
    /// wrong with it, the file is read by its name, which tells what is wrong or finds it mended.
    fn checked<T>(
        &self,
        (offset, len): (u64, usize),
        crc32: u32,
        decode: impl Fn(&[u8]) -> T,
    ) -> Result<Option<T>> {
        let is_intact = |bytes: &[u8]| crc32fast::hash(bytes) == crc32;
        let visit =
            |bytes: &[u8]| is_intact(bytes).then(|| decode(bytes)).filter(|_| is_intact(bytes));
        match self.map().and_then(|map| map.read_once(offset, len, visit)?) {
            None => Ok(visit(&self.files.read(&self.name, offset, len)?)),
            found => Ok(found),
        }
    }

    fn fails(&self, frame: usize) -> Error {
        self.damaged(format_args!("fails its checksum in frame {frame}"))
    }

    /// What `decode` makes of a frame that has passed its checksum.
    pub fn read<T>(&self, frame: usize, decode: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let (offset, FrameInfo { bytes, crc32, .. }) = self.frames[frame];
        let decoded = self.checked((offset, bytes as usize), crc32, decode)?;
        decoded
            .ok_or_else(|| self.fails(frame))?
            .ok_or_else(|| self.damaged(format_args!("cannot be decompressed in frame {frame}")))
    }

    /// Checks one frame, where it lies in the `whole` file.
    pub fn check_within(&self, whole: &[u8], frame: usize) -> Result<()> {
        let (offset, FrameInfo { bytes, crc32, .. }) = self.frames[frame];
        let is_intact = crc32fast::hash(&whole[offset as usize..][..bytes as usize]) == crc32;
        is_intact.then_some(()).ok_or_else(|| self.fails(frame))
    }

    /// Checks every frame's checksum.
    pub fn check(&self, tick: Tick) -> Result<()> {
        let check = |frame| self.read(frame, |_| Some(())).and_then(|()| tick(0.0));
        (0..self.frames.len()).into_par_iter().try_for_each(check)
    }

    pub fn unpacked(&self, frame: usize) -> Result<Vec<u8>> {
        let len = self.info(frame).unpacked_bytes.min(MOST_FRAME_BYTES) as usize;
        self.read(frame, |packed| decompress(packed, len).filter(|bytes| bytes.len() == len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{damage, put};

    fn content(key: u64) -> Vec<u8> {
        (0..key).map(|n| (n * n % 251) as u8).collect()
    }

    /// The file `a`, with a frame for each key.
    fn written(keys: &[u64]) -> (Files, FileInfo) {
        let files = Files::in_memory();
        let (file, info) = write(&files, "a", keys, |&key| Ok((key, content(key)))).unwrap();
        file.publish().unwrap();
        (files, info)
    }

    #[test]
    fn frames_of_many_waves_come_back_in_order() {
        let keys: Vec<_> = (1..=40 * rayon::current_num_threads() as u64).map(|n| 3 * n).collect();
        let (files, info) = written(&keys);
        let file = FrameFile::open(&files, "a".into(), info).unwrap();
        assert_eq!(file.first_keys(), keys);
        for (frame, &key) in keys.iter().enumerate() {
            assert_eq!(file.unpacked(frame).unwrap(), content(key));
            assert_eq!([key, key + 2].map(|key| file.frame_of(key)), [Some(frame); 2]);
        }
        assert_eq!(file.frame_of(2), None);
    }

    #[test]
    fn each_flipped_byte_is_traced_to_its_frame_or_the_index() {
        let (files, info) = written(&[30, 60]);
        let bytes = files.read_small("a", u64::MAX).unwrap().unwrap();
        let second = compress(&content(30)).unwrap().len();
        for at in 0..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 1;
            put(&files, "a", &flipped);
            let in_index = at >= bytes.len() - 2 * size_of::<FrameInfo>();
            let expected = match in_index {
                true => "has an index that fails its checksum".to_owned(),
                false => format!("fails its checksum in frame {}", usize::from(at >= second)),
            };
            let file = FrameFile::open(&files, "a".into(), info);
            assert_eq!(damage(file.and_then(|file| file.check(&|_| Ok(())))), expected);
        }
    }

    #[test]
    fn an_index_whose_keys_do_not_rise_is_refused() {
        let (files, info) = written(&[60, 30]);
        assert_eq!(damage(FrameFile::open(&files, "a".into(), info)), MISFIT);
    }
}
