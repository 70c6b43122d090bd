//! Files in memory, which need neither a file system nor threads.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::{Bytes, Sink, Storage};
use crate::base::lock;

/// Its clones share their files.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<HashMap<String, Arc<Vec<u8>>>>>);

struct Stretch(Arc<Vec<u8>>, Range<usize>);

impl Deref for Stretch {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

struct Growing {
    memory: Memory,
    name: String,
    bytes: Vec<u8>,
}

impl Memory {
    fn file(&self, name: &str) -> io::Result<Arc<Vec<u8>>> {
        Ok(lock(&self.0).get(name).ok_or(ErrorKind::NotFound)?.clone())
    }
}

impl Storage for Memory {
    fn folder(&self) -> Option<&Path> {
        None
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(lock(&self.0).keys().cloned().collect())
    }

    fn len(&self, name: &str) -> io::Result<u64> {
        Ok(self.file(name)?.len() as u64)
    }

    fn read(&self, name: &str, offset: u64, len: usize) -> io::Result<Bytes> {
        let file = self.file(name)?;
        let end = usize::try_from(offset).ok().and_then(|start| start.checked_add(len));
        let end = end.filter(|&end| end <= file.len()).ok_or(ErrorKind::UnexpectedEof)?;
        Ok(Box::new(Stretch(file, end - len..end)))
    }

    fn read_start(&self, name: &str, most: u64) -> io::Result<Vec<u8>> {
        let file = self.file(name)?;
        Ok(file[..most.min(file.len() as u64) as usize].to_vec())
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn Sink>> {
        Ok(Box::new(Growing { memory: self.clone(), name: name.to_owned(), bytes: Vec::new() }))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = lock(&self.0);
        let file = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        lock(&self.0).remove(name).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn sync(&self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for Growing {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        lock(&self.memory.0).insert(self.name, Arc::new(self.bytes));
        Ok(())
    }
}
