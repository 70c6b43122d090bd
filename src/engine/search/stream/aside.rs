//! Waiting for the disk beside the work.

use std::thread;

use crate::base::platform::IS_NATIVE;
use crate::base::{Error, ErrorKind, Result};

/// Runs `waits` on a thread of its own, where it holds up no worker, and `works` on this one.
pub fn aside<A: Send, B>(
    waits: impl FnOnce() -> A + Send,
    works: impl FnOnce() -> B,
) -> Result<(A, B)> {
    if !IS_NATIVE {
        return Ok((waits(), works()));
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, waits);
        let thread = thread.map_err(|cause| Error::new(ErrorKind::Io, cause))?;
        let worked = works();
        Ok((
            thread.join().map_err(|_| Error::internal("a thread that waits for the disk died"))?,
            worked,
        ))
    })
}
