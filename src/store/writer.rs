//! Changing a store so that a kill at any moment leaves it sound.
//!
//! A file is written under a temporary name, synced and renamed; the folder is synced; only then
//! does a new manifest list it. A thread of its own waits for the disk, so the search need not.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use super::codec;
use super::frames::{self, FileRecord, FrameFile};
use super::manifest::{FileKind, Identity, MANIFEST, MARKER, Manifest, TableRecord, write_sealed};
use super::reader::{Lock, is_negligible, not_a_store};
use super::volume::{NewFile, UNFINISHED, Volume};
use crate::bitset::{Entry, Layer, Tile};
use crate::peg::Direction;
use crate::search::{Engine, Tick};
use crate::{Error, ErrorKind, Reporter, Result, lock};

pub struct Writer {
    pub volume: Volume,
    pub manifest: Manifest,
    written: Vec<NewFile>,
    committer: Option<Committer>,
    _lock: Option<Lock>,
}

struct Commit {
    files: Vec<NewFile>,
    manifest: Manifest,
}

struct Committer {
    queue: SyncSender<Commit>,
    thread: JoinHandle<Result<()>>,
}

/// A file's content, or `None` if it is missing or damaged.
fn unless_damaged<T>(read: Result<Option<T>>) -> Result<Option<T>> {
    read.or_else(|error| if error.kind() == ErrorKind::Damaged { Ok(None) } else { Err(error) })
}

impl Writer {
    pub fn in_memory(identity: &Identity) -> Self {
        Self::new(Volume::in_memory(), Manifest::new(identity.clone()), None)
    }

    fn new(volume: Volume, manifest: Manifest, lock: Option<Lock>) -> Self {
        Self { volume, manifest, written: Vec::new(), committer: None, _lock: lock }
    }

    /// Whether `folder` holds a store, or the start of one.
    pub fn has_begun(folder: &Path) -> bool {
        [MARKER, MANIFEST].iter().any(|name| folder.join(name).exists())
    }

    /// Opens the store of `identity` in `folder`, or makes one there. Anything else is left alone.
    pub fn open(folder: &Path, identity: &Identity, reporter: &dyn Reporter) -> Result<Self> {
        if folder.exists() && !folder.is_dir() {
            return Err(Error::input(format_args!("{} is not a folder", folder.display())));
        }
        let held = Lock::wait_for(folder, reporter)?;
        let volume = Volume::Folder(folder.to_owned());
        // Each of the two names the puzzle, so either can be rebuilt from the other.
        let marker = unless_damaged(Identity::read(&volume))?;
        let manifest = unless_damaged(Manifest::read(&volume))?
            .filter(|manifest| marker.as_ref().is_none_or(|marker| *marker == manifest.identity));
        let names = volume.names()?;
        match marker.as_ref().or(manifest.as_ref().map(|manifest| &manifest.identity)) {
            Some(other) if other != identity => {
                return Err(Error::input(format_args!(
                    "{} is the store of another puzzle or width ({other}); choose another folder",
                    folder.display()
                )));
            }
            None if names.iter().any(|name| name == MARKER) => {
                let fault = "and the manifest are both damaged, so delete the folder first";
                return Err(volume.damaged(MARKER, fault));
            }
            None if !names.iter().all(|name| is_negligible(name)) => {
                return Err(not_a_store(folder));
            }
            _ => {}
        }
        let (is_new, identity) = (manifest.is_none(), marker.clone().unwrap_or(identity.clone()));
        let manifest = manifest.unwrap_or(Manifest::new(identity));
        if marker.is_none() {
            write_sealed(&volume, MARKER, &manifest.identity)?;
        }
        if is_new {
            if names.iter().any(|name| FileKind::is_file_name(name)) {
                reporter
                    .note(&format!("the manifest of {} is damaged; rebuilding", folder.display()));
            }
            write_sealed(&volume, MANIFEST, &manifest)?;
        }
        let writer = Self::new(volume, manifest, Some(held));
        writer.remove_unlisted()?;
        Ok(writer)
    }

    /// Removes those of the store's own files that the manifest doesn't list. Nothing may be queued.
    pub fn remove_unlisted(&self) -> Result<()> {
        let listed: Vec<_> = self.manifest.files().map(|(name, _)| name).collect();
        let is_litter = |name: &&String| match name.strip_suffix(UNFINISHED) {
            Some(name) => FileKind::is_file_name(name) || [MARKER, MANIFEST].contains(&name),
            None => FileKind::is_file_name(name) && !listed.contains(name),
        };
        self.volume.names()?.iter().filter(is_litter).try_for_each(|name| self.volume.remove(name))
    }

    /// The table's record, less the files that are missing or damaged.
    pub fn intact(
        &self,
        direction: Direction,
        reporter: &dyn Reporter,
    ) -> Result<Option<TableRecord>> {
        let Some(listed) = self.manifest.table(direction) else { return Ok(None) };
        let mut intact = listed.clone();
        for (depth, kind, record) in listed.files() {
            let name = kind.file_name(direction, depth);
            let checked =
                FrameFile::open(&self.volume, name.clone(), record).and_then(|f| f.check());
            if unless_damaged(checked.map(Some))?.is_none() {
                let path = self.volume.path(&name);
                reporter.note(&format!("{} is missing or damaged; rebuilding it", path.display()));
                intact.depths[depth].forget(kind);
                intact.finished = false;
            }
        }
        Ok(Some(intact))
    }

    /// Writes a layer file, or a winning file if `layer` has counts.
    pub fn write_layer(
        &mut self,
        name: &str,
        engine: &Engine,
        layer: &Layer,
        tick: Tick,
    ) -> Result<FileRecord> {
        self.write_tiles(name, layer, tick, |entry, tile, out| {
            codec::append_body(engine, entry, tile, out)
        })
    }

    /// Writes a file with the tiles of `layer`, whose bodies `body` appends.
    pub fn write_tiles(
        &mut self,
        name: &str,
        layer: &Layer,
        tick: Tick,
        body: impl Fn(&Entry, &Tile, &mut Vec<u8>) -> Result<()> + Sync,
    ) -> Result<FileRecord> {
        let frames = codec::frames(layer.entries());
        let (file, record) = frames::write(&self.volume, name, &frames, |entries| {
            let mut bytes = Vec::new();
            for entry in *entries {
                let held = layer.hold(entry)?;
                codec::append(entry.key, &mut bytes, |out| body(entry, &held.tile(), out))?;
            }
            tick(1.0 / frames.len() as f64)?;
            Ok((entries[0].key, bytes))
        })?;
        self.written.push(file);
        Ok(record)
    }

    /// Queues the files written so far, and then a manifest with `table`, to be made durable.
    pub fn commit(&mut self, direction: Direction, table: &TableRecord) -> Result<()> {
        let files = std::mem::take(&mut self.written);
        self.manifest.set_table(direction, table.clone());
        if self.volume.folder().is_none() {
            return files.into_iter().try_for_each(NewFile::publish);
        }
        let committer = match &self.committer {
            Some(committer) => committer,
            None => self.committer.insert(Committer::start(self.volume.clone())?),
        };
        match committer.queue.send(Commit { files, manifest: self.manifest.clone() }) {
            Ok(()) => Ok(()),
            // The committer has stopped, and its error says why.
            Err(_) => self.flush(),
        }
    }

    /// Waits until all that was committed is on disk.
    pub fn flush(&mut self) -> Result<()> {
        let Some(Committer { queue, thread }) = self.committer.take() else { return Ok(()) };
        drop(queue);
        thread.join().unwrap_or_else(|_| Err(died()))
    }

    /// Removes the store, its marker last.
    pub fn discard(mut self) -> Result<()> {
        self.flush()?;
        self.manifest = Manifest::new(self.manifest.identity.clone());
        self.volume.remove(MANIFEST)?;
        self.remove_unlisted()?;
        let Some(folder) = self.volume.folder() else { return Ok(()) };
        std::fs::remove_dir_all(folder).map_err(|cause| Error::io("remove", folder, cause))
    }
}

/// A run that fails or is stopped keeps the layers that it finished.
impl Drop for Writer {
    fn drop(&mut self) {
        drop(self.flush());
    }
}

impl Committer {
    fn start(volume: Volume) -> Result<Self> {
        let (queue, commits) = sync_channel::<Commit>(32);
        let path = volume.path("");
        let work = move || {
            while let Ok(mut commit) = commits.recv() {
                // Whatever has queued up meanwhile shares one manifest.
                for later in commits.try_iter() {
                    commit.files.extend(later.files);
                    commit.manifest = later.manifest;
                }
                publish_together(commit.files)?;
                volume.sync()?;
                write_sealed(&volume, MANIFEST, &commit.manifest)?;
            }
            Ok(())
        };
        let thread = thread::Builder::new().spawn(work);
        Ok(Self {
            queue,
            thread: thread.map_err(|e| Error::io("start a thread to write", &path, e))?,
        })
    }
}

/// Syncs that wait at the same time share one commit of the file system's journal.
fn publish_together(files: Vec<NewFile>) -> Result<()> {
    const AT_ONCE: usize = 16;
    let (helpers, files) = (files.len().min(AT_ONCE), Mutex::new(files));
    let next = || lock(&files).pop();
    let publish = || std::iter::from_fn(next).try_for_each(NewFile::publish);
    thread::scope(|scope| {
        // Where a thread can't be had, the others do its share.
        let spawned =
            (1..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, publish).ok());
        let helpers: Vec<_> = spawned.collect();
        let own = publish();
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|_| Err(died())))
            .fold(own, Result::and)
    })
}

fn died() -> Error {
    Error::internal("a thread that syncs files died")
}
