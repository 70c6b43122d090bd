//! Counts that are stopped, and checkpoints that fail.

use super::*;

pub(super) fn checkpointed(home: &Path) -> Explore {
    let explore = Explore::new(Puzzle::named("triangle15").unwrap()).cache(Cache::at(home));
    let overrides = Overrides { always_checkpoint: true, ..Overrides::default() };
    Explore { overrides, ..explore.count_only() }
}

#[test]
fn a_count_resumes_from_its_checkpoint_and_leaves_nothing() {
    let home = tempfile::tempdir().unwrap();
    let explore = checkpointed(home.path());
    let expected = explore.run(Limits::default()).unwrap();
    let mut resumed = 0;
    for polls in 0.. {
        let Err(error) = explore.run(&StopAt(polls, 0.into(), Mutex::default())) else { break };
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!(explore.run(&notes).unwrap(), expected);
        assert!(files(home.path()).is_empty());
        resumed +=
            crate::base::lock(&notes.2).iter().filter(|note| note.starts_with("resuming")).count();
    }
    assert!(resumed >= 10, "{resumed}");
}

#[test]
fn a_count_to_some_depth_uses_the_whole_count_s_checkpoint_and_leaves_it() {
    let home = tempfile::tempdir().unwrap();
    let whole = checkpointed(home.path());
    let expected: Vec<_> = (0..14)
        .map(|depth| whole.clone().max_depth(depth).run(Limits::default()).unwrap())
        .collect();
    whole.run(&StopAt(8, 0.into(), Mutex::default())).unwrap_err();
    let listed = || {
        Cache::at(home.path())
            .list()
            .unwrap()
            .into_iter()
            .map(|store| store.description)
            .collect::<Vec<_>>()
    };
    let before = listed();
    assert!(
        before.len() == 1 && before[0].contains("checkpoint of a count at depth"),
        "{before:?}"
    );
    for (depth, expected) in expected.iter().enumerate() {
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!(whole.clone().max_depth(depth).run(&notes).unwrap(), *expected);
        assert!(crate::base::lock(&notes.2).iter().any(|note| note.starts_with("resuming")));
        assert_eq!(listed(), before);
    }
}

#[test]
fn a_count_is_right_whichever_checkpoint_fails() {
    let home = tempfile::tempdir().unwrap();
    let explore = checkpointed(home.path());
    let expected = explore.run(Limits::default()).unwrap();
    for nth in 0..60 {
        let failures = Failures::at(nth);
        let result = explore.failing(&failures).run(Limits::default());
        assert!(failures.happened());
        assert_eq!(result.unwrap(), expected, "change {nth}");
    }
    assert_eq!(explore.run(Limits::default()).unwrap(), expected);
    assert!(files(home.path()).is_empty());
}

/// A count whose every layer has several tiles, and is made in the parts of its checkpoint.
fn in_parts(home: &Path) -> Explore {
    let mut explore = checkpointed(home).distinct(true).max_depth(7);
    explore.identity.puzzle = Puzzle::default();
    (explore.overrides.forms, explore.overrides.layer_memory) =
        (Some(Forms::OnDisk), Some(8 << 10));
    explore
}

/// The checkpoint's parts.
pub(super) fn parts(explore: &Explore) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(explore.folder().unwrap())
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("part-")).collect()
}

#[test]
fn a_count_on_disk_resumes_within_a_layer_under_any_budget() {
    let home = tempfile::tempdir().unwrap();
    let explore = in_parts(home.path());
    let in_memory = Explore { overrides: checkpointed(home.path()).overrides, ..explore.clone() };
    let expected = in_memory.run(Limits::default()).unwrap();
    let mut within = 0;
    for polls in (0..).step_by(3) {
        let Err(error) = explore.run(&StopAt(polls, 0.into(), Mutex::default())) else { break };
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        // A second stop, so that a run which has resumed is resumed too.
        _ = explore.run(&StopAt(polls % 9, 0.into(), Mutex::default()));
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!([&explore, &in_memory][polls % 2].run(&notes).unwrap(), expected);
        assert!(files(home.path()).is_empty());
        within += crate::base::lock(&notes.2)
            .iter()
            .filter(|note| note.ends_with("part of the next"))
            .count();
    }
    assert!(within >= 3, "{within}");
}

#[test]
fn a_damaged_part_costs_the_checkpoint_and_no_more() {
    let home = tempfile::tempdir().unwrap();
    let explore = in_parts(home.path());
    let expected = explore.run(Limits::default()).unwrap();
    let damages: [fn(&Path); 2] = [
        |part| std::fs::remove_file(part).unwrap(),
        |part| {
            std::fs::write(
                part,
                std::fs::read(part).unwrap().iter().map(|byte| byte ^ 1).collect::<Vec<_>>(),
            )
            .unwrap()
        },
    ];
    for damage in damages {
        explore.run(&StopAt(25, 0.into(), Mutex::default())).map(drop).unwrap_err();
        parts(&explore).iter().for_each(|part| damage(part));
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!(explore.run(&notes).unwrap(), expected);
        assert!(crate::base::lock(&notes.2).iter().any(|note| note.contains("part-")));
        assert!(files(home.path()).is_empty());
    }
}

#[test]
fn a_count_on_disk_can_go_on_whichever_write_fails() {
    let home = tempfile::tempdir().unwrap();
    let explore = in_parts(home.path());
    let (expected, mut ended) = (explore.run(Limits::default()).unwrap(), 0);
    for nth in 0..90 {
        let failures = Failures::at(nth);
        let found = explore.failing(&failures).run(Limits::default()).or_else(|error| {
            assert_eq!(error.kind(), ErrorKind::Io);
            ended += 1;
            explore.run(Limits::default())
        });
        assert!(failures.happened());
        assert_eq!(found.unwrap(), expected, "change {nth}");
    }
    assert!(ended >= 10, "{ended}");
}
