//! What a search needs of the engine that runs its tasks.

use std::path::Path;

use crate::base::Result;

/// Has each task run by a [`Worker`](super::Worker). A task may be run more than once, even at the same time.
pub trait Executor: Sync {
    /// How many tasks it runs at once. Fails if a worker has another version of lastpeg, or can't use `folder`.
    fn workers(&self, folder: &Path) -> Result<usize>;

    /// Begins so many `tasks` of the round in `folder`.
    fn submit(&self, folder: &Path, tasks: usize) -> Result<()>;

    /// The number and the result of each task that has ended since the last call. It waits a moment for one.
    fn results(&self) -> Result<Vec<(usize, String)>>;
}

/// Where [`Explore::run_on`](crate::Explore::run_on) runs.
#[derive(Clone, Copy)]
#[must_use]
pub struct Cluster<'a> {
    pub(in crate::explore) executor: &'a dyn Executor,
    pub(in crate::explore) scratch: Option<&'a Path>,
    pub(in crate::explore) is_compressed: bool,
}

impl<'a> Cluster<'a> {
    /// On the workers of `executor`. They must all see the store under the same path.
    pub fn new(executor: &'a dyn Executor) -> Self {
        Self { executor, scratch: None, is_compressed: false }
    }

    /// The shared folder for the tasks' files, which are otherwise in the store. A count needs one.
    pub fn scratch(self, folder: &'a Path) -> Self {
        Self { scratch: Some(folder), ..self }
    }

    /// Whether to compress bit matrices, which pays where the shared folder is slow. Tiles always are.
    pub fn compress(self, is_compressed: bool) -> Self {
        Self { is_compressed, ..self }
    }
}
