//! What only sparse layers do: boards past 64 holes, and limited width.

use super::checkpoint::checkpointed;
use super::*;
use crate::peg::testing::rectangle;

/// By depth, the positions that a search keeps, with the number of steps into each.
fn plain_search(explore: &Explore) -> Vec<BTreeMap<Position, u64>> {
    let board = explore.puzzle().board();
    let best = |layer: BTreeMap<Position, u64>| {
        let Some(Width { positions, keep }) = explore.identity.width else { return layer };
        let mut ranked: Vec<_> = layer.into_iter().collect();
        ranked.sort_by_cached_key(|&(position, steps)| match keep {
            Keep::MostDuplicates => -(steps as i64),
            Keep::FewestDuplicates => steps as i64,
            Keep::Compact => spread(board, position),
        });
        ranked.into_iter().take(positions as usize).collect()
    };
    let layers = crate::plain::peg::layers(explore.puzzle(), explore.is_backward(), best);
    layers.take(explore.max_depth.saturating_add(1)).collect()
}

/// The pegs' squared distances from every hole, which exceed those from the centre by a constant.
fn spread(board: &Board, position: Position) -> i64 {
    let skew = i64::from(board.lattice() == Lattice::Triangular);
    let pairs = board.pegs(position).flat_map(|peg| board.holes().iter().map(move |&h| (peg, h)));
    let apart = pairs
        .map(|(a, b)| (a.column() as i64 - b.column() as i64, a.row() as i64 - b.row() as i64));
    apart.map(|(x, y)| x * x + y * y - skew * x * y).sum()
}

/// Holds a count, and the stored positions where there can be a store, to the plain search.
fn agrees(explore: Explore) {
    let (plain, home) = (plain_search(&explore), tempfile::tempdir().unwrap());
    let (puzzle, forward) = (explore.puzzle(), !explore.is_backward());
    for overrides in every_way().skip(2).take(3).chain([Overrides::default()]) {
        let explore = Explore { overrides, ..explore.clone().cache(Cache::at(home.path())) };
        let case = format!("{puzzle} on {}, {overrides:?}", puzzle.board().grid(puzzle.start()));
        let counted = explore.clone().count_only().run(Limits::default()).unwrap();
        let sizes: Vec<_> = counted.layers.iter().map(|layer| layer.positions as usize).collect();
        assert_eq!(sizes, plain.iter().map(BTreeMap::len).collect::<Vec<_>>(), "{case}");
        let all = plain.iter().flat_map(BTreeMap::keys);
        assert!(
            counted.finals.iter().eq(all.clone().filter(|at| forward && at.pegs() == 1)),
            "{case}"
        );
        if forward && explore.depth_limit().is_none() {
            let won = all.clone().any(|&position| puzzle.goal().is_met_by(position));
            let open = !counted.exhaustive && Classes::new(puzzle.board()).allow(puzzle);
            assert_eq!(counted.missed_goal, open && !won, "{case}");
        }
        if puzzle.board().holes().len() > Board::MAX_TABLE_HOLES {
            continue;
        }
        let table = explore.clone().in_memory().build(&Limits::default()).unwrap();
        assert_eq!(
            Summary::of_table(&table, explore.max_depth).unwrap().missed_goal,
            counted.missed_goal
        );
        for (depth, layer) in plain.iter().enumerate() {
            assert!(stored(&table, FileKind::Layer, depth).iter().eq(layer.keys()), "{case}");
            if forward && depth > 0 {
                assert_eq!(
                    table.info.depths[depth].transitions,
                    Some(layer.values().sum()),
                    "{case}"
                );
            }
        }
    }
}

fn keeps() -> impl Strategy<Value = Keep> {
    prop::sample::select(&[Keep::Compact, Keep::MostDuplicates, Keep::FewestDuplicates][..])
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_first_depths_of_wide_boards_agree_with_the_plain_search(puzzle in puzzles(13, 128, 128)) {
        for direction in Direction::BOTH {
            agrees(Explore { direction, ..Explore::new(puzzle.clone()).max_depth(2) });
        }
    }

    #[test]
    fn limited_widths_agree_with_the_plain_search(
        puzzle in prop_oneof![puzzles(6, 30, 30), puzzles(11, 100, 100)],
        width in 1..12u64,
        keep in keeps(),
    ) {
        for direction in Direction::BOTH {
            agrees(Explore { direction, ..Explore::new(puzzle.clone()).width(width, keep) });
        }
    }
}

#[test]
fn layers_of_many_bins_agree_with_the_plain_search() {
    for (lattice, side, depth) in
        [(Lattice::Square, 9, 7), (Lattice::Triangular, 11, 4), (Lattice::Square, 8, 6)]
    {
        let board = rectangle(lattice, side, side);
        let start = board.full().toggled(board.hole_at(side / 2, side / 2).unwrap());
        agrees(Explore::new(Puzzle::new(board, start).unwrap()).max_depth(depth));
    }
}

#[test]
fn a_board_past_64_holes_has_no_table() {
    let (board, home) = (rectangle(Lattice::Square, 13, 5), tempfile::tempdir().unwrap());
    let explore = Explore::new(Puzzle::new(board.clone(), board.full()).unwrap());
    let refusal = explore.cache(Cache::at(home.path())).run(Limits::default()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Input);
    assert_eq!(
        refusal.to_string(),
        "the board has 65 holes; the largest that a table can be made of has 64"
    );
    assert!(files(home.path()).is_empty());
}

#[test]
fn a_count_on_numbers_resumes_from_its_checkpoint() {
    let home = tempfile::tempdir().unwrap();
    for explore in
        [checkpointed(home.path()), checkpointed(home.path()).width(9, Keep::MostDuplicates)]
    {
        let expected = explore.run(Limits::default()).unwrap();
        let overrides = Overrides { forms: Some(NUMBERS), ..explore.overrides };
        let explore = Explore { overrides, ..explore };
        explore.run(&StopAt(20, 0.into(), Mutex::default())).unwrap_err();
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!(explore.run(&notes).unwrap(), expected);
        assert!(crate::base::lock(&notes.2).iter().any(|note| note.starts_with("resuming")));
    }
}
