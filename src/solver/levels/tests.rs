use std::collections::BTreeSet;

use super::rate::{self, Rating};
use super::*;
use crate::base::Limits;
use crate::base::random::Random;
use crate::peg::{Board, Goal, Position, Puzzle, Symmetry, testing};
use crate::plain::peg::Plain;

fn recount(level: &Level, plain: &mut Plain) {
    let (puzzle, start) = (&level.puzzle, level.puzzle.start());
    let (ways, chance, sets) =
        (plain.outcome(start).0, plain.random_win(start), plain.jump_sets(start));
    assert_eq!((level.solutions, level.unique), (ways.into(), sets == 1), "{puzzle}");
    assert!((level.random_win / chance - 1.0).abs() < 1e-12, "{puzzle}");
    let end = start.after_line(&level.jumps);
    assert!(end.is_some_and(|end| puzzle.goal().is_met_by(end)), "{puzzle}");
}

fn least(puzzle: &Puzzle, position: Position) -> Position {
    let group = Symmetry::group(puzzle.board(), puzzle.goal().position().as_slice());
    group.iter().map(|symmetry| symmetry.position(position)).min().unwrap()
}

#[test]
fn levels_agree_with_a_plain_search_on_boards_of_every_kind() {
    for (board, seed) in testing::boards().zip(0..) {
        let puzzle = Puzzle::new(board.clone(), board.full()).unwrap();
        let (levels, mut known) = (Levels::new(&puzzle, 7).seed(seed), Plain::new(&puzzle));
        for unique in [false, true] {
            let (found, supply) = levels.clone().unique(unique).take(4, Limits::default()).unwrap();
            assert_eq!(found.len() == 4, supply == Supply::Enough);
            for level in &found {
                assert!(level.puzzle.start().pegs() == 7 && (level.unique || !unique));
                recount(level, &mut known);
            }
        }
    }
}

#[test]
fn all_the_levels_of_a_small_board_are_given_once_and_no_more() {
    let mut listed = 0;
    for seed in 0..10 {
        let puzzle = testing::small_puzzle(seed, 4).0;
        let (holes, mut known) = (puzzle.board().holes().len() as u32, Plain::new(&puzzle));
        for pegs in (puzzle.goal().pegs()..=holes).skip(seed as usize % 3).step_by(3) {
            let all = (0..=puzzle.board().full().0).map(Position).filter(|at| at.pegs() == pegs);
            let sets: Vec<_> = all.map(|at| (at, known.jump_sets(at))).collect();
            for unique in [false, true] {
                let wanted = sets.iter().filter(|&&(_, sets)| sets == 1 || sets > 1 && !unique);
                let wanted: BTreeSet<_> = wanted.map(|&(at, _)| least(&puzzle, at)).collect();
                let levels = Levels::new(&puzzle, pegs).seed(seed).unique(unique);
                let (found, supply) = levels.take(u64::MAX, Limits::default()).unwrap();
                let mut found: Vec<_> =
                    found.iter().map(|level| least(&puzzle, level.puzzle.start())).collect();
                found.sort();
                listed += found.len();
                assert_eq!((found, supply), (Vec::from_iter(wanted), Supply::NoMore), "{puzzle}");
            }
        }
    }
    assert!(listed > 1000, "{listed}");
}

#[test]
fn the_solver_rates_a_level_as_a_depth_first_search_does() {
    for (name, pegs) in [("english", 15), ("triangle21", 20), ("square9", 11)] {
        let levels = Levels::new(&Puzzle::named(name).unwrap(), pegs);
        for level in levels.take(3, Limits::default()).unwrap().0 {
            let start = level.puzzle.start();
            let Rating::Won(other) =
                rate::at_length(&levels.wanted.rules, start, &Limits::default()).unwrap()
            else {
                panic!("{} is lost", level.puzzle)
            };
            assert!((other.random_win / level.random_win - 1.0).abs() < 1e-12);
            assert_eq!(Level { random_win: level.random_win, ..*other }, level);
        }
    }
}

#[test]
fn the_only_english_level_of_32_pegs_but_one_is_the_central_game() {
    let (found, supply) = Levels::new(&Puzzle::default(), 32).take(3, Limits::default()).unwrap();
    let central = found.iter().find(|level| level.puzzle == Puzzle::default()).unwrap();
    assert_eq!((found.len(), supply), (2, Supply::NoMore));
    assert_eq!(central.solutions, 40_861_647_040_079_968.into());
    assert_eq!((1.0 / central.random_win).round(), 74_135_472.0);
}

#[test]
fn the_grades_part_the_levels_of_every_seed_into_thirds() {
    let levels = Levels::new(&Puzzle::default(), 9);
    let chances = |levels: Levels| -> Vec<f64> {
        levels
            .take(300, Limits::default())
            .unwrap()
            .0
            .iter()
            .map(|level| level.careful_win)
            .collect()
    };
    let [hard, medium, easy] =
        [(1, Difficulty::Hard), (2, Difficulty::Medium), (3, Difficulty::Easy)]
            .map(|(seed, grade)| chances(levels.clone().seed(seed).difficulty(grade)));
    let best = |all: &[f64]| all.iter().copied().fold(0.0, f64::max);
    assert!(medium.iter().all(|&c| c > best(&hard)) && easy.iter().all(|&c| c > best(&medium)));
    let plain = chances(levels.seed(4));
    let share = |limit| plain.iter().filter(|&&chance| chance <= limit).count();
    assert!((70..130).contains(&share(best(&hard))) && (170..230).contains(&share(best(&medium))));
}

/// The share of `levels` that a player wins who knows nothing of the grading: one who takes the jump that leaves the most
/// jumps open, and one time in five any jump.
fn won_by_another_player(levels: &[Level]) -> f64 {
    let random = &mut Random::new(7, 0);
    let mut wins = |level: &&Level| {
        let (board, mut at) = (level.puzzle.board(), level.puzzle.start());
        loop {
            let mut next = Vec::from_iter(board.successors(at).map(|step| step.1));
            random.shuffle(&mut next);
            let is_careless = random.below(5) == 0;
            let open = |&at: &Position| if is_careless { 0 } else { board.successors(at).count() };
            let Some(best) = next.into_iter().max_by_key(open) else {
                return level.puzzle.goal().is_met_by(at);
            };
            at = best;
        }
    };
    levels.iter().cycle().take(20 * levels.len()).filter(&mut wins).count() as f64
        / (20 * levels.len()) as f64
}

#[test]
fn another_player_wins_far_fewer_levels_of_each_harder_grade() {
    for (name, least, most) in [("english", 9, 9), ("english", 12, 12), ("triangle21", 5, 12)] {
        let levels = Levels::new(&Puzzle::named(name).unwrap(), least).up_to(most).seed(1);
        let of = |grade| levels.clone().difficulty(grade).take(200, Limits::default()).unwrap().0;
        let [easy, medium, hard] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]
            .map(|it| won_by_another_player(&of(it)));
        assert!(easy > 1.3 * medium && medium > 1.3 * hard, "{name}: {easy} {medium} {hard}");
    }
}

#[test]
fn a_range_has_the_levels_of_all_its_sizes_with_the_easiest_first() {
    let puzzle = Puzzle::named("triangle10").unwrap();
    let all = |least, most| {
        Levels::new(&puzzle, least).up_to(most).take(u64::MAX, Limits::default()).unwrap()
    };
    let (found, supply) = all(3, 7);
    let starts = |levels: &[Level]| {
        BTreeSet::from_iter(levels.iter().map(|it| least(&puzzle, it.puzzle.start())))
    };
    let each = Vec::from_iter((3..=7).flat_map(|pegs| all(pegs, pegs).0));
    assert_eq!((starts(&found), found.len(), supply), (starts(&each), each.len(), Supply::NoMore));
    assert!(found.is_sorted_by(|a, b| a.careful_win >= b.careful_win));
    assert!(
        found[0].careful_win == 1.0 && (0.001..0.5).contains(&found[found.len() - 1].careful_win)
    );
}

#[test]
fn neither_the_threads_nor_the_count_change_the_levels() {
    for (name, pegs, unique) in [("english", 10, true), ("triangle15", 9, false)] {
        let levels = Levels::new(&Puzzle::named(name).unwrap(), pegs).seed(5).unique(unique);
        let on = |threads, count| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                levels.take(if unique { count / 20 } else { count }, Limits::default()).unwrap().0
            })
        };
        let (long, short) = (on(1, 2000), on(3, 400));
        assert!(long == on(5, 2000) && long.starts_with(&short) && short.len() >= 20);
    }
}

#[test]
fn no_two_levels_are_alike_on_a_ring_with_more_symmetries_than_a_search_uses() {
    const HOLES: u32 = 14;
    let lines: Vec<_> = (0..HOLES).map(|hole| [0, 1, 2].map(|on| (hole + on) % HOLES)).collect();
    let ring = serde_json::json!({"holes": Vec::from_iter(0..HOLES), "lines": lines});
    let board = Board::from_lines(None, &ring.to_string()).unwrap().0;
    let puzzle = Puzzle::new(board.clone(), board.full()).unwrap().with_goal(Goal::Any).unwrap();
    let least = |at: Position| {
        let turns = |bits: u128| (0..HOLES).map(move |by| (bits << HOLES | bits) >> by & 0x3fff);
        turns(at.0).chain(turns(at.0.reverse_bits() >> (128 - HOLES))).min()
    };
    let (all, mut known) = ((0..1 << HOLES).map(Position), Plain::new(&puzzle));
    let won = all.filter(|&at| at.pegs() == 7 && known.wins(at));
    let wanted = Vec::from_iter(won.map(least).collect::<BTreeSet<_>>());
    let found = Levels::new(&puzzle, 7).take(1000, Limits::default()).unwrap().0;
    let mut found: Vec<_> = found.iter().map(|level| least(level.puzzle.start())).collect();
    found.sort();
    assert!(found == wanted && found.len() > 2 && Symmetry::group(&board, &[]).len() < 28);
}
