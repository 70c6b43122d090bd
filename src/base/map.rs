//! The only place that maps a file.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::{Mmap, MmapOptions};

/// Maps `len` bytes from `offset`, and reads them in. The pages stop being resident when the map is
/// dropped, which is what keeps a search within its budget.
pub(crate) fn window(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    check_within(file.metadata()?.len(), offset, len)?;
    let map = map(file, offset, len)?;
    read_in(&map, 0, len)?;
    Ok(map)
}

/// A map of all of a file, which is read in only as it is asked for.
pub(crate) struct WholeFile(Mmap);

impl WholeFile {
    pub fn map(file: &File) -> io::Result<Self> {
        let len = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
        map(file, 0, len).map(Self)
    }

    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }

    /// `len` bytes from `offset`.
    pub fn copy(&self, offset: u64, len: usize) -> io::Result<Vec<u8>> {
        check_within(self.len(), offset, len)?;
        read_in(&self.0, offset as usize, len)?;
        Ok(self.0[offset as usize..][..len].to_vec())
    }
}

/// Keeps a file open, and with it any lock on the file, in a way that a forked child does not inherit.
pub(crate) struct Unforked {
    _file: Option<File>,
    _map: Option<Mmap>,
}

impl Unforked {
    /// A child inherits every descriptor, but Linux can keep a map from it, and a map holds its file open
    /// by itself. Elsewhere, and where the file can't be mapped, this keeps the descriptor.
    pub fn new(file: File) -> Self {
        #[cfg(target_os = "linux")]
        if let Ok(map) = map(&file, 0, 1)
            && map.advise(memmap2::Advice::DontFork).is_ok()
        {
            return Self { _file: None, _map: Some(map) };
        }
        Self { _file: Some(file), _map: None }
    }
}

/// Fails unless that stretch lies within a file of that `size`.
pub(crate) fn check_within(size: u64, offset: u64, len: usize) -> io::Result<()> {
    match offset.checked_add(len as u64) {
        Some(end) if end <= size => Ok(()),
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the file must not change while its map is read. A scratch file has no name, and only grows.
    // A store's file is read through its map only once it has lost the name that it had. It may have been
    // given another, but no writer of a store changes a file in place, and what is read is copied and
    // then checked. Each reader has just seen that its range lies within the file.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }
}

/// Reading pages in ahead turns a disk error into a return value, where touching them would raise
/// SIGBUS. Only Linux can, and its kernels before 5.14 don't know the request.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn read_in(map: &Mmap, offset: usize, len: usize) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    match map.advise_range(memmap2::Advice::PopulateRead, offset, len) {
        Err(error) if error.kind() != io::ErrorKind::InvalidInput && len > 0 => return Err(error),
        _ => {}
    }
    Ok(())
}
