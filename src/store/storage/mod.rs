//! Where a store's files lie. All that the format asks of a place is the trait [`Storage`].

mod folder;
mod memory;
mod pinned;

use std::io;
use std::ops::Deref;
use std::path::Path;

pub use folder::Folder;
pub use memory::Memory;
pub use pinned::Pinned;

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
pub type Bytes = Box<dyn Deref<Target = [u8]>>;

#[cfg(test)]
mod tests {
    use io::ErrorKind::{NotFound, UnexpectedEof};

    use super::*;

    fn put(storage: &dyn Storage, name: &str, pieces: &[&[u8]]) {
        let mut sink = storage.create(name).unwrap();
        pieces.iter().for_each(|piece| sink.append(piece).unwrap());
        sink.finish().unwrap();
    }

    fn keeps_the_contract(storage: &dyn Storage) {
        assert!(storage.names().unwrap().is_empty());
        put(storage, "a", &[b"peg ", b"", b"solitaire"]);
        assert_eq!(storage.len("a").unwrap(), 13);
        assert_eq!(&**storage.read("a", 4, 4).unwrap(), b"soli");
        assert_eq!(storage.read_start("a", 3).unwrap(), b"peg");
        assert_eq!(storage.read_start("a", 99).unwrap(), b"peg solitaire");
        for (offset, len) in [(13, 1), (0, 14), (u64::MAX, 2)] {
            assert_eq!(storage.read("a", offset, len).err().unwrap().kind(), UnexpectedEof);
        }

        let held = storage.read("a", 0, 3).unwrap();
        put(storage, "b", &[b"hole"]);
        storage.rename("b", "a").and_then(|()| storage.sync()).unwrap();
        assert_eq!(storage.names().unwrap(), ["a"]);
        assert_eq!(storage.read_start("a", 99).unwrap(), b"hole");
        storage.remove("a").unwrap();
        assert_eq!(&**held, b"peg");

        let failures = [
            storage.len("a").err(),
            storage.read("a", 0, 1).err(),
            storage.read_start("a", 1).err(),
            storage.rename("a", "b").err(),
            storage.remove("a").err(),
        ];
        assert_eq!(failures.map(|failure| failure.unwrap().kind()), [NotFound; 5]);
    }

    #[test]
    fn a_folder_keeps_the_contract() {
        let folder = tempfile::tempdir().unwrap();
        keeps_the_contract(&Folder(folder.path().to_owned()));
    }

    #[cfg(unix)]
    #[test]
    fn a_pinned_file_is_read_after_it_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let mut pinned = Pinned::new(std::sync::Arc::new(Folder(folder.path().to_owned())));
        keeps_the_contract(&pinned);
        put(&pinned, "a", &[&[7; 5000], b"pegs"]);
        put(&pinned, "b", &[b"holes"]);
        pinned.pin("a").unwrap();
        assert_eq!(pinned.pin("c").unwrap_err().kind(), NotFound);
        folder.close().unwrap();
        assert_eq!(pinned.len("a").unwrap(), 5004);
        assert_eq!(&**pinned.read("a", 5000, 4).unwrap(), b"pegs");
        assert_eq!(pinned.read("a", 5000, 5).err().unwrap().kind(), UnexpectedEof);
        assert_eq!(pinned.len("b").unwrap_err().kind(), NotFound);
    }

    #[test]
    fn memory_keeps_the_contract() {
        keeps_the_contract(&Memory::default());
    }
}
