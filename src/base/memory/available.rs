//! How much memory the program can have, on systems other than Linux.

use crate::base::platform::ASSUMED_MEMORY;

#[cfg(target_family = "wasm")]
pub fn memory() -> u64 {
    ASSUMED_MEMORY
}

#[cfg(not(target_family = "wasm"))]
pub fn memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(ASSUMED_MEMORY)
}

/// Only Linux holds a program to a limit on its addresses.
pub fn addresses() -> Option<u64> {
    None
}
