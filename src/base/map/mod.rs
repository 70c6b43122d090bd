//! The only place that maps a file.
#![allow(unsafe_code)]

#[cfg(unix)]
mod guard;

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use memmap2::{Mmap, MmapOptions};

/// Maps `len` bytes from `offset`, and reads them in. The pages stop being resident when the map is
/// dropped, which is what keeps a search within its budget.
pub(crate) fn window(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    check_within(file.metadata()?.len(), offset, len)?;
    let map = map(file, offset, len)?;
    read_in(&map, 0, len)?;
    Ok(map)
}

/// A map of all of a file, which another program may cut short or overwrite.
pub(crate) struct WholeFile {
    map: Mmap,
    /// Whether a read has run past the end of the file, or into a fault of the disk.
    is_cut: AtomicBool,
}

impl WholeFile {
    pub fn map(file: &File) -> io::Result<Self> {
        let len = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
        Ok(Self { map: map(file, 0, len)?, is_cut: false.into() })
    }

    pub fn len(&self) -> u64 {
        self.map.len() as u64
    }

    /// What `visit` makes of the bytes, which it must not hand to another thread. `None` if some were missing.
    pub fn read<T>(&self, visit: impl FnOnce(&[u8]) -> T) -> Option<T> {
        #[cfg(unix)]
        let result = guard::guarded(&self.map, &self.is_cut, || visit(&self.map));
        // Windows lets nobody cut a file that is mapped.
        #[cfg(not(unix))]
        let result = visit(&self.map);
        (!self.is_cut.load(SeqCst)).then_some(result)
    }

    /// The same for `len` bytes from `offset`, which are wanted once. They then stop counting as this process's
    /// memory, with those around them that the system has mapped along with them.
    pub fn read_once<T>(
        &self,
        offset: u64,
        len: usize,
        visit: impl FnOnce(&[u8]) -> T,
    ) -> Option<T> {
        check_within(self.len(), offset, len).ok()?;
        let offset = offset as usize;
        read_in(&self.map, offset, len).ok()?;
        let result = self.read(|bytes| visit(&bytes[offset..][..len]));
        #[cfg(unix)]
        {
            const AROUND: usize = 2 << 20;
            let start = offset / AROUND * AROUND;
            let end = (offset + len).next_multiple_of(AROUND).min(self.map.len());
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the map is shared and read-only, so its pages come back as they were.
            drop(unsafe { self.map.unchecked_advise_range(advice, start, end - start) });
        }
        result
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
    // No writer of a store changes a file in place. Where another program does, the readers of a
    // `WholeFile` see that afterwards, by a checksum or by the file's time, and discard what they have read.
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_read_past_the_end_of_a_file_that_was_cut_gives_nothing() {
        let file = tempfile::tempfile().unwrap();
        file.set_len(1 << 20).unwrap();
        let (map, sum) = (WholeFile::map(&file).unwrap(), |bytes: &[u8]| bytes.iter().sum::<u8>());
        assert_eq!((map.read(sum), map.read_once(9, 1 << 19, sum)), (Some(0), Some(0)));
        file.set_len(100).unwrap();
        assert_eq!((map.read_once(9, 1 << 19, sum), map.read(sum)), (None, None));
    }
}
