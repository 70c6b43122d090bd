//! Writing a user's file whole or not at all, since half a file would pass for a whole one.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// What is to take the place of a file. Until then the old one stays as it is.
pub struct Replacement {
    pub file: File,
    target: PathBuf,
    /// Where it can, the file has no name meanwhile, so that not even a kill leaves it behind.
    temporary: Option<TempPath>,
}

impl Replacement {
    /// The new file has the permissions of the old one.
    pub fn of(target: PathBuf) -> io::Result<Self> {
        let (file, temporary) = match unnamed::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => beside(&target, |path| File::create_new(path))
                .map(|(file, path)| (file, Some(path)))?,
        };
        if let Ok(old) = fs::metadata(&target) {
            // A folder that can't keep permissions has none to lose.
            drop(file.set_permissions(old.permissions()));
        }
        Ok(Self { file, target, temporary })
    }

    pub fn commit(self) -> io::Result<()> {
        match self.file.sync_all() {
            Err(cause)
                if [ErrorKind::InvalidInput, ErrorKind::Unsupported].contains(&cause.kind()) => {}
            synced => synced?,
        }
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            None => beside(&self.target, |path| unnamed::link(&self.file, path))?.1,
        };
        Ok(temporary.persist(&self.target)?)
    }
}

fn folder_of(target: &Path) -> &Path {
    target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Has `make` make a file beside `target`, with a name that is not hidden and says what it is.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new().prefix("lastpeg-unfinished-").make_in(folder_of(target), make)?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    fn link_to(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// `None` if the folder has no such files, or there would be no way to name it.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?.into();
        link_to(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, link_to(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Write;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_file_is_replaced_at_the_end_and_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (target, names) =
            (folder.path().join("a.csv"), || fs::read_dir(&folder).unwrap().count());
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o600)).unwrap();
        let mut new = Replacement::of(target.clone()).unwrap();
        new.file.write_all(b"new").unwrap();
        let meanwhile = 1 + usize::from(unnamed::create(folder.path()).is_none());
        assert_eq!((names(), fs::read(&target).unwrap()), (meanwhile, b"old".into()));
        new.commit().unwrap();
        assert_eq!((names(), fs::read(&target).unwrap()), (1, b"new".into()));
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
