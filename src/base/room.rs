//! The limit on the size of a certificate.

use super::error::{Error, Limit, Result};

/// The bytes that a certificate may still take.
pub(crate) struct Room(usize);

impl Room {
    const MEGABYTES: usize = 200;

    pub fn new() -> Self {
        Self(Self::MEGABYTES * 1_000_000)
    }

    /// Room for that many bytes.
    pub fn of(bytes: u64) -> Self {
        Self(bytes.try_into().unwrap_or(usize::MAX))
    }

    /// Fails if so many more `bytes` don't fit.
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(Self::too_large)?;
        Ok(())
    }

    pub fn too_large() -> Error {
        Error::undecided(Limit::Disk, format_args!("it would pass {} MB", Self::MEGABYTES))
    }
}
