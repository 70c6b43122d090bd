//! The files that the programs write for their users. Each is written whole under another name and
//! then renamed, since half a file would pass for a whole one, and the old one would be lost.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{ArgMatches, Command};
use same_file::Handle;
use tempfile::{Builder, TempPath};

use super::console::json_line;
use lastpeg::render::Picture;
use lastpeg::{Error, Limit, Size, Store};

/// The files that a command reads, which none of its outputs may replace. As one of a command's
/// arguments it adds no flag, but looks at those that can name a file. It must be the first, since
/// each of the others takes its values away.
pub struct Inputs(Vec<Handle>);

impl Inputs {
    const ARGUMENTS: [&str; 9] =
        ["board", "start", "goal", "position", "from", "cards", "batch", "puzzles", "moves"];

    fn include(&self, path: &Path) -> bool {
        !self.0.is_empty() && identity(path).is_some_and(|file| self.0.contains(&file))
    }
}

/// What a plain file has in common with every link to it. Opening anything else could block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

impl clap::FromArgMatches for Inputs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::ARGUMENTS.iter().filter_map(|id| matches.try_get_raw(id).ok()?);
        let files = given.flatten().filter_map(|value| match value == "-" {
            true => Handle::stdin().ok(),
            false => identity(value.as_ref()),
        });
        Ok(Self(files.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl clap::Args for Inputs {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

/// Which of `formats` the ending of `path` names, in any letter case. A name with none is `usual`.
pub fn format_of<T: Copy>(
    path: &Path,
    formats: &[(&str, T)],
    usual: Option<T>,
) -> lastpeg::Result<T> {
    let format = path.extension().map_or(usual, |ending| {
        formats.iter().find(|(name, _)| ending.eq_ignore_ascii_case(name)).map(|found| found.1)
    });
    format.ok_or_else(|| {
        let endings: Vec<_> = formats.iter().map(|(name, _)| format!(".{name}")).collect();
        Error::input(format_args!("{} must end in {}", path.display(), endings.join(" or ")))
    })
}

/// A file that may be written. Make one before any long work, so that none ends in a fault of its name.
pub struct OutputFile {
    path: PathBuf,
    /// The file to replace, at the end of any links. `None` for a device or a pipe.
    target: Option<PathBuf>,
}

impl OutputFile {
    pub fn new(path: &Path, inputs: &Inputs) -> anyhow::Result<Self> {
        let file = Self { path: path.to_owned(), target: target_of(path) };
        let refusal = |what| {
            Error::input(format_args!("{} is {what}", path.display()))
                .advise("give the output another name")
        };
        if inputs.include(path) {
            bail!(refusal("a file that this command reads"));
        } else if file.target.as_ref().is_some_and(Store::is_store_file) {
            bail!(refusal("part of a store"));
        }
        if let Some(target) = &file.target {
            check_writable(target).with_context(|| file.cannot_write())?;
        }
        Ok(file)
    }

    /// Fails if the disk has no room for a file of that `size`. The old file stays until the new one is whole.
    pub fn check_room(&self, size: Size) -> lastpeg::Result<()> {
        match self.target.as_ref().and_then(|it| fs4::available_space(folder_of(it)).ok()).map(Size)
        {
            Some(room) if room < size => {
                let message = format!(
                    "{} would take {size}, but its disk has room for {room}",
                    self.path.display()
                );
                Err(Error::new(lastpeg::ErrorKind::Undecided(Limit::Disk), message))
            }
            _ => Ok(()),
        }
    }

    /// Has `write` fill the file. Unless all goes well, the old one stays as it is.
    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            write(&mut out).and_then(|()| Ok(out.flush()?))
        };
        let fill_and_commit = || match &self.target {
            None => fill(&File::options().append(true).open(&self.path)?),
            Some(target) => {
                let draft = Draft::of(target)?;
                fill(&draft.file)?;
                Ok(draft.commit()?)
            }
        };
        fill_and_commit().map_err(|error| match error.is::<io::Error>() {
            true => error.context(self.cannot_write()),
            false => error,
        })
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

/// An output file that is a PNG or an SVG, as its ending says.
pub struct PictureFile {
    file: OutputFile,
    is_svg: bool,
}

impl PictureFile {
    pub fn new(path: &Path, inputs: &Inputs) -> anyhow::Result<Self> {
        let is_svg = format_of(path, &[("png", false), ("svg", true)], None)?;
        Ok(Self { file: OutputFile::new(path, inputs)?, is_svg })
    }

    pub fn save(&self, picture: &Picture) -> anyhow::Result<()> {
        let bytes = if self.is_svg { picture.svg().into_bytes() } else { picture.png()? };
        self.file.write(|out| Ok(out.write_all(&bytes)?))
    }
}

/// An output file for a certificate.
pub struct CertificateFile(OutputFile);

impl CertificateFile {
    pub fn new(path: &Path, inputs: &Inputs) -> anyhow::Result<Self> {
        Ok(Self(OutputFile::new(path, inputs)?))
    }

    /// If no certificate was `made`, the error says so and any old file stays.
    pub fn save(&self, made: lastpeg::Result<impl serde::Serialize>) -> anyhow::Result<()> {
        let path = self.0.path.display();
        let certificate = made.with_context(|| format!("no certificate was written to {path}"))?;
        self.0.write(|mut out| Ok(json_line(&mut out, &certificate)?))
    }
}

/// Where the links from `path` end, whether or not a file is there yet. `None` if that is something
/// to write into and not to replace: a device, a pipe, or what the shell has opened, as `/dev/stdout`.
fn target_of(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let is_descriptor = |path: &Path| {
        let folder = fs::canonicalize(folder_of(path));
        folder.is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd"))
    };
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut way: Vec<_> =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect();
    let is_stream = fs::metadata(path)
        .is_ok_and(|old| !old.is_dir() && (!old.is_file() || way.iter().any(|p| is_descriptor(p))));
    way.pop().filter(|_| !is_stream)
}

/// Fails if the old file is a folder or is protected, or if no new one can be made beside it.
fn check_writable(target: &Path) -> io::Result<()> {
    match File::options().write(true).open(target) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
        _ => Draft::of(target).map(drop),
    }
}

/// What is to take the place of a file.
struct Draft<'a> {
    file: File,
    target: &'a Path,
    /// Where it can, the file has no name meanwhile, so that not even a kill leaves it behind.
    temporary: Option<TempPath>,
}

impl<'a> Draft<'a> {
    /// The new file has the permissions of the old one.
    fn of(target: &'a Path) -> io::Result<Self> {
        let (file, temporary) = match unnamed::create(folder_of(target)) {
            Some(file) => (file, None),
            None => beside(target, |path| File::create_new(path))
                .map(|(file, path)| (file, Some(path)))?,
        };
        if let Ok(old) = fs::metadata(target) {
            // A folder that can't keep permissions has none to lose.
            drop(file.set_permissions(old.permissions()));
        }
        Ok(Self { file, target, temporary })
    }

    fn commit(self) -> io::Result<()> {
        // Waiting for the disk takes longer than drawing a picture, so it is done only where a
        // crash could lose an old file.
        let cannot_sync = [ErrorKind::InvalidInput, ErrorKind::Unsupported];
        if self.target.exists()
            && let Err(cause) = self.file.sync_all()
            && !cannot_sync.contains(&cause.kind())
        {
            return Err(cause);
        }
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            None => beside(self.target, |path| unnamed::link(&self.file, path))?.1,
        };
        Ok(temporary.persist(self.target)?)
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
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_file_is_replaced_at_the_end_and_keeps_its_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (target, names) =
            (folder.path().join("a.csv"), || fs::read_dir(&folder).unwrap().count());
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o600)).unwrap();
        let mut new = Draft::of(&target).unwrap();
        new.file.write_all(b"new").unwrap();
        let meanwhile = 1 + usize::from(unnamed::create(folder.path()).is_none());
        assert_eq!((names(), fs::read(&target).unwrap()), (meanwhile, b"old".into()));
        new.commit().unwrap();
        assert_eq!((names(), fs::read(&target).unwrap()), (1, b"new".into()));
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
