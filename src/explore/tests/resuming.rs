//! A stored search that fails at each point, and goes on.

use crate::base::Size;
use crate::base::{ErrorKind, Silent};
use crate::explore::Explore;
use crate::peg::Puzzle;
use crate::store::Store;
use crate::store::testing::{Failures, contents as files};

/// Fails each change that `search` makes to its store, in turn.
fn resumes_to_the_same_bytes(search: Explore, positions: u64) {
    let root = tempfile::tempdir().unwrap();
    let explore = |name: &str| search.clone().store(root.path().join(name));
    explore("unbroken").run(&Silent).unwrap();
    let expected = files(&root.path().join("unbroken"));
    for nth in 0.. {
        let (name, folder) = (nth.to_string(), root.path().join(nth.to_string()));
        let failures = Failures::at(nth);
        let result = explore(&name).failing(&failures).run(&Silent);
        if !failures.happened() {
            assert!(nth > 3 * (expected.len() - 2), "only {nth} changes were tried");
            return;
        }
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Io, "change {nth}");
        if let Ok(store) = Store::open(&folder, &Silent) {
            let checked = store.verify_deep(0, &Silent).unwrap().positions_checked;
            assert_eq!(checked, Some(positions));
        }
        explore(&name).run(&Silent).unwrap();
        assert!(files(&folder) == expected, "change {nth}");
    }
}

#[test]
fn a_failure_at_each_write_sync_and_rename_resumes_to_the_same_bytes() {
    resumes_to_the_same_bytes(Explore::new(Puzzle::named("triangle10").unwrap()), 62);
}

#[test]
fn so_does_one_in_a_search_of_the_winning_set() {
    let search = Explore::new(Puzzle::named("triangle10").unwrap());
    // With no memory to spare, the two sides have files too.
    let winning = search.clone().in_memory().run(&Silent).unwrap().winning.unwrap();
    resumes_to_the_same_bytes(search.winning_only(true).memory(Size(1)), winning);
}
