//! What may end a search before it has an answer.

use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

pub(crate) use crate::base::Limit;
use crate::base::{Error, Reporter, Result, Size};

/// The most memory that a search takes unless it is given a limit.
const DEFAULT_MEMORY: Size = Size(3 << 30);

/// This much is within the default on any machine.
const LITTLE_MEMORY: Size = Size(8 << 20);

/// What the program takes besides its tables.
const PROGRAM: Size = Size(6 << 20);

/// The limit that was given, else the default, or less on a machine that is short of memory.
pub(crate) fn memory_or_default(memory: Option<Size>) -> Size {
    // Asking the system takes longer than most searches.
    static SAFE: OnceLock<Size> = OnceLock::new();
    memory.unwrap_or_else(|| *SAFE.get_or_init(|| Size::safe_share().min(DEFAULT_MEMORY)))
}

/// An equal share of the limit, for each thread of the current pool.
pub(crate) fn memory_of_one_thread(memory: Option<Size>) -> Size {
    Size(memory_or_default(memory).0 / rayon::current_num_threads() as u64)
}

pub(crate) fn has_room_for(needed: Size, memory: Option<Size>) -> bool {
    // A limit too small for the program itself still leaves some room.
    let for_tables = |Size(limit)| Size(limit - PROGRAM.0.min(limit / 2));
    memory.is_none() && needed <= LITTLE_MEMORY || needed <= for_tables(memory_or_default(memory))
}

/// The time and memory that one row's search may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    memory: Option<Size>,
    reporter: &'a dyn Reporter,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn new(time: Option<Duration>, memory: Option<Size>, reporter: &'a dyn Reporter) -> Self {
        Self { deadline: time.and_then(|time| Instant::now().checked_add(time)), memory, reporter }
    }

    pub fn with_memory(self, memory: Size) -> Self {
        Self { memory: Some(memory), ..self }
    }

    pub fn has_room_for(&self, needed: Size) -> bool {
        has_room_for(needed, self.memory)
    }

    /// Fails if the reporter asks for the work to stop.
    pub fn is_out_of_time(&self) -> Result<bool> {
        match self.reporter.should_stop() {
            true => Err(Error::interrupted()),
            false => Ok(self.deadline.is_some_and(|deadline| Instant::now() >= deadline)),
        }
    }
}
