//! The lock that a store's writer holds.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use super::names::LOCK_FILE;
use crate::{Error, Reporter, Result};

/// The sole right to change a store. The system takes it back however the program ends.
pub struct Lock {
    _held: File,
}

impl Lock {
    /// `None` if another program has it, or has removed the folder.
    pub fn try_for(folder: &Path) -> Result<Option<Self>> {
        let opened = match cfg!(unix) {
            true => File::open(folder),
            false => File::options().append(true).create(true).open(folder.join(LOCK_FILE)),
        };
        let file = match opened {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(|cause| Error::io("open", folder, cause))?,
        };
        match file.try_lock() {
            Ok(()) => Ok(is_still(folder, &file).unwrap_or(false).then_some(Self { _held: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", folder, cause)),
        }
    }

    /// Takes the lock, making the folder if it is missing or goes missing meanwhile.
    pub fn wait_for(folder: &Path, reporter: &dyn Reporter) -> Result<Self> {
        let mut told = false;
        loop {
            match std::fs::create_dir_all(folder) {
                // It was there to be found, and gone again when it was looked at.
                Err(e) if e.kind() == ErrorKind::AlreadyExists && is_free(folder) => continue,
                made => made.map_err(|cause| Error::io("create the folder", folder, cause))?,
            }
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

/// Whether a folder is at `path`, or could be made there in a parent that exists.
fn is_free(path: &Path) -> bool {
    let is_absent = || path.symlink_metadata().is_err_and(|e| e.kind() == ErrorKind::NotFound);
    path.is_dir() || is_absent() && path.parent().is_some_and(Path::is_dir)
}

/// Whether `folder` is still what `opened` is. Its last holder may have removed it between the opening
/// and the locking, and a lock on that folder would keep nobody out of a new one with its name.
#[cfg(unix)]
fn is_still(folder: &Path, opened: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let (now, then) = (folder.metadata()?, opened.metadata()?);
    Ok((now.dev(), now.ino()) == (then.dev(), then.ino()))
}

#[cfg(not(unix))]
fn is_still(folder: &Path, _: &File) -> io::Result<bool> {
    folder.join(LOCK_FILE).try_exists()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_made_anew_is_not_the_one_that_was_opened() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("store");
        assert!(Lock::try_for(&folder).unwrap().is_none());
        let lock = Lock::wait_for(&folder, &crate::Silent).unwrap();
        assert!(
            is_still(&folder, &lock._held).unwrap() && Lock::try_for(&folder).unwrap().is_none()
        );
        std::fs::remove_dir(&folder).and_then(|()| std::fs::create_dir(&folder)).unwrap();
        assert!(!is_still(&folder, &lock._held).unwrap());
    }
}
