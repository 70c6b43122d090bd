//! A store's files, over any storage: each appears whole or not at all, and each failure names its
//! file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fault::{Damage, StoreFault};
use super::names::{UNFINISHED, is_backward_file};
use super::storage::{Bytes, Folder, Memory, Pinned, Sink, Storage};
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, Result};

/// Its clones share one storage.
#[derive(Clone)]
pub struct Files(pub(super) Arc<dyn Storage>);

impl Files {
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Folder(folder.into())))
    }

    pub fn in_memory() -> Self {
        Self(Arc::new(Memory::default()))
    }

    /// The same files, of which those in `names` can still be read after they are removed.
    pub fn pinned(self, names: impl Iterator<Item = String>) -> Result<Self> {
        let mut pinned = Pinned::new(self.0.clone());
        for name in names {
            pinned.pin(&name).map_err(|cause| self.unreadable(&name, cause))?;
        }
        Ok(Self(Arc::new(pinned)))
    }

    pub fn folder(&self) -> Option<&Path> {
        // As a constant, this lets the compiler drop all that is done only in folders.
        self.0.folder().filter(|_| IS_NATIVE)
    }

    /// What messages call the store.
    pub fn place(&self) -> &Path {
        self.folder().unwrap_or(Path::new(""))
    }

    /// What messages call a file.
    pub fn path(&self, name: &str) -> PathBuf {
        self.place().join(name)
    }

    pub fn damaged(&self, name: &str, damage: Damage) -> Error {
        let backward = is_backward_file(name);
        StoreFault::Damaged { file: self.path(name), damage, backward }.into()
    }

    fn unreadable(&self, name: &str, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => self.damaged(name, Damage::Missing),
            io::ErrorKind::UnexpectedEof => self.damaged(name, Damage::CutShort),
            _ => Error::io("read", &self.path(name), cause),
        }
    }

    /// Fails unless the file is there and has that length.
    pub fn check_len(&self, name: &str, expected: u64) -> Result<()> {
        match self.0.len(name).map_err(|cause| self.unreadable(name, cause))? {
            found if found == expected => Ok(()),
            found => Err(self.damaged(name, Damage::Length { expected, found })),
        }
    }

    /// The same for many files.
    pub fn check_lens(&self, mut files: impl Iterator<Item = (String, u64)>) -> Result<()> {
        // Looking each name up in the open folder is twice as quick as walking its whole path.
        #[cfg(unix)]
        if let Some(folder) = self.folder().and_then(|folder| std::fs::File::open(folder).ok()) {
            return files.try_for_each(|(name, expected)| {
                match rustix::fs::statat(&folder, &name, rustix::fs::AtFlags::empty()) {
                    Ok(found) if found.st_size as u64 == expected => Ok(()),
                    _ => self.check_len(&name, expected),
                }
            });
        }
        files.try_for_each(|(name, expected)| self.check_len(&name, expected))
    }

    pub fn read(&self, name: &str, offset: u64, len: usize) -> Result<Bytes> {
        self.0.read(name, offset, len).map_err(|cause| self.unreadable(name, cause))
    }

    /// Up to `most` bytes of a small file; `None` if there is no such file.
    pub fn read_small(&self, name: &str, most: u64) -> Result<Option<Vec<u8>>> {
        match self.0.read_start(name, most) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io("read", &self.path(name), cause)),
        }
    }

    /// The names of all that the storage holds.
    pub fn names(&self) -> Result<Vec<String>> {
        self.0.names().map_err(|cause| Error::io("list", self.place(), cause))
    }

    pub fn create(&self, name: &str) -> Result<NewFile> {
        let temporary = format!("{name}{UNFINISHED}");
        let sink = self.0.create(&temporary);
        let sink = sink.map_err(|cause| Error::io("create", &self.path(&temporary), cause))?;
        let temporary = Temporary { files: self.clone(), name: temporary, renamed: false };
        Ok(NewFile { name: name.to_owned(), sink, temporary })
    }

    /// Writes a small file whole, to outlast a power cut.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.create(name)?;
        file.write(bytes)?;
        file.publish()?;
        self.sync()
    }

    /// An empty file is whole from the start, and needs no temporary name.
    pub fn create_empty(&self, name: &str) -> Result<()> {
        let made = self.0.create(name).and_then(|sink| sink.finish());
        made.map_err(|cause| Error::io("create", &self.path(name), cause))
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        self.0.remove(name).map_err(|cause| Error::io("remove", &self.path(name), cause))
    }

    /// Makes the files published so far outlast a power cut.
    pub fn sync(&self) -> Result<()> {
        self.0.sync().map_err(|cause| Error::io("sync", self.place(), cause))
    }
}

/// A file that gets its name only when it is whole. Dropped before that, it is removed.
pub struct NewFile {
    name: String,
    sink: Box<dyn Sink>,
    temporary: Temporary,
}

/// The name that a new file has until it is whole.
struct Temporary {
    files: Files,
    name: String,
    renamed: bool,
}

impl NewFile {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.sink.append(bytes).map_err(|cause| self.temporary.failed("write", cause))
    }

    pub fn publish(self) -> Result<()> {
        let Self { name, sink, mut temporary } = self;
        sink.finish().map_err(|cause| temporary.failed("sync", cause))?;
        let renamed = temporary.files.0.rename(&temporary.name, &name);
        temporary.renamed = renamed.is_ok();
        renamed.map_err(|cause| temporary.failed("rename", cause))
    }
}

impl Temporary {
    fn failed(&self, action: &'static str, cause: io::Error) -> Error {
        Error::io(action, &self.files.path(&self.name), cause)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if !self.renamed {
            // The next writer clears away whatever stays behind.
            drop(self.files.0.remove(&self.name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;
    use crate::store::testing::{Failures, contents, damage, put};

    #[test]
    fn a_file_is_replaced_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files::in_folder(folder.path());
        put(&files, "a", b"old");
        let replace = |files: Files| files.replace("a", b"new");
        for (nth, action) in ["create", "write", "sync", "rename"].into_iter().enumerate() {
            let error = replace(Failures::at(nth).of(files.clone())).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Io);
            assert!(error.to_string().starts_with(&format!("cannot {action} ")), "{error}");
            assert_eq!(contents(folder.path()), [("a".into(), b"old".into())].into());
        }
        replace(files).unwrap();
        assert_eq!(contents(folder.path()), [("a".into(), b"new".into())].into());
    }

    #[test]
    fn a_missing_or_short_file_is_damage() {
        let files = Files::in_memory();
        put(&files, "a", b"pegs");
        assert_eq!(damage(files.check_len("a", 5)), Damage::Length { expected: 5, found: 4 });
        assert_eq!(damage(files.check_len("b", 5)), Damage::Missing);
        assert_eq!(damage(files.read("a", 2, 3)), Damage::CutShort);
        assert_eq!(files.read_small("b", 9).unwrap(), None);
    }
}
