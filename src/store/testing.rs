//! For tests: a storage that fails on purpose, and short ways to fill and to read one.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Files;
use super::storage::{Bytes, Sink, Storage};
use crate::base::{ErrorKind, Result};

/// Numbers the changes made to some storages, and makes the chosen ones fail as on a full disk.
#[derive(Clone, Debug)]
pub struct Failures {
    failing: Range<usize>,
    changes: Arc<AtomicUsize>,
}

impl Failures {
    /// Fails one change.
    pub fn at(nth: usize) -> Self {
        Self { failing: nth..nth + 1, changes: Arc::default() }
    }

    /// Fails one change and all that follow.
    pub fn from(nth: usize) -> Self {
        Self { failing: nth..usize::MAX, ..Self::at(nth) }
    }

    /// Whether any change has failed.
    pub fn happened(&self) -> bool {
        self.changes.load(Relaxed) > self.failing.start
    }

    /// `files`, with these failures.
    pub fn of(&self, files: Files) -> Files {
        Files::on(Arc::new(Failing { inner: files.storage, failures: self.clone() }))
    }

    fn next(&self) -> io::Result<()> {
        let fails = self.failing.contains(&self.changes.fetch_add(1, Relaxed));
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

struct Failing<T> {
    inner: T,
    failures: Failures,
}

impl Storage for Failing<Arc<dyn Storage>> {
    fn folder(&self) -> Option<&Path> {
        self.inner.folder()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        self.inner.names()
    }

    fn len(&self, name: &str) -> io::Result<u64> {
        self.inner.len(name)
    }

    fn read(&self, name: &str, offset: u64, len: usize) -> io::Result<Bytes> {
        self.inner.read(name, offset, len)
    }

    fn read_start(&self, name: &str, most: u64) -> io::Result<Vec<u8>> {
        self.inner.read_start(name, most)
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn Sink>> {
        self.failures.next()?;
        Ok(Box::new(Failing { inner: self.inner.create(name)?, failures: self.failures.clone() }))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.failures.next().and_then(|()| self.inner.rename(from, to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.failures.next().and_then(|()| self.inner.remove(name))
    }

    fn sync(&self) -> io::Result<()> {
        self.failures.next().and_then(|()| self.inner.sync())
    }
}

impl Sink for Failing<Box<dyn Sink>> {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.failures.next().and_then(|()| self.inner.append(bytes))
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.failures.next().and_then(|()| self.inner.finish())
    }
}

/// A store of the first release, from `tests/data`. It is only to be read.
pub fn fixture(name: &str) -> Files {
    Files::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/store-v1").join(name))
}

/// Writes a whole file.
pub fn put(files: &Files, name: &str, bytes: &[u8]) {
    files.replace(name, bytes).unwrap();
}

/// Each file of a folder, by name.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), std::fs::read(folder.join(name)).unwrap());
    Files::in_folder(folder).names().unwrap().into_iter().map(read).collect()
}

/// The damage with which `result` must have failed, in the words that follow the file's name.
pub fn damage<T>(result: Result<T>) -> String {
    let error = result.err().expect("it should fail");
    assert_eq!(error.kind(), ErrorKind::Damaged, "{error}");
    error.to_string().split_once(' ').unwrap().1.to_owned()
}
