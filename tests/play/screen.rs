//! The game on the whole screen gives its terminal back, however it ends.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::common::Home;

/// A game that has drawn itself, with the window's end of its terminal and its own.
fn game(home: &Home) -> (Child, File, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut window = File::from(openpt(flags).unwrap());
    unlockpt(&window).unwrap();
    let terminal = File::from(ioctl_tiocgptpeer(&window, flags).unwrap());
    let mut command = home.command("lastpeg play --board triangle15");
    command
        .env("TERM", "xterm")
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal.try_clone().unwrap());
    let child = command.spawn().unwrap();
    read_until(&mut window, "triangle15");
    (child, window, terminal)
}

fn read_until(window: &mut File, text: &str) {
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(text.as_bytes()) {
        window.read_exact(&mut byte).unwrap();
        shown.push(byte[0]);
    }
}

#[test]
fn a_signal_ends_the_game_with_the_terminal_as_it_was() {
    let home = Home::new();
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let (mut child, mut window, terminal) = game(&home);
        let echoes = || tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ECHO);
        assert!(!echoes());
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(echoes());
        drop(terminal);
        read_until(&mut window, "\x1b[?1049l");
    }
}

/// It is not the game's controlling terminal, so no signal comes.
#[test]
fn a_terminal_that_closes_ends_the_game() {
    let home = Home::new();
    let (mut child, window, _) = game(&home);
    drop(window);
    assert!(!child.wait().unwrap().success());
}
