//! Where a store's files lie. All that the format asks of a place is the trait [`Storage`].

mod contract;
mod folder;
mod memory;

pub use contract::{Bytes, Sink, Storage};
pub use folder::Folder;
pub use memory::Memory;

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{NotFound, UnexpectedEof};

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

    #[test]
    fn memory_keeps_the_contract() {
        keeps_the_contract(&Memory::default());
    }
}
