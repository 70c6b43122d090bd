//! Files that a reader can go on with after another program has removed them.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use super::{Bytes, Sink, Storage};
use crate::base::map::WholeFile;

/// A folder, with a map of each of some files. The system keeps a mapped file's bytes when its name
/// goes. Unlike an open file, of which a program may have only a few hundred, a map that is never
/// read costs nothing but addresses; and one is read only once its file is gone.
pub struct Pinned {
    inner: Arc<dyn Storage>,
    maps: HashMap<String, WholeFile>,
}

impl Pinned {
    pub fn new(inner: Arc<dyn Storage>) -> Self {
        Self { inner, maps: HashMap::new() }
    }

    pub fn pin(&mut self, name: &str) -> io::Result<()> {
        let Some(folder) = self.inner.folder() else { return Ok(()) };
        // A file too large for the addresses that are left can still be read while it has its name.
        if let Ok(map) = WholeFile::map(&File::open(folder.join(name))?) {
            self.maps.insert(name.to_owned(), map);
        }
        Ok(())
    }

    /// The map of a file that has gone. NFS may say that it is stale, and Windows denies access to a file
    /// that is about to go. Any other failure is handed back.
    fn instead(&self, name: &str, failure: io::Error) -> io::Result<&WholeFile> {
        use ErrorKind::{NotFound, PermissionDenied, StaleNetworkFileHandle};
        let is_gone =
            [NotFound, StaleNetworkFileHandle, PermissionDenied].contains(&failure.kind());
        self.maps.get(name).filter(|_| is_gone).ok_or(failure)
    }
}

impl Storage for Pinned {
    fn len(&self, name: &str) -> io::Result<u64> {
        self.inner.len(name).or_else(|failure| Ok(self.instead(name, failure)?.len()))
    }

    fn read(&self, name: &str, offset: u64, len: usize) -> io::Result<Bytes> {
        self.inner
            .read(name, offset, len)
            .or_else(|failure| Ok(Box::new(self.instead(name, failure)?.copy(offset, len)?)))
    }

    fn read_start(&self, name: &str, most: u64) -> io::Result<Vec<u8>> {
        self.inner.read_start(name, most)
    }

    fn folder(&self) -> Option<&Path> {
        self.inner.folder()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        self.inner.names()
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn Sink>> {
        self.inner.create(name)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.inner.rename(from, to)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.inner.remove(name)
    }

    fn sync(&self) -> io::Result<()> {
        self.inner.sync()
    }
}
