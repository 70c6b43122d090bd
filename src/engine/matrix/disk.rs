//! Where submatrices go when the memory is short, or a checkpoint is due.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::count::Sums;
use super::submatrix::Record;
use crate::base::span::tasks;
use crate::base::{Error, Result};
use crate::engine::bitset::{PartFile, Pool};

/// Records by rising `id`.
pub type RecordStream<'a> = Box<dyn Iterator<Item = Result<Record>> + Send + 'a>;

/// What a file is to have, and whether that is of the new layer.
pub type Contents<'a> = (RecordStream<'a>, bool);

/// How far a step has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The slabs that are made, and the sums of the submatrices that those have completed.
    pub slabs: usize,
    pub sums: Sums,
}

pub trait Disk {
    /// Whether it wants a checkpoint now, for which that many bytes of memory would be written.
    fn is_due(&self, _bytes: usize) -> bool {
        false
    }

    /// Writes `files` side by side, each from its first byte on. A file is needed until it is dropped.
    fn write(&mut self, files: Vec<Contents>) -> Result<Vec<Arc<dyn PartFile>>>;

    /// Is told that the files have all that the step needs to go on from `progress`.
    fn commit(&mut self, _progress: Progress) -> Result<()> {
        Ok(())
    }

    /// Is told that a checkpoint has failed, which the step could do without.
    fn give_up(&mut self, error: Error) -> Result<()> {
        Err(error)
    }
}

/// Files that last only as long as their layers.
pub struct ScratchDisk<'a>(pub &'a Pool);

impl Disk for ScratchDisk<'_> {
    fn write(&mut self, files: Vec<Contents>) -> Result<Vec<Arc<dyn PartFile>>> {
        let write = |(records, _): Contents| {
            let mut file = self.0.scratch_file()?;
            for record in records {
                file.append(&record?.bytes)?;
            }
            Ok(Arc::new(file) as _)
        };
        files.into_par_iter().with_max_len(1).map(tasks(write)).collect()
    }
}
