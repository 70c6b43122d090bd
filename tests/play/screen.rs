//! The game on the whole screen heeds the mouse only for clicks, and gives its terminal back however it ends.

use std::fs::File;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

use crate::common::Home;
use crate::outputs::pty::{self, read_until};

/// A game that has drawn itself, with the window's end of its terminal and its own.
fn game(home: &Home) -> (Child, File, File) {
    let (mut window, terminal) = pty::open();
    let mut command = home.command("lastpeg play --board triangle15");
    command
        .env("TERM", "xterm")
        .stdin(terminal.try_clone().unwrap())
        .stdout(terminal.try_clone().unwrap());
    let child = command.spawn().unwrap();
    read_until(&mut window, "triangle15");
    (child, window, terminal)
}

#[test]
fn moving_the_mouse_does_not_cut_the_finish_short() {
    let home = Home::new();
    let (mut child, mut window, _terminal) = game(&home);
    window.write_all(b"finish\r").unwrap();
    read_until(&mut window, "13 pegs. ");
    window.write_all(b"\x1b[<35;10;5M").unwrap();
    let shown = read_until(&mut window, "The game is won!");
    assert!(shown.contains("4 pegs. "), "{shown:?}");
    child.kill().unwrap();
    child.wait().unwrap();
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
