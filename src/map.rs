//! The only place that maps a file.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Deref;

use memmap2::{Mmap, MmapOptions};

/// A stretch of a file in memory. Its pages stop being resident when it is dropped, which is what
/// keeps a search within its budget.
pub(crate) struct Window(Mmap);

impl Window {
    /// Maps `len` bytes from `offset`, and reads them in.
    pub fn open(file: &File, offset: u64, len: usize) -> io::Result<Self> {
        let size = file.metadata()?.len();
        if offset.checked_add(len as u64).is_none_or(|end| end > size) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // SAFETY: the file must not change while it is mapped. Store files are replaced by renaming
        // and never written in place; scratch files have no name, and only grow. The range was
        // just seen to lie within the file.
        let map = unsafe { MmapOptions::new().offset(offset).len(len).map(file)? };
        // Reading the pages in now turns a disk error into a return value, where touching them
        // would raise SIGBUS. Kernels before 5.14 don't know the request.
        #[cfg(target_os = "linux")]
        match map.advise(memmap2::Advice::PopulateRead) {
            Err(error) if error.kind() != io::ErrorKind::InvalidInput && len > 0 => {
                return Err(error);
            }
            _ => {}
        }
        Ok(Self(map))
    }
}

impl Deref for Window {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
