//! Where a store's files lie: in a folder, or in memory for a table that is used once.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fmt, mem};

use crate::map::Window;
use crate::{Error, ErrorKind, Result, lock};

/// Ends the name of a file that is still being written.
pub const UNFINISHED: &str = ".tmp";

#[derive(Clone, Debug)]
pub enum Volume {
    Folder(PathBuf),
    Memory(Arc<Mutex<HashMap<String, Arc<Vec<u8>>>>>),
}

/// A stretch of a file.
pub enum Bytes {
    Mapped(Window),
    Shared(Arc<Vec<u8>>, Range<usize>),
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(window) => window,
            Self::Shared(bytes, range) => &bytes[range.clone()],
        }
    }
}

impl Volume {
    pub fn in_memory() -> Self {
        Self::Memory(Arc::default())
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Memory(_) => None,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().unwrap_or(Path::new("")).join(name)
    }

    /// Reads "`name` `fault`", and gives the remedy.
    pub fn damaged(&self, name: &str, fault: impl fmt::Display) -> Error {
        let flag = if name.starts_with("backward") { " --backward" } else { "" };
        let remedy =
            format!("rebuild it with the same `lastpeg explore{flag}`, or delete the store");
        let message = format!("{} {fault}; {remedy}", self.path(name).display());
        Error::new(ErrorKind::Damaged, message)
    }

    fn unreadable(&self, name: &str, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => self.damaged(name, "is missing"),
            io::ErrorKind::UnexpectedEof => self.damaged(name, "is cut short"),
            _ => Error::io("read", &self.path(name), cause),
        }
    }

    /// Fails unless the file is there and has that length.
    pub fn check_len(&self, name: &str, expected: u64) -> Result<()> {
        let len = match self {
            Self::Folder(folder) => fs::metadata(folder.join(name)).map(|data| data.len()),
            Self::Memory(files) => (lock(files).get(name).map(|bytes| bytes.len() as u64))
                .ok_or(io::ErrorKind::NotFound.into()),
        };
        match len.map_err(|cause| self.unreadable(name, cause))? {
            len if len == expected => Ok(()),
            len => Err(self.damaged(name, format_args!("has {len} bytes, not {expected}"))),
        }
    }

    pub fn read(&self, name: &str, offset: u64, len: usize) -> Result<Bytes> {
        let bytes = match self {
            Self::Folder(folder) => File::open(folder.join(name))
                .and_then(|file| Window::open(&file, offset, len))
                .map(Bytes::Mapped),
            Self::Memory(files) => {
                let range = offset as usize..(offset as usize).saturating_add(len);
                let bytes = lock(files).get(name).filter(|bytes| range.end <= bytes.len()).cloned();
                bytes.map(|b| Bytes::Shared(b, range)).ok_or(io::ErrorKind::UnexpectedEof.into())
            }
        };
        bytes.map_err(|cause| self.unreadable(name, cause))
    }

    /// Up to `most` bytes of a small file; `None` if there is no such file.
    pub fn read_small(&self, name: &str, most: u64) -> Result<Option<Vec<u8>>> {
        if let Self::Memory(files) = self {
            return Ok(lock(files).get(name).map(|bytes| bytes.to_vec()));
        }
        let (path, mut bytes) = (self.path(name), Vec::new());
        let read = fs::metadata(&path).and_then(|data| match data.is_file() {
            true => File::open(&path)?.take(most).read_to_end(&mut bytes),
            false => Err(io::ErrorKind::NotFound.into()),
        });
        match read {
            Ok(_) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io("read", &path, cause)),
        }
    }

    /// The names of all that the volume holds.
    pub fn names(&self) -> Result<Vec<String>> {
        match self {
            Self::Memory(files) => Ok(lock(files).keys().cloned().collect()),
            Self::Folder(folder) => fs::read_dir(folder)
                .and_then(|entries| {
                    entries.map(|e| Ok(e?.file_name().to_string_lossy().into_owned())).collect()
                })
                .map_err(|cause| Error::io("list", folder, cause)),
        }
    }

    pub fn create(&self, name: &str) -> Result<NewFile> {
        let temporary = self.path(&format!("{name}{UNFINISHED}"));
        let file =
            self.folder().map(|_| attempt("create", &temporary, || File::create(&temporary)));
        let file = file.transpose()?;
        Ok(NewFile { volume: self.clone(), name: name.to_owned(), temporary, file, bytes: vec![] })
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        match self {
            Self::Memory(files) => drop(lock(files).remove(name)),
            Self::Folder(folder) => {
                let path = folder.join(name);
                attempt("remove", &path, || fs::remove_file(&path))?;
            }
        }
        Ok(())
    }

    /// Makes the renames so far outlast a power cut. Only Unix can open a folder to sync it.
    pub fn sync(&self) -> Result<()> {
        match self.folder().filter(|_| cfg!(unix)) {
            Some(folder) => attempt("sync", folder, || File::open(folder)?.sync_all()),
            None => Ok(()),
        }
    }
}

/// A file that gets its name only when it is whole. Dropped before that, it is removed.
pub struct NewFile {
    volume: Volume,
    name: String,
    temporary: PathBuf,
    file: Option<File>,
    bytes: Vec<u8>,
}

impl NewFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.file {
            Some(file) => attempt("write", &self.temporary, || file.write_all(bytes))?,
            None => self.bytes.extend_from_slice(bytes),
        }
        Ok(())
    }

    pub fn publish(mut self) -> Result<()> {
        if let Volume::Memory(files) = &self.volume {
            lock(files).insert(mem::take(&mut self.name), Arc::new(mem::take(&mut self.bytes)));
        } else if let Some(file) = &self.file {
            attempt("sync", &self.temporary, || file.sync_all())?;
            let path = self.volume.path(&self.name);
            attempt("rename", &self.temporary, || fs::rename(&self.temporary, path))?;
            self.file = None;
        }
        Ok(())
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        if self.file.take().is_some() {
            // The next writer clears away whatever stays behind.
            drop(fs::remove_file(&self.temporary));
        }
    }
}

/// Every change to a folder goes through here.
fn attempt<T>(
    action: &'static str,
    path: &Path,
    change: impl FnOnce() -> io::Result<T>,
) -> Result<T> {
    #[cfg(test)]
    let change = || faults::next(path).and_then(|()| change());
    change().map_err(|cause| Error::io(action, path, cause))
}

/// Makes a chosen change to a folder fail.
#[cfg(test)]
pub mod faults {
    use super::*;

    static ARMED: Mutex<Vec<(PathBuf, i64)>> = Mutex::new(Vec::new());

    /// Runs `work`, failing the change numbered `nth` within `folder`; tells whether it came to that.
    pub fn failing<R>(folder: &Path, nth: i64, work: impl FnOnce() -> R) -> (R, bool) {
        lock(&ARMED).push((folder.to_owned(), nth));
        let result = work();
        let mut armed = lock(&ARMED);
        let index = armed.iter().position(|entry| entry.0 == folder).unwrap();
        (result, armed.remove(index).1 < 0)
    }

    pub(super) fn next(path: &Path) -> io::Result<()> {
        for (_, left) in lock(&ARMED).iter_mut().filter(|entry| path.starts_with(&entry.0)) {
            *left -= 1;
            if *left == -1 {
                return Err(io::ErrorKind::StorageFull.into());
            }
        }
        Ok(())
    }
}
