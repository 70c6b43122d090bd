//! Changing a store so that a kill at any moment leaves it sound.
//!
//! A file is written under a temporary name, synced and renamed; the folder is synced; only then
//! does a new manifest list it. A thread of its own waits for the disk, so the search need not.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use web_time::Instant;

use super::cache::Allowance;
use super::codec;
use super::fault::{Damage, StoreFault};
use super::files::{Files, NewFile};
use super::frames::{self, FileInfo, FrameFile};
use super::lock::Lock;
use super::manifest::{Identity, Manifest, PartInfo, TableInfo};
use super::names::{FileKind, MANIFEST, MARKER, UNASKED, UNFINISHED, is_negligible};
use super::sealed;
use crate::base::packing::Packing;
use crate::base::{Error, ErrorKind, Limits, Result, lock};
use crate::engine::bitset::{Entry, Layer, Tile, append_keyed};
use crate::engine::search::{Engine, Tick};
use crate::peg::Direction;

/// A commit waits so long for others, since a manifest takes four syncs. Each has its files open.
const GATHERING: Duration = Duration::from_millis(150);
const MOST_COMMITS: usize = 32;

pub struct Writer {
    pub files: Files,
    pub manifest: Manifest,
    written: Mutex<Vec<NewFile>>,
    committer: Option<Committer>,
    /// What the store may take, if nobody asked for this search.
    unasked: Option<Allowance>,
    held: Option<Lock>,
}

struct Commit {
    written: Vec<NewFile>,
    manifest: Manifest,
    /// The parts that it no longer lists.
    dropped: Vec<String>,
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
    fn new(files: Files, manifest: Manifest, lock: Option<Lock>) -> Self {
        Self {
            files,
            manifest,
            written: Mutex::default(),
            committer: None,
            unasked: None,
            held: lock,
        }
    }

    /// Whether `folder` holds a store, or the start of one.
    pub fn has_begun(folder: &Path) -> bool {
        [MARKER, MANIFEST].iter().any(|name| folder.join(name).exists())
    }

    /// Opens the store of `identity` in `files`, or makes one there. Anything else is left alone.
    ///
    /// A search that was asked for claims the store for good. One that is `unasked` marks a store that
    /// it begins as one that may be evicted, and stops where it would pass its allowance.
    pub fn open(
        files: Files,
        identity: &Identity,
        unasked: Option<Allowance>,
        limits: &Limits,
    ) -> Result<Self> {
        let Some(folder) = files.folder().map(Path::to_owned) else {
            return Ok(Self::new(files, Manifest::new(identity.clone()), None));
        };
        if folder.metadata().is_ok_and(|found| !found.is_dir()) {
            return Err(StoreFault::NotAFolder { path: folder }.into());
        }
        let held = Lock::wait_for(&folder, limits)?;
        // Each of the two names the puzzle, so either can be rebuilt from the other.
        let marker = unless_damaged(Identity::read(&files))?;
        let manifest = unless_damaged(Manifest::read(&files))?
            .filter(|manifest| marker.as_ref().is_none_or(|marker| *marker == manifest.identity));
        let names = files.names()?;
        match marker.as_ref().or(manifest.as_ref().map(|manifest| &manifest.identity)) {
            Some(other) if other != identity => {
                let (puzzle, width) = (other.puzzle.clone().into(), other.width_limit());
                return Err(StoreFault::Occupied { folder, puzzle, width }.into());
            }
            None if names.iter().any(|name| name == MARKER) => {
                return Err(files.damaged(MARKER, Damage::Unidentified));
            }
            None if !names.iter().all(|name| is_negligible(name)) => {
                return Err(StoreFault::NotAStore { folder }.into());
            }
            _ => {}
        }
        let (is_new, identity) = (manifest.is_none(), marker.clone().unwrap_or(identity.clone()));
        let manifest = manifest.unwrap_or(Manifest::new(identity));
        if marker.is_none() {
            sealed::write(&files, MARKER, &manifest.identity)?;
        }
        let has_data = names.iter().any(|name| FileKind::is_file_name(name));
        match (unasked, names.iter().any(|name| name == UNASKED)) {
            (Some(_), false) if !has_data => files.create_empty(UNASKED)?,
            (None, true) => files.remove(UNASKED).and_then(|()| files.sync())?,
            _ => {}
        }
        if is_new {
            if has_data {
                limits
                    .reporter()
                    .note(&format!("the manifest of {} is damaged; rebuilding", folder.display()));
            }
            sealed::write(&files, MANIFEST, &manifest)?;
        }
        let mut writer = Self::new(files, manifest, Some(held));
        writer.unasked = unasked;
        writer.remove_unlisted()?;
        Ok(writer)
    }

    /// Removes those of the store's own files that the manifest doesn't list. Nothing may be queued.
    pub fn remove_unlisted(&self) -> Result<()> {
        let listed: Vec<_> = self.manifest.files().map(|(name, _)| name).collect();
        let is_litter = |name: &&String| match name.strip_suffix(UNFINISHED) {
            _ if *name == UNASKED => false,
            Some(name) => FileKind::is_file_name(name) || [MARKER, MANIFEST].contains(&name),
            None => FileKind::is_file_name(name) && !listed.contains(name),
        };
        self.files.names()?.iter().filter(is_litter).try_for_each(|name| self.files.remove(name))
    }

    /// What the manifest says of the table, less the files that are missing or damaged.
    pub fn intact(&self, direction: Direction, limits: &Limits) -> Result<Option<TableInfo>> {
        let Some(listed) = self.manifest.table(direction) else { return Ok(None) };
        let mut intact = listed.clone();
        for (depth, kind, info) in listed.files() {
            let name = kind.file_name(direction, depth);
            let checked = FrameFile::open(&self.files, name.clone(), info).and_then(|f| f.check());
            if unless_damaged(checked.map(Some))?.is_none() {
                let path = self.files.path(&name);
                limits
                    .reporter()
                    .note(&format!("{} is missing or damaged; rebuilding it", path.display()));
                intact.depths[depth].forget(kind);
                intact.finished = false;
            }
        }
        Ok(Some(intact))
    }

    /// Writes the positions of `layer`, packed as suits them.
    pub fn write_layer(
        &self,
        name: &str,
        engine: &Engine,
        layer: &Layer,
        tick: Tick,
    ) -> Result<FileInfo> {
        let kept = layer.positions() / engine.slicing().group().len() as u64;
        self.write_packed(name, Packing::for_rows(kept, layer.blocks()), engine, layer, tick)
    }

    pub fn write_packed(
        &self,
        name: &str,
        packing: Packing,
        engine: &Engine,
        layer: &Layer,
        tick: Tick,
    ) -> Result<FileInfo> {
        let body = |_: &_, tile: &Tile, out: &mut _| engine.append_body(tile, out);
        self.write_tiles(name, packing, layer, tick, body)
    }

    /// Writes the counts of `layer`.
    pub fn write_counts(&self, name: &str, layer: &Layer, tick: Tick) -> Result<FileInfo> {
        self.write_tiles(name, Packing::Bytes, layer, tick, |entry, tile, out| {
            codec::append_counts(entry, tile, out);
            Ok(())
        })
    }

    /// Writes the transitions into `layer`, which `body` appends for each tile.
    pub fn write_transitions(
        &self,
        name: &str,
        layer: &Layer,
        tick: Tick,
        body: impl Fn(&Tile, &mut Vec<u8>) -> Result<()> + Sync,
    ) -> Result<FileInfo> {
        self.write_tiles(name, Packing::Bytes, layer, tick, |_, tile, out| body(tile, out))
    }

    /// Writes a file with the tiles of `layer`, whose bodies `body` appends.
    fn write_tiles(
        &self,
        name: &str,
        packing: Packing,
        layer: &Layer,
        tick: Tick,
        body: impl Fn(&Entry, &Tile, &mut Vec<u8>) -> Result<()> + Sync,
    ) -> Result<FileInfo> {
        let frames = codec::frames(layer.entries());
        let (file, info) = frames::write(&self.files, name, packing, &frames, |entries| {
            let mut bytes = Vec::new();
            for entry in *entries {
                let held = layer.hold(entry)?;
                append_keyed(entry.key, &mut bytes, |out| body(entry, &held.tile(), out))?;
            }
            tick(1.0 / frames.len() as f64)?;
            Ok((entries[0].key, bytes))
        })?;
        self.add(file);
        Ok(info)
    }

    /// Has the next commit publish `file`.
    pub(super) fn add(&self, file: NewFile) {
        lock(&self.written).push(file);
    }

    /// Queues the files written so far, and then a manifest with `table`, to be made durable. Parts
    /// that it has dropped are removed after that.
    pub fn commit(&mut self, direction: Direction, table: &TableInfo) -> Result<()> {
        let written = std::mem::take(&mut *lock(&self.written));
        let before = self.manifest.table(direction).into_iter().flat_map(|table| &table.parts);
        let dropped =
            before.filter(|part| !table.parts.contains(part)).map(PartInfo::name).collect();
        self.manifest.set_table(direction, table.clone());
        if self.files.folder().is_none() {
            return written.into_iter().try_for_each(NewFile::publish);
        }
        if let Some(allowance) = self.unasked {
            allowance.admit(self.manifest.files().map(|(_, file)| file.bytes))?;
        }
        let committer = match &self.committer {
            Some(committer) => committer,
            None => self.committer.insert(Committer::start(self.files.clone())?),
        };
        match committer.queue.send(Commit { written, manifest: self.manifest.clone(), dropped }) {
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
        self.files.remove(MANIFEST)?;
        self.remove_unlisted()?;
        self.held.take().map_or(Ok(()), Lock::remove_folder)
    }
}

/// A run that fails or is stopped keeps the layers that it finished.
impl Drop for Writer {
    fn drop(&mut self) {
        drop(self.flush());
    }
}

impl Committer {
    fn start(files: Files) -> Result<Self> {
        let (queue, commits) = sync_channel::<Commit>(MOST_COMMITS);
        let path = files.path("");
        let work = move || {
            while let Ok(mut commit) = commits.recv() {
                // Those that come soon after share one manifest. A flush ends the wait.
                let end = Instant::now() + GATHERING;
                let next =
                    || commits.recv_timeout(end.saturating_duration_since(Instant::now())).ok();
                for later in std::iter::from_fn(next).take(MOST_COMMITS) {
                    commit.written.extend(later.written);
                    commit.dropped.extend(later.dropped);
                    commit.manifest = later.manifest;
                }
                publish_together(commit.written)?;
                files.sync()?;
                sealed::write(&files, MANIFEST, &commit.manifest)?;
                // What stays behind is litter, which is cleared away later.
                commit.dropped.iter().for_each(|name| drop(files.remove(name)));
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
        let wanted = (1..helpers).take_while(|_| lock(&files).len() > 1);
        let spawned =
            wanted.map_while(|_| thread::Builder::new().spawn_scoped(scope, publish).ok());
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
