//! Searches that are running or were stopped: describing them, resuming them, and waiting for them.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;

use lastpeg::explore::Keep;
use lastpeg::peg::Puzzle;
use lastpeg::{Cache, ErrorKind, Explore, Reporter, Silent, Store};
use serde_json::{Value, json};

use super::read;
use crate::common::Home;

/// Stops the work at the poll with that number.
struct StopAt(usize, AtomicUsize);

impl Reporter for StopAt {
    fn should_stop(&self) -> bool {
        self.1.fetch_add(1, Relaxed) >= self.0
    }
}

fn stop(search: Explore, polls: usize) {
    assert_eq!(search.run(&StopAt(polls, 0.into())).unwrap_err().kind(), ErrorKind::Interrupted);
}

fn triangle() -> Explore {
    Explore::new(Puzzle::named("triangle21").unwrap())
}

/// Holds the lock of a store, as its writer would.
fn as_if_running(folder: &Path) -> File {
    let held = File::create(folder.join("lastpeg-lock")).unwrap();
    held.lock().unwrap();
    held
}

#[test]
fn the_folder_alone_resumes_each_kind_of_search_to_the_same_bytes() {
    let home = Home::new();
    let kinds = [
        triangle(),
        triangle().backward().max_depth(9),
        triangle().winning_only(true).counts(false),
        triangle().width(50, Keep::FewestDuplicates).transitions(false),
        triangle().max_depth(8),
    ];
    for (search, kind) in kinds.iter().zip(0..) {
        let unbroken = home.path(format!("unbroken-{kind}"));
        search.clone().store(&unbroken).run(&Silent).unwrap();
        assert!(Store::unfinished(&unbroken).is_none());
        assert!(!String::from_utf8_lossy(&read(&unbroken)["manifest"]).contains("max_depth"));
        for polls in [0, 12] {
            let name = format!("stopped-{kind}-{polls}");
            stop(search.clone().store(home.path(&name)), polls);
            let so_far = Store::unfinished(home.path(&name)).unwrap();
            assert!(!so_far.finished && !so_far.running && !so_far.exhaustive);
            assert_eq!((so_far.backward, so_far.winning_only), (kind == 1, kind == 2));
            assert_eq!(home.json(&format!("lastpeg explore --store {name}"))["finished"], true);
            assert!(read(&home.path(&name)) == read(&unbroken), "{name}");
        }
    }
}

#[test]
fn info_describes_the_cache_s_unfinished_search_without_waiting() {
    let home = Home::new();
    stop(triangle().cache(Cache::at(home.path("cache"))), 40);
    let info = "lastpeg-query info --board triangle21";
    let stopped = home.json(info);
    let fields = |info: &Value| {
        json!(["finished", "running", "exhaustive", "solutions", "winning"].map(|name| &info[name]))
    };
    assert_eq!(fields(&stopped), json!([false, false, false, null, null]));
    assert!(home.text(info).contains("unfinished") && home.text(info).contains("not running"));

    let folder = home.json("lastpeg cache list")["folder"].as_str().unwrap().to_owned();
    let held = as_if_running(Path::new(&folder));
    assert_eq!(fields(&home.json(info)), json!([false, true, false, null, null]));
    drop(held);

    let whole = home.json("lastpeg explore --board triangle21");
    let positions = |info: &Value| -> Vec<_> {
        info["layers"].as_array().unwrap().iter().map(|layer| layer["positions"].clone()).collect()
    };
    assert!(positions(&stopped).len() > 1 && positions(&whole).starts_with(&positions(&stopped)));
    assert_eq!(home.json(info), whole);
}

#[test]
fn info_does_not_wait_for_a_writer_and_other_verbs_wait_until_their_time_limit() {
    let home = Home::new();
    stop(triangle().store(home.path("s")), 12);
    let _held = as_if_running(&home.path("s"));
    let info = home.json("lastpeg-query info --store s");
    assert_eq!([&info["board"], &info["finished"]], [&json!("triangle21"), &json!(false)]);
    assert!(home.text("lastpeg-query info --store s").contains("is running now"));
    for command in ["lastpeg explore", "lastpeg-query verify", "lastpeg-query count"] {
        home.fails(&format!("{command} --store s --time-limit 0.2"), 1, "undecided after");
    }
}

#[test]
fn jobs_of_one_pool_that_explore_one_store_all_finish() {
    /// Holds the first job up, with the lock, until the second has reached the pool.
    struct Pause(Arc<Barrier>, AtomicUsize);

    impl Reporter for Pause {
        fn should_stop(&self) -> bool {
            if self.1.fetch_add(1, Relaxed) == 0 {
                self.0.wait();
                // This is what a thread does whenever it waits for a part of its own job.
                rayon::yield_now();
            }
            false
        }
    }

    let (home, (done, results)) = (Home::new(), mpsc::channel());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (search, barrier) = (triangle().store(home.path("s")), Arc::new(Barrier::new(2)));
    let explore = |pause: Pause| {
        let (search, done) = (search.clone(), done.clone());
        pool.spawn(move || done.send(search.run(&pause).unwrap().positions).unwrap());
    };
    explore(Pause(barrier.clone(), 0.into()));
    explore(Pause(barrier.clone(), 1.into()));
    barrier.wait();
    for _ in 0..2 {
        assert_eq!(results.recv_timeout(Duration::from_secs(60)), Ok(291_987));
    }
}
