//! The one error type of the library.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{error, fmt, io};

use crate::words::quoted;

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request, or the text that came with it, makes no sense.
    Input,
    /// The operating system refused something: a full disk, say.
    Io,
    /// A store's file is missing, cut or altered.
    Damaged,
    /// A store was written by a later release, in a format that this one can't read.
    NewerFormat,
    /// The answer needs a table that is unfinished or too costly to build unasked, or more time than
    /// it was given. The question is undecided, which is never a "no".
    NotBuilt,
    /// The work does not fit the memory or the disk.
    TooLarge,
    /// The [`Reporter`](crate::Reporter) asked for the work to stop.
    Interrupted,
    /// A self-check failed, so no answer was given. This is a bug.
    Internal,
}

impl ErrorKind {
    /// Whether it says only that the answer would cost too much.
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::NotBuilt | Self::TooLarge)
    }
}

/// A failure: its [kind](Self::kind), and a [fault](Self::fault) that has the facts as data. It
/// prints as one line that names the cause.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    fault: Arc<dyn error::Error + Send + Sync>,
}

/// The faults that any part of the library may have.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The operating system refused something.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, such as `read`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's answer.
        source: io::Error,
    },
    /// Some text is not what was called for.
    #[error("{} is not {expected}", quoted(found))]
    #[non_exhaustive]
    Unexpected {
        /// What would have done, as in `a size such as 256M or 4G`.
        expected: String,
        /// The text.
        found: String,
    },
    /// Another error, and where in the input it lies.
    #[error("{place}: {source}")]
    #[non_exhaustive]
    At {
        /// Such as a file's name, or `move 3`.
        place: String,
        /// What is wrong there.
        source: Error,
    },
    /// The memory is used up, and there are no files to take the rest.
    #[error("this needs more memory than there is")]
    OutOfMemory,
    /// The [`Reporter`](crate::Reporter) asked for the work to stop.
    #[error("interrupted")]
    Interrupted,
    /// A self-check failed.
    #[error("{check}; this is a bug in lastpeg")]
    #[non_exhaustive]
    Internal {
        /// What was found.
        check: String,
    },
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The facts, if they are of type `F`: one of those in [`fault`](crate::fault). This looks
    /// through [`Fault::At`].
    pub fn fault<F: error::Error + 'static>(&self) -> Option<&F> {
        self.fault.downcast_ref().or_else(|| match self.fault.downcast_ref()? {
            Fault::At { source, .. } => source.fault(),
            _ => None,
        })
    }

    pub(crate) fn of(kind: ErrorKind, fault: impl error::Error + Send + Sync + 'static) -> Self {
        Self { kind, fault: Arc::new(fault) }
    }

    pub(crate) fn unexpected(expected: impl Into<String>, found: &str) -> Self {
        let (expected, found) = (expected.into(), found.to_owned());
        Self::of(ErrorKind::Input, Fault::Unexpected { expected, found })
    }

    pub(crate) fn internal(check: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Internal, Fault::Internal { check: check.to_string() })
    }

    pub(crate) fn interrupted() -> Self {
        Self::of(ErrorKind::Interrupted, Fault::Interrupted)
    }

    pub(crate) fn io(action: &'static str, path: &Path, source: io::Error) -> Self {
        Self::of(ErrorKind::Io, Fault::Io { action, path: path.to_owned(), source })
    }

    /// This error, at `place` in the input.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::of(self.kind, Fault::At { place: place.to_string(), source: self })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(f)
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.fault.source()
    }
}

// A fault never changes, so a panic cannot leave one half made.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}
