//! What a store asks of the place where its files lie.

use std::io;
use std::ops::Deref;
use std::path::Path;

/// A flat set of named files. A file is written once, from its first byte to its last, and never
/// changes after that. One that is missing gives [`NotFound`](io::ErrorKind::NotFound).
pub trait Storage: Send + Sync {
    /// Where other programs can find the files; `None` if they last only as long as this value.
    fn folder(&self) -> Option<&Path>;

    /// The names of all that it holds, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// A file's length in bytes.
    fn len(&self, name: &str) -> io::Result<u64>;

    /// `len` bytes from `offset`, or [`UnexpectedEof`](io::ErrorKind::UnexpectedEof).
    fn read(&self, name: &str, offset: u64, len: usize) -> io::Result<Bytes>;

    /// The first `most` bytes of a file, or all of a shorter one. They are all of one file, even
    /// if a rename replaces it meanwhile.
    fn read_start(&self, name: &str, most: u64) -> io::Result<Vec<u8>>;

    /// Begins a file, in place of any with that name.
    fn create(&self, name: &str) -> io::Result<Box<dyn Sink>>;

    /// Gives a file another name, in one step, in place of any file that has it.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Removes a file. What was read from it stays valid.
    fn remove(&self, name: &str) -> io::Result<()>;

    /// Makes the renames so far outlast a power cut.
    fn sync(&self) -> io::Result<()>;
}

/// A file that is being written.
pub trait Sink: Send {
    /// Adds to its end.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Ends it, and makes its bytes outlast a power cut.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// A stretch of a file, however the storage holds it.
pub type Bytes = Box<dyn Deref<Target = [u8]> + Send + Sync>;
