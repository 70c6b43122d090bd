//! The lock that a store's writer holds.

use std::fs::{File, TryLockError};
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
