//! Files for what the memory can't hold.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bytemuck::cast_slice_mut;

use super::block::Block;
use super::place::Held;
use super::record::PartFile;
use crate::base::map::window;
use crate::base::{Error, Limit, Result};

/// A file with no name, so that nothing is left of it however the program ends.
pub struct ScratchFile {
    file: File,
    folder: PathBuf,
    len: u64,
}

fn failed(folder: &Path, cause: io::Error) -> Error {
    Error::io("use a scratch file in", folder, cause)
}

impl ScratchFile {
    /// In the first of `folders` that takes one.
    pub(super) fn in_first_of(folders: &[PathBuf]) -> Result<Self> {
        let mut failure = None;
        for folder in folders {
            match std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)) {
                Ok(file) => return Ok(Self { file, folder: folder.clone(), len: 0 }),
                Err(cause) => _ = failure.get_or_insert(failed(folder, cause)),
            }
        }
        let cause = "the layers need scratch files, and no folder for those is on a disk";
        Err(failure.unwrap_or_else(|| Error::undecided(Limit::Memory, cause)))
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Tells where `bytes` begin. A plain write, since one through a map dies with SIGBUS when the disk
    /// is full.
    pub fn append(&mut self, bytes: &[u8]) -> Result<u64> {
        self.file.write_all(bytes).map_err(|cause| failed(&self.folder, cause))?;
        self.len += bytes.len() as u64;
        Ok(self.len - bytes.len() as u64)
    }

    /// That many blocks, from the byte at `offset`.
    pub(super) fn hold(&self, offset: u64, blocks: usize) -> Result<Held<'static>> {
        let len = blocks * size_of::<Block>();
        // Each unmapping interrupts every other core, which costs more than copying a small tile.
        // Some folders can't be mapped at all.
        if len >= 32 << 10
            && let Ok(window) = window(&self.file, offset, len)
        {
            return Ok(Held::File(window));
        }
        let mut blocks = vec![Block::EMPTY; blocks];
        self.fill(cast_slice_mut(&mut blocks), offset)?;
        Ok(Held::Copy(blocks))
    }

    fn fill(&self, room: &mut [u8], offset: u64) -> Result<()> {
        #[cfg(unix)]
        let filled = std::os::unix::fs::FileExt::read_exact_at(&self.file, room, offset);
        #[cfg(not(unix))]
        let filled = window(&self.file, offset, room.len()).map(|map| room.copy_from_slice(&map));
        filled.map_err(|cause| failed(&self.folder, cause))
    }
}

impl PartFile for ScratchFile {
    fn read(&self, offset: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; len];
        self.fill(&mut bytes, offset)?;
        Ok(bytes)
    }

    fn altered(&self) -> Error {
        let cause =
            io::Error::new(io::ErrorKind::InvalidData, "it has changed since it was written");
        failed(&self.folder, cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    #[test]
    fn it_goes_to_the_first_folder_that_takes_it() {
        let (file, folder) =
            (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        let folders = [file.path(), folder.path()].map(PathBuf::from);
        assert_eq!(ScratchFile::in_first_of(&folders).unwrap().folder, folder.path());
        assert_eq!(ScratchFile::in_first_of(&folders[..1]).err().unwrap().kind(), ErrorKind::Io);
    }
}
