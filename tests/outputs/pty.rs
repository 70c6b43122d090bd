//! A terminal for a program to run in.

use std::fs::File;
use std::io::Read;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

/// The window's end of a new terminal, and the program's.
pub fn open() -> (File, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let window = File::from(openpt(flags).unwrap());
    unlockpt(&window).unwrap();
    let terminal = File::from(ioctl_tiocgptpeer(&window, flags).unwrap());
    (window, terminal)
}

/// All that is shown up to the end of `text`.
pub fn read_until(window: &mut File, text: &str) -> String {
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(text.as_bytes()) {
        let read = window.read_exact(&mut byte);
        assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
        shown.push(byte[0]);
    }
    String::from_utf8(shown).unwrap()
}
