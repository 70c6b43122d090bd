//! Opening a store to read it, and the lock that its writer holds.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use super::manifest::{FileKind, Identity, MANIFEST, MARKER, Manifest};
use super::volume::{UNFINISHED, Volume};
use crate::{Error, ErrorKind, Reporter, Result};

/// What a folder turns out to be.
pub enum Found {
    /// Missing or empty.
    Nothing,
    /// A store whose listed files are all there.
    Store(Box<Manifest>),
}

/// Unix locks the folder itself. Elsewhere it takes a file.
const LOCK_FILE: &str = "lastpeg-lock";

/// Whether `name` may be in a folder that counts as empty.
pub(super) fn is_negligible(name: &str) -> bool {
    [LOCK_FILE, "lost+found", ".DS_Store"].contains(&name)
        || name.strip_suffix(UNFINISHED) == Some(MARKER)
}

pub(super) fn not_a_store(folder: &Path) -> Error {
    Error::input(format_args!("{} is not empty and is not a lastpeg store", folder.display()))
}

impl Found {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        if !folder.exists() {
            return Ok(Self::Nothing);
        }
        if !folder.is_dir() {
            return Err(Error::input(format_args!("{} is not a folder", folder.display())));
        }
        Self::in_volume(&Volume::Folder(folder.to_owned()))
    }

    pub fn in_volume(volume: &Volume) -> Result<Self> {
        // Listed first: a writer makes the marker, the manifest and the data files in that order.
        let names = volume.names()?;
        if names.iter().all(|name| is_negligible(name)) {
            return Ok(Self::Nothing);
        }
        let has_data = names.iter().any(|name| FileKind::is_file_name(name));
        if !has_data && !names.iter().any(|name| name == MARKER) {
            return Err(not_a_store(&volume.path("")));
        }
        let manifest = Manifest::read(volume)?;
        let identity =
            Identity::read(volume)?.ok_or_else(|| volume.damaged(MARKER, "is missing"))?;
        let manifest = match manifest {
            Some(manifest) if manifest.identity == identity => manifest,
            Some(_) => {
                return Err(volume.damaged(MANIFEST, format_args!("disagrees with {MARKER}")));
            }
            None if has_data => return Err(volume.damaged(MANIFEST, "is missing")),
            None => Manifest::new(identity),
        };
        manifest.files().try_for_each(|(name, record)| volume.check_len(&name, record.bytes))?;
        Ok(Self::Store(Box::new(manifest)))
    }
}

impl Manifest {
    /// Whether it has a table, and none that a run has left half done.
    pub fn is_finished(&self) -> bool {
        let mut tables = self.forward.iter().chain(&self.backward).peekable();
        tables.peek().is_some() && tables.all(|table| table.finished)
    }
}

/// The manifest of a finished store. Waits if another program is writing it.
pub fn read_finished(folder: &Path, reporter: &dyn Reporter) -> Result<Manifest> {
    let mut found = Found::in_folder(folder)?;
    if folder.exists() && !matches!(&found, Found::Store(manifest) if manifest.is_finished()) {
        let _lock = Lock::wait_for(folder, reporter)?;
        found = Found::in_folder(folder)?;
    }
    let shown = folder.display();
    match found {
        Found::Store(manifest) if manifest.is_finished() => Ok(*manifest),
        Found::Store(manifest) => Err(Error::new(
            ErrorKind::NotBuilt,
            format_args!(
                "the store {shown} ({}) is unfinished; run the same `lastpeg explore` again to resume",
                manifest.identity
            ),
        )),
        Found::Nothing => Err(Error::input(format_args!(
            "there is no store in {shown}; `lastpeg explore` makes one with the same flags"
        ))),
    }
}

/// The sole right to change a store. The system takes it back however the program ends.
pub struct Lock {
    _held: File,
}

impl Lock {
    /// `None` if another program has it.
    pub fn try_for(folder: &Path) -> Result<Option<Self>> {
        let opened = match cfg!(unix) {
            true => File::open(folder),
            false => File::options().append(true).create(true).open(folder.join(LOCK_FILE)),
        };
        let file = opened.map_err(|cause| Error::io("open", folder, cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _held: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", folder, cause)),
        }
    }

    /// Takes the lock, making the folder if it is missing or goes missing meanwhile.
    pub fn wait_for(folder: &Path, reporter: &dyn Reporter) -> Result<Self> {
        let mut told = false;
        loop {
            std::fs::create_dir_all(folder)
                .map_err(|e| Error::io("create the folder", folder, e))?;
            if let Some(lock) = Self::try_for(folder)? {
                return Ok(lock);
            }
            if !std::mem::replace(&mut told, true) {
                reporter.note(&format!(
                    "waiting for another program that is writing {}",
                    folder.display()
                ));
            }
            if reporter.should_stop() {
                return Err(Error::interrupted());
            }
            sleep(Duration::from_millis(20));
        }
    }
}
