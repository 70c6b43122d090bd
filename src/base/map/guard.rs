//! Surviving a file that is cut short while its map is read.
//!
//! Unix answers such a read with SIGBUS, which ends the program. So a thread says which map it is reading, and
//! a handler of that signal puts zeros in the place of the map and marks it as cut. The read then goes on, and
//! its result is thrown away. Any other SIGBUS goes to the handler that was there before.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{mem, ptr};

#[derive(Clone, Copy)]
struct Guarded {
    map: *const [u8],
    is_cut: *const AtomicBool,
}

thread_local! {
    static READING: Cell<Option<Guarded>> = const { Cell::new(None) };
}

static EARLIER: OnceLock<libc::sigaction> = OnceLock::new();

/// Puts back what the thread was reading before, even after a panic.
struct Restore(Option<Guarded>);

impl Drop for Restore {
    fn drop(&mut self) {
        READING.set(self.0);
    }
}

/// Runs `read`, during which this thread may touch `map`, which is a whole one.
pub fn guarded<T>(map: &[u8], is_cut: &AtomicBool, read: impl FnOnce() -> T) -> T {
    EARLIER.get_or_init(install);
    let _restore = Restore(READING.replace(Some(Guarded { map, is_cut })));
    std::sync::atomic::compiler_fence(SeqCst);
    let result = read();
    std::sync::atomic::compiler_fence(SeqCst);
    result
}

fn install() -> libc::sigaction {
    // SAFETY: zeros are a valid action, and the handler has the signature that SA_SIGINFO calls for.
    unsafe {
        let [mut action, mut earlier]: [libc::sigaction; 2] = mem::zeroed();
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, &mut earlier);
        earlier
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system gives a valid `info`. A thread's `Guarded` is set only while both of its parts are
    // borrowed. The pages that are replaced are those of that map alone, and dropping it unmaps the new ones.
    // Only system calls and atomics are used, as a handler must.
    unsafe {
        let address = (*info).si_addr().addr();
        if let Some(Guarded { map, is_cut }) = READING.get()
            && address.wrapping_sub(map.addr()) < map.len()
        {
            (*is_cut).store(true, SeqCst);
            let (start, flags) =
                (map as *mut _, libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON);
            if libc::mmap(start, map.len(), libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED {
                return;
            }
        }
        // A fault comes again by itself, and a signal that was sent must be sent again.
        libc::sigaction(signal, EARLIER.get().unwrap_or(&mem::zeroed()), ptr::null_mut());
        if (*info).si_code != libc::BUS_ADRERR {
            libc::raise(signal);
        }
    }
}
