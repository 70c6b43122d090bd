//! The one error type of the library.

use std::{fmt, io, path::Path};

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
    /// The answer needs a table that is unfinished, or too costly to build unasked.
    NotBuilt,
    /// The work does not fit the memory or the disk.
    TooLarge,
    /// The [`Reporter`](crate::Reporter) asked for the work to stop.
    Interrupted,
    /// A self-check failed, so no answer was given. This is a bug.
    Internal,
}

/// A failure, with a one-line message that names its cause and, where there is one, the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn internal(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format_args!("{message}; this is a bug in lastpeg"))
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// Reads "cannot `action` `path`: `cause`".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format_args!("cannot {action} {}: {cause}", path.display()))
    }
}
