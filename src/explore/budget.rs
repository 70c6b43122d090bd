//! How much memory a search may take, and where the rest goes.

use std::path::Path;
use std::sync::Arc;

use super::ExploreFault;
use crate::bitset::Pool;
use crate::{Result, Size};

/// The least that a search takes: the program, and what each thread works in.
const LEAST_MEMORY: Size = Size(8 << 20);
const MEMORY_A_THREAD: u64 = 4 << 20;

/// The memory that a search is to keep to.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub Size);

impl Budget {
    /// What the user `asked` for, or else a safe share of what is available.
    pub fn new(asked: Option<Size>) -> Result<Self> {
        match asked.unwrap_or_else(Size::safe_share) {
            allowed if allowed < LEAST_MEMORY => {
                Err(ExploreFault::TooLittleMemory { allowed, least: LEAST_MEMORY }.into())
            }
            allowed => Ok(Self(allowed)),
        }
    }

    /// The bytes that it leaves for layers.
    pub fn for_layers(self) -> u64 {
        let overhead = LEAST_MEMORY.0 + MEMORY_A_THREAD * rayon::current_num_threads() as u64;
        self.0.0.saturating_sub(overhead + self.0.0 / 32)
    }
}

/// A pool of that many bytes, whose scratch files go to `folder` if they can.
pub fn pool(bytes: u64, folder: &Path) -> Arc<Pool> {
    Pool::new(bytes, vec![folder.to_owned(), std::env::temp_dir()])
}
