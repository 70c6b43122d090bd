//! A store's files, over any storage: each appears whole or not at all, and each failure names its
//! file.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, io};

use super::names::{UNFINISHED, flag_for};
use super::storage::{Bytes, Folder, Memory, Sink, Storage};
use crate::base::map::WholeFile;
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Result};

/// Its clones share one storage.
#[derive(Clone)]
pub struct Files {
    pub(super) storage: Arc<dyn Storage>,
    /// The system keeps a mapped file's bytes when its name goes. Unlike an open file, of which a program may
    /// have only a few hundred, a map that is never read costs nothing but addresses.
    pinned: Arc<HashMap<String, Arc<WholeFile>>>,
}

impl Files {
    pub(super) fn on(storage: Arc<dyn Storage>) -> Self {
        Self { storage, pinned: Arc::default() }
    }

    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::on(Arc::new(Folder(folder.into())))
    }

    pub fn in_memory() -> Self {
        Self::on(Arc::new(Memory::default()))
    }

    /// The same files, of which those in `names` can still be read after they are removed, if they can be mapped.
    pub fn pinned(self, names: impl Iterator<Item = String>) -> Result<Self> {
        let mut pinned = HashMap::new();
        for name in names {
            match self.map(&name) {
                Some(map) => _ = pinned.insert(name, map),
                None => _ = self.len(&name)?,
            }
        }
        Ok(Self { pinned: pinned.into(), ..self })
    }

    /// The files that have these names now.
    pub fn unpinned(&self) -> Self {
        Self::on(self.storage.clone())
    }

    /// `None` if the file is not there, or can't be mapped. It is then to be [read](Self::read).
    pub fn map(&self, name: &str) -> Option<Arc<WholeFile>> {
        // Opening a pipe would wait for good.
        let path = || Some(self.folder()?.join(name)).filter(|path| path.is_file());
        let map = || WholeFile::map(&File::open(path()?).ok()?).ok().map(Arc::new);
        self.pinned.get(name).cloned().or_else(map)
    }

    /// The length of a file in a folder and the time of its last change.
    pub fn stamp(&self, name: &str) -> Option<(u64, SystemTime)> {
        let found = self.folder()?.join(name).metadata().ok()?;
        Some((found.len(), found.modified().ok()?))
    }

    pub fn folder(&self) -> Option<&Path> {
        // As a constant, this lets the compiler drop all that is done only in folders.
        self.storage.folder().filter(|_| IS_NATIVE)
    }

    /// What messages call the store.
    pub fn place(&self) -> &Path {
        self.folder().unwrap_or(Path::new(""))
    }

    /// What messages call a file.
    pub fn path(&self, name: &str) -> PathBuf {
        self.place().join(name)
    }

    /// The error for a file that is missing, cut or altered. `damage` follows its name.
    pub fn damaged(&self, name: &str, damage: impl fmt::Display) -> Error {
        let flag = flag_for(name);
        Error::new(ErrorKind::Damaged, format_args!("{} {damage}", self.path(name).display()))
            .advise(format_args!(
                "rebuild it with the same `lastpeg explore{flag}`, or delete the store"
            ))
    }

    fn unreadable(&self, name: &str, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => self.damaged(name, "is missing"),
            io::ErrorKind::UnexpectedEof => self.damaged(name, "is cut short"),
            _ => Error::io("read", &self.path(name), cause),
        }
    }

    fn len(&self, name: &str) -> Result<u64> {
        self.storage.len(name).map_err(|cause| self.unreadable(name, cause))
    }

    /// Fails unless the file is there and has that length.
    pub fn check_len(&self, name: &str, expected: u64) -> Result<()> {
        match self.len(name)? {
            found if found == expected => Ok(()),
            found => Err(self.damaged(name, format_args!("has {found} bytes, not {expected}"))),
        }
    }

    pub fn read(&self, name: &str, offset: u64, len: usize) -> Result<Bytes> {
        self.storage.read(name, offset, len).map_err(|cause| self.unreadable(name, cause))
    }

    /// The same from a file that is whole, and may not have been given its name yet.
    pub fn read_new(&self, name: &str, offset: u64, len: usize) -> Result<Bytes> {
        let unfinished = self.storage.read(&format!("{name}{UNFINISHED}"), offset, len);
        unfinished.or_else(|_| self.read(name, offset, len))
    }

    /// Up to `most` bytes of a small file; `None` if there is no such file.
    pub fn read_small(&self, name: &str, most: u64) -> Result<Option<Vec<u8>>> {
        match self.storage.read_start(name, most) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io("read", &self.path(name), cause)),
        }
    }

    /// The names of all that the storage holds.
    pub fn names(&self) -> Result<Vec<String>> {
        self.storage.names().map_err(|cause| Error::io("list", self.place(), cause))
    }

    /// Whether anything has that name, be it only a link that leads nowhere.
    pub fn has(&self, name: &str) -> bool {
        self.folder().is_some_and(|folder| folder.join(name).symlink_metadata().is_ok())
    }

    /// Whether that name is a plain file's, and not a folder's or a link's.
    pub fn is_plain(&self, name: &str) -> bool {
        self.folder().is_none() || self.path(name).symlink_metadata().is_ok_and(|it| it.is_file())
    }

    /// Begins a file whose name is free. A writer clears its own leftovers away first, so whatever
    /// still has the name is somebody else's.
    pub fn create(&self, name: &str) -> Result<NewFile> {
        self.demand_free(name)?;
        self.begin(name)
    }

    fn demand_free(&self, name: &str) -> Result<()> {
        if !self.has(name) {
            return Ok(());
        }
        let cause = io::Error::other("something that lastpeg did not write has that name");
        Err(Error::io("create", &self.path(name), cause).advise("move it away"))
    }

    fn begin(&self, name: &str) -> Result<NewFile> {
        let temporary = format!("{name}{UNFINISHED}");
        self.demand_free(&temporary)?;
        let sink = self.storage.create(&temporary);
        let sink = sink.map_err(|cause| Error::io("create", &self.path(&temporary), cause))?;
        let temporary = Temporary { files: self.clone(), name: temporary, renamed: false };
        Ok(NewFile { name: name.to_owned(), sink, temporary })
    }

    /// Begins a file in a folder by writing over `spare`, if it can claim that. The system then has its room already.
    pub fn recycle(&self, name: &str, spare: &Path) -> Option<NewFile> {
        let temporary =
            Temporary { files: self.clone(), name: format!("{name}{UNFINISHED}"), renamed: false };
        let path = self.path(&temporary.name);
        let file =
            std::fs::rename(spare, &path).and_then(|()| File::options().write(true).open(path));
        Some(NewFile { name: name.to_owned(), sink: Box::new(file.ok()?), temporary })
    }

    /// Writes a small file whole, to outlast a power cut, in place of any plain file with that name.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = if self.is_plain(name) { self.begin(name) } else { self.create(name) }?;
        file.write(bytes)?;
        file.publish()?;
        self.sync()
    }

    /// An empty file is whole from the start, and needs no temporary name.
    pub fn create_empty(&self, name: &str) -> Result<()> {
        self.demand_free(name)?;
        let made = self.storage.create(name).and_then(|sink| sink.finish());
        made.map_err(|cause| Error::io("create", &self.path(name), cause))
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        self.demand_free(to)?;
        self.storage.rename(from, to).map_err(|cause| Error::io("rename", &self.path(from), cause))
    }

    /// Removes a plain file that the caller knows to be the store's, if there is one with that name.
    pub fn remove(&self, name: &str) -> Result<()> {
        match self.is_plain(name).then(|| self.storage.remove(name)) {
            Some(Err(cause)) if cause.kind() != io::ErrorKind::NotFound => {
                Err(Error::io("remove", &self.path(name), cause))
            }
            _ => Ok(()),
        }
    }

    /// Makes the files published so far outlast a power cut.
    pub fn sync(&self) -> Result<()> {
        self.storage.sync().map_err(|cause| Error::io("sync", self.place(), cause))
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
        self.close(true)
    }

    /// Gives it its name. Unless it `is_synced`, a power cut may damage it.
    pub fn close(self, is_synced: bool) -> Result<()> {
        let Self { name, sink, mut temporary } = self;
        let sink = Some(sink).filter(|_| is_synced);
        sink.map_or(Ok(()), Sink::finish).map_err(|cause| temporary.failed("sync", cause))?;
        let renamed = temporary.files.storage.rename(&temporary.name, &name);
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
            drop(self.files.storage.remove(&self.name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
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
        assert_eq!(damage(files.check_len("a", 5)), "has 4 bytes, not 5");
        assert_eq!(damage(files.check_len("b", 5)), "is missing");
        assert_eq!(damage(files.read("a", 2, 3)), "is cut short");
        assert_eq!(files.read_small("b", 9).unwrap(), None);
    }
}
