//! Kills, full disks, and programs that meet at one store.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Instant;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::read;
use crate::common::{Home, Output};

const EXPLORE: &str = "lastpeg explore --board triangle21 --store s";

#[test]
fn two_hundred_kills_at_random_moments_resume_to_the_same_bytes() {
    kill_a_hundred_times(EXPLORE);
    kill_a_hundred_times(&format!("{EXPLORE} --winning-only --memory 1K"));
}

fn kill_a_hundred_times(explore: &str) {
    let (home, mut random) = (Home::new(), ChaCha8Rng::seed_from_u64(1));
    let began = Instant::now();
    home.text(explore);
    let (mut whole_run, expected) = (began.elapsed(), read(&home.path("s")));
    let (mut kills, mut unfinished) = (0, 0);
    while kills < 100 {
        fs::remove_dir_all(home.path("s")).unwrap();
        for signal in ["KILL", "INT", "KILL", "TERM"] {
            let mut child =
                home.command(explore).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            sleep(whole_run.mul_f64(f64::from(random.next_u32()) / f64::from(u32::MAX)));
            match signal {
                "KILL" => child.kill().unwrap(),
                _ => drop(
                    Command::new("sh")
                        .arg("-c")
                        .arg(format!("kill -{signal} {}", child.id()))
                        .status(),
                ),
            }
            if let Some(status) = child.wait().unwrap().code() {
                assert_eq!(status, 0);
                whole_run = whole_run.mul_f64(0.97);
                break;
            }
            kills += 1;
            let query = home.run("lastpeg-query count 1048575 --store s");
            match query.status {
                0 => assert!(query.stdout.contains("43,419,942,138"), "{}", query.stdout),
                1 => assert!(query.stderr.contains("is unfinished"), "{}", query.stderr),
                _ => assert!(query.stderr.contains("there is no store"), "{}", query.stderr),
            }
            unfinished += usize::from(query.status == 1);
        }
        home.text(explore);
        assert!(read(&home.path("s")) == expected);
    }
    assert!(unfinished > 0);
}

#[test]
fn a_disk_that_takes_no_more_ends_in_a_message_and_the_run_resumes() {
    let home = Home::new();
    let flags = "explore --board triangle28 --memory 32M --store";
    let mut limited = Command::new("sh");
    limited.arg("-c").arg(format!("ulimit -f 4096; exec \"$0\" {flags} s"));
    let output = Output::of(limited.arg(env!("CARGO_BIN_EXE_lastpeg")).current_dir(home.path("")));
    assert!(output.status == 1 && output.stderr.contains("cannot write"), "{}", output.stderr);
    home.fails("lastpeg-query verify --store s", 1, "unfinished");
    assert!(home.run(&format!("lastpeg {flags} s")).stderr.contains("resuming"));
    home.text(&format!("lastpeg {flags} unbroken"));
    assert!(read(&home.path("s")) == read(&home.path("unbroken")));
}

#[test]
fn a_second_program_waits_for_the_first_and_says_so() {
    let home = Home::new();
    fs::create_dir(home.path("s")).unwrap();
    let held = File::create(home.path("s/lastpeg-lock")).unwrap();
    held.lock().unwrap();
    let spawn =
        || home.command(EXPLORE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut rivals = [spawn(), spawn()];
    for rival in &mut rivals {
        let note = BufReader::new(rival.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(note.starts_with("waiting for another program"), "{note}");
    }
    held.unlock().unwrap();
    let [first, second] = rivals.map(|rival| rival.wait_with_output().unwrap());
    assert!(first.status.success() && first == second);
    home.text("lastpeg-query verify --deep --store s");
}

#[test]
fn a_read_only_store_answers_and_is_not_written_to() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle15 --store s");
    let before = read(&home.path("s"));
    fs::set_permissions(home.path("s"), fs::Permissions::from_mode(0o555)).unwrap();
    // Nor can this cache be written, and the position is not in the store.
    fs::write(home.path("cache"), "").unwrap();
    assert_eq!(home.json("lastpeg-query solvable 32765 --store s")["reachable"], false);
    assert_eq!(home.json("lastpeg explore --board triangle15 --store s")["solutions"], "29760");
    assert!(read(&home.path("s")) == before);
    fs::set_permissions(home.path("s"), fs::Permissions::from_mode(0o755)).unwrap();
}
