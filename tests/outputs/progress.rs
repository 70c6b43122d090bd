//! Long work shows progress on a terminal, and ends at its time limit.

use std::io::Read;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use super::pty;
use crate::common::Home;

#[test]
fn long_work_shows_its_progress() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle21");
    // Each of these rows takes all of its time.
    let filler = (0..22).map(|n| format!("{}{} ", 1 + n * 13 % 11, ["C", "D"][n / 11]));
    std::fs::write(
        home.path("deals"),
        format!("{}KC QD KH QS\n", String::from_iter(filler)).repeat(2000),
    )
    .unwrap();
    for (line, words) in [
        ("lastpeg-query sample --board triangle21 -n 9000 --pictures p", "drawing the pictures"),
        ("lastpeg-query sample --board triangle21 -n 9000000000", "sampling"),
        ("lastpeg-query export transitions --board triangle21 --depth 10", "exporting"),
        ("lastpeg accordion solve --batch deals --time-limit 0.01", " answered in "),
    ] {
        let (mut window, terminal) = pty::open();
        let mut command = home.command(&format!("{line} --threads 1"));
        command.env("TERM", "xterm").stdout(Stdio::piped()).stderr(terminal);
        let mut child = command.spawn().unwrap();
        drop(command);
        // A slow reader makes even a small export last.
        let (mut out, mut some) = (child.stdout.take().unwrap(), vec![0; 1 << 15]);
        let pause = Duration::from_millis(if words == "exporting" { 100 } else { 0 });
        thread::spawn(move || {
            while out.read_exact(&mut some).is_ok() {
                thread::sleep(pause);
            }
        });
        pty::read_until(&mut window, words);
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn the_bar_is_erased_before_answers_come_on_its_terminal() {
    let (home, (mut window, terminal)) = (Home::new(), pty::open());
    let mut command = home.command("lastpeg-query sample --board triangle15 -n 4 --pictures .");
    let pipes = ["solution-1.png", "solution-2.png"].map(|name| home.path(name));
    assert!(Command::new("mkfifo").args(&pipes).status().unwrap().success());
    command.env("TERM", "xterm").stdout(terminal.try_clone().unwrap()).stderr(terminal);
    let mut child = command.args(["--seed", "1", "--threads", "1"]).spawn().unwrap();
    drop(command);
    // Two of the pictures go into pipes, so the work lasts for as long as those are left unread.
    std::fs::read(&pipes[0]).unwrap();
    thread::sleep(Duration::from_secs(1));
    std::fs::read(&pipes[1]).unwrap();
    let shown = pty::read_until(&mut window, "-a1 ");
    let line = shown.rsplit("\x1b[2K").next().unwrap().rsplit('\n').next().unwrap();
    assert!(shown.contains("drawing the pictures") && !line.contains('%'), "{shown:?}");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn samples_and_exports_keep_to_their_limits() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle15 --store s");
    for (verb, cause) in [
        ("sample -n 9000000000 --pictures p --time-limit 0.5", "undecided after"),
        ("sample --gif a.gif --time-limit 0", "undecided after"),
        ("export states --depth 5 --out a.csv --time-limit 0", "undecided after"),
    ] {
        home.fails(&format!("lastpeg-query {verb} --store s"), 1, cause);
    }
    assert!(!home.path("a.gif").exists() && !home.path("a.csv").exists());
    let mut endless = home.command("lastpeg-query sample -n 9000000000 --store s --time-limit 0.5");
    let ended = endless.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert_eq!(ended.code(), Some(1));
}
