//! Changing a store so that a kill at any moment leaves it sound.
//!
//! A file is written under a temporary name, synced and renamed; the folder is synced; only then
//! does a new manifest list it. A thread of its own waits for the disk, so the search need not.

use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use super::cache::Allowance;
use super::codec;
use super::files::{Files, NewFile};
use super::frames::{self, FileInfo, FrameFile};
use super::identity::Identity;
use super::lock::Lock;
use super::manifest::Manifest;
use super::names::{MANIFEST, MARKER, NO_MANIFEST_YET, UNASKED, VERDICTS, is_negligible};
use super::owned::{has_data, is_ours, remove_leftovers, remove_store};
use super::reader::{not_a_folder, not_a_store};
use super::table::Table;
use super::table_info::TableInfo;
use crate::base::{Error, ErrorKind, Limits, Result, Tick, lock};
use crate::engine::bitset::{Entry, Layer, Tile, append_keyed};
use crate::engine::search::Engine;
use crate::peg::Direction;

/// So many may wait for the disk. Each has its files open.
const MOST_COMMITS: usize = 32;

/// On what terms a search has its folder.
#[derive(Clone, Copy, Debug)]
pub enum Tenure {
    /// The user named it, and may have named the wrong one. So it must be empty, or this store.
    Named,
    /// It is the cache's folder for this store, and may have files of the user's beside an evicted one's.
    Cached,
    /// The same for a search that nobody asked for. A store that this begins may be evicted, and it stops
    /// where it would pass its allowance. Any other search claims its store for good.
    Unasked(Allowance),
}

pub struct Writer {
    pub files: Files,
    pub manifest: Manifest,
    written: Mutex<Vec<NewFile>>,
    committer: Option<Committer>,
    tenure: Tenure,
    held: Option<Lock>,
}

struct Commit {
    written: Vec<NewFile>,
    manifest: Manifest,
    /// The files that it no longer lists.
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
    fn new(files: Files, manifest: Manifest, tenure: Tenure, held: Option<Lock>) -> Self {
        Self { files, manifest, written: Mutex::default(), committer: None, tenure, held }
    }

    /// Whether `folder` holds a store, or the start of one.
    pub fn has_begun(folder: &Path) -> bool {
        [MARKER, MANIFEST].iter().any(|name| folder.join(name).exists())
    }

    /// Opens the store of `identity` in `files`, or makes one there. Anything else is left alone. The
    /// first commit must be of no files, so that no data file is ever there before a manifest.
    pub fn open(
        files: Files,
        identity: &Identity,
        tenure: Tenure,
        limits: &Limits,
    ) -> Result<Self> {
        let Some(folder) = files.folder().map(Path::to_owned) else {
            return Ok(Self::new(files, Manifest::new(identity.clone()), tenure, None));
        };
        if folder.metadata().is_ok_and(|found| !found.is_dir()) {
            return Err(not_a_folder(&folder));
        }
        let held = Lock::wait_for(&folder, limits)?;
        // Each of the two names the puzzle, so either can be rebuilt from the other.
        let marker = unless_damaged(Identity::read(&files))?;
        let manifest = unless_damaged(Manifest::read(&files))?
            .filter(|manifest| marker.as_ref().is_none_or(|marker| *marker == manifest.identity));
        let names = files.names()?;
        let (has_data, is_named) = (has_data(&files, &names), matches!(tenure, Tenure::Named));
        match marker.as_ref().or(manifest.as_ref().map(|manifest| &manifest.identity)) {
            Some(other) if other != identity => {
                return Err(Error::input(format_args!(
                    "{} is the store of another puzzle or width ({other}); choose another folder",
                    folder.display()
                )));
            }
            None if files.has(MARKER) => {
                let damage = "and the manifest are both damaged, so delete the folder first";
                return Err(files.damaged(MARKER, damage));
            }
            None if files.has(MANIFEST) || has_data => return Err(not_a_store(&folder)),
            None if is_named && !names.iter().all(|name| is_negligible(name)) => {
                return Err(not_a_store(&folder));
            }
            _ => {}
        }
        if manifest.is_none() && has_data && !files.has(NO_MANIFEST_YET) {
            let note = format!("the manifest of {} is damaged; rebuilding", folder.display());
            limits.reporter().note(&note);
        }
        let identity = marker.as_ref().unwrap_or(identity);
        let manifest = manifest.unwrap_or_else(|| Manifest::new(identity.clone()));
        remove_leftovers(&files, &manifest)?;
        if marker.is_none() {
            manifest.identity.write(&files)?;
        }
        match (tenure, is_ours(&files, UNASKED)) {
            (Tenure::Unasked(_), false) if !has_data => files.create_empty(UNASKED)?,
            (Tenure::Named | Tenure::Cached, true) => {
                files.remove(UNASKED).and_then(|()| files.sync())?;
            }
            _ => {}
        }
        Ok(Self::new(files, manifest, tenure, Some(held)))
    }

    /// What the manifest says of the table, less the files that are missing or damaged. Those are removed
    /// now, while the manifest still shows that they are ours.
    pub fn intact(&self, direction: Direction, limits: &Limits) -> Result<Option<TableInfo>> {
        let Some(listed) = self.manifest.table(direction) else { return Ok(None) };
        let mut intact = listed.clone();
        let is_lost = |name: &str, info| {
            let file = FrameFile::open(&self.files, name.to_owned(), info);
            let checked = file.and_then(|file| file.check(&|_| limits.check()));
            if unless_damaged(checked.map(Some))?.is_some() {
                return Ok(false);
            }
            let path = self.files.path(name);
            let note = format!("{} is missing or damaged; rebuilding it", path.display());
            limits.reporter().note(&note);
            self.files.remove(name).map(|()| true)
        };
        for (depth, kind, info) in listed.files() {
            if is_lost(&kind.file_name(direction, depth), info)? {
                intact.depths[depth].forget(kind);
                intact.finished = false;
            }
        }
        if listed.verdict_file.map_or(Ok(false), |info| is_lost(VERDICTS, info))? {
            (intact.verdict_file, intact.finished) = (None, false);
        }
        Ok(Some(intact))
    }

    /// Writes the verdicts of `table`, which is this store's backward search.
    pub fn write_verdicts(&self, table: &Table, tick: Tick) -> Result<FileInfo> {
        let (file, info) = table.write_verdicts(&self.files, tick)?;
        self.add(file);
        Ok(info)
    }

    /// Writes the positions of `layer`.
    pub fn write_layer(
        &self,
        name: &str,
        engine: &Engine,
        layer: &Layer,
        tick: Tick,
    ) -> Result<FileInfo> {
        let body = |_: &_, tile: &Tile, out: &mut _| engine.append_body(tile, out);
        self.write_tiles(name, layer, tick, body)
    }

    /// Writes the counts of `layer`.
    pub fn write_counts(&self, name: &str, layer: &Layer, tick: Tick) -> Result<FileInfo> {
        self.write_tiles(name, layer, tick, |entry, tile, out| {
            codec::append_counts(entry, tile, out);
            Ok(())
        })
    }

    /// Writes a file with the tiles of `layer`, whose bodies `body` appends.
    pub fn write_tiles(
        &self,
        name: &str,
        layer: &Layer,
        tick: Tick,
        body: impl Fn(&Entry, &Tile, &mut Vec<u8>) -> Result<()> + Sync,
    ) -> Result<FileInfo> {
        let (file, info) = write_tiles(&self.files, name, layer, tick, body)?;
        self.add(file);
        Ok(info)
    }

    /// Has the next commit publish `file`.
    pub(super) fn add(&self, file: NewFile) {
        lock(&self.written).push(file);
    }

    /// Queues the files written so far, and then a manifest with `table`, to be made durable. The files
    /// that it no longer lists are removed after that, and their names are free once that is flushed.
    pub fn commit(&mut self, direction: Direction, table: &TableInfo) -> Result<()> {
        let written = std::mem::take(&mut *lock(&self.written));
        let before = self.manifest.table(direction);
        let dropped = before.map_or(Vec::new(), |before| before.dropped_by(table, direction));
        self.manifest.set_table(direction, table.clone());
        if self.files.folder().is_none() {
            written.into_iter().try_for_each(NewFile::publish)?;
            return dropped.iter().try_for_each(|name| self.files.remove(name));
        }
        if let Tenure::Unasked(allowance) = self.tenure {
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

    /// Removes the store.
    pub fn discard(mut self) -> Result<()> {
        self.flush()?;
        self.held.take().map_or(Ok(()), |lock| remove_store(&self.files, lock))
    }
}

/// Writes a file with the tiles of `layer`, whose bodies `body` appends.
pub(super) fn write_tiles(
    files: &Files,
    name: &str,
    layer: &Layer,
    tick: Tick,
    body: impl Fn(&Entry, &Tile, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<(NewFile, FileInfo)> {
    let frames = codec::frames(layer.entries(), |entry| entry.blocks);
    frames::write(files, name, &frames, |entries| {
        let mut bytes = Vec::new();
        for entry in *entries {
            let held = layer.hold(entry)?;
            append_keyed(entry.key, &mut bytes, |out| body(entry, &held.tile(), out))?;
        }
        tick(1.0 / frames.len() as f64)?;
        Ok((entries[0].key, bytes))
    })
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
                // Those that have been waiting share one manifest.
                for later in commits.try_iter().take(MOST_COMMITS) {
                    commit.written.extend(later.written);
                    commit.dropped.extend(later.dropped);
                    commit.manifest = later.manifest;
                }
                publish_together(commit.written)?;
                files.sync()?;
                commit.manifest.write(&files)?;
                commit.dropped.iter().try_for_each(|name| files.remove(name))?;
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
