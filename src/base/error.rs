//! The one error type of the library.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::{error, fmt, io};

use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;

use super::words::{listed, quoted};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The answer would take more than the limit allows. This is never a "no".
    Undecided(Limit),
    /// The [`Reporter`](crate::Reporter) asked for the work to stop.
    Interrupted,
    /// A self-check failed, so no answer was given. This is a bug.
    Internal,
}

/// What a question ran out of. Prints as `time`, `memory`, `disk` or `width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time that it was given, or the usual minute.
    Time,
    /// The memory that it was given, or that the machine has.
    Memory,
    /// The free space on the disk, or the cache's limit.
    Disk,
    /// How many positions a search may keep at each depth.
    Width,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A failure: its [kind](Self::kind), which is what a caller matches, and one line that names the
/// cause. The alternate form, `{:#}`, adds what a user of the programs can do about it.
#[derive(Clone, Debug, SerializeDisplay)]
pub struct Error(Box<Facts>);

#[derive(Clone, Debug)]
struct Facts {
    kind: ErrorKind,
    message: String,
    advice: Option<String>,
    source: Option<Arc<dyn error::Error + Send + Sync>>,
}

impl Error {
    /// An error of that kind. `message` is one line, in lower case and with no full stop.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Facts { kind, message: message.to_string(), advice: None, source: None }))
    }

    /// An error in what the user gave.
    pub fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The system refused to `action` the file at `path`. Its answer is the error's source.
    pub fn io(action: &str, path: &Path, source: io::Error) -> Self {
        let message = format_args!("cannot {action} {}: {source}", path.display());
        let mut error = Self::new(ErrorKind::Io, message);
        error.0.source = Some(Arc::new(source));
        error
    }

    pub(crate) fn undecided(limit: Limit, message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Undecided(limit), message)
    }

    pub(crate) fn unexpected(expected: impl fmt::Display, found: &str) -> Self {
        Self::input(format_args!("{} is not {expected}", quoted(found)))
    }

    pub(crate) fn internal(check: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format_args!("{check}; this is a bug in lastpeg"))
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::undecided(Limit::Memory, "this needs more memory than there is")
    }

    /// This error, with `advice` in place of any that it had. Only advice may name a flag.
    #[must_use]
    pub fn advise(mut self, advice: impl fmt::Display) -> Self {
        self.0.advice = Some(advice.to_string());
        self
    }

    /// This error, at `place` in the input: a file's name, say, or `move 3`.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.reworded(|message| format!("{place}: {message}"))
    }

    /// This error, with another message.
    #[must_use]
    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The limit that left the question [undecided](ErrorKind::Undecided), if that is what happened.
    pub fn limit(&self) -> Option<Limit> {
        match self.0.kind {
            ErrorKind::Undecided(limit) => Some(limit),
            _ => None,
        }
    }

    /// What a user of the programs can do about it.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }
}

/// The answer, or `None` if it is [undecided](ErrorKind::Undecided). Other errors stay errors.
pub(crate) fn decided<T>(answer: Result<T>) -> Result<Option<T>> {
    answer.map(Some).or_else(|error| error.limit().map(|_| None).ok_or(error))
}

/// The one of `all` that prints as `text`, in any letter case. The error calls it `what`, and lists them.
pub(crate) fn one_of<T: Copy + fmt::Display>(all: &[T], what: &str, text: &str) -> Result<T> {
    let names = Vec::from_iter(all.iter().map(T::to_string));
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    let unknown = || Error::unexpected(format_args!("{what}: they are {}", listed(&names)), text);
    found.map(|index| all[index]).ok_or_else(unknown)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advice().filter(|_| f.alternate()) {
            Some(advice) => write!(f, "{}; {advice}", self.0.message),
            None => f.write_str(&self.0.message),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

// An error never changes once it is shared, so a panic cannot leave one half made.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}
