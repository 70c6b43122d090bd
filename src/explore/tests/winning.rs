//! The winning set found from both ends, against the one that a plain search leaves.

use super::*;
use crate::base::Count;
use crate::plain::peg::Plain;
use crate::store::Store;

/// `way` with and without pruning, and in turn on tiles and on matrices with small parts and with large ones.
fn varied(way: Overrides, turn: usize, puzzle: &Puzzle) -> Overrides {
    let fits = puzzle.board().holes().len() < 24 && turn % 5 >= 2;
    let matrices = fits.then_some((turn % 3, [20, 3, 5][turn % 5 % 3]));
    Overrides { always_prune: turn.is_multiple_of(2), matrices, ..way }
}

/// Holds each kernel, budget, form and meeting depth to the rules.
fn agrees(puzzle: &Puzzle) {
    let (mut plain, home) = (Plain::new(puzzle), tempfile::tempdir().unwrap());
    let solutions = plain.outcome(puzzle.start()).0;
    let winning: Vec<_> = plain.seen().into_iter().filter(|&(_, ways)| ways > 0).collect();
    let jumps = puzzle.start().pegs().saturating_sub(puzzle.goal().pegs()) as usize;
    let meetings = (0..=jumps).map(Some).chain([None; 3]);
    let ways: Vec<_> = every_way()
        .filter(|way| matches!(way.forms, Some(Forms::ByPegs(0) | Forms::OnDisk)))
        .collect();
    for ((meeting, way), turn) in meetings.zip(ways.iter().cycle()).zip(0..) {
        let overrides = varied(*way, turn, puzzle);
        let explore = Explore::new(puzzle.clone()).cache(Cache::at(home.path()));
        // A table in memory counts against what the layers may take.
        let is_cramped = overrides.layer_memory.is_some();
        let explore = if is_cramped {
            explore.store(home.path().join(turn.to_string()))
        } else {
            explore.in_memory()
        };
        let explore = Explore { overrides, meeting, ..explore.winning_only(true) };
        let (table, case) = (
            explore.build(&Limits::default()).unwrap(),
            format!("{puzzle:?}, {meeting:?}, {overrides:?}"),
        );
        assert_eq!(table.info.solutions(), Some(solutions.into()), "{case}");
        let depths = 0..table.info.depths.len();
        let mut found: Vec<_> =
            depths.flat_map(|depth| stored(&table, FileKind::Winning, depth)).collect();
        found.sort_unstable_by_key(|position| position.0);
        assert!(found.iter().eq(winning.iter().map(|(position, _)| position)), "{case}");
        let view = table.view();
        for &(position, ways) in &winning {
            assert_eq!(view.paths(position).unwrap(), Count::from(ways), "{case}");
        }
    }
}

#[test]
fn named_boards_agree_for_each_kind_of_goal() {
    let (triangle, english) = (Puzzle::named("triangle15").unwrap(), Puzzle::default());
    let board = triangle.board();
    for &hole in board.holes() {
        // From some holes to others a turn is needed to make the mirror.
        let puzzle = triangle.with_start(board.full().toggled(hole));
        agrees(&puzzle.with_goal(Goal::Position(board.holes()[0].into())).unwrap());
    }
    agrees(&triangle.with_goal(Goal::Any).unwrap());
    for (_, start) in english.board().patterns().into_iter().take(5) {
        agrees(&english.with_start(start));
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn random_puzzles_agree(puzzle in prop_oneof![puzzles(5, 17, 17), puzzles(7, 44, 11), other_puzzles()]) {
        agrees(&puzzle);
    }

    #[test]
    fn puzzles_with_a_mirror_agree(puzzle in puzzles(4, 16, 14)) {
        let goal = puzzle.board().complement(puzzle.start());
        prop_assume!(goal.pegs() > 0);
        agrees(&puzzle.with_goal(Goal::Position(goal)).unwrap());
    }
}

/// These have groups of many chunks, and complements that are images.
#[test]
fn large_boards_have_the_same_store_on_matrices() {
    let english = Puzzle::default();
    let (board, hole) = (english.board(), |name| english.board().hole(name).unwrap());
    for (vacancy, goal, meeting) in
        [("d4", "d4", None), ("d4", "d4", Some(19)), ("d1", "d7", None), ("c1", "c1", None)]
    {
        let puzzle = english.with_start(board.full().toggled(hole(vacancy)));
        let puzzle = puzzle.with_goal(Goal::Position(hole(goal).into())).unwrap();
        let written = |matrices| {
            let folder = tempfile::tempdir().unwrap();
            let explore = Explore::new(puzzle.clone()).store(folder.path()).winning_only(true);
            let overrides = Overrides { matrices, ..Overrides::default() };
            Explore { overrides, meeting, ..explore.counts(false) }.run(Limits::default()).unwrap();
            files(folder.path())
        };
        assert!(written(Some((2, 20))) == written(None), "{puzzle}");
    }
}

#[test]
fn sides_on_matrices_resume_from_any_stop_and_a_damaged_one_is_made_anew() {
    let root = tempfile::tempdir().unwrap();
    let (whole, mut resumed) = (root.path().join("whole"), 0);
    let plain = |folder: &Path| triangle(folder).winning_only(true);
    plain(&whole).run(Limits::default()).unwrap();
    for (turn, polls) in (0..).step_by(41).enumerate() {
        let folder = root.path().join(turn.to_string());
        let overrides =
            Overrides { matrices: Some((0, 4)), always_checkpoint: true, ..Overrides::default() };
        let explore = Explore { overrides, ..plain(&folder) };
        if explore.run(&StopAt(polls, 0.into(), Mutex::default())).is_ok() {
            break;
        }
        let part = files(&folder)
            .into_keys()
            .find(|name| name.starts_with("part-") && !name.ends_with("tmp"));
        let damaged = part.as_ref().filter(|_| turn % 3 == 0);
        damaged.inspect(|name| std::fs::write(folder.join(name), "damaged").unwrap());
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        if turn % 2 == 0 { explore } else { plain(&folder) }.run(&notes).unwrap();
        let is_noted = crate::base::lock(&notes.2).iter().any(|note| note.ends_with("anew"));
        assert_eq!(is_noted, damaged.is_some(), "{polls}");
        assert!(files(&folder) == files(&whole), "{polls}");
        resumed += usize::from(part.is_some());
    }
    assert!(resumed >= 6, "{resumed}");
}

fn triangle(folder: &Path) -> Explore {
    Explore::new(Puzzle::named("triangle15").unwrap()).store(folder)
}

#[test]
fn the_bytes_depend_on_no_kernel_budget_form_pruning_or_meeting() {
    let written = |overrides, meeting| {
        let folder = tempfile::tempdir().unwrap();
        let explore = triangle(folder.path()).winning_only(true);
        Explore { overrides, meeting, ..explore }.run(Limits::default()).unwrap();
        files(folder.path())
    };
    let expected = written(Overrides::default(), None);
    for (way, depth) in every_way().zip(0..) {
        let overrides = varied(way, depth, &Puzzle::named("triangle15").unwrap());
        assert!(written(overrides, Some(depth)) == expected, "{overrides:?}");
    }
}

#[test]
fn counts_and_layers_are_added_to_a_store_that_lacks_them() {
    let root = tempfile::tempdir().unwrap();
    let [grown, direct] = ["grown", "direct"].map(|name| root.path().join(name));
    let bare = triangle(&grown).winning_only(true).counts(false).run(Limits::default()).unwrap();
    assert_eq!(bare.solutions, None);
    assert!(!files(&grown).keys().any(|name| name.starts_with("counts")));

    for folder in [&grown, &direct] {
        triangle(folder).winning_only(true).run(Limits::default()).unwrap();
    }
    assert!(files(&grown) == files(&direct));
    let shallow = triangle(&grown).max_depth(3).run(Limits::default()).unwrap_err();
    assert_eq!(shallow.kind(), ErrorKind::Input);
    assert!(shallow.to_string().contains("holds only the winning positions"), "{shallow}");

    let whole = triangle(&grown).run(Limits::default()).unwrap();
    assert_eq!((whole.positions, whole.solutions), (3016, Some(29_760.into())));
    let store = Store::open(&grown, Limits::default()).unwrap();
    assert_eq!(
        store.verify_deep(0, Limits::default()).unwrap().positions_checked.map(|n| n > 0),
        Some(true)
    );
    let before = files(&grown);
    assert_eq!(triangle(&grown).winning_only(true).run(Limits::default()).unwrap(), whole);
    assert!(files(&grown) == before);
}

#[test]
fn a_search_that_is_cut_short_has_no_winning_set_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let search = triangle(folder.path()).winning_only(true);
    let narrow = search.clone().width(9, Keep::Compact);
    for cut in [search.clone().backward(), search.clone().max_depth(3), narrow] {
        let error = cut.run(Limits::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains("from both ends"));
    }
    assert!(files(folder.path()).is_empty());
}
