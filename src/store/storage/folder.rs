//! Files in a folder of the file system.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Bytes, Sink, Storage};
use crate::base::map::check_within;

pub struct Folder(pub PathBuf);

impl Storage for Folder {
    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(&self.0)?;
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn len(&self, name: &str) -> io::Result<u64> {
        Ok(fs::metadata(self.0.join(name))?.len())
    }

    fn read(&self, name: &str, offset: u64, len: usize) -> io::Result<Bytes> {
        let mut file = File::open(self.0.join(name))?;
        check_within(file.metadata()?.len(), offset, len)?;
        file.seek(SeekFrom::Start(offset))?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len)?;
        match file.take(len as u64).read_to_end(&mut bytes)? == len {
            true => Ok(Box::new(bytes)),
            false => Err(ErrorKind::UnexpectedEof.into()),
        }
    }

    fn read_start(&self, name: &str, most: u64) -> io::Result<Vec<u8>> {
        let path = self.0.join(name);
        let found = fs::metadata(&path)?;
        // Opening a pipe would wait for good.
        if !found.is_file() {
            return Err(ErrorKind::NotFound.into());
        }
        let mut bytes = Vec::with_capacity(found.len().min(most) as usize + 1);
        File::open(&path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn Sink>> {
        Ok(Box::new(File::create(self.0.join(name))?))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    /// Only Unix can open a folder to sync it.
    fn sync(&self) -> io::Result<()> {
        if cfg!(unix) { unless_unsupported(File::open(&self.0)?.sync_all()) } else { Ok(()) }
    }
}

impl Sink for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        unless_unsupported(self.sync_all())
    }
}

/// Some shared and network folders can't be synced, and say so. A store is checked before it is used, so
/// the worst that a power cut can do there is to cost some work.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    synced.or_else(|cause| {
        #[cfg(unix)]
        if rustix::io::Errno::from_io_error(&cause) == Some(rustix::io::Errno::NOTSUP) {
            return Ok(());
        }
        let is_refusal = matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported);
        if is_refusal { Ok(()) } else { Err(cause) }
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_sync_that_is_not_supported_is_no_failure_and_one_that_fails_is() {
        assert!(
            File::open("/proc").unwrap().sync_all().is_err()
                && Folder("/proc".into()).sync().is_ok()
        );
        let passes = |errno: Errno| unless_unsupported(Err(errno.into())).is_ok();
        assert_eq!(
            [Errno::INVAL, Errno::NOTSUP, Errno::IO, Errno::NOSPC].map(passes),
            [true, true, false, false]
        );
    }

    #[test]
    fn what_was_read_outlasts_a_copy_over_its_file() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("a"), [7; 1 << 16]).unwrap();
        let read = Folder(root.path().to_owned()).read("a", 1 << 15, 1 << 14).unwrap();
        fs::write(root.path().join("a"), []).unwrap();
        assert_eq!(**read, [7; 1 << 14]);
    }
}
