//! The winning set found from both ends, against the one that a plain search leaves.

use super::*;
use crate::base::Count;
use crate::plain::peg::Plain;
use crate::store::Store;

/// Holds each kernel and budget, with and without pruning, and each meeting depth, to the rules.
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
        let overrides = Overrides { always_prune: turn % 2 == 0, ..*way };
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

fn triangle(folder: &Path) -> Explore {
    Explore::new(Puzzle::named("triangle15").unwrap()).store(folder)
}

#[test]
fn the_bytes_depend_on_no_kernel_budget_pruning_or_meeting() {
    let written = |overrides, meeting| {
        let folder = tempfile::tempdir().unwrap();
        let explore = triangle(folder.path()).winning_only(true);
        Explore { overrides, meeting, ..explore }.run(Limits::default()).unwrap();
        files(folder.path())
    };
    let expected = written(Overrides::default(), None);
    for (way, depth) in every_way().zip(0..) {
        let overrides = Overrides { always_prune: depth % 2 == 0, ..way };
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
