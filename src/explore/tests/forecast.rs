//! What forecasts learn, and the runs that they stop.

use super::*;
use crate::explore::model::{Model, Seen};
use crate::explore::sweep::Sweep;

#[test]
fn threads_past_the_cores_do_not_shorten_a_forecast() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let time = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let explore = Explore::new(Puzzle::default()).memory(Size(16 << 30));
        pool.install(|| explore.forecast().unwrap().time)
    };
    assert_eq!(time(cores + 3), time(cores));
}

#[test]
fn the_more_depths_are_seen_the_better_the_rest_are_foreseen() {
    let rows = include_str!("../../../tests/data/board-layers.tsv").lines();
    let rows: Vec<Vec<_>> = rows.map(|row| row.split('\t').collect()).collect();
    let whole: Vec<_> = rows.iter().filter(|row| row.get(2) == Some(&"all")).collect();
    assert!(whole.len() >= 5);
    for row in whole {
        let puzzle = Puzzle::named(row[0]).unwrap();
        let vacancy =
            *puzzle.board().holes().iter().find(|hole| hole.to_string() == row[1]).unwrap();
        let explore =
            Explore::new(puzzle.with_start(puzzle.board().full().toggled(vacancy))).count_only();
        let (sweep, layers) = (Sweep::new(&explore, None).unwrap(), row[3].split(','));
        let (model, layers): (_, Vec<f64>) =
            (Model::new(&sweep), layers.map(|n| n.parse().unwrap()).collect());
        for (seen, within) in [(10, 2.0), (14, 1.15), (18, 1.12)] {
            let rest: f64 =
                (seen..layers.len()).map(|depth| model.positions(depth, &layers[..seen])).sum();
            let share = rest / layers[seen..].iter().sum::<f64>();
            assert!(
                (1.0 / within..within).contains(&share),
                "{:?}: {share} after {seen}",
                &row[..2]
            );
        }
    }
}

/// The model was fitted to the named boards.
#[test]
fn boards_that_the_model_was_not_fitted_to_are_foreseen_too() {
    let drawn = |lattice, grid| {
        let (board, start) = Board::from_grid("drawn", lattice, grid).unwrap();
        Puzzle::new(board, start).unwrap()
    };
    for puzzle in [
        drawn(Lattice::Square, "xxxxxx/xxxxxx/xx.xxx/xxxxxx/xxxxxx"),
        drawn(Lattice::Square, "xxxx___/xxxx___/xxxxxxx/xxx.xxx/xxxxxxx"),
        drawn(Lattice::Triangular, "xxxxxxx/xx.xxxx/xxxxxxx/xxxxxxx"),
        drawn(Lattice::Diagonal, "xxxxx/xxxxx/x.xxx/xxxxx/xxxxx"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let explore = Explore::new(puzzle).cache(Cache::at(home.path())).count_only();
        let found = explore.run(Limits::default()).unwrap().layers;
        let layers: Vec<_> = found.iter().map(|layer| layer.positions as f64).collect();
        let sweep = Sweep::new(&explore, None).unwrap();
        for (seen, within) in [(9, 2.5), (12, 1.3)] {
            let model = Model::new(&sweep);
            let rest = (seen..layers.len()).map(|depth| model.positions(depth, &layers[..seen]));
            let share = rest.sum::<f64>() / layers[seen..].iter().sum::<f64>();
            assert!((1.0 / within..within).contains(&share), "{layers:?}: {share} after {seen}");
        }
    }
}

#[test]
fn a_resumed_run_forecasts_only_what_is_left() {
    let explore = Explore::new(Puzzle::named("triangle21").unwrap()).backward().in_memory();
    let done = explore.clone().max_depth(16).build(&Limits::default()).unwrap().info;
    let explore = explore.store("unused");
    let sweep = Sweep::new(&explore, None).unwrap();
    let [whole, rest] = [sweep.new_info(), done]
        .map(|info| Forecast::admitted(&sweep, &info, &Limits::default()).unwrap());
    assert!(rest.time < whole.time / 4 && rest.disk.0 < whole.disk.0 / 4, "{rest:?}");
}

#[test]
fn a_measured_pace_sets_the_time_and_narrows_its_range() {
    let explore = Explore::new(Puzzle::default()).count_only();
    let sweep = Sweep::new(&explore, None).unwrap();
    let at =
        |pace| Forecast::from_seen(&sweep, &Seen { pace, ..Seen::default() }, &sweep.new_info());
    let [unknown, quick, slow] = [None, Some(1.0), Some(3.0)].map(at);
    assert!((slow.time.div_duration_f64(quick.time) - 3.0).abs() < 1e-3);
    let width = |of: &Forecast| of.time_range.end().div_duration_f64(*of.time_range.start());
    assert!(width(&slow) < width(&unknown) && slow.time_range.contains(&slow.time));
}

#[test]
fn a_run_that_cannot_fit_stops_before_it_fills_the_disk_and_can_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let explore = Explore::new(Puzzle::named("triangle21").unwrap()).store(folder.path());
    let with_room = |disk| Explore {
        overrides: Overrides { disk: Some(disk), ..Overrides::default() },
        ..explore.clone()
    };
    let bytes = || files(folder.path()).values().map(Vec::len).sum::<usize>();
    let error = with_room(100_000).run(Limits::default()).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Disk));
    assert!(error.advice().unwrap().starts_with("--count-only, --max-depth"), "{error:#}");
    assert!((1..100_000).contains(&bytes()));
    assert_eq!(with_room(4_000_000).run(Limits::default()).unwrap().positions, 291_987);
    assert!(bytes() > 100_000);
}

#[test]
fn a_winning_set_is_not_priced_by_its_first_depths_alone() {
    for name in ["diamond41", "wiegleb"] {
        let explore = Explore::new(Puzzle::named(name).unwrap()).memory(Size(16 << 30));
        let [winning, count] = [explore.clone().winning_only(true), explore.count_only()]
            .map(|search| search.rough_forecast().unwrap().core_seconds());
        assert!(winning > count / 10.0, "{name}: {winning} against {count}");
    }
}
