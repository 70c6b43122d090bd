//! The lock that a store's writer holds.
//!
//! It is on a file, since a lock on a folder is local to one host on NFS, and impossible on Windows. On
//! Unix it is on the folder too, which is all that release 0.1.0 locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::names::LOCK_FILE;
use crate::base::{Error, Limits, Result};

/// The sole right to change a store. The system takes it back however the program ends.
pub struct Lock {
    folder: PathBuf,
    on_file: Option<File>,
    _on_folder: Option<File>,
}

/// What comes of one try at one lock.
enum Grip {
    Held(File),
    /// Another program has it, or has removed what was to be locked.
    Taken,
    /// Nobody can have it here.
    Impossible(io::Error),
}

/// Locks what was `opened` at `path` by `try_lock`.
fn grip(
    path: &Path,
    opened: io::Result<File>,
    try_lock: impl Fn(&File) -> Result<(), TryLockError>,
) -> Result<Grip> {
    let file = match opened {
        Ok(file) => file,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Grip::Taken),
        // A folder that is read-only, or whose disk is full, can't be given a file to lock.
        Err(cause) if !path.exists() => return Ok(Grip::Impossible(cause)),
        Err(cause) => return Err(Error::io("open", path, cause)),
    };
    Ok(match try_lock(&file) {
        Ok(()) if is_still(path, &file).unwrap_or(false) => Grip::Held(file),
        Ok(()) | Err(TryLockError::WouldBlock) => Grip::Taken,
        Err(TryLockError::Error(cause)) => Grip::Impossible(cause),
    })
}

impl Lock {
    /// `None` if another program has it, or has removed the folder.
    pub fn try_for(folder: &Path) -> Result<Option<Self>> {
        Self::try_with(folder, File::try_lock)
    }

    fn try_with(
        folder: &Path,
        try_lock: impl Fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Option<Self>> {
        let on_folder = cfg!(unix).then(|| grip(folder, File::open(folder), &try_lock));
        let on_folder = match on_folder.transpose()? {
            Some(Grip::Taken) => return Ok(None),
            Some(Grip::Held(held)) => Some(held),
            Some(Grip::Impossible(_)) | None => None,
        };
        // Windows and NFS lock only a file that is open for writing, and not just for appending. One that
        // another user has left can still be locked on a local disk.
        let path = folder.join(LOCK_FILE);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let is_another_s = opened.is_err() && path.exists();
        let opened = opened.or_else(|cause| File::open(&path).map_err(|_| cause));
        let on_file = match grip(&path, opened, &try_lock)? {
            Grip::Taken => return Ok(None),
            Grip::Held(held) => Some(held),
            Grip::Impossible(_) if on_folder.is_some() && !is_another_s => {
                drop(fs::remove_file(&path));
                None
            }
            Grip::Impossible(cause) => return Err(Error::io("lock", folder, cause)),
        };
        Ok(Some(Self { folder: folder.to_owned(), on_file, _on_folder: on_folder }))
    }

    /// Takes the lock, making the folder if it is missing or goes missing meanwhile.
    pub fn wait_for(folder: &Path, limits: &Limits) -> Result<Self> {
        let mut told = false;
        loop {
            match fs::create_dir_all(folder) {
                // It was there to be found, and gone again when it was looked at.
                Err(e) if e.kind() == ErrorKind::AlreadyExists && is_free(folder) => continue,
                made => made.map_err(|cause| Error::io("create the folder", folder, cause))?,
            }
            if let Some(lock) = Self::try_for(folder)? {
                return Ok(lock);
            }
            if !std::mem::replace(&mut told, true) {
                limits.reporter().note(&format!(
                    "waiting for another program that is writing {}",
                    folder.display()
                ));
            }
            limits.check()?;
            sleep(Duration::from_millis(20));
        }
    }

    /// Removes the folder with all that it holds; of a link to one, only the link.
    pub fn remove_folder(mut self) -> Result<()> {
        let folder = self.folder.clone();
        let mut remove = || {
            if folder.is_symlink() {
                self.let_file_go();
                return fs::remove_dir_all(&folder);
            }
            for entry in fs::read_dir(&folder)? {
                match entry? {
                    entry if entry.file_name() == LOCK_FILE => {}
                    entry if entry.file_type()?.is_dir() => fs::remove_dir_all(entry.path())?,
                    entry => fs::remove_file(entry.path())?,
                }
            }
            // NFS keeps a name for a file that is open, so the folder can't go before it is closed.
            self.let_file_go();
            match fs::remove_dir(&folder) {
                // The next writer has already moved in.
                Err(cause) if cause.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
                removed => removed,
            }
        };
        remove().map_err(|cause| Error::io("remove", &folder, cause))
    }

    /// The file goes while it is locked, so whoever locks it next sees that it has. One that stays does
    /// no harm.
    fn let_file_go(&mut self) {
        if let Some(_held) = self.on_file.take() {
            drop(fs::remove_file(self.folder.join(LOCK_FILE)));
        }
    }
}

/// Only Unix can tell whether a name is still that of an open file, so elsewhere the file stays.
impl Drop for Lock {
    fn drop(&mut self) {
        if cfg!(unix) {
            self.let_file_go();
        }
    }
}

/// Whether a folder is at `path`, or could be made there in a parent that exists.
fn is_free(path: &Path) -> bool {
    let is_absent = || path.symlink_metadata().is_err_and(|e| e.kind() == ErrorKind::NotFound);
    path.is_dir() || is_absent() && path.parent().is_some_and(Path::is_dir)
}

/// Whether `path` is still what `opened` is. Its last holder may have removed it between the opening
/// and the locking, and a lock on that would keep nobody out of a new one with its name.
#[cfg(unix)]
fn is_still(path: &Path, opened: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let (now, then) = (path.metadata()?, opened.metadata()?);
    Ok((now.dev(), now.ino()) == (then.dev(), then.ino()))
}

#[cfg(not(unix))]
fn is_still(path: &Path, _: &File) -> io::Result<bool> {
    path.try_exists()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_made_anew_is_not_the_one_that_was_opened() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("store");
        assert!(Lock::try_for(&folder).unwrap().is_none());
        drop(Lock::wait_for(&folder, &Limits::default()).unwrap());
        let opened = File::open(&folder).unwrap();
        assert!(is_still(&folder, &opened).unwrap());
        fs::remove_dir(&folder).and_then(|()| fs::create_dir(&folder)).unwrap();
        assert!(!is_still(&folder, &opened).unwrap());
    }

    /// As on NFS from a host of its own: folders lock at once, and files only if they can be written.
    fn from_another_host(file: &File) -> Result<(), TryLockError> {
        match file.metadata().unwrap().is_dir() {
            true => Ok(()),
            false => file.set_len(0).map_err(TryLockError::Error).and_then(|()| file.try_lock()),
        }
    }

    #[test]
    fn a_writer_keeps_out_other_hosts_and_the_first_release_and_is_kept_out_by_them() {
        let root = tempfile::tempdir().unwrap();
        let (folder, released) = (root.path(), File::open(root.path()).unwrap());
        let lock = Lock::try_for(folder).unwrap().unwrap();
        assert!(Lock::try_with(folder, from_another_host).unwrap().is_none());
        assert!(matches!(released.try_lock(), Err(TryLockError::WouldBlock)));
        drop(lock);
        let other = Lock::try_with(folder, from_another_host).unwrap().unwrap();
        assert!(Lock::try_for(folder).unwrap().is_none());
        drop(other);
        released.lock().unwrap();
        assert!(Lock::try_for(folder).unwrap().is_none());
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }

    #[test]
    fn either_lock_will_do_where_the_system_refuses_the_other() {
        let root = tempfile::tempdir().unwrap();
        let refusing = |kinds: &[bool]| {
            Lock::try_with(root.path(), |file| {
                match kinds.contains(&file.metadata().unwrap().is_dir()) {
                    true => Err(TryLockError::Error(ErrorKind::Unsupported.into())),
                    false => file.try_lock(),
                }
            })
        };
        for is_folder in [false, true] {
            let _lock = refusing(&[is_folder]).unwrap().unwrap();
            assert!(refusing(&[is_folder]).unwrap().is_none());
        }
        assert!(refusing(&[false, true]).err().unwrap().to_string().starts_with("cannot lock"));
    }
}
