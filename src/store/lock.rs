//! The lock that a store's writer holds.
//!
//! It is on a file, since a lock on a folder is local to one host on NFS, and impossible on Windows.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::names::LOCK_FILE;
use crate::base::map::Unforked;
use crate::base::{Error, Limits, Result};

/// The sole right to change a store. The system takes it back however the program ends.
///
/// Whoever holds it must not count on a thread pool that is shared with other callers. The pool's threads
/// may all be waiting for this very lock, and one of them may be the holder's own.
pub struct Lock {
    path: PathBuf,
    /// `None` in a folder that takes no file at all, and so no change to a store either.
    held: Option<Unforked>,
}

impl Lock {
    /// `None` if somebody else has it, or has removed the folder.
    pub fn try_for(folder: &Path) -> Result<Option<Self>> {
        // Windows and NFS lock only a file that is open for writing, and not just for appending. One that
        // another user has left can still be locked on a local disk.
        let path = folder.join(LOCK_FILE);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = match opened.or_else(|cause| File::open(&path).map_err(|_| cause)) {
            Ok(file) => file,
            Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(None);
            }
            Err(_) if path.symlink_metadata().is_err() => {
                return Ok(Some(Self { path, held: None }));
            }
            Err(cause) => return Err(Error::io("open", &path, cause)),
        };
        match file.try_lock() {
            Ok(()) if is_still(&path, &file).unwrap_or(false) => {
                Ok(Some(Self { path, held: Some(Unforked::new(file)) }))
            }
            Ok(()) | Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", folder, cause)),
        }
    }

    /// Takes the lock, making the folder if it is missing or goes missing meanwhile.
    pub fn wait_for(folder: &Path, limits: &Limits) -> Result<Self> {
        wait_until(folder, limits, || match fs::create_dir_all(folder) {
            Ok(()) => Self::try_for(folder),
            // It was there to be found, and gone again when it was looked at.
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists && is_free(folder) => Ok(None),
            Err(cause) => Err(Error::io("create the folder", folder, cause)),
        })
    }

    /// Whether somebody has it now. Asking writes nothing.
    pub fn is_taken(folder: &Path) -> bool {
        let tried = File::open(folder.join(LOCK_FILE)).map(|file| file.try_lock_shared());
        matches!(tried, Ok(Err(TryLockError::WouldBlock)))
    }

    /// Waits until nobody has it.
    pub fn wait_out(folder: &Path, limits: &Limits) -> Result<()> {
        wait_until(folder, limits, || Ok((!Self::is_taken(folder)).then_some(())))
    }

    /// Lets go, and removes the folder if that leaves it empty. It need not: the user may have files
    /// there, NFS keeps a name for each file that is still open, and the next writer may have moved in.
    pub fn remove_folder(mut self) {
        self.let_file_go();
        self.path.parent().into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }

    /// The file goes while it is locked, so whoever locks it next sees that it has, and a forked child
    /// that still has it open keeps nobody out. One that stays does no harm.
    fn let_file_go(&mut self) {
        let is_ours = self.path.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        if let Some(_held) = self.held.take().filter(|_| is_ours) {
            drop(fs::remove_file(&self.path));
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

/// Tries until `attempt` gives something, and tells the user once that it has to wait.
fn wait_until<T>(
    folder: &Path,
    limits: &Limits,
    attempt: impl Fn() -> Result<Option<T>>,
) -> Result<T> {
    let mut note =
        Some(format!("waiting for another program that is writing {}", folder.display()));
    loop {
        if let Some(got) = attempt()? {
            return Ok(got);
        }
        note.take().inspect(|note| limits.reporter().note(note));
        limits.check()?;
        sleep(Duration::from_millis(20));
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

    #[test]
    fn a_writer_keeps_others_out_and_is_seen_by_readers() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path();
        let lock = Lock::try_for(folder).unwrap().unwrap();
        assert!(Lock::try_for(folder).unwrap().is_none() && Lock::is_taken(folder));
        drop(lock);
        assert!(!Lock::is_taken(folder) && Lock::try_for(folder).unwrap().is_some());
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }

    /// A child would inherit any descriptor, and any map that lacks the flag `dc`.
    #[cfg(target_os = "linux")]
    #[test]
    fn the_lock_is_held_by_nothing_that_a_fork_inherits() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().canonicalize().unwrap();
        let _lock = Lock::try_for(&folder).unwrap().unwrap();
        let open = fs::read_dir("/proc/self/fd").unwrap().flatten();
        assert!(!open.flat_map(|fd| fd.path().read_link()).any(|to| to.starts_with(&folder)));
        let maps = fs::read_to_string("/proc/self/smaps").unwrap();
        let (_, own) = maps.split_once(folder.to_str().unwrap()).unwrap();
        assert!(own.lines().find(|line| line.starts_with("VmFlags")).unwrap().contains(" dc"));
        assert!(Lock::is_taken(&folder));
    }
}
